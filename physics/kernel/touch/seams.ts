// Ground made of flush pieces acts as one surface. A body that touches one piece lies wholly in front of their
// contact plane. Another piece that lies wholly behind that plane can only be touched from the same direction, so a
// contact with it in any other direction is with a buried edge.
import { Body, bodies, COMPOUND, DYNAMIC, sizeOf } from "../state/body.ts";
import { Contact, contacts, HIDDEN, INERT } from "../state/contact.ts";
import { extent, Kind, pose, Shape, shapes } from "../state/shape.ts";
import { NONE } from "../state/world.ts";
import { DEAD_ZONE, SLOP } from "../tolerances.ts";

/** Normals whose cosine is above this are the same. */
const PARALLEL: f64 = 1 - 1e-12;
/** A box that rests on a face may lend the contact its own normal, which is off by the box's tilt. */
const FACING: f64 = 1 - 1e-5;

/** Whether a contact's shape could be a piece of a larger surface. */
export function isPiece(slot: i32, body: Body): bool {
  return (body.flags & (DYNAMIC | COMPOUND)) !== DYNAMIC && shapes.at(slot).kind === Kind.Hull;
}

/** Whether `cover`, another contact of the shape `rider`, buries the far shape of `contact`. */
export function buries(cover: Contact, contact: Contact, rider: i32, left: f64): bool {
  if (cover.shapeA !== rider && cover.shapeB !== rider) return false;
  const piece = shapes.at(contact.shapeA + contact.shapeB - rider);
  const other = shapes.at(cover.shapeA + cover.shapeB - rider);
  const otherBody = bodies.at(other.body);
  if (other === piece || other.kind === Kind.Circle) return false;
  if (other.body !== piece.body && ((otherBody.flags | bodies.at(piece.body).flags) & DYNAMIC) !== 0) return false;
  const size = sizeOf(bodies.at(cover.a), bodies.at(cover.b));
  if (cover.leastGap() > SLOP * size) return false;

  const nx = cover.shapeB === rider ? cover.nx : -cover.nx;
  const ny = cover.shapeB === rider ? cover.ny : -cover.ny;
  const agreement = nx * contact.nx + ny * contact.ny;
  if ((contact.shapeB === rider ? agreement : -agreement) > PARALLEL) return false;
  pose(other, otherBody, left);
  pose(piece, bodies.at(piece.body), left);
  const level = extent(other, nx, ny);
  if (extent(piece, nx, ny) > level + DEAD_ZONE * size) return false;
  // A corner hides nothing: at a seam, it is the corner that is buried.
  return hasFace(other, nx, ny);
}

function hasFace(shape: Shape, nx: f64, ny: f64): bool {
  for (let i = 0; i < <i32>shape.count; i++) {
    if (shape.corner(i).nx * nx + shape.corner(i).ny * ny > FACING) return true;
  }
  return false;
}

function isBuriedUnder(contact: Contact, rider: i32, body: Body): bool {
  for (let index = body.firstContact; index !== NONE; index = contacts.at(index).nextOf(body.index)) {
    if (!contacts.at(index).is(INERT) && buries(contacts.at(index), contact, rider, 0)) return true;
  }
  return false;
}

export function hideIfBuried(contact: Contact, a: Body, b: Body): void {
  if (contact.is(INERT)) return;
  const buriedA = isPiece(contact.shapeA, a) && isBuriedUnder(contact, contact.shapeB, b);
  if (buriedA || (isPiece(contact.shapeB, b) && isBuriedUnder(contact, contact.shapeA, a))) contact.flags |= HIDDEN;
}
