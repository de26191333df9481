// Ghost collisions where two pieces of ground meet. Where a face of one carries on from a face of the other, no true
// normal at that corner leans further over the other piece than the two faces do. That holds however the rider lies, and
// however far it has sunk in.

import { DEAD_ZONE, MIN_LEAN, SLOP } from "../tolerances.ts";
import { cross, dot, negated } from "../vector.ts";
import { bodies, sizeOf } from "../world/body.ts";
import { Contact } from "../world/contact.ts";
import { copy } from "../world/list.ts";
import { Corner, pose, Shape, ShapeKind, shapes, support } from "../world/shape.ts";
import { NONE } from "../world/world.ts";
import { collideOnFace } from "./collide.ts";
import { distanceAlong, heightAbove, separationFrom } from "./hulls.ts";

export enum Verdict {
  Stands,
  /** The piece lies behind the cover's face. */
  Ghost,
  /** The normal is false, but the rider may yet come down on the piece. */
  Seam,
  /** The contact now has the face up which the body will ride. */
  Redirected,
}

const trial = changetype<Contact>(memory.data(offsetof<Contact>() + 8, 8));

/**
 * Whether the shape `rider` meets a piece only at its seam with that of `passed`, a pair that a hook has switched off. It is
 * then passing through them both.
 */
export function passesOn(contact: Contact, passed: Contact, rider: i32, remaining: f64): bool {
  if (passed.shapeA !== rider && passed.shapeB !== rider) return false;
  const piece = shapes.at(contact.shapeA + contact.shapeB - rider);
  const ground = shapes.at(passed.shapeA + passed.shapeB - rider);
  pose(ground, bodies.at(ground.body), remaining);
  pose(piece, bodies.at(piece.body), remaining);
  copy<Contact>(trial, contact);
  const size = sizeOf(bodies.at(contact.a), bodies.at(contact.b));
  return judgeAtSeam(trial, piece, ground, rider, size, remaining) !== Verdict.Stands;
}

/** Judges a contact of the shape `rider` with `piece` by its neighbour `ground`. All are posed. */
export function judgeAtSeam(
  contact: Contact,
  piece: Shape,
  ground: Shape,
  rider: i32,
  size: f64,
  remaining: f64,
): Verdict {
  const tie = DEAD_ZONE * size;
  if (ground.kind !== ShapeKind.Hull || abs(ground.radius - piece.radius) > tie) return Verdict.Stands;
  const flipped = contact.shapeA === rider;
  const normal = flipped ? negated(contact.normal) : contact.normal;
  for (let i = 0; i < <i32>ground.count; i++) {
    const face = ground.corner(i);
    // The piece must carry on from the end of the face that the normal leans away from.
    const lean = cross(face.normal, normal);
    const next = abs(lean) > MIN_LEAN && !ground.isInternal(i) ? faceBeyond(ground, i, piece, lean < 0, tie) : NONE;
    if (next === NONE || !isInFront(shapes.at(rider), face, remaining)) continue;
    // Far from the seam, a large piece may come to the surface again.
    const seam = lean < 0 ? piece.corner(next) : piece.cornerAfter(next);
    if (support(piece, bodies.at(piece.body), normal, remaining) > dot(seam.point, normal) + tie) continue;
    if (piece.isInternal(next)) return Verdict.Seam;

    const beyond = piece.corner(next);
    const rise = copysign(1, lean) * cross(face.normal, beyond.normal);
    if (abs(lean) <= rise + MIN_LEAN || !isInFront(shapes.at(rider), beyond, remaining)) continue;
    const a = bodies.at(contact.a);
    const b = bodies.at(contact.b);
    if (collideOnFace(contact, a, b, piece, next, flipped, false, remaining)) return Verdict.Redirected;
    // The rider is not over the ramp yet, but may be within the tick, unless it is already below its line.
    const clearance = separationFrom(beyond, shapes.at(rider), remaining) - piece.radius - shapes.at(rider).radius;
    if (rise <= MIN_LEAN || clearance < -SLOP * size) return Verdict.Seam;
    collideOnFace(contact, a, b, piece, next, flipped, true, remaining);
    return Verdict.Redirected;
  }
  return Verdict.Stands;
}

/** The piece's face that starts on this one of the ground and runs on `forwards`, or else backwards. NONE if it has none. */
function faceBeyond(ground: Shape, index: i32, piece: Shape, forwards: bool, tie: f64): i32 {
  const face = ground.corner(index);
  const span = distanceAlong(face, ground.cornerAfter(index).point);
  for (let i = 0; i < <i32>piece.count; i++) {
    const near = forwards ? piece.corner(i) : piece.cornerAfter(i);
    const far = forwards ? piece.cornerAfter(i) : piece.corner(i);
    if (abs(heightAbove(face, near.point)) > tie) continue;
    const turnsBack = dot(piece.corner(i).normal, face.normal) <= 0;
    if (turnsBack && !piece.isInternal(i)) continue;
    const along = distanceAlong(face, near.point);
    const toEnd = forwards ? span - along : along;
    // A face that dips from anywhere but the end is buried.
    const most = heightAbove(face, far.point) < -tie ? tie : span - tie;
    if (toEnd >= -tie && toEnd <= most) return i;
  }
  return NONE;
}

/** Whether more of a shape lies in front of a face than behind it. */
function isInFront(shape: Shape, face: Corner, remaining: f64): bool {
  const highest = support(shape, bodies.at(shape.body), face.normal, remaining);
  return highest - face.nx * face.x - face.ny * face.y + separationFrom(face, shape, remaining) > 0;
}
