// What the selected body touches or last hit, with the values in effect for each pair and why.
import { inspect } from "../../core/inspect.ts";
import { Mass } from "../../index.ts";
import { pairsOf } from "../../lab/pairs.ts";
import { el } from "../dom.ts";
import type { Session } from "../session.ts";
import type { Section } from "./section.ts";
import { shortNumber } from "./values.ts";

type Pair = ReturnType<typeof pairsOf>[number];

const MOST_SHOWN = 6;
/** Asking for the last hit makes the timeline list every impact, which would slow a larger scene. */
const CROWD = 2000;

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

export function touchList(app: Session, section: Section): HTMLElement {
  // Its height is fixed, so that the sliders below do not jump about as the body bounces.
  const list = el("ul", { class: "carom-touches", "aria-label": "Contacts", tabindex: 0 });
  let shown = "";
  section.onRefresh(() => {
    const racing = app.playing && inspect(app.sim).world.query(Mass).length > CROWD;
    const pairs = pairsOf(app.sim, app.selection[0], racing ? undefined : app.timeline);
    const state = JSON.stringify(pairs);
    if (state === shown) return;
    shown = state;
    const others = pairs.length > MOST_SHOWN ? [el("li", {}, `and ${pairs.length - MOST_SHOWN} more`)] : [];
    list.replaceChildren(...pairs.slice(0, MOST_SHOWN).map(describe), ...others);
    if (pairs.length === 0) list.append(el("li", {}, "Touching nothing."));
  });
  return list;
}
