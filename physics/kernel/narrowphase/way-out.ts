// How far a body, or a free mechanism, must go in a straight line to be clear of a solid.

import { boxAround, overlap } from "../broadphase/box.ts";
import { shouldCollide } from "../broadphase/filter.ts";
import { planeShapes } from "../broadphase/planes.ts";
import { findLeaves, foundLeaves } from "../broadphase/tree.ts";
import { countMembers, memberOf, moveAsOne } from "../joints/members.ts";
import { greater, lesser } from "../scalar.ts";
import { SLOP } from "../tolerances.ts";
import { dot, negated, perpendicular, plus } from "../vector.ts";
import { Body, bodies, JOINTED, MOVABLE } from "../world/body.ts";
import { colliderOf, pose, Shape, ShapeKind, shapes, support } from "../world/shape.ts";
import { NONE } from "../world/world.ts";

/** All scenery is one solid, and so is a free mechanism. */
export function belongsTo(shape: Shape, solid: Body): bool {
  const body = bodies.at(shape.body);
  return ((body.flags | solid.flags) & MOVABLE) === 0 || moveAsOne(body, solid);
}

/** Whether the last way traced takes a shape into a piece of scenery that it is not in yet. */
export let entersGround = false;

/** How far the body must go to be clear of the solid. Infinity from `most` on, or if it would pass through thin ground. */
export function traceWay(body: Body, solid: Body, way: v128, most: f64): f64 {
  let distance: f64 = 0;
  entersGround = false;
  for (let last: f64 = -1; distance > last; ) {
    if (distance >= most) return Infinity;
    const traced = greater(last, 0);
    last = distance;
    for (let index = 0; index < countMembers(body); index++)
      distance = greater(distance, passSolid(memberOf(body, index), solid, way, traced, last));
  }
  return distance;
}

/** How far the body must go to leave the pieces that it overlaps at `distance`. The way is known as far as `traced`. */
function passSolid(body: Body, solid: Body, way: v128, traced: f64, distance: f64): f64 {
  const from = plus(body.position, way, traced);
  const to = plus(body.position, way, distance);
  listPieces(solid, boxAround(f64x2.pmin(from, to), f64x2.pmax(from, to), body.maxExtent));
  let furthest: f64 = 0;
  for (let slot = body.firstShape; slot !== NONE; slot = shapes.at(slot).next) {
    for (let index = 0; index < foundLeaves.length; index++) {
      const piece = shapes.at(foundLeaves.get(index));
      if (belongsTo(piece, solid) && stops(foundLeaves.get(index), slot))
        furthest = greater(furthest, passPiece(shapes.at(slot), piece, way, distance));
    }
  }
  return furthest;
}

/** Fills `foundLeaves` with the scenery in a box, or with the shapes there of a solid that can move. */
function listPieces(solid: Body, box: v128): void {
  foundLeaves.length = 0;
  if (solid.is(MOVABLE)) {
    for (let index = 0; index < countMembers(solid); index++) {
      const member = memberOf(solid, index);
      const centre = member.position;
      if (!overlap(box, boxAround(centre, centre, member.maxExtent))) continue;
      for (let slot = member.firstShape; slot !== NONE; slot = shapes.at(slot).next) foundLeaves.push(slot);
    }
    return;
  }
  findLeaves(box);
  for (let index = 0; index < planeShapes.length; index++) foundLeaves.push(planeShapes.get(index));
}

function stops(piece: i32, rider: i32): bool {
  if (colliderOf(piece).sensor || colliderOf(rider).sensor) return false;
  if (shapes.at(piece).kind === ShapeKind.Circle && !bodies.at(shapes.at(piece).body).is(JOINTED)) return false;
  return shouldCollide(piece, shapes.at(piece).body, rider, shapes.at(rider).body);
}

/** If the rider overlaps the piece once it has gone `distance`, how far it must go to leave it. By separating axes. */
function passPiece(rider: Shape, piece: Shape, way: v128, distance: f64): f64 {
  const body = bodies.at(rider.body);
  const base = bodies.at(piece.body);
  pose(rider, body, 0);
  pose(piece, base, 0);
  let enters = -Infinity;
  let leaves = Infinity;
  const pieceFaces = <i32>piece.count;
  // Round shapes have no faces, so the way itself and both its sides are tried as well.
  const axes = pieceFaces + (piece.kind === ShapeKind.Plane ? 0 : <i32>rider.count + 3);
  let spare = perpendicular(way);
  for (let i = 0; i < axes; i++) {
    let axis = spare;
    if (i < pieceFaces) axis = piece.corner(i).normal;
    else if (i < axes - 3) axis = negated(rider.corner(i - pieceFaces).normal);
    else spare = negated(perpendicular(spare));
    const reach = support(piece, base, axis, 0) + support(rider, body, negated(axis), 0);
    const depth = reach + piece.radius + rider.radius - SLOP * body.minExtent;
    const opening = dot(way, axis);
    if (opening > 0) leaves = lesser(leaves, depth / opening);
    else enters = greater(enters, depth / -abs(opening));
  }
  if (enters > lesser(distance, leaves)) return 0;
  if (enters > 0 && !base.is(MOVABLE)) entersGround = true;
  return piece.count === 2 && enters > 0 && !base.is(JOINTED) ? Infinity : leaves;
}
