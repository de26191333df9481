// Gives every awake body its path through the tick: in closed form if it is free, from the solver if it is held.

import { easeOverlaps } from "./hold/ease.ts";
import { held, heldKinematics, hold } from "./hold/strips.ts";
import { moveHeldBodies } from "./hold/substeps.ts";
import { tierOf } from "./hold/tiers.ts";
import { onBadForce } from "./host.ts";
import {
  Body,
  bodies,
  Column,
  CROWDED,
  DYNAMIC,
  fastestTurn,
  GROUNDED,
  HOOKED,
  JOINTED,
  KINEMATIC,
  LEANING,
  MOVABLE,
  mirrored,
  publish,
  SENSOR,
  SQUEEZED,
} from "./state/body.ts";
import { islandOf, islands, wake } from "./state/island.ts";
import { CALM, MOVED, mark, sleeps } from "./state/marks.ts";
import { NONE, world } from "./state/world.ts";
import { CROWD_HITS, CROWD_SIZE, FAST, TICK } from "./tolerances.ts";
import { decideFriction } from "./touch/friction.ts";
import { listContacts } from "./touch/listing.ts";

/** A sleeper wakes when its applied force changes by more than this share. */
const NOTICED: f64 = 1e-6;
/** The broad phase works in f32, which ends not far above. */
const LARGEST: f64 = 1e30;

/** True when anything moved. */
export function integrate(): bool {
  if (world.moved) {
    listContacts();
    decideFriction();
  }
  if (world.sleepers) wakeDisturbed();
  world.allAsleep = true;
  world.sleepers = false;
  for (let index = 0; index < bodies.length; index++) {
    if (sleeps(index)) {
      world.sleepers = true;
      continue;
    }
    const body = bodies.at(index);
    if (!body.is(MOVABLE)) continue;
    if (body.is(DYNAMIC)) {
      world.allAsleep = false;
      takeForce(body, index);
    }
    body.flags &= ~SQUEEZED;
    if (body.firstContact === NONE && !body.is(JOINTED)) {
      moveFreely(body);
      continue;
    }
    islands.at(index).tier = <u8>tierOf(islandOf(index));
    hold(body, islands.at(index).tier);
  }
  if (held.length > 0) moveHeldBodies();
  if (world.easing) easeOverlaps();
  for (let index = 0; index < held.length; index++) {
    const body = bodies.at(held.at(index).body);
    beginPath(body, footingOf(body));
  }
  for (let index = 0; index < heldKinematics.length; index++) moveFreely(bodies.at(heldKinematics.get(index)));
  held.length = heldKinematics.length = 0;
  world.onlyEdited = false;
  world.pathsReady = world.moved;
  world.boxesStale = world.moved;
  return world.moved;
}

/** A force that is not a finite number is left out, as it would spread to everything that the body touches. */
// @inline
function takeForce(body: Body, index: i32): void {
  body.pullX = mirrored(Column.ForceX, index) * body.invMass;
  body.pullY = mirrored(Column.ForceY, index) * body.invMass;
  body.pullSpin = mirrored(Column.Torque, index) * body.invInertia;
  if (abs(body.pullX) + abs(body.pullY) + abs(body.pullSpin) < LARGEST) return;
  body.pullX = body.pullY = body.pullSpin = 0;
  onBadForce(index);
}

function wakeDisturbed(): void {
  for (let index = 0; index < bodies.length; index++) {
    const body = bodies.at(index);
    if (!sleeps(index)) continue;
    const changeX = abs(mirrored(Column.ForceX, index) * body.invMass - body.pullX);
    const changeY = abs(mirrored(Column.ForceY, index) * body.invMass - body.pullY);
    const changeSpin = abs(mirrored(Column.Torque, index) * body.invInertia - body.pullSpin);
    const same = changeX + changeY <= NOTICED * (abs(body.pullX) + abs(body.pullY));
    if (!(same && changeSpin <= NOTICED * abs(body.pullSpin))) wake(body);
  }
}

function moveFreely(body: Body): void {
  if (body.is(KINEMATIC) && body.vx === 0 && body.vy === 0 && body.spin === 0) return;
  body.ax = body.pullX;
  body.ay = body.pullY;
  body.alpha = body.pullSpin;
  body.driftX = body.driftY = body.driftSpin = 0;
  body.x += (body.vx + 0.5 * TICK * body.ax) * TICK;
  body.y += (body.vy + 0.5 * TICK * body.ay) * TICK;
  body.angle += (body.spin + 0.5 * TICK * body.alpha) * TICK;
  body.vx += TICK * body.ax;
  body.vy += TICK * body.ay;
  body.spin += TICK * body.alpha;
  body.load = 0;
  beginPath(body, body.is(KINEMATIC) ? CROWDED : 0);
}

// @inline
function footingOf(body: Body): u32 {
  const island = islandOf(body.index);
  const grounded = body.load > 0 && island.grounded ? GROUNDED : 0;
  if (body.load < 2 || island.size < CROWD_SIZE) return grounded;
  const speed = abs(body.vx + body.driftX) + abs(body.vy + body.driftY) + 0.5 * TICK * (abs(body.ax) + abs(body.ay));
  const slow = (speed + fastestTurn(body, TICK) * body.swing) * TICK < 0.5 * FAST * world.leastSize;
  if (slow && !body.is(SENSOR | HOOKED | SQUEEZED)) mark(body.index, CALM);
  return grounded | CROWDED;
}

// @inline
function beginPath(body: Body, footing: u32): void {
  body.flags =
    (body.flags & ~(CROWDED | GROUNDED | LEANING)) |
    footing |
    (body.hits > min(CROWD_HITS, world.budget) ? CROWDED : 0);
  mark(body.index, MOVED);
  body.hits = 0;
  body.stamp = ++world.stamps;
  world.moved = true;
  publish(body);
}
