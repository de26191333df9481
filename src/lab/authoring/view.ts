// A scene's `view` grows to take in what is built outside it.
import { around, union, withMargin } from "../../../systems/render/bounds.ts";
import { Collider, Position, type Scene, type Simulation } from "../../index.ts";
import { tidy } from "./geometry.ts";
import { boundsWithParts } from "./parts.ts";

export function viewWith(view: NonNullable<Scene["view"]>, sim: Simulation, names: Iterable<string>): typeof view {
  const shown = around(view);
  const outside = [...names].filter((name) => {
    if (!sim.exists(name) || !sim.get(name, Position) || sim.get(name, Collider)?.shape === "plane") return false;
    const { left, right, bottom, top } = boundsWithParts(sim, [name]);
    // Scenery may well reach beyond both sides.
    const sticksOut = (low: number, high: number, from: number, to: number) => low < from !== high > to;
    return sticksOut(left, right, shown.left, shown.right) || sticksOut(bottom, top, shown.bottom, shown.top);
  });
  if (outside.length === 0) return view;
  const { left, right, bottom, top } = union(shown, withMargin(boundsWithParts(sim, outside)));
  return {
    x: tidy((left + right) / 2),
    y: tidy((bottom + top) / 2),
    width: tidy(right - left),
    height: tidy(top - bottom),
  };
}
