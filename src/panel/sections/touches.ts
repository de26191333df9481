// What the selected body touches or last hit, with the values in effect for each pair and why.
import { pairsOf } from "../../lab/pairs.ts";
import { el } from "../dom.ts";
import type { PanelHost } from "../host.ts";
import type { Section } from "../section.ts";
import { living, shortNumber } from "../values.ts";

type Pair = ReturnType<typeof pairsOf>[number];

const MAX_SHOWN = 6;

function describe({ other, relation, time, restitution, friction }: Pair): HTMLElement {
  const when = relation === "last hit" && time !== undefined ? ` at ${time.toFixed(2)} s` : "";
  const line = (label: string, { value, why }: Pair["friction"]) =>
    el(
      "div",
      { title: why },
      el("span", {}, label),
      el("code", {}, shortNumber(Number(value.toFixed(3)))),
      el("i", {}, why),
    );
  const heading = el("p", {}, relation === "touching" ? "Touching " : "Last hit ", el("b", {}, other), when);
  return el("li", {}, heading, line("bounce", restitution), line("friction", friction));
}

export function touchList(host: PanelHost, section: Section): HTMLElement {
  // Its height is fixed, so that the sliders below do not jump about as the body bounces.
  const list = el("ul", { class: "carom-touches", "aria-label": "Contacts", tabindex: 0 });
  let shown = "";
  section.onRefresh(() => {
    const [name] = living(host, host.selection);
    const pairs = name === undefined ? [] : pairsOf(host.sim, name, host);
    const state = JSON.stringify(pairs);
    if (state === shown) return;
    shown = state;
    const others = pairs.length > MAX_SHOWN ? [el("li", {}, `and ${pairs.length - MAX_SHOWN} more`)] : [];
    list.replaceChildren(...pairs.slice(0, MAX_SHOWN).map(describe), ...others);
    if (pairs.length === 0) list.append(el("li", {}, "Touching nothing."));
  });
  return list;
}
