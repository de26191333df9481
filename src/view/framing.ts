import { Collider, Position } from "../../components/index.ts";
import { around, union, withMargin } from "../../systems/render/bounds.ts";
import { type Bounds, boundsOf, PLANE } from "../../systems/render/outline.ts";
import type { Simulation } from "../core/api.ts";
import { inspect } from "../core/inspect.ts";

const EMPTY_SCENE: Bounds = { left: -3, right: 3, bottom: 0, top: 4 };

/** What to show of a scene: its `view`, or else all that is in it now. */
export function framing(sim: Simulation): Bounds {
  const { world, notes } = inspect(sim);
  if (notes.view) return around(notes.view);
  const { shape } = world.read(Collider);
  const planes = Array.from(world.query(Collider)).filter((e) => shape[e] === PLANE);
  const boxes = Array.from(world.query(Position)).flatMap((e) => (planes.includes(e) ? [] : boundsOf(world, e)));
  let box = boxes.length > 0 ? boxes.reduce(union) : EMPTY_SCENE;

  // A plane has no ends, so only its point nearest to the rest counts.
  const middleX = (box.left + box.right) / 2;
  const middleY = (box.bottom + box.top) / 2;
  const { x, y, angle } = world.read(Position);
  for (const e of planes) {
    const along = (middleX - x[e]) * Math.cos(angle[e]) + (middleY - y[e]) * Math.sin(angle[e]);
    box = union(box, around({ x: x[e] + along * Math.cos(angle[e]), y: y[e] + along * Math.sin(angle[e]) }));
  }
  return withMargin(box);
}
