// A body that is buried in a solid of several pieces, such as a concave polygon or a block of tiles, or is hooked into one.
// The nearest face of one piece may only lead into the next, so the body takes the shortest straight way that clears them
// all. That gets shorter with each step along it, so the body cannot be sent to and fro.

import { boxAround } from "../broadphase/box.ts";
import { shouldCollide } from "../broadphase/filter.ts";
import { planeShapes } from "../broadphase/planes.ts";
import { findLeaves, foundLeaves } from "../broadphase/tree.ts";
import { direction, greater, lesser } from "../scalar.ts";
import { DEEP, SLOP } from "../tolerances.ts";
import { dot, norm, plus, scaled, sub, xOf, yOf } from "../vector.ts";
import { Body, BURIED, bodies, COMPOUND, DYNAMIC, JOINTED, MOVABLE } from "../world/body.ts";
import {
  Contact,
  contactOfEdge,
  DISABLED,
  GHOST,
  nextEdge,
  PENETRATING,
  SENSING,
  shareForce,
  WAY_OUT,
} from "../world/contact.ts";
import { colliderOf, pose, Shape, ShapeKind, shapes } from "../world/shape.ts";
import { NONE, world } from "../world/world.ts";
import { centreOf, collideAlong } from "./collide.ts";
import { heightAbove, separationFrom } from "./hulls.ts";

/** Whether the middle of a posed shape is inside a hull. */
function isSunkIn(shape: Shape, hull: Shape): bool {
  let middle = centreOf(shape, bodies.at(shape.body), 0);
  for (let i = 0; i < <i32>shape.count; i++)
    middle = plus(middle, sub(f64x2(shape.corner(i).x, shape.corner(i).y), middle), 1 / <f64>(i + 1));
  for (let i = 0; i < <i32>hull.count; i++) if (heightAbove(hull.corner(i), xOf(middle), yOf(middle)) > 0) return false;
  return hull.count > 2;
}

function otherShapeOf(contact: Contact, body: Body): Shape {
  return shapes.at(contact.a === body.index ? contact.shapeB : contact.shapeA);
}

/** The solid that the body is being moved out of, or null. */
export function solidAround(body: Body): Body | null {
  for (let edge = body.firstEdge; body.is(BURIED) && edge !== NONE; edge = nextEdge(edge)) {
    if (contactOfEdge(edge).is(WAY_OUT)) return bodies.at(otherShapeOf(contactOfEdge(edge), body).body);
  }
  return null;
}

/** Both are dynamic and have no joints. A mechanism would need one way for all its bodies. */
function areLoose(a: Body, b: Body): bool {
  return ((a.flags & b.flags & DYNAMIC) | ((a.flags | b.flags) & JOINTED)) === DYNAMIC;
}

/** All scenery is one solid. */
function belongsTo(shape: Shape, solid: Body): bool {
  return shape.body === solid.index || ((bodies.at(shape.body).flags | solid.flags) & MOVABLE) === 0;
}

/** Whether the contact is with a piece that the body's way out may lead through. */
export function isOnWayOut(contact: Contact, body: Body): bool {
  const solid = solidAround(body);
  const piece = otherShapeOf(contact, body);
  if (!solid || piece.count < 3) return false;
  // Other loose bodies that it was put in would hold it there, so it leaves them one at a time.
  return belongsTo(piece, solid) || (contact.ignoredPenetration > 0 && areLoose(body, bodies.at(piece.body)));
}

/** Of two concave bodies the smaller leaves the other. With joints, only a small convex one does. */
function givesWayTo(body: Body, solid: Body): bool {
  const isSmaller = body.maxExtent === solid.maxExtent ? body.index > solid.index : body.maxExtent < solid.maxExtent;
  return areLoose(body, solid) ? isSmaller || !body.is(COMPOUND) : isSmaller && !body.is(COMPOUND);
}

/** If the body's shape `rider` is buried in the contact's piece, the contact becomes the body's way out. */
export function leaveSolid(contact: Contact, rider: i32, body: Body): void {
  const depth = -contact.minSeparation();
  if (depth < DEEP * body.minExtent || contact.is(SENSING | DISABLED)) return;
  const piece = otherShapeOf(contact, body);
  const solid = bodies.at(piece.body);
  if (piece.count < 3 || solidAround(body)) return;
  if (solid.is(DYNAMIC) && !givesWayTo(body, solid)) return;
  const normal = scaled(f64x2(contact.nx, contact.ny), contact.a === body.index ? -1 : 1);
  if (!body.is(BURIED)) {
    // What a load has pressed into a loose body keeps its contacts, as nothing would hold it on the way out.
    if (solid.is(DYNAMIC) && contact.ignoredPenetration === 0) return;
    // Loose bodies may be hooked into each other at any depth.
    if (!areLoose(body, solid) && !isSunkIn(shapes.at(rider), piece)) return;
    if ((piece.internalFaces === 0 || solid.is(DYNAMIC)) && traceWay(body, solid, normal, depth) < depth) return;
  }
  takeShortestWay(contact, body, solid, normal);
}

/** `normal` is the contact's, towards the body. The contact stays as it is if no way leads out. */
function takeShortestWay(contact: Contact, body: Body, solid: Body, normal: v128): void {
  const pull = f64x2(body.externalX, body.externalY);
  const strength = norm(pull);
  let way = normal;
  let distance = Infinity;
  let least = Infinity;
  // The eight points of the compass from the top, and the contact's own normal.
  for (let eighth = 2; eighth <= 10; eighth++) {
    const tried = eighth === 10 ? normal : direction(<f64>eighth * (Math.PI / 4));
    // A way down counts three times as much as one up, as there may be nothing to land on.
    const weight = 2 + (strength > 0 ? dot(tried, pull) / strength : 0);
    const cost = weight * traceWay(body, solid, tried, least / weight);
    if (!(cost < least)) continue;
    least = cost;
    way = tried;
    distance = cost / weight;
  }
  if (distance === Infinity) return;
  collideAlong(contact, body, way, distance);
  shareForce(contact);
  contact.flags = (contact.flags & ~(GHOST | PENETRATING)) | WAY_OUT;
  // The solver keeps what it has been handed, unless this is another way than the last.
  if (abs(distance - contact.ignoredPenetration) > DEEP * body.minExtent) contact.ignoredPenetration = distance;
  body.flags |= BURIED;
  world.depenetrating = true;
}

/** How far the body must go to be clear of the solid. Infinity from `most` on, or if it would pass through thin ground. */
function traceWay(body: Body, solid: Body, way: v128, most: f64): f64 {
  let distance: f64 = 0;
  for (let last: f64 = -1; distance > last; ) {
    if (distance >= most) return Infinity;
    const from = plus(f64x2(body.x, body.y), way, greater(last, 0));
    const to = plus(f64x2(body.x, body.y), way, distance);
    listPieces(solid, boxAround(f64x2.pmin(from, to), f64x2.pmax(from, to), body.maxExtent));
    last = distance;
    for (let slot = body.firstShape; slot !== NONE; slot = shapes.at(slot).next) {
      for (let index = 0; index < foundLeaves.length; index++) {
        const piece = shapes.at(foundLeaves.get(index));
        if (belongsTo(piece, solid) && stops(foundLeaves.get(index), slot))
          distance = greater(distance, passPiece(shapes.at(slot), piece, way, last));
      }
    }
  }
  return distance;
}

/** Fills `foundLeaves` with the scenery in a box, or with all the shapes of a solid that can move. */
function listPieces(solid: Body, box: v128): void {
  foundLeaves.length = 0;
  if (solid.is(MOVABLE)) {
    for (let slot = solid.firstShape; slot !== NONE; slot = shapes.at(slot).next) foundLeaves.push(slot);
    return;
  }
  findLeaves(box);
  for (let index = 0; index < planeShapes.length; index++) foundLeaves.push(planeShapes.get(index));
}

function stops(piece: i32, rider: i32): bool {
  if (shapes.at(piece).kind === ShapeKind.Circle || colliderOf(piece).sensor || colliderOf(rider).sensor) return false;
  return shouldCollide(piece, shapes.at(piece).body, rider, shapes.at(rider).body);
}

/** If the rider overlaps the piece once it has gone `distance`, how far it must go to leave it. By separating axes. */
function passPiece(rider: Shape, piece: Shape, way: v128, distance: f64): f64 {
  const body = bodies.at(rider.body);
  pose(rider, body, 0);
  pose(piece, bodies.at(piece.body), 0);
  let enters = -Infinity;
  let leaves = Infinity;
  const faces = <i32>piece.count + (piece.kind === ShapeKind.Plane ? 0 : <i32>rider.count);
  for (let i = 0; i < faces; i++) {
    const ofPiece = i < <i32>piece.count;
    const face = ofPiece ? piece.corner(i) : rider.corner(i - piece.count);
    const overlap =
      piece.radius + rider.radius - SLOP * body.minExtent - separationFrom(face, ofPiece ? rider : piece, 0);
    const opening = dot(way, f64x2(face.nx, face.ny)) * (ofPiece ? 1 : -1);
    if (opening > 0) leaves = lesser(leaves, overlap / opening);
    else enters = greater(enters, overlap / -abs(opening));
  }
  if (enters > lesser(distance, leaves)) return 0;
  return piece.count === 2 && enters > 0 ? Infinity : leaves;
}
