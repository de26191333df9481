// The words over the scene: its name, what to try, and its plugins' readouts.
import { cssColor } from "../../../systems/render/palette.ts";
import type { Readout } from "../../view/screen-pen.ts";
import { el, setText } from "../dom.ts";
import type { Session } from "../session.ts";
import { inOwnWords } from "./wording.ts";

const DEFAULT_HINT = "Click a body to tune it, or drag it to throw it.";

export function installHeading(app: Session, readouts: () => readonly Readout[]): void {
  const { title, hint, readouts: list } = app.layout;
  let widest = 0;
  const name = () => {
    const notes = app.document.scene;
    setText(title, notes.name || "Untitled");
    setText(hint, inOwnWords(notes.hint ?? notes.description ?? DEFAULT_HINT));
  };
  app.on("restarted", name);
  app.on("edited", name);
  app.on("opened", () => {
    widest = 0;
    list.replaceChildren();
  });

  app.on("refresh", () => {
    const rows = readouts();
    while (list.children.length > rows.length) list.lastChild?.remove();
    for (const [i, { label, value, color }] of rows.entries()) {
      const row = (list.children[i] ?? list.appendChild(el("div", {}, el("dt"), el("dd")))) as HTMLElement;
      setText(row.children[0], label);
      setText(row.children[1], value);
      row.style.borderColor = color === undefined ? "" : cssColor(color);
      const reserved = Number.parseInt(row.style.getPropertyValue("--value"), 10) || 0;
      if (value.length > reserved) row.style.setProperty("--value", `${value.length}ch`);
      widest = Math.max(widest, label.length, value.length);
    }
    // Columns only ever widen, so that changing numbers do not make the rows wrap to and fro.
    list.style.setProperty("--column", `${widest + 3}ch`);
  });
}
