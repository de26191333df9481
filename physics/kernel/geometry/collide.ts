// The geometry of a contact between any two shapes, at any moment of the tick.
import { direction, length, mixed } from "../scalar.ts";
import { Body, DISC, sizeOf } from "../state/body.ts";
import { Contact } from "../state/contact.ts";
import { Kind, pose, Shape, shapes } from "../state/shape.ts";
import { FLUSH } from "../tolerances.ts";
import { hullAndCircle, hullAndHull, planeAndHull } from "./hulls.ts";
import { gapAt, manifold, setNormal, setPoint } from "./manifold.ts";

export function setEnds(contact: Contact, shapeA: i32, shapeB: i32, a: i32, b: i32): void {
  contact.shapeA = shapeA;
  contact.shapeB = shapeB;
  contact.a = a;
  contact.b = b;
}

/** Fills in the contact's normal, gaps and levers. False when the shapes are more than `within` apart. */
export function collide(contact: Contact, a: Body, b: Body, left: f64, within: f64): bool {
  if ((a.flags & b.flags & DISC) !== 0) {
    collideDiscs(contact, a, b, b.xAt(left) - a.xAt(left), b.yAt(left) - a.yAt(left));
    return contact.gap <= within;
  }
  const shapeA = shapes.at(contact.shapeA);
  const shapeB = shapes.at(contact.shapeB);
  if (shapeA.kind !== Kind.Circle) pose(shapeA, a, left);
  if (shapeB.kind !== Kind.Circle) pose(shapeB, b, left);
  if (shapeA.kind === shapeB.kind) {
    if (shapeA.kind === Kind.Plane || !hullAndHull(shapeA, shapeB, within, FLUSH * sizeOf(a, b))) return false;
  } else {
    manifold.flipped = shapeB.kind > shapeA.kind;
    if (manifold.flipped) collideUnlike(shapeB, shapeA, a, left);
    else collideUnlike(shapeA, shapeB, b, left);
  }
  readManifold(contact, manifold.flipped ? shapeA : shapeB, a, b, left);
  return contact.leastGap() <= within;
}

/** (`dx`, `dy`) runs from a's centre to b's. */
// @inline
export function collideDiscs(contact: Contact, a: Body, b: Body, dx: f64, dy: f64): void {
  const distance = length(dx, dy);
  if (distance > 0) {
    contact.nx = dx * (1 / distance);
    contact.ny = dy * (1 / distance);
  } else pickNormal(contact);
  contact.count = 1;
  contact.gap = distance - a.reach - b.reach;
  contact.armA = a.reach;
  contact.armB = -b.reach;
  contact.leverA = 0;
  contact.leverB = 0;
}

/** Discs on one centre part in a direction of their own, so that many of them spread into a patch, not a line. */
function pickNormal(contact: Contact): void {
  const angle = <f64>(mixed(mixed(0, contact.a), contact.b) >> 48);
  v128.store(changetype<usize>(contact), direction(angle), offsetof<Contact>("nx"));
}

function collideUnlike(reference: Shape, incident: Shape, incidentBody: Body, left: f64): void {
  if (incident.kind === Kind.Hull) planeAndHull(reference, incident);
  else if (reference.kind === Kind.Hull) hullAndCircle(reference, incidentBody.xAt(left), incidentBody.yAt(left));
  else {
    const surface = reference.corner(0);
    setNormal(reference, surface.nx, surface.ny, surface.x, surface.y);
    setPoint(incidentBody.xAt(left), incidentBody.yAt(left));
  }
}

/** Restates the manifold from a to b, with levers about the centres of mass. */
function readManifold(contact: Contact, incident: Shape, a: Body, b: Body, left: f64): void {
  const flipped = manifold.flipped;
  const nx = flipped ? -manifold.nx : manifold.nx;
  const ny = flipped ? -manifold.ny : manifold.ny;
  const ax = a.xAt(left);
  const ay = a.yAt(left);
  const bx = b.xAt(left);
  const by = b.yAt(left);
  // Flipping reverses the tangent. The points keep their order along it, so each keeps its force from tick to tick.
  const swapped = flipped && manifold.count === 2;
  let x = swapped ? manifold.secondX : manifold.x;
  let y = swapped ? manifold.secondY : manifold.y;
  contact.nx = nx;
  contact.ny = ny;
  contact.count = <u8>manifold.count;
  contact.gap = gapAt(incident, x, y);
  contact.leverA = (x - ax) * ny - (y - ay) * nx;
  contact.leverB = (x - bx) * ny - (y - by) * nx;
  if (manifold.count === 2) {
    const secondX = swapped ? manifold.x : manifold.secondX;
    const secondY = swapped ? manifold.y : manifold.secondY;
    contact.secondGap = gapAt(incident, secondX, secondY);
    contact.secondLeverA = (secondX - ax) * ny - (secondY - ay) * nx;
    contact.secondLeverB = (secondX - bx) * ny - (secondY - by) * nx;
    if (contact.secondGap < contact.gap) {
      x = secondX;
      y = secondY;
    }
  }
  // Friction acts on the incident surface, at its deepest point.
  const toSurface = flipped ? incident.radius : -incident.radius;
  contact.armA = (x - ax) * nx + (y - ay) * ny + toSurface;
  contact.armB = (x - bx) * nx + (y - by) * ny + toSurface;
}
