// A picture of a simulation as it stands.
import { boundsOf } from "../../systems/drawing/outline.ts";
import { inspect } from "../core/inspect.ts";
import { Position, type Simulation } from "../index.ts";
import { type Bounds, type SvgOptions, SvgPen } from "./svg-pen.ts";

/** The scene's own view, or else a box around everything in it. */
export function framing(sim: Simulation): Bounds {
  const { world, notes } = inspect(sim);
  if (notes.view) {
    const { x, y, width, height } = notes.view;
    return { left: x - width / 2, right: x + width / 2, bottom: y - height / 2, top: y + height / 2 };
  }
  return around(Array.from(world.query(Position), (e) => boundsOf(world, e)));
}

/** A box around some others, with a margin. */
export function around(boxes: Iterable<Bounds>): Bounds {
  let [left, right, bottom, top] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const box of boxes) {
    left = Math.min(left, box.left);
    right = Math.max(right, box.right);
    bottom = Math.min(bottom, box.bottom);
    top = Math.max(top, box.top);
  }
  if (left > right) return { left: -1, right: 1, bottom: -1, top: 1 };
  const margin = 0.06 * Math.max(right - left, top - bottom) || 1;
  return { left: left - margin, right: right + margin, bottom: bottom - margin, top: top + margin };
}

export function renderSvg(sim: Simulation, options: Omit<SvgOptions, "bounds"> & { bounds?: Bounds }): string {
  const pen = new SvgPen({ ...options, bounds: options.bounds ?? framing(sim) });
  inspect(sim).draw(pen);
  return pen.toString();
}
