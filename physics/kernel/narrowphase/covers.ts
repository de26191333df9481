// Finds the ghost collisions among a body's contacts, each of which is judged by the others.
import { greater } from "../scalar.ts";
import { DEEP, OPPOSED, SLOP } from "../tolerances.ts";
import { Body, bodies, DYNAMIC, sizeOf } from "../world/body.ts";
import {
  CENTRE_INSIDE,
  COVER_ONLY,
  Contact,
  contactOfEdge,
  DISABLED,
  GHOST,
  GUARDED,
  INERT,
  nextEdge,
  SENSING,
  shareForce,
} from "../world/contact.ts";
import { eitherMarked, MOVED } from "../world/marks.ts";
import { ShapeKind, shapes, support } from "../world/shape.ts";
import { NONE, world } from "../world/world.ts";
import { collideOnFace } from "./collide.ts";
import { isGroundFor, isOnOtherGround, isPiece, judgeByCover, keepSide } from "./ghosts.ts";
import { separationFrom } from "./hulls.ts";
import { Verdict } from "./seams.ts";

/** A redirected contact may cover the next piece of a curve in turn, up to this many times. */
const MAX_ROUNDS = 8;

/**
 * `rider` is the body's shape in the contact. On the ground one verdict may sway the next, so the rider's first contact
 * there has them all judged in the order of its edges, which the rest of the world cannot disturb.
 */
export function judgeWithNeighbours(contact: Contact, rider: i32, body: Body): void {
  const onGround = isGroundFor(bodies.at(contact.a + contact.b - body.index), body);
  let again = onGround || judgeByCovers(contact, rider, body, false);
  let mustBeFirst = onGround;
  for (let round = 0; again && round < MAX_ROUNDS; round++) {
    again = false;
    for (let edge = body.firstEdge; edge !== NONE; edge = nextEdge(edge)) {
      const other = contactOfEdge(edge);
      if ((other.shapeA !== rider && other.shapeB !== rider) || !eitherMarked(other.a, other.b, MOVED)) continue;
      const base = bodies.at(other.a + other.b - body.index);
      const isOnPiece = isPiece(other.shapeA + other.shapeB - rider, base) && !other.is(COVER_ONLY);
      if (!isOnPiece || isGroundFor(base, body) !== onGround) continue;
      if (mustBeFirst && other !== contact) return;
      mustBeFirst = false;
      if (judgeByCovers(other, rider, body, onGround)) again = true;
    }
  }
}

/** True if the contact was redirected. */
function judgeByCovers(contact: Contact, rider: i32, body: Body, onGround: bool): bool {
  const points = contact.count;
  const onDynamic = (bodies.at(contact.a).flags & bodies.at(contact.b).flags & DYNAMIC) !== 0;
  for (let edge = body.firstEdge; edge !== NONE && !contact.is(INERT | CENTRE_INSIDE); edge = nextEdge(edge)) {
    const cover = contactOfEdge(edge);
    if (cover === contact || (onDynamic && cover.a + cover.b !== contact.a + contact.b)) continue;
    // On the ground, a ghost still shows that its face goes on.
    if (cover.is(onGround ? SENSING | DISABLED : INERT)) continue;
    if (!cover.is(GHOST) && (onDynamic || contact.ignoredPenetration > 0) && areOpposed(contact, cover, body)) {
      if (onDynamic) unjam(contact, cover);
      else if (findWayOut(contact, cover, rider, body)) {
        if (contact.count !== points) shareForce(contact);
        contact.ignoredPenetration = greater(-contact.minSeparation(), 0);
      }
    }
    const verdict = judgeByCover(contact, cover, rider, 0);
    // The body cannot reach what lies behind a face on which the solver holds it.
    if (verdict === Verdict.Ghost) contact.flags |= cover.totalForce() > 0 ? GHOST | GUARDED : GHOST;
    if (verdict === Verdict.Seam) contact.flags |= GHOST;
    if (verdict !== Verdict.Redirected) continue;
    if (contact.count !== points) shareForce(contact);
    return true;
  }
  return false;
}

/** Whether they push a body that is in both in opposite directions. */
function areOpposed(contact: Contact, other: Contact, body: Body): bool {
  const facing = contact.nx * other.nx + contact.ny * other.ny;
  return ((contact.a === body.index) === (other.a === body.index) ? facing : -facing) <= OPPOSED;
}

/** Concave bodies that are hooked into each other push both ways at once, and the solver would store that as a spring. */
function unjam(contact: Contact, other: Contact): void {
  const slop = SLOP * sizeOf(bodies.at(contact.a), bodies.at(contact.b));
  if (contact.minSeparation() > -slop || other.minSeparation() > -slop) return;
  contact.ignoredPenetration = -contact.minSeparation();
  other.ignoredPenetration = -other.minSeparation();
  world.depenetrating = true;
}

/** For a body that was put into the ground, and is pushed both ways. True if the contact may have another face now. */
function findWayOut(contact: Contact, other: Contact, rider: i32, body: Body): bool {
  const ground = contact.shapeA + contact.shapeB - rider;
  if (other.shapeA !== ground && other.shapeB !== ground) return leaveCrack(contact, other, rider, body);
  // Across thin ground, with a shape on either side, it leaves on the side of the shallower.
  if (contact.ignoredPenetration < greater(DEEP * body.minExtent, -other.minSeparation())) return false;
  keepSide(contact, bodies.at(contact.a), bodies.at(contact.b), -contact.nx, -contact.ny);
  return true;
}

/** Between two pieces that leave it no room, as at the foot of a wall, it leaves by a side that is near and bare. */
function leaveCrack(contact: Contact, other: Contact, rider: i32, body: Body): bool {
  const baseBody = bodies.at(other.a + other.b - body.index);
  if (baseBody.is(DYNAMIC) || other.minSeparation() > -DEEP * body.minExtent) return false;
  const piece = shapes.at(contact.shapeA + contact.shapeB - rider);
  const base = shapes.at(other.a === body.index ? other.shapeB : other.shapeA);
  let best = NONE;
  let bestSeparation = -4 * body.maxExtent;
  for (let i = 0; i < <i32>piece.count; i++) {
    const face = piece.corner(i);
    const separation = separationFrom(face, shapes.at(rider), 0);
    if (abs(face.nx * contact.nx + face.ny * contact.ny) > -OPPOSED || piece.isInternal(i)) continue;
    // Beyond the end of the other piece there would be nothing to stand on.
    const overhang = face.nx * face.x + face.ny * face.y - support(base, baseBody, face.nx, face.ny, 0);
    if (base.kind !== ShapeKind.Plane && overhang > SLOP * body.minExtent) continue;
    const x = 0.5 * (face.x + piece.cornerAfter(i).x) + piece.radius * face.nx;
    const y = 0.5 * (face.y + piece.cornerAfter(i).y) + piece.radius * face.ny;
    if (separation <= bestSeparation || isOnOtherGround(piece, x, y, SLOP * body.minExtent)) continue;
    best = i;
    bestSeparation = separation;
  }
  const flipped = contact.shapeA === rider;
  return (
    best !== NONE && collideOnFace(contact, bodies.at(contact.a), bodies.at(contact.b), piece, best, flipped, true, 0)
  );
}
