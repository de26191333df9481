// Faces that are meant to be flush never quite are, as contacts give and numbers are rounded. A corner would catch on the
// difference, so it passes where that is too small to see.
import { greater, lesser } from "../scalar.ts";
import { FLUSH, MAX_RISE, MAX_STEP, MIN_SIDE_ON, SLOP } from "../tolerances.ts";
import { cross, dot, negated, perpendicular, scaled, sub } from "../vector.ts";
import { Body, DISC, sizeOf } from "../world/body.ts";
import { Contact, otherShapeOf } from "../world/contact.ts";
import { ShapeKind, shapes } from "../world/shape.ts";
import { opposingFace, separationFrom } from "./hulls.ts";

/** Whether two posed hulls meet only along a sliver at their corners. */
// @inline
export function isSliver(contact: Contact, a: Body, b: Body): bool {
  if (((a.flags | b.flags) & DISC) !== 0) return false;
  const isShort = contact.count === 1 || abs(contact.secondLeverA - contact.leverA) < SLOP * sizeOf(a, b);
  return (isShort || isUpright(a) || isUpright(b)) && barelyOverlap(contact, a, b);
}

function isUpright(body: Body): bool {
  return body.invInertia === 0 && body.invMass > 0;
}

/** Whether their facing edges hardly reach past each other. A tip in mid-face is far from both ends. */
function barelyOverlap(contact: Contact, a: Body, b: Body): bool {
  const shapeA = shapes.at(contact.shapeA);
  const shapeB = shapes.at(contact.shapeB);
  if (shapeA.kind !== ShapeKind.Hull || shapeB.kind !== ShapeKind.Hull) return false;
  if (stepsOver(contact, a, b) || stepsOver(contact, b, a)) return true;
  const normal = contact.normal;
  const faceA = opposingFace(shapeA, negated(normal));
  const faceB = opposingFace(shapeB, normal);
  // Both run counter-clockwise, and so in opposite directions.
  const ofEnds = cross(normal, sub(shapeA.cornerAfter(faceA).point, shapeB.cornerAfter(faceB).point));
  const ofStarts = cross(normal, sub(shapeB.corner(faceB).point, shapeA.corner(faceA).point));
  const wayOfB = scaled(perpendicular(normal), ofEnds < ofStarts ? 1 : -1);
  // A body sinks into its floor, and has room above. Sideways, as much overlap could pinch it in a gap.
  let most = FLUSH * sizeOf(a, b);
  if (rises(b, wayOfB)) most = highestStep(contact, b, a);
  else if (rises(a, negated(wayOfB))) most = highestStep(contact, a, b);
  return lesser(ofEnds, ofStarts) + shapeA.radius + shapeB.radius < most;
}

/** What the rider stands on may lift it on the way there, as the planks of a bridge do. */
function highestStep(contact: Contact, rider: Body, step: Body): f64 {
  return lesser(SLOP * rider.minExtent, MAX_STEP * step.minExtent) + MAX_RISE * greater(contact.minSeparation(), 0);
}

/** A body that cannot tip would be thrown by the slightest step that meets its chamfer. */
function stepsOver(contact: Contact, rider: Body, step: Body): bool {
  if (!isUpright(rider) || contact.totalForce() > 0) return false;
  const most = highestStep(contact, rider, step);
  const down = rider.external;
  return (
    depthOnArrival(contact, rider, step, down) < most || depthOnArrival(contact, step, rider, negated(down)) < most
  );
}

/** How far the other will reach past the body's face that looks `towards`. Infinite if they are to meet on that face. */
function depthOnArrival(contact: Contact, body: Body, other: Body, towards: v128): f64 {
  const shape = otherShapeOf(contact, other);
  const face = shape.corner(opposingFace(shape, negated(towards)));
  const isLevel = dot(face.normal, towards) > abs(cross(face.normal, towards));
  if (!isLevel || abs(cross(face.normal, contact.normal)) < MIN_SIDE_ON) return Infinity;
  const velocity = sub(body.velocity, other.velocity);
  const time = greater(contact.minSeparation(), 0) / abs(dot(velocity, contact.normal));
  const otherShape = otherShapeOf(contact, body);
  const depth = shape.radius + otherShape.radius - separationFrom(face, otherShape, 0);
  return depth + time * greater(dot(velocity, face.normal), 0);
}

function rises(body: Body, way: v128): bool {
  return -dot(way, body.external) > abs(cross(way, body.external));
}
