// Faces that are meant to be flush never quite are, as contacts give and numbers are rounded. A sharp corner would catch on
// the difference, so it rides over a step that is too low to see.
import { lesser } from "../scalar.ts";
import { SLOP } from "../tolerances.ts";
import { negated, perpendicular } from "../vector.ts";
import { Body, DISC, sizeOf } from "../world/body.ts";
import { Contact } from "../world/contact.ts";
import { ShapeKind, shapes, support } from "../world/shape.ts";

/** Whether two posed hulls face each other only along a sliver at their corners. */
// @inline
export function isSliver(contact: Contact, a: Body, b: Body): bool {
  if (((a.flags | b.flags) & DISC) !== 0) return false;
  const most = SLOP * sizeOf(a, b);
  const isShort = contact.count === 1 || abs(contact.secondLeverA - contact.leverA) < most;
  return isShort && overlapAcross(contact, a, b) < most;
}

function overlapAcross(contact: Contact, a: Body, b: Body): f64 {
  const shapeA = shapes.at(contact.shapeA);
  const shapeB = shapes.at(contact.shapeB);
  if (shapeA.kind !== ShapeKind.Hull || shapeB.kind !== ShapeKind.Hull) return Infinity;
  const left = perpendicular(contact.normal);
  const onLeft = support(shapeA, a, left, 0) + support(shapeB, b, negated(left), 0);
  const onRight = support(shapeA, a, negated(left), 0) + support(shapeB, b, left, 0);
  return lesser(onLeft, onRight) + shapeA.radius + shapeB.radius;
}
