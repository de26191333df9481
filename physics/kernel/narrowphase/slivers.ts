// Faces that are meant to be flush never quite are, as contacts give and numbers are rounded. A sharp corner would catch on
// the difference, so it passes where that is too small to see.
import { lesser } from "../scalar.ts";
import { FLUSH, SLOP } from "../tolerances.ts";
import { cross, dot, negated, perpendicular, scaled, sub } from "../vector.ts";
import { Body, DISC, sizeOf } from "../world/body.ts";
import { Contact } from "../world/contact.ts";
import { ShapeKind, shapes } from "../world/shape.ts";
import { opposingFace } from "./hulls.ts";

/** Whether two posed hulls face each other only along a sliver at their corners. */
// @inline
export function isSliver(contact: Contact, a: Body, b: Body): bool {
  if (((a.flags | b.flags) & DISC) !== 0) return false;
  const isShort = contact.count === 1 || abs(contact.secondLeverA - contact.leverA) < SLOP * sizeOf(a, b);
  return isShort && barelyOverlap(contact, a, b);
}

/** Whether their facing edges hardly reach past each other. A tip in mid-face is far from both ends. */
function barelyOverlap(contact: Contact, a: Body, b: Body): bool {
  const shapeA = shapes.at(contact.shapeA);
  const shapeB = shapes.at(contact.shapeB);
  if (shapeA.kind !== ShapeKind.Hull || shapeB.kind !== ShapeKind.Hull) return false;
  const normal = contact.normal;
  const faceA = opposingFace(shapeA, negated(normal));
  const faceB = opposingFace(shapeB, normal);
  // Both run counter-clockwise, and so in opposite directions.
  const ofEnds = cross(normal, sub(shapeA.cornerAfter(faceA).point, shapeB.cornerAfter(faceB).point));
  const ofStarts = cross(normal, sub(shapeB.corner(faceB).point, shapeA.corner(faceA).point));
  const wayOfB = scaled(perpendicular(normal), ofEnds < ofStarts ? 1 : -1);
  // A body sinks into its floor, and has room above. Sideways, as much overlap could pinch it in a gap.
  const isStep = rises(b, wayOfB) || rises(a, negated(wayOfB));
  return lesser(ofEnds, ofStarts) + shapeA.radius + shapeB.radius < select(SLOP, FLUSH, isStep) * sizeOf(a, b);
}

function rises(body: Body, way: v128): bool {
  return -dot(way, body.external) > abs(cross(way, body.external));
}
