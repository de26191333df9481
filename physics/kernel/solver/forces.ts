// Takes in the applied forces.

import { onBadForce } from "../host.ts";
import { MAX_ACCELERATION, MIN_SPEED, NOTICED_FORCE } from "../tolerances.ts";
import { manhattan } from "../vector.ts";
import { Body, bodies, bodyOfEntity, DYNAMIC, JOINTED, NEW_FORCE } from "../world/body.ts";
import { note } from "../world/changes.ts";
import { table } from "../world/exchange.ts";
import { ASLEEP, isMarked, MOVED, mark } from "../world/marks.ts";
import { wake } from "../world/sleep.ts";
import { NONE, world } from "../world/world.ts";

export enum ForceField {
  Entity,
  X,
  Y,
  Torque,
  Count,
}

/** Reads rows of the table. A body that is not among them keeps the force that it had. */
export function applyForces(rows: i32): void {
  for (let row = 0; row < rows * ForceField.Count; row += ForceField.Count) {
    const index = bodyOfEntity(<i32>table.get(row + ForceField.Entity));
    if (index === NONE || !bodies.at(index).is(DYNAMIC)) continue;
    const body = bodies.at(index);
    let x = table.get(row + ForceField.X) * body.invMass;
    let y = table.get(row + ForceField.Y) * body.invMass;
    let alpha = table.get(row + ForceField.Torque) * body.invInertia;
    // A force that is not a finite number is left out, as it would spread to everything that the body touches.
    if (!(abs(x) + abs(y) + abs(alpha) < MAX_ACCELERATION)) {
      x = y = alpha = 0;
      onBadForce(body.entity);
    }
    const unchanged = isUnchanged(body, x, y, alpha);
    if (isMarked(index, ASLEEP)) {
      if (!unchanged) wake(body);
      // A new sleeper takes its force at rest, so that it makes no difference whether the host goes on sending that.
      else if (<i32>(body.version - world.integratedAt) > 0) note(bodies, index);
      else continue;
    } else if (!unchanged && body.externalX === 0 && body.externalY === 0 && body.firstEdge !== NONE) {
      // Its contacts were sized up before it had a weight.
      mark(index, MOVED);
      world.moved = true;
    }
    if (!unchanged) {
      body.flags |= NEW_FORCE;
      if (body.is(JOINTED)) body.feedback = <f32>feedbackOf(body, x, y, alpha);
    }
    body.externalX = x;
    body.externalY = y;
    body.externalAlpha = alpha;
  }
}

function feedbackOf(body: Body, x: f64, y: f64, alpha: f64): f64 {
  const change = abs(x - body.externalX) + abs(y - body.externalY) + abs(alpha - body.externalAlpha) * body.maxExtent;
  // A straight path has no acceleration, and its pseudo-velocity is half of the change instead.
  const pseudo = abs(body.pseudoVx) + abs(body.pseudoVy) + abs(body.pseudoSpin) * body.maxExtent;
  const motion = abs(body.ax) + abs(body.ay) + abs(body.alpha) * body.maxExtent + 2 * pseudo * world.tickRate;
  return change < motion ? change / motion : 1;
}

// @inline
function isUnchanged(body: Body, x: f64, y: f64, alpha: f64): bool {
  const change = abs(x - body.externalX) + abs(y - body.externalY);
  // The last of a body's drag ends as it falls asleep, and must not wake it.
  const same = change <= NOTICED_FORCE * manhattan(body.external) + MIN_SPEED * body.minExtent * world.tickRate;
  return same && abs(alpha - body.externalAlpha) <= NOTICED_FORCE * abs(body.externalAlpha);
}
