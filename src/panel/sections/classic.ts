// The switch between the exact pipeline and the classic one.

import { inspect } from "../../core/inspect.ts";
import { beyondClassic } from "../../lab/classic-limits.ts";
import { button, el, setText } from "../dom.ts";
import type { PanelHost } from "../host.ts";
import type { Section } from "../section.ts";

const MAX_LISTED = 5;
const CHOICES = [
  ["Exact", false, "Times of impact and a joint solver, in WebAssembly."],
  ["Classic", true, "The textbook loop for balls, as five short TypeScript files."],
] as const;

/** Those with the same trouble share a line. */
function limits(host: PanelHost): HTMLElement[] {
  const byReason = new Map<string, string[]>();
  for (const { name, reason } of beyondClassic(inspect(host.sim).world)) {
    if (!byReason.has(reason)) byReason.set(reason, []);
    byReason.get(reason)?.push(name);
  }
  return [...byReason].map(([reason, names]) => {
    const links = names.slice(0, MAX_LISTED).map((name) => button(name, () => host.select([name])));
    const more = names.length > MAX_LISTED && `and ${names.length - MAX_LISTED} more`;
    return el("li", { class: "carom-links" }, `${reason[0].toUpperCase()}${reason.slice(1)}:`, ...links, more);
  });
}

export function addClassicSwitch(host: PanelHost, section: Section): void {
  const inside = () => inspect(host.sim);
  // A user's plugin of that name has taken the switch's place.
  if (
    !inside()
      .plugins()
      .some(({ name, origin }) => name === "classic" && origin === "extra")
  )
    return;
  const isClassic = () => inside().world.settings("classic")?.enabled === true;
  const choices = CHOICES.map(([label, enabled, doc]) => {
    const choose = () => {
      if (enabled === isClassic()) return;
      host.tune(() => host.edits.configure("classic", { enabled }));
      // What classic cannot handle is listed below the switch, and the sections above it grow.
      section.reveal();
    };
    const choice = Object.assign(button(label, choose), { title: doc });
    section.onRefresh(() => choice.setAttribute("aria-pressed", String(enabled === isClassic())));
    return choice;
  });
  const list = el("ul", { class: "carom-limits", "aria-label": "What classic cannot handle" });
  const heading = el("p", { class: "carom-note" });
  section.add("above", el("div", { class: "carom-choice", role: "group", "aria-label": "Solver" }, ...choices));
  section.add("above", heading, list);

  let seen: unknown[] = [];
  section.onRefresh(() => {
    const state = [host.sim, inside().revision];
    if (host.tuning || state.every((part, i) => part === seen[i])) return;
    seen = state;
    const lines = isClassic() ? limits(host) : [];
    setText(heading, lines.length > 0 ? "Classic cannot handle these:" : "Classic handles everything in this scene.");
    heading.hidden = !isClassic();
    list.hidden = lines.length === 0;
    if (lines.map((line) => line.textContent).join("") !== list.textContent) list.replaceChildren(...lines);
  });
}
