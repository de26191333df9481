// Ways to select that need no pointer on the scene.
import { inspect } from "../../core/inspect.ts";
import { Material } from "../../index.ts";
import { button, el, setText } from "../dom.ts";
import type { Session } from "../session.ts";
import type { Section } from "./section.ts";

/** A longer list is slow to open and no use to read. */
const MOST_LISTED = 500;

export function entityPicker(app: Session): HTMLElement {
  const list = el("select", { class: "carom-field", "aria-label": "Entity" });
  let names: string[] = [];
  const fill = () => {
    const { selection } = app;
    const one = selection.length === 1 ? selection : [];
    const next = [...new Set([...inspect(app.sim).names().slice(0, MOST_LISTED), ...one])];
    if (list.length > 0 && JSON.stringify(next) === JSON.stringify(names)) return;
    names = next;
    const prompt = selection.length > 1 ? `${selection.length} entities` : "Nothing selected";
    list.replaceChildren(el("option", {}, prompt), ...names.map((name) => el("option", {}, name)));
    list.selectedIndex = 1 + names.indexOf(one[0]);
  };
  fill();
  for (const type of ["pointerdown", "focus"]) list.addEventListener(type, fill);
  list.addEventListener("change", () => app.select(list.selectedIndex > 0 ? [names[list.selectedIndex - 1]] : []));
  return list;
}

/** Selects all that share the first selected entity's preset or, if it has none, its values. */
export function sameMaterialButton(app: Session, section: Section): HTMLElement {
  const presetOf = (name: string) => inspect(app.sim).presetOf(name, Material);
  const element = button("", () => {
    const { world } = inspect(app.sim);
    const keyOf = (name: string) => presetOf(name) ?? JSON.stringify(app.sim.get(name, Material));
    const wanted = keyOf(app.selection[0]);
    app.select(Array.from(world.query(Material), (e) => world.nameOf(e)).filter((name) => keyOf(name) === wanted));
  });
  element.title = "Select everything of this material, to tune it all together";
  section.onRefresh(() => setText(element, `All ${presetOf(app.selection[0]) ?? "alike"}`));
  return element;
}

export function selectNext(app: Session, direction: 1 | -1): void {
  const names = inspect(app.sim).names();
  const now = names.indexOf(app.selection[0]);
  const next = names.at(((now < 0 && direction < 0 ? 0 : now) + direction) % names.length);
  if (next !== undefined) app.select([next]);
}
