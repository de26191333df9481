// Ways to select that need no pointer on the scene.
import { inspect } from "../../core/inspect.ts";
import { Material } from "../../index.ts";
import { button, el, setText } from "../dom.ts";
import type { PanelHost } from "../host.ts";
import type { Section } from "../section.ts";

/** A longer list is slow to open and no use to read. */
const MAX_LISTED = 500;

export function entityPicker(host: PanelHost): HTMLElement {
  const list = el("select", { class: "carom-field", "aria-label": "Entity" });
  let names: string[] = [];
  const fill = () => {
    const { selection } = host;
    const one = selection.length === 1 ? selection : [];
    const next = [...new Set([...inspect(host.sim).names().slice(0, MAX_LISTED), ...one])];
    if (list.length > 0 && JSON.stringify(next) === JSON.stringify(names)) return;
    names = next;
    const prompt = selection.length > 1 ? `${selection.length} entities` : "Nothing selected";
    list.replaceChildren(el("option", {}, prompt), ...names.map((name) => el("option", {}, name)));
    list.selectedIndex = 1 + names.indexOf(one[0]);
  };
  fill();
  for (const type of ["pointerdown", "focus"]) list.addEventListener(type, fill);
  list.addEventListener("change", () => host.select(list.selectedIndex > 0 ? [names[list.selectedIndex - 1]] : []));
  return list;
}

/** Selects all that share the first selected entity's preset or, if it has none, its values. */
export function sameMaterialButton(host: PanelHost, section: Section): HTMLElement {
  const presetOf = (name: string) => inspect(host.sim).presetOf(name, Material);
  const element = button("", () => {
    const { world } = inspect(host.sim);
    const keyOf = (name: string) => presetOf(name) ?? JSON.stringify(host.sim.get(name, Material));
    const wanted = keyOf(host.selection[0]);
    host.select(Array.from(world.query(Material), (e) => world.nameOf(e)).filter((name) => keyOf(name) === wanted));
  });
  element.title = "Select everything of this material, to tune it all together";
  section.onRefresh(() => setText(element, `All ${presetOf(host.selection[0]) ?? "alike"}`));
  return element;
}
