// Ground made of pieces acts as one surface. A body that touches a face of one piece lies wholly in front of that face.
// Another piece that lies wholly behind it cannot be touched, so a contact with that is a ghost collision. A piece that
// rises from it can only be touched where it has risen, whatever its own nearest feature is.

import { boxAround } from "../broadphase/box.ts";
import { findLeaves, foundLeaves } from "../broadphase/tree.ts";
import { DEAD_ZONE, FACING, MIN_DECK, OPPOSED, PARALLEL, SLOP } from "../tolerances.ts";
import { dot, negated } from "../vector.ts";
import { Body, bodies, COMPOUND, DYNAMIC, sizeOf } from "../world/body.ts";
import { Contact, GHOST } from "../world/contact.ts";
import { Corner, colliderOf, pose, Shape, ShapeKind, shapes, support } from "../world/shape.ts";
import { NONE } from "../world/world.ts";
import { collideOnFace } from "./collide.ts";
import { hullAndCircle, opposingFace, separationFrom } from "./hulls.ts";
import { manifold } from "./manifold.ts";
import { judgeAtSeam, Verdict } from "./seams.ts";

/** Whether a contact's shape could be a piece of a larger surface. */
// @inline
export function isPiece(slot: i32, body: Body): bool {
  return (body.flags & (DYNAMIC | COMPOUND)) !== DYNAMIC && shapes.at(slot).kind === ShapeKind.Hull;
}

/** Whether a body is ground to another: it is not dynamic, or is a deck of pieces on which the other can slide about. */
// @inline
export function isGroundFor(body: Body, rider: Body): bool {
  return !body.is(DYNAMIC) || (body.is(COMPOUND) && body.maxExtent > MIN_DECK * rider.maxExtent);
}

/** Whether a point is this near to ground other than the given shape. It spoils the manifold. */
export function isOnOtherGround(ground: Shape, point: v128, within: f64): bool {
  findLeaves(boxAround(point, point, within));
  for (let index = 0; index < foundLeaves.length; index++) {
    const other = shapes.at(foundLeaves.get(index));
    const body = bodies.at(other.body);
    if (
      other === ground ||
      other.kind !== ShapeKind.Hull ||
      body.is(DYNAMIC) ||
      colliderOf(foundLeaves.get(index)).sensor
    )
      continue;
    pose(other, body, 0);
    hullAndCircle(other, point);
    if (dot(manifold.normal, point) - manifold.level < within) return true;
  }
  return false;
}

/** The face of a posed shape that has this normal, if any has. */
function faceAlong(shape: Shape, normal: v128): Corner | null {
  const face = shape.corner(opposingFace(shape, negated(normal)));
  return dot(face.normal, normal) < FACING ? null : face;
}

/** Judges a contact of the shape `rider` by `cover`, another contact of the same body. */
export function judgeByCover(contact: Contact, cover: Contact, rider: i32, remaining: f64): Verdict {
  if (cover.shapeA !== rider && cover.shapeB !== rider) return Verdict.Stands;
  // Both normals, towards the rider.
  const coverNormal = cover.shapeB === rider ? cover.normal : negated(cover.normal);
  const normal = contact.shapeB === rider ? contact.normal : negated(contact.normal);
  const facing = dot(coverNormal, normal);
  const agree = facing > PARALLEL;
  const size = sizeOf(bodies.at(cover.a), bodies.at(cover.b));
  // Pieces that agree side by side are one face. One behind the other, both may be ghosts.
  if (agree && abs(cover.minSeparation() - contact.minSeparation()) < SLOP * size) return Verdict.Stands;
  const piece = shapes.at(contact.shapeA + contact.shapeB - rider);
  const ground = shapes.at(cover.shapeA + cover.shapeB - rider);
  if (ground === piece || ground.kind === ShapeKind.Circle) return Verdict.Stands;
  const groundBody = bodies.at(ground.body);
  const pieceBody = bodies.at(piece.body);
  if (groundBody !== pieceBody && ((groundBody.flags | pieceBody.flags) & DYNAMIC) !== 0) return Verdict.Stands;
  pose(ground, groundBody, remaining);
  pose(piece, pieceBody, remaining);
  const isGround = isGroundFor(groundBody, bodies.at(shapes.at(rider).body));
  if (isGround) {
    const verdict = judgeAtSeam(contact, piece, ground, rider, size, remaining);
    if (verdict !== Verdict.Stands) return verdict;
  }
  if (agree || cover.is(GHOST) || cover.minSeparation() > max(contact.minSeparation(), 0) + SLOP * size)
    return Verdict.Stands;

  // The foot of a post that the body is stuck in must not turn the floor over.
  if (facing < OPPOSED && cover.minSeparation() < contact.minSeparation() - size) return Verdict.Stands;
  const face = faceAlong(ground, coverNormal);
  // A corner covers nothing: at a seam, it is the corner that is covered.
  if (!face) return Verdict.Stands;
  // A contact that was given its face may leave out a part of the rider, which hangs over the end and below it.
  const lowest = cover.minSeparation() - SLOP * size + ground.radius + shapes.at(rider).radius;
  if (isGround && separationFrom(face, shapes.at(rider), remaining) < lowest) return Verdict.Stands;
  const level = dot(face.normal, face.point) + ground.radius - piece.radius + DEAD_ZONE * size;
  if (support(piece, pieceBody, face.normal, remaining) > level)
    return redirect(contact, piece, rider, normal, face.normal, level, remaining);
  // A long body may lie on two pieces at once, as a plank does on its posts.
  const top = opposingFace(piece, negated(face.normal));
  if (piece.isInternal(top) || dot(piece.corner(top).normal, face.normal) < FACING) return Verdict.Ghost;
  if (dot(piece.corner(top).normal, normal) > PARALLEL) return Verdict.Stands;
  const isOver = collideOnFace(
    contact,
    bodies.at(contact.a),
    bodies.at(contact.b),
    piece,
    top,
    contact.shapeA === rider,
    false,
    remaining,
  );
  return isOver ? Verdict.Redirected : Verdict.Ghost;
}

/** `normal` is the contact's, towards the rider, and `level` the ground's height along `up`. */
function redirect(
  contact: Contact,
  piece: Shape,
  rider: i32,
  normal: v128,
  up: v128,
  level: f64,
  remaining: f64,
): Verdict {
  const riderShape = shapes.at(rider);
  const riderBody = bodies.at(riderShape.body);
  const touched = support(piece, bodies.at(piece.body), normal, remaining);
  let best = NONE;
  let bestSeparation = -Infinity;
  for (let i = 0; i < <i32>piece.count; i++) {
    const face = piece.corner(i);
    const end = piece.cornerAfter(i);
    const isRaised = dot(face.point, up) > level;
    if (isRaised && dot(face.point, normal) >= touched) return Verdict.Stands;
    if (piece.isInternal(i) || !(isRaised || dot(end.point, up) > level)) continue;
    if (dot(face.normal, normal) > FACING) return Verdict.Stands;
    const separation = separationFrom(face, riderShape, remaining);
    if (separation <= bestSeparation) continue;
    best = i;
    bestSeparation = separation;
  }
  // A face that the rider is already well behind is not the one that it will meet.
  const depth = min(contact.minSeparation(), 0) + piece.radius + riderShape.radius - SLOP * riderBody.minExtent;
  if (best === NONE || bestSeparation < depth) return Verdict.Stands;
  collideOnFace(
    contact,
    bodies.at(contact.a),
    bodies.at(contact.b),
    piece,
    best,
    contact.shapeA === rider,
    true,
    remaining,
  );
  return Verdict.Redirected;
}

/**
 * Follows `collide`, for a contact that was deep along `normal`. Once a body's centre is past a thin shape, the far
 * side is the nearer, and pushing it out there would pass it through.
 */
export function keepSide(contact: Contact, a: Body, b: Body, normal: v128): void {
  if (dot(contact.normal, normal) >= 0) return;
  const shapeA = shapes.at(contact.shapeA);
  const shapeB = shapes.at(contact.shapeB);
  const faceA = shapeA.kind === ShapeKind.Hull ? opposingFace(shapeA, negated(normal)) : NONE;
  const faceB = shapeB.kind === ShapeKind.Hull ? opposingFace(shapeB, normal) : NONE;
  const facingA = faceA === NONE ? 0 : dot(shapeA.corner(faceA).normal, normal);
  const facingB = faceB === NONE ? 0 : -dot(shapeB.corner(faceB).normal, normal);
  if (facingB > max(facingA, 0)) collideOnFace(contact, a, b, shapeB, faceB, true, false, 0);
  else if (facingA > 0) collideOnFace(contact, a, b, shapeA, faceA, false, false, 0);
}
