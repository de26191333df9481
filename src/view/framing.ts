import { Collider, Position } from "../../components/index.ts";
import { type Bounds, boundsOf, PLANE } from "../../systems/drawing/outline.ts";
import type { Simulation } from "../core/api.ts";
import { inspect } from "../core/inspect.ts";

const MARGIN = 0.08;

/** What to show of a scene: its `view`, or else all that is in it now. */
export function framing(sim: Simulation): Bounds {
  const { world, notes } = inspect(sim);
  if (notes.view) {
    const { x, y, width, height } = notes.view;
    return { left: x - width / 2, right: x + width / 2, bottom: y - height / 2, top: y + height / 2 };
  }
  const box = { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity };
  const include = ({ left, right, bottom, top }: Bounds) => {
    box.left = Math.min(box.left, left);
    box.right = Math.max(box.right, right);
    box.bottom = Math.min(box.bottom, bottom);
    box.top = Math.max(box.top, top);
  };
  const { shape } = world.read(Collider);
  const planes = Array.from(world.query(Collider)).filter((e) => shape[e] === PLANE);
  for (const e of world.query(Position)) if (!planes.includes(e)) include(boundsOf(world, e));
  if (box.left > box.right) include({ left: -3, right: 3, bottom: 0, top: 4 });

  // A plane has no ends, so only its point nearest to the rest counts.
  const middleX = (box.left + box.right) / 2;
  const middleY = (box.bottom + box.top) / 2;
  const { x, y, angle } = world.read(Position);
  for (const e of planes) {
    const along = (middleX - x[e]) * Math.cos(angle[e]) + (middleY - y[e]) * Math.sin(angle[e]);
    const nearX = x[e] + along * Math.cos(angle[e]);
    const nearY = y[e] + along * Math.sin(angle[e]);
    include({ left: nearX, right: nearX, bottom: nearY, top: nearY });
  }
  const margin = MARGIN * Math.max(box.right - box.left, box.top - box.bottom) || 1;
  return { left: box.left - margin, right: box.right + margin, bottom: box.bottom - margin, top: box.top + margin };
}
