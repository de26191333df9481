// Ground made of pieces acts as one surface. A body that touches a face of one piece lies wholly in front of that face.
// Another piece that lies wholly behind it cannot be touched, so a contact with that is a ghost collision. A piece that
// rises from it can only be touched where it has risen, whatever its own nearest feature is.

import { boxAround } from "../broadphase/box.ts";
import { findLeaves, foundLeaves } from "../broadphase/tree.ts";
import { DEAD_ZONE, FACING, MIN_DECK, OPPOSED, PARALLEL, SLOP } from "../tolerances.ts";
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
export function isOnOtherGround(ground: Shape, x: f64, y: f64, within: f64): bool {
  findLeaves(boxAround(f64x2(x, y), f64x2(x, y), within));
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
    hullAndCircle(other, x, y);
    if (manifold.nx * x + manifold.ny * y - manifold.level < within) return true;
  }
  return false;
}

/** The face of a posed shape that has this normal, if any has. */
function faceAlong(shape: Shape, nx: f64, ny: f64): Corner | null {
  const face = shape.corner(opposingFace(shape, -nx, -ny));
  return face.nx * nx + face.ny * ny < FACING ? null : face;
}

/** Judges a contact of the shape `rider` by `cover`, another contact of the same body. */
export function judgeByCover(contact: Contact, cover: Contact, rider: i32, remaining: f64): Verdict {
  if (cover.shapeA !== rider && cover.shapeB !== rider) return Verdict.Stands;
  // Both normals, towards the rider.
  const coverSign: f64 = cover.shapeB === rider ? 1 : -1;
  const nx = contact.shapeB === rider ? contact.nx : -contact.nx;
  const ny = contact.shapeB === rider ? contact.ny : -contact.ny;
  const facing = coverSign * (cover.nx * nx + cover.ny * ny);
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
  const face = faceAlong(ground, coverSign * cover.nx, coverSign * cover.ny);
  // A corner covers nothing: at a seam, it is the corner that is covered.
  if (!face) return Verdict.Stands;
  // A contact that was given its face may leave out a part of the rider, which hangs over the end and below it.
  const lowest = cover.minSeparation() - SLOP * size + ground.radius + shapes.at(rider).radius;
  if (isGround && separationFrom(face, shapes.at(rider), remaining) < lowest) return Verdict.Stands;
  const level = face.nx * face.x + face.ny * face.y + ground.radius - piece.radius + DEAD_ZONE * size;
  if (support(piece, pieceBody, face.nx, face.ny, remaining) > level)
    return redirect(contact, piece, rider, nx, ny, face.nx, face.ny, level, remaining);
  // A long body may lie on two pieces at once, as a plank does on its posts.
  const top = opposingFace(piece, -face.nx, -face.ny);
  if (piece.isInternal(top) || piece.corner(top).nx * face.nx + piece.corner(top).ny * face.ny < FACING)
    return Verdict.Ghost;
  if (piece.corner(top).nx * nx + piece.corner(top).ny * ny > PARALLEL) return Verdict.Stands;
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

/** (`nx`, `ny`) is the contact's normal towards the rider, and `level` the ground's height along (`upX`, `upY`). */
function redirect(
  contact: Contact,
  piece: Shape,
  rider: i32,
  nx: f64,
  ny: f64,
  upX: f64,
  upY: f64,
  level: f64,
  remaining: f64,
): Verdict {
  const riderShape = shapes.at(rider);
  const riderBody = bodies.at(riderShape.body);
  const touched = support(piece, bodies.at(piece.body), nx, ny, remaining);
  let best = NONE;
  let bestSeparation = -Infinity;
  for (let i = 0; i < <i32>piece.count; i++) {
    const face = piece.corner(i);
    const end = piece.cornerAfter(i);
    const isRaised = face.x * upX + face.y * upY > level;
    if (isRaised && face.x * nx + face.y * ny >= touched) return Verdict.Stands;
    if (piece.isInternal(i) || !(isRaised || end.x * upX + end.y * upY > level)) continue;
    if (face.nx * nx + face.ny * ny > FACING) return Verdict.Stands;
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
 * Follows `collide`, for a contact that was deep along (`nx`, `ny`). Once a body's centre is past a thin shape, the far
 * side is the nearer, and pushing it out there would pass it through.
 */
export function keepSide(contact: Contact, a: Body, b: Body, nx: f64, ny: f64): void {
  if (contact.nx * nx + contact.ny * ny >= 0) return;
  const shapeA = shapes.at(contact.shapeA);
  const shapeB = shapes.at(contact.shapeB);
  const faceA = shapeA.kind === ShapeKind.Hull ? opposingFace(shapeA, -nx, -ny) : NONE;
  const faceB = shapeB.kind === ShapeKind.Hull ? opposingFace(shapeB, nx, ny) : NONE;
  const facingA = faceA === NONE ? 0 : shapeA.corner(faceA).nx * nx + shapeA.corner(faceA).ny * ny;
  const facingB = faceB === NONE ? 0 : -shapeB.corner(faceB).nx * nx - shapeB.corner(faceB).ny * ny;
  if (facingB > max(facingA, 0)) collideOnFace(contact, a, b, shapeB, faceB, true, false, 0);
  else if (facingA > 0) collideOnFace(contact, a, b, shapeA, faceA, false, false, 0);
}
