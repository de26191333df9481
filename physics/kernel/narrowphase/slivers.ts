// Faces that are meant to be flush never quite are, as contacts give and numbers are rounded. A sharp corner would catch on
// the difference, so it rides over a step that is too low to see.
import { lesser } from "../scalar.ts";
import { SLOP } from "../tolerances.ts";
import { cross, negated, sub } from "../vector.ts";
import { Body, DISC, sizeOf } from "../world/body.ts";
import { Contact } from "../world/contact.ts";
import { ShapeKind, shapes } from "../world/shape.ts";
import { opposingFace } from "./hulls.ts";

/** Whether two posed hulls face each other only along a sliver at their corners. */
// @inline
export function isSliver(contact: Contact, a: Body, b: Body): bool {
  if (((a.flags | b.flags) & DISC) !== 0) return false;
  const most = SLOP * sizeOf(a, b);
  const isShort = contact.count === 1 || abs(contact.secondLeverA - contact.leverA) < most;
  return isShort && overlapAcross(contact) < most;
}

/** How far their facing edges reach past each other, from whichever side that is less. A tip in mid-face is far from both. */
function overlapAcross(contact: Contact): f64 {
  const a = shapes.at(contact.shapeA);
  const b = shapes.at(contact.shapeB);
  if (a.kind !== ShapeKind.Hull || b.kind !== ShapeKind.Hull) return Infinity;
  const faceA = opposingFace(a, negated(contact.normal));
  const faceB = opposingFace(b, contact.normal);
  // Both run counter-clockwise, and so in opposite directions.
  const ofEnds = cross(contact.normal, sub(a.cornerAfter(faceA).point, b.cornerAfter(faceB).point));
  const ofStarts = cross(contact.normal, sub(b.corner(faceB).point, a.corner(faceA).point));
  return lesser(ofEnds, ofStarts) + a.radius + b.radius;
}
