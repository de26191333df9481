// Which pairs that are still apart get a contact.
import { boxAround, overlap, reachBox } from "../broadphase/box.ts";
import { lesser } from "../scalar.ts";
import { MAX_SPECULATIVE_TRAVEL, RECYCLE_DISTANCE, SLOP } from "../tolerances.ts";
import { cross, dot, negated, norm, perpendicular, plus, scaled, sub } from "../vector.ts";
import { Body, DISC, JOINTED, MOVABLE, sizeOf } from "../world/body.ts";
import { Contact, DISABLED, FaceOwner, openingSpeed } from "../world/contact.ts";
import { copy } from "../world/list.ts";
import { ASLEEP, eitherMarked, isMarked, MOVED } from "../world/marks.ts";
import { colliderOf, ShapeKind, shapes, support } from "../world/shape.ts";
import { world } from "../world/world.ts";
import { isGroundFor } from "./ghosts.ts";
import { opposingFace } from "./hulls.ts";
import { isHooked, mixMaterials, mixRestitution } from "./material.ts";
import { askHooks } from "./review.ts";
import { isGentle, isLively, lookAhead } from "./roles.ts";

const preview = changetype<Contact>(memory.data(offsetof<Contact>() + 8, 8));

/** Whether two shapes that are still apart will meet in the coming tick, and the solver is to stop them. */
export function isSpeculative(contact: Contact, a: Body, b: Body, crowded: bool, travel: f64): bool {
  const time = lookAhead();
  const gain = 0.5 * time * lesser(dot(sub(b.external, a.external), contact.normal), 0);
  let end = contact.separation + (openingSpeed(contact, a, b, false) + gain) * time;
  if (contact.count === 2)
    end = lesser(end, contact.secondSeparation + (openingSpeed(contact, a, b, true) + gain) * time);
  // A joint may bring a link back as fast as it leaves.
  if (crowded && ((a.flags | b.flags) & JOINTED) !== 0) end = lesser(end, 2 * contact.minSeparation() - end);
  if (end > SLOP * sizeOf(a, b) || missesCorner(contact, a, b)) return false;
  if (!crowded && !isGentle(contact, a, b, travel)) return false;
  if (!crowded && isLively(mixRestitution(colliderOf(contact.shapeA), colliderOf(contact.shapeB)))) return false;
  // Slow discs would only graze the wall, and a heap has too many to ask.
  if ((a.flags & b.flags & DISC) !== 0 && travel < MAX_SPECULATIVE_TRAVEL * sizeOf(a, b)) return true;
  return !passesBy(contact, a, b, crowded);
}

/**
 * A hooked pair gets no contact before it touches, unless it is in a crowd. Nor does one that the hook would switch off,
 * which would then count as passing.
 */
export function waitsForTouch(contact: Contact, a: Body, b: Body, crowded: bool): bool {
  if (!isHooked(a, b, contact.shapeA, contact.shapeB)) return false;
  if (!crowded) return true;
  copy<Contact>(preview, contact);
  mixMaterials(preview);
  askHooks(preview, a, b, false);
  return preview.is(DISABLED);
}

/** Ground that is near needs a contact even if that will stop nothing, to cover its neighbours' corners. */
export function isCover(contact: Contact, a: Body, b: Body): bool {
  const onA = isGroundFor(a, b);
  if (!(onA || isGroundFor(b, a)) || eitherMarked(contact.a, contact.b, ASLEEP)) return false;
  return shapes.at(onA ? contact.shapeA : contact.shapeB).kind === ShapeKind.Hull;
}

/** The broad phase lists these pairs for certain. Which others it lists depends on the whole world, so they get no contact. */
export function isWithinReach(contact: Contact, a: Body, b: Body): bool {
  return a.maxExtent + b.maxExtent === Infinity || overlap(reachOf(contact.shapeA, a), reachOf(contact.shapeB, b));
}

/** A body that has not been marked keeps an old box, and may have crept a little way in it. */
function reachOf(slot: i32, body: Body): v128 {
  return reachBox(shapes.at(slot), body, isMarked(body.index, MOVED) ? lookAhead() : 0, SLOP - 2 * RECYCLE_DISTANCE);
}

/** A corner of the ground that is out of reach stops nothing, and the piece that would show it to be a seam is not listed. */
function missesCorner(contact: Contact, a: Body, b: Body): bool {
  const onA = !a.is(MOVABLE);
  if ((!onA && b.is(MOVABLE)) || contact.faceOwner === (onA ? FaceOwner.A : FaceOwner.B)) return false;
  const piece = shapes.at(onA ? contact.shapeA : contact.shapeB);
  if (piece.kind !== ShapeKind.Hull) return false;
  const towards = scaled(contact.normal, onA ? 1 : -1);
  const face = opposingFace(piece, negated(towards));
  const start = piece.corner(face).point;
  const end = piece.cornerAfter(face).point;
  const corner = dot(sub(end, start), towards) > 0 ? end : start;
  return !overlap(boxAround(corner, corner, piece.radius), reachOf(onA ? contact.shapeB : contact.shapeA, onA ? b : a));
}

/** Whether the direction of travel itself separates the shapes. A contact would stop them at a wall that is not there. */
function passesBy(contact: Contact, a: Body, b: Body, crowded: bool): bool {
  const shapeA = shapes.at(contact.shapeA);
  const shapeB = shapes.at(contact.shapeB);
  if (a.maxExtent + b.maxExtent === Infinity) return false;
  // Across the relative velocity of mid-tick, on the side of the normal, and as long as that velocity.
  const velocity = plus(sub(b.velocity, a.velocity), sub(b.external, a.external), 0.5 * world.dt);
  const across = scaled(perpendicular(velocity), cross(velocity, contact.normal) > 0 ? 1 : -1);
  const swing = (abs(a.spin) * a.sweepRadius + abs(b.spin) * b.sweepRadius) * lookAhead();
  const apart = -support(shapeB, b, negated(across), 0) - support(shapeA, a, across, 0);
  // Where turning leaves it in doubt, a crowd gets the contact, and anything else is swept. A graze can wait for the touch.
  const margin = select(swing - SLOP * sizeOf(a, b), -swing, crowded);
  return apart > (shapeA.radius + shapeB.radius + margin) * norm(across);
}
