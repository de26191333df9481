// The geometry of a contact between any two shapes, at any moment of the tick.
import { direction, greater, lesser, mixed } from "../scalar.ts";
import { FACE_PREFERENCE, FLUSH, SLOP, SWEEP_FACE_PREFERENCE } from "../tolerances.ts";
import { both, crosses, divided, dot, dots, negated, norm, scaled, sub } from "../vector.ts";
import { Body, bodies, DISC, DYNAMIC, sizeOf } from "../world/body.ts";
import { Contact, FaceOwner } from "../world/contact.ts";
import { pose, Shape, ShapeKind, shapes, support } from "../world/shape.ts";
import { NONE } from "../world/world.ts";
import { clip, hullAndCircle, hullAndHull, planeAndHull } from "./hulls.ts";
import { manifold, separationAt, setFace, setNormal, setPoint } from "./manifold.ts";
import { isSensing } from "./material.ts";

export function setEnds(contact: Contact, shapeA: i32, shapeB: i32, a: i32, b: i32): void {
  contact.shapeA = shapeA;
  contact.shapeB = shapeB;
  contact.a = a;
  contact.b = b;
}

/** The centre of a posed circle, or of the body if the shape is a hull. */
export function centreOf(shape: Shape, body: Body, remaining: f64): v128 {
  return shape.count === 1 ? shape.corner(0).point : body.positionAt(remaining);
}

/** Fills in the contact's normal, separations and levers. False when the shapes are more than `within` apart. */
export function collide(contact: Contact, a: Body, b: Body, remaining: f64, within: f64): bool {
  if ((a.flags & b.flags & DISC) !== 0) {
    collideDiscs(contact, a, b, sub(b.positionAt(remaining), a.positionAt(remaining)));
    manifold.clearance = contact.separation;
    return contact.separation <= within;
  }
  const shapeA = shapes.at(contact.shapeA);
  const shapeB = shapes.at(contact.shapeB);
  pose(shapeA, a, remaining);
  pose(shapeB, b, remaining);
  if (shapeA.kind === ShapeKind.Hull && shapeB.kind === ShapeKind.Hull) {
    const tie = FLUSH * lesser(sizeOf(a, b), a.maxExtent);
    // Ground keeps its own normal under a box that tilts a little. A sweep needs the best axis, whichever that is.
    const lead = (remaining > 0 ? SWEEP_FACE_PREFERENCE : FACE_PREFERENCE) * (a.minExtent >= b.minExtent ? tie : -tie);
    if (!hullAndHull(shapeA, shapeB, within, tie, lead, remaining > 0)) return false;
  } else {
    if (shapeA.kind === ShapeKind.Plane && shapeB.kind === ShapeKind.Plane) return false;
    manifold.flipped = shapeB.kind > shapeA.kind;
    const isFlat = manifold.flipped ? isFlatTo(shapeA, shapeB, b) : isFlatTo(shapeB, shapeA, a);
    if (isFlat && !isSensing(a, b, contact.shapeA, contact.shapeB)) manifold.flipped = !manifold.flipped;
    if (manifold.flipped) collideOthers(shapeB, b, shapeA, a, remaining);
    else collideOthers(shapeA, a, shapeB, b, remaining);
  }
  readManifold(contact, manifold.flipped ? shapeA : shapeB, a, b, remaining);
  if (shapeA.kind !== shapeB.kind || shapeA.kind === ShapeKind.Circle) manifold.clearance = contact.minSeparation();
  return contact.minSeparation() <= within;
}

/** `offset` runs from a's centre to b's. */
// @inline
export function collideDiscs(contact: Contact, a: Body, b: Body, offset: v128): void {
  const distance = norm(offset);
  if (distance > 0) contact.normal = scaled(offset, 1 / distance);
  else pickNormal(contact);
  contact.count = 1;
  contact.separation = distance - a.maxExtent - b.maxExtent;
  contact.armA = a.maxExtent;
  contact.armB = -b.maxExtent;
  contact.levers = both(0);
}

/** Discs on one centre part in a direction of their own, so that many of them spread into a patch, not a line. */
function pickNormal(contact: Contact): void {
  const angle = <f64>(mixed(mixed(0, contact.a), contact.b) >> 48);
  contact.normal = direction(angle);
}

/**
 * Whether a circle is so large that a body cannot tell it from a plane. The point of contact would cross a face within a
 * substep, and a crate on a planet would rock from corner to corner for ever.
 */
function isFlatTo(circle: Shape, hull: Shape, body: Body): bool {
  if (circle.kind !== ShapeKind.Circle || hull.kind !== ShapeKind.Hull || !body.is(DYNAMIC)) return false;
  return body.maxExtent * body.maxExtent < 2 * circle.radius * SLOP * body.minExtent;
}

function collideOthers(reference: Shape, body: Body, incident: Shape, incidentBody: Body, remaining: f64): void {
  const centre = centreOf(incident, incidentBody, remaining);
  if (reference.kind === ShapeKind.Hull) {
    hullAndCircle(reference, centre);
    return;
  }
  if (reference.kind === ShapeKind.Plane) setFace(reference, 0);
  else {
    const from = centreOf(reference, body, remaining);
    const distance = norm(sub(centre, from));
    setNormal(reference, distance > 0 ? divided(sub(centre, from), distance) : f64x2(0, 1), from);
  }
  if (incident.kind === ShapeKind.Hull) {
    // A circle that acts as a plane has a face too.
    manifold.face = 0;
    planeAndHull(incident);
  } else setPoint(centre);
}

/**
 * Fills in the contact as if one face of a posed shape were the nearest. The face belongs to b if `flipped`. An
 * `endless` face is a plane. Any other is clipped, and has no contact if the other shape is off its end.
 */
export function collideOnFace(
  contact: Contact,
  a: Body,
  b: Body,
  reference: Shape,
  face: i32,
  flipped: bool,
  endless: bool,
  remaining: f64,
): bool {
  const incident = shapes.at(flipped ? contact.shapeA : contact.shapeB);
  const incidentBody = flipped ? a : b;
  setFace(reference, face);
  if (!endless) {
    const start = reference.corner(face).point;
    const end = reference.cornerAfter(face).point;
    const edge = sub(end, start);
    if (support(incident, incidentBody, edge, remaining) < dot(edge, start)) return false;
    if (-support(incident, incidentBody, negated(edge), remaining) > dot(edge, end)) return false;
  }
  const centre = centreOf(incident, incidentBody, remaining);
  if (incident.kind === ShapeKind.Circle) setPoint(centre);
  else if (endless) planeAndHull(incident);
  else clip(reference, face, incident, -Infinity, 0);
  if (manifold.face !== face) return false;
  manifold.flipped = flipped;
  readManifold(contact, incident, a, b, remaining);
  return true;
}

/** Fills in the contact as if the body had to go this far to be clear. It is pushed at its centre. */
export function collideAlong(contact: Contact, body: Body, way: v128, distance: f64): void {
  const incident = shapes.at(contact.a === body.index ? contact.shapeA : contact.shapeB);
  setNormal(incident, way, body.position);
  manifold.level += distance - 2 * incident.radius;
  manifold.flipped = contact.a === body.index;
  setPoint(body.position);
  readManifold(contact, incident, bodies.at(contact.a), bodies.at(contact.b), 0);
}

/** Restates the manifold from a to b, with levers about the centres of mass. */
function readManifold(contact: Contact, incident: Shape, a: Body, b: Body, remaining: f64): void {
  const flipped = manifold.flipped;
  const normal = flipped ? negated(manifold.normal) : manifold.normal;
  const centreA = a.positionAt(remaining);
  const centreB = b.positionAt(remaining);
  // Flipping reverses the tangent. The points keep their order along it, so each keeps its force from tick to tick.
  const swapped = flipped && manifold.count === 2;
  const point = swapped ? manifold.secondPoint : manifold.point;
  contact.normal = normal;
  contact.count = <u8>manifold.count;
  contact.separation = separationAt(incident, point);
  contact.levers = crosses(sub(point, centreA), sub(point, centreB), normal);
  let depth = dot(point, normal);
  if (manifold.count === 2) {
    const second = swapped ? manifold.point : manifold.secondPoint;
    contact.secondSeparation = separationAt(incident, second);
    contact.secondLevers = crosses(sub(second, centreA), sub(second, centreB), normal);
    depth = flipped ? greater(depth, dot(second, normal)) : lesser(depth, dot(second, normal));
  }
  contact.faceOwner = manifold.face === NONE ? FaceOwner.Neither : flipped ? FaceOwner.B : FaceOwner.A;
  // Friction acts on the incident surface, at its deepest point.
  const surface = depth + (flipped ? incident.radius : -incident.radius);
  contact.arms = sub(both(surface), dots(centreA, centreB, normal));
}
