// What becomes of a body that two overlapping contacts push in opposite directions.

import { greater } from "../scalar.ts";
import { DEEP, MAX_WAY_OUT, OPPOSED, SLOP } from "../tolerances.ts";
import { add, dot, negated, plus, scaled } from "../vector.ts";
import { Body, bodies, DYNAMIC } from "../world/body.ts";
import { Contact } from "../world/contact.ts";
import { ShapeKind, shapes, support } from "../world/shape.ts";
import { NONE } from "../world/world.ts";
import { collideOnFace } from "./collide.ts";
import { isOnOtherGround, keepSide } from "./ghosts.ts";
import { separationFrom } from "./hulls.ts";

/** Whether they push a body that is in both in opposite directions. */
export function areOpposed(contact: Contact, other: Contact, body: Body): bool {
  const facing = dot(contact.normal, other.normal);
  return ((contact.a === body.index) === (other.a === body.index) ? facing : -facing) <= OPPOSED;
}

/** For a body that was put into the ground, and is pushed both ways. True if the contact may have another face now. */
export function findWayOut(contact: Contact, other: Contact, rider: i32, body: Body): bool {
  const ground = contact.shapeA + contact.shapeB - rider;
  if (other.shapeA !== ground && other.shapeB !== ground) return leaveCrack(contact, other, rider, body);
  // Across thin ground, with a shape on either side, it leaves on the side of the shallower.
  if (contact.ignoredPenetration < greater(DEEP * body.minExtent, -other.minSeparation())) return false;
  keepSide(contact, bodies.at(contact.a), bodies.at(contact.b), negated(contact.normal));
  return true;
}

/** The torque that a unit push at one of the contact's points puts on the body. */
function leverOn(contact: Contact, body: Body, second: bool): f64 {
  const isSecond = second && contact.count === 2;
  if (contact.a === body.index) return -(isSecond ? contact.secondLeverA : contact.leverA);
  return isSecond ? contact.secondLeverB : contact.leverB;
}

/** Whether two opposed contacts push along lines so far apart that they turn the body, as they do a lever. */
function onlyTurn(contact: Contact, other: Contact, body: Body): bool {
  let sides = 0;
  for (let points = 0; points < 4; points++) {
    const torque = leverOn(contact, body, points < 2) + leverOn(other, body, (points & 1) === 0);
    if (abs(torque) > 2 * body.minExtent) sides += torque > 0 ? 1 : -1;
  }
  return abs(sides) === 4 && body.invInertia > 0;
}

/** Between two pieces that leave it no room, as at the foot of a wall, it leaves by a side that is near and bare. */
function leaveCrack(contact: Contact, other: Contact, rider: i32, body: Body): bool {
  const baseBody = bodies.at(other.a + other.b - body.index);
  if (baseBody.is(DYNAMIC) || other.minSeparation() > 0 || onlyTurn(contact, other, body)) return false;
  const piece = shapes.at(contact.shapeA + contact.shapeB - rider);
  const base = shapes.at(other.a === body.index ? other.shapeB : other.shapeA);
  let best = NONE;
  let bestSeparation = -MAX_WAY_OUT * body.maxExtent;
  for (let i = 0; i < <i32>piece.count; i++) {
    const face = piece.corner(i);
    const separation = separationFrom(face, shapes.at(rider), 0);
    if (abs(dot(face.normal, other.normal)) > -OPPOSED || piece.isInternal(i)) continue;
    // Beyond the end of the other piece there would be nothing to stand on.
    const overhang = dot(face.normal, face.point) - support(base, baseBody, face.normal, 0);
    if (base.kind !== ShapeKind.Plane && overhang > SLOP * body.minExtent) continue;
    const middle = plus(scaled(add(face.point, piece.cornerAfter(i).point), 0.5), face.normal, piece.radius);
    if (separation <= bestSeparation || isOnOtherGround(piece, middle, SLOP * body.minExtent)) continue;
    best = i;
    bestSeparation = separation;
  }
  const flipped = contact.shapeA === rider;
  return (
    best !== NONE && collideOnFace(contact, bodies.at(contact.a), bodies.at(contact.b), piece, best, flipped, true, 0)
  );
}
