// The entities that the selected one names or is named by: a body's parts and joints, a joint's bodies.
import { inspect } from "../../core/inspect.ts";
import { referencesIn, referrersOf } from "../../lab/authoring/references.ts";
import { button, el } from "../dom.ts";
import type { PanelHost } from "../host.ts";

const MAX_LINKS = 12;

export function linkList(host: PanelHost, name: string): HTMLElement {
  const inside = inspect(host.sim);
  const named = referencesIn(inside.entity(name), inside.componentsOf(name)).map(({ target }) => target);
  const linked = [...new Set([...named, ...referrersOf(host.sim, new Set([name]))])];
  return el(
    "div",
    { class: "carom-links", role: "group", "aria-label": "Linked entities", hidden: linked.length === 0 },
    "Linked to",
    ...linked.slice(0, MAX_LINKS).map((other) => button(other, () => host.select([other]))),
    linked.length > MAX_LINKS && `and ${linked.length - MAX_LINKS} more`,
  );
}
