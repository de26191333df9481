// The solver takes a contact for an endless wall. Where the ground ends within the tick, the contact is opened by the
// distance from its edge, so that a body starts to fall in the substep in which it leaves.

import { isOnOtherGround } from "../narrowphase/ghosts.ts";
import { opposingFace } from "../narrowphase/hulls.ts";
import { greater, length, lesser } from "../scalar.ts";
import { FACING, LEDGE_PROBE, SLOP } from "../tolerances.ts";
import { cross, dot, negated, perpendicular, plus, sub } from "../vector.ts";
import { Body, COMPOUND, CROWDED, DYNAMIC, KINEMATIC } from "../world/body.ts";
import { Contact, Form } from "../world/contact.ts";
import { LIST, List } from "../world/list.ts";
import { pose, ShapeKind, shapes } from "../world/shape.ts";
import { world } from "../world/world.ts";
import { openLane } from "./wide.ts";

@unmanaged
class Ledge {
  /** The moment in the tick at which the last point passes the edge. */
  time: f64;
  speed: f64;
  /** Of both shapes together. */
  radius: f64;
  /** What has been added to the separation so far. */
  opened: f64;
  lane: usize;
  form: Form;
}

export const ledges = changetype<List<Ledge>>(memory.data(LIST));

/** For a contact between a dynamic body and one that is not. */
export function watchForLedge(contact: Contact, a: Body, b: Body, lane: usize, form: Form): void {
  const onA = b.is(DYNAMIC);
  const rider = onA ? b : a;
  const base = onA ? a : b;
  // The normal out of the ground, and the rider's speed along that turned left.
  const normal = onA ? contact.normal : negated(contact.normal);
  const speed = cross(normal, sub(rider.velocity, base.velocity));
  if (abs(speed) * world.dt < SLOP * rider.minExtent || contact.totalForce() === 0 || rider.is(CROWDED)) return;
  const ground = shapes.at(onA ? contact.shapeA : contact.shapeB);
  if (ground.kind !== ShapeKind.Hull || base.spin !== 0 || (base.is(KINEMATIC) && base.is(COMPOUND))) return;
  pose(ground, base, 0);
  const face = opposingFace(ground, negated(normal));
  if (dot(ground.corner(face).normal, normal) < FACING) return;

  const edge = speed > 0 ? ground.cornerAfter(face) : ground.corner(face);
  const sign: f64 = speed > 0 ? 1 : -1;
  const toEdge = sign * cross(normal, sub(edge.point, rider.position));
  const first = sign * (onA ? -contact.leverB : contact.leverA);
  const second = contact.count < 2 ? first : sign * (onA ? -contact.secondLeverB : contact.secondLeverA);
  const time = (toEdge - lesser(first, second)) / abs(speed);
  if (time >= world.dt) return;
  const probe = LEDGE_PROBE * rider.minExtent;
  const beyond = plus(plus(edge.point, normal, ground.radius), perpendicular(normal), sign * probe);
  if (isOnOtherGround(ground, beyond, 0.5 * probe)) return;
  const ledge = ledges.push();
  ledge.time = greater(time, 0);
  ledge.speed = abs(speed);
  ledge.radius = shapes.at(contact.shapeA).radius + shapes.at(contact.shapeB).radius;
  ledge.opened = 0;
  ledge.lane = lane;
  ledge.form = form;
}

/** Brings some of the ledges to a moment of the tick. */
export function openLedges(first: i32, end: i32, time: f64): void {
  for (let index = first; index < end; index++) {
    const ledge = ledges.at(index);
    const opened = length(ledge.radius, ledge.speed * greater(time - ledge.time, 0)) - ledge.radius;
    openLane(ledge.lane, ledge.form, opened - ledge.opened);
    ledge.opened = opened;
  }
}
