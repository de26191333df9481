import type { Pen } from "../../api/pen.ts";
import { drawOutline } from "../../systems/render/outline.ts";
import { INK, looksOf } from "../../systems/render/palette.ts";
import { inspect } from "../core/inspect.ts";
import { Collider, type Simulation } from "../index.ts";
import type { Path } from "./prediction.ts";

/** Half the width of the cross that marks a removal, in pixels. */
const CROSS = 5;

/** Draws predicted paths, each ending in a ghost of its body. `faded` is for those from before a change. */
export function drawPaths(pen: Pen, sim: Simulation, paths: readonly Path[], { faded = false } = {}): void {
  if (paths.length === 0) return;
  const live = inspect(sim).world;
  const { color } = looksOf(live);
  for (const { name, points, angle, resting, removed, fork } of paths) {
    if (points.length < 2) continue;
    const stroke = faded || live.indexOf(name) < 0 ? INK : color[live.indexOf(name)];
    const opacity = faded ? 0.3 : 0.8;
    pen.path(points, { stroke, opacity, width: faded ? 1 : 1.5, dashed: !faded });

    const [x, y] = points[points.length - 1];
    const { world } = inspect(fork);
    const e = world.indexOf(name);
    if (removed || e < 0) {
      const arm = CROSS * pen.pixel;
      for (const up of [arm, -arm]) pen.line(x - arm, y - up, x + arm, y + up, { stroke, opacity, width: 2 });
    } else if (world.has(e, Collider)) {
      drawOutline(world, pen, e, { stroke, opacity, width: 1.5, dashed: !resting }, { x, y, angle });
    }
  }
}
