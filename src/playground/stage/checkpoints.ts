// A row of pips that tick themselves off, which opens into the full list.
import { checkpointReport } from "../../lab/checkpoints.ts";
import { el, icon, setText } from "../dom.ts";
import { ICONS } from "../icons.ts";
import type { Session } from "../session.ts";

type Report = ReturnType<typeof checkpointReport>;
type Checkpoint = Report["checkpoints"][number];

function pip({ status }: Checkpoint, index: number): HTMLElement {
  const mark = status === "passed" ? icon(ICONS.tick) : status === "missed" ? icon(ICONS.close) : String(index + 1);
  return el("span", { class: "carom-pip", "data-status": status, "aria-hidden": "true" }, mark);
}

function headline({ checkpoints, passed }: Report): string {
  const done = `${checkpoints.filter((checkpoint) => checkpoint.passed).length} of ${checkpoints.length}`;
  const missed = checkpoints.find(({ status }) => status === "missed");
  const active = checkpoints.find(({ status }) => status === "active");
  if (missed) return `${checkpoints.indexOf(missed) + 1}. ${missed.name}: ${missed.summary}`;
  return passed || !active ? `${done} checkpoints passed` : `${done} passed. Next: ${active.name}`;
}

export function installCheckpoints(app: Session): void {
  const pips = el("span", { class: "carom-pips" });
  const line = el("span", { role: "status" });
  const list = el("ol", { class: "carom-card", "aria-label": "Checkpoints" });
  const details = el("details", { hidden: true }, el("summary", {}, pips, line), list);
  app.layout.checkpoints.append(details);
  let shown = "";

  app.on("refresh", () => {
    const report = checkpointReport(app.sim);
    const { checkpoints } = report;
    const state = JSON.stringify(checkpoints.map(({ name, status, summary }) => [name, status, summary]));
    if (state === shown) return;
    shown = state;
    details.hidden = checkpoints.length === 0;
    details.classList.toggle(
      "carom-missed",
      checkpoints.some(({ status }) => status === "missed"),
    );
    setText(line, headline(report));
    pips.replaceChildren(...checkpoints.map(pip));
    const item = (checkpoint: Checkpoint, index: number) =>
      el(
        "li",
        { "data-status": checkpoint.status },
        pip(checkpoint, index),
        el("b", {}, checkpoint.name),
        el("span", {}, checkpoint.summary),
      );
    list.replaceChildren(...checkpoints.map(item));
  });
}
