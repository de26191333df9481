// Checkpoints have no place of their own, so their tool draws each as a numbered line from body to target.

import type { Pen } from "../../../api/pen.ts";
import { Checkpoint } from "../../../systems/extras/checkpoint.ts";
import { boundsOf } from "../../../systems/render/outline.ts";
import { inspect } from "../../core/inspect.ts";
import type { Point, Simulation } from "../../index.ts";
import { middle } from "../../lab/authoring/geometry.ts";
import { componentsIn } from "../../lab/authoring/references.ts";
import { GUIDE } from "./tool.ts";

export function stagesOf(sim: Simulation): (string | null)[][] {
  // A user's component of the same name may have taken its place.
  if (!componentsIn(sim).includes(Checkpoint)) return [];
  const { world } = inspect(sim);
  const { body, target } = world.read(Checkpoint);
  return Array.from(world.query(Checkpoint), (e) => [body[e], target[e]]);
}

export function drawStages(sim: Simulation, pen: Pen): void {
  const { world } = inspect(sim);
  const placeOf = (name: string): Point => {
    const { left, right, bottom, top } = boundsOf(world, world.indexOf(name));
    return [(left + right) / 2, (bottom + top) / 2];
  };
  for (const [index, bodies] of stagesOf(sim).entries()) {
    const [from, to] = bodies.flatMap((name) => (name === null ? [] : [placeOf(name)]));
    if (!to) continue;
    const [x, y] = middle([from, to]);
    pen.line(...from, ...to, { ...GUIDE, width: 1 });
    pen.disc(...to, 3 * pen.pixel, GUIDE.stroke);
    pen.text(x, y + 10 * pen.pixel, `${index + 1}`, { color: GUIDE.stroke });
  }
}
