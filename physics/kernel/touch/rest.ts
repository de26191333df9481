// Puts an island to sleep once all its bodies have been quiet for long enough.

import { Body, bodies, DYNAMIC, holdStill, JOINTED, publish } from "../state/body.ts";
import { islandOf } from "../state/island.ts";
import { ASLEEP, mark, sleeps } from "../state/marks.ts";
import { world } from "../state/world.ts";

function isAwake(index: i32): bool {
  return !sleeps(index) && bodies.at(index).is(DYNAMIC);
}

/** Only a body that something holds may be stilled. A free one keeps any speed, however small. */
function isQuiet(body: Body, threshold: f64): bool {
  const speed = abs(body.vx) + abs(body.vy) + abs(body.spin) * body.reach;
  const drift = abs(body.driftX) + abs(body.driftY);
  const held = body.load > 0 || body.is(JOINTED);
  return drift <= threshold * body.size && (held ? speed <= threshold * body.size : speed === 0);
}

/** `threshold` is in sizes per second. True when some body fell asleep. */
export function sleepQuietIslands(threshold: f64, delay: f64, dt: f64): bool {
  if (world.allAsleep) return false;
  const look = ++world.stamps;
  let ready = 0;
  for (let index = 0; index < bodies.length; index++) {
    const body = bodies.at(index);
    if (!isAwake(index)) continue;
    body.quiet = isQuiet(body, threshold) ? body.quiet + dt : 0;
    if (body.quiet > delay) ready++;
    else islandOf(index).restless = look;
  }
  let slept = false;
  for (let index = 0; ready > 0 && index < bodies.length; index++) {
    const body = bodies.at(index);
    if (!isAwake(index) || islandOf(index).restless === look) continue;
    mark(index, ASLEEP);
    body.vx = body.vy = body.spin = 0;
    holdStill(body);
    publish(body);
    slept = true;
    world.sleepers = true;
  }
  return slept;
}

export function isAsleep(index: i32): bool {
  return index < bodies.length && sleeps(index);
}
