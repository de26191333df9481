// What becomes of a body that two overlapping contacts push in opposite directions.

import { countMembers, memberOf } from "../joints/members.ts";
import { greater } from "../scalar.ts";
import { DEEP, MAX_WAY_OUT, OPPOSED, SLOP } from "../tolerances.ts";
import { add, dot, plus, scaled } from "../vector.ts";
import { Body, bodies, COMPOUND, DEPENETRATING, DYNAMIC } from "../world/body.ts";
import {
  Contact,
  contactOfEdge,
  DISABLED,
  INERT,
  nextEdge,
  normalTowards,
  otherBodyOf,
  otherShapeOf,
  SENSING,
  shareForce,
  WAY_OUT,
} from "../world/contact.ts";
import { ShapeKind, shapes, support } from "../world/shape.ts";
import { NONE } from "../world/world.ts";
import { collideOnFace } from "./collide.ts";
import { isOnOtherGround } from "./ghosts.ts";
import { heightAbove, opposingFace, separationFrom } from "./hulls.ts";
import { ignoreExcess } from "./review.ts";
import { belongsTo } from "./way-out.ts";

/** Whether they push a body that is in both in opposite directions. */
export function areOpposed(contact: Contact, other: Contact, body: Body): bool {
  const facing = dot(contact.normal, other.normal);
  return ((contact.a === body.index) === (other.a === body.index) ? facing : -facing) <= OPPOSED;
}

/** The most that the body, or its free mechanism, was put into the same solid from the other side. Negative if nothing touches there. */
export function opposedDepth(contact: Contact, body: Body): f64 {
  let deepest: f64 = -1;
  for (let index = 0; index < countMembers(body); index++) {
    const member = memberOf(body, index);
    for (let edge = member.firstEdge; edge !== NONE; edge = nextEdge(edge)) {
      const other = contactOfEdge(edge);
      const isNear = other.minSeparation() < SLOP * member.minExtent && !other.is(SENSING | DISABLED);
      const opposes = isNear && dot(normalTowards(other, member), normalTowards(contact, body)) < OPPOSED;
      if (opposes && belongsTo(otherShapeOf(other, member), otherBodyOf(contact, body)))
        deepest = greater(deepest, other.ignoredPenetration);
    }
  }
  return deepest;
}

/** A body or a free mechanism that was put across thin ground leaves it on the side of its centre of mass. */
export function leaveThinGround(contact: Contact, body: Body): void {
  const piece = otherShapeOf(contact, body);
  // A solid of pieces is left by its shortest way out.
  const isLeftOtherwise = otherBodyOf(contact, body).is(piece.count === 2 ? DYNAMIC : DYNAMIC | COMPOUND);
  if (piece.kind !== ShapeKind.Hull || isLeftOtherwise || contact.is(INERT)) return;
  const opposed = opposedDepth(contact, body);
  // A cart may rightly have wheels on both sides of its track.
  if (opposed < 0 || greater(opposed, contact.ignoredPenetration) < DEEP * body.minExtent) return;
  const far = opposingFace(piece, normalTowards(contact, body));
  const face = piece.corner(far);
  const middle = 0.5 * separationFrom(face, piece, 0);
  let moment: f64 = 0;
  for (let index = 0; index < countMembers(body); index++)
    moment += (heightAbove(face, memberOf(body, index).position) - middle) / memberOf(body, index).invMass;
  if (moment < 0) return;
  collideOnFace(contact, bodies.at(contact.a), bodies.at(contact.b), piece, far, contact.a === body.index, true, 0);
  shareForce(contact);
  ignoreExcess(contact);
  // The seams go by the side that the shape is on, and would turn it back.
  contact.flags |= WAY_OUT;
}

/** Whether the body is being moved through thin ground of this other body's. */
export function isCrossing(body: Body, ground: Body): bool {
  for (let edge = body.firstEdge; body.is(DEPENETRATING) && edge !== NONE; edge = nextEdge(edge)) {
    const contact = contactOfEdge(edge);
    const piece = otherShapeOf(contact, body);
    if (contact.is(WAY_OUT) && piece.count === 2 && belongsTo(piece, ground)) return true;
  }
  return false;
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
export function leaveCrack(contact: Contact, other: Contact, rider: i32, body: Body): bool {
  const baseBody = otherBodyOf(other, body);
  if (baseBody.is(DYNAMIC) || other.minSeparation() > 0 || onlyTurn(contact, other, body)) return false;
  const piece = shapes.at(contact.shapeA + contact.shapeB - rider);
  const base = otherShapeOf(other, body);
  if (piece === base) return false;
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
