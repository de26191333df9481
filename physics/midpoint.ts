// While forces are worked out, Position holds where each body will be half a tick on. A force that depends on position
// is then sampled in the middle of the step, which makes any orbit or spring plugin symplectic.

import type { Host } from "../api/host.ts";
import type { World } from "../api/world.ts";
import { Collider, Mass, Position, Velocity } from "../components/index.ts";
import type { Columns, Point } from "../components/schema.ts";
import { massProperties } from "./mass.ts";
import { partsByBody, placeParts } from "./parts.ts";
import { CIRCLE, geometryOf, rotated } from "./shapes.ts";

/** For each shifted entity: its index, serial, true pose and shifted pose. */
const STRIDE = 8;

const shifts = new WeakMap<World, { notes: Float64Array; bodies?: Int32Array }>();

/** A level's sleepers far outnumber them. */
function movingOf(bodies: ArrayLike<number>, { x, y, spin }: Columns<typeof Velocity.fields>): Int32Array {
  const moving = new Int32Array(bodies.length);
  let count = 0;
  for (let i = 0; i < bodies.length; i++) {
    const e = bodies[i];
    if (x[e] !== 0 || y[e] !== 0 || spin[e] !== 0) moving[count++] = e;
  }
  return moving.subarray(0, count);
}

export function shiftToMidpoint(world: Host): void {
  const { serials } = world;
  const velocity = world.read(Velocity);
  const bodies = movingOf(world.query(Velocity), velocity);
  let shift = shifts.get(world);
  if (!shift || shift.notes.length < STRIDE * bodies.length) {
    shift = { notes: new Float64Array(2 * STRIDE * bodies.length) };
    shifts.set(world, shift);
  }
  const { notes } = shift;
  // Read, not lent: the shift is undone before anything could take it for an edit.
  const { x, y, angle } = world.read(Position);
  const { shape } = world.read(Collider);
  const compounds = partsByBody(world);
  for (let i = 0, at = 0; i < bodies.length; i++, at += STRIDE) {
    const e = bodies[i];
    notes[at] = e;
    notes[at + 1] = serials[e];
    notes[at + 2] = x[e];
    notes[at + 3] = y[e];
    notes[at + 4] = angle[e];
    x[e] += 0.5 * world.dt * velocity.x[e];
    y[e] += 0.5 * world.dt * velocity.y[e];
    angle[e] += 0.5 * world.dt * velocity.spin[e];
    const hasParts = compounds.size > 0 && compounds.has(e);
    if ((hasParts || shape[e] !== CIRCLE) && velocity.spin[e] !== 0 && world.has(e, Mass)) {
      turnAboutCentre(world, e, hasParts, notes[at + 4]);
    }
    notes[at + 5] = x[e];
    notes[at + 6] = y[e];
    notes[at + 7] = angle[e];
  }
  shift.bodies = bodies;
  // Queries see the shift.
  world.markWritten(Position, bodies, bodies.length);
  placeParts(world, shift.bodies);
}

function turnAboutCentre(world: World, e: number, hasParts: boolean, from: number): void {
  const mass = hasParts ? massProperties(world, e) : undefined;
  const centre: Point = mass ? [mass.centreX, mass.centreY] : geometryOf(world, e).centre;
  if (centre[0] === 0 && centre[1] === 0) return;
  const { x, y, angle } = world.read(Position);
  const [before, after] = [rotated(centre, from), rotated(centre, angle[e])];
  x[e] += before[0] - after[0];
  y[e] += before[1] - after[1];
}

/** A value that a system changed meanwhile stays as it was put. */
export function shiftBack(world: Host): void {
  const shift = shifts.get(world);
  if (!shift?.bodies) return;
  const { notes } = shift;
  const count = shift.bodies.length;
  const { serials } = world;
  const { x, y, angle } = world.read(Position);
  for (let at = 0; at < STRIDE * count; at += STRIDE) {
    const e = notes[at];
    if (serials[e] !== notes[at + 1]) continue;
    if (x[e] === notes[at + 5]) x[e] = notes[at + 2];
    if (y[e] === notes[at + 6]) y[e] = notes[at + 3];
    if (angle[e] === notes[at + 7]) angle[e] = notes[at + 4];
  }
  world.markWritten(Position, shift.bodies, count);
  placeParts(world, shift.bodies);
  shift.bodies = undefined;
}
