// A body that is buried in a solid of several pieces, such as a concave polygon or a block of tiles, or is hooked into one.
// The nearest face of one piece may only lead into the next, so the body takes the shortest straight way that clears them
// all. That gets shorter with each step along it, so the body cannot be sent to and fro. The bodies of a ragdoll or a car
// may each be pushed another way, so a free mechanism takes one way for them all, and is one solid to others.

import { mechanisms } from "../joints/mechanism.ts";
import { countMembers, isInFreeMechanism, memberOf } from "../joints/members.ts";
import { direction, greater } from "../scalar.ts";
import { DEEP, DETOUR, MIN_OBSTRUCTION } from "../tolerances.ts";
import { dot, norm, plus, sub } from "../vector.ts";
import { Body, BURIED, bodies, COMPOUND, DYNAMIC, JOINTED, sizeOf } from "../world/body.ts";
import {
  Contact,
  contactOfEdge,
  DISABLED,
  GHOST,
  nextEdge,
  normalTowards,
  otherBodyOf,
  otherShapeOf,
  PENETRATING,
  SENSING,
  shareForce,
  WAY_OUT,
} from "../world/contact.ts";
import { Shape, shapes } from "../world/shape.ts";
import { NONE, world } from "../world/world.ts";
import { centreOf, collideAlong } from "./collide.ts";
import { heightAbove } from "./hulls.ts";
import { leaveThinGround, opposedDepth } from "./trapped.ts";
import { belongsTo, entersGround, traceWay } from "./way-out.ts";

/** Whether the middle of a posed shape is inside a hull. */
function isSunkIn(shape: Shape, hull: Shape): bool {
  let middle = centreOf(shape, bodies.at(shape.body), 0);
  for (let i = 0; i < <i32>shape.count; i++)
    middle = plus(middle, sub(f64x2(shape.corner(i).x, shape.corner(i).y), middle), 1 / <f64>(i + 1));
  for (let i = 0; i < <i32>hull.count; i++) if (heightAbove(hull.corner(i), middle) > 0) return false;
  return hull.count > 2;
}

/** The way out of the last `solidAround`. */
let foundWay = f64x2.splat(0);

/** The solid that the body is being moved out of, or null. */
export function solidAround(body: Body): Body | null {
  for (let index = 0; body.is(BURIED) && index < countMembers(body); index++) {
    const member = memberOf(body, index);
    for (let edge = member.firstEdge; edge !== NONE; edge = nextEdge(edge)) {
      const contact = contactOfEdge(edge);
      if (!contact.is(WAY_OUT) || !mayLeave(member, otherShapeOf(contact, member))) continue;
      foundWay = normalTowards(contact, member);
      return otherBodyOf(contact, member);
    }
  }
  return null;
}

function isLoose(body: Body): bool {
  return (body.flags & (DYNAMIC | JOINTED)) === DYNAMIC;
}

/** Whether the contact is with a piece that the body's way out may lead through. */
export function isOnWayOut(contact: Contact, body: Body): bool {
  const solid = solidAround(body);
  if (!solid) return false;
  const piece = otherShapeOf(contact, body);
  const other = bodies.at(piece.body);
  // The rest of a tangle would hold it there, so it leaves them one at a time.
  if (solid.is(DYNAMIC) && (isInFreeMechanism(other) || isLoose(other))) return true;
  return piece.count > 2 && belongsTo(piece, solid);
}

/** Makes a ghost of such a contact. */
export function letOut(contact: Contact, body: Body): void {
  if (!body.is(BURIED) || contact.is(WAY_OUT | SENSING) || !isOnWayOut(contact, body)) return;
  // A floor that is not in the way still bears it.
  if (contact.ignoredPenetration === 0 && dot(normalTowards(contact, body), foundWay) > -MIN_OBSTRUCTION) return;
  contact.flags |= GHOST;
  contact.ignoredPenetration = greater(-contact.minSeparation(), 0);
}

/** Of a loose body or a free mechanism. A convex body counts as light, as its faces alone lead others out of it. */
function massAgainstLeaving(body: Body): f64 {
  if (isInFreeMechanism(body)) return mechanisms.at(body.mechanism).mass;
  return body.is(COMPOUND) ? 1 / body.invMass : 0;
}

/**
 * Of two concave bodies the smaller leaves the other. Of a free mechanism and another, or a loose body, the lighter does. Where
 * there are other joints, only a small convex body leaves.
 */
function mayLeave(body: Body, piece: Shape): bool {
  const solid = bodies.at(piece.body);
  if ((isInFreeMechanism(body) && solid.is(DYNAMIC)) || (!body.is(JOINTED) && isInFreeMechanism(solid))) {
    if (solid.is(JOINTED) && !isInFreeMechanism(solid)) return false;
    const excess = massAgainstLeaving(body) - massAgainstLeaving(solid);
    return excess === 0 ? memberOf(body, 0).index > memberOf(solid, 0).index : excess < 0;
  }
  if (piece.count < 3 || !solid.is(DYNAMIC)) return piece.count > 2;
  const isSmaller = body.maxExtent === solid.maxExtent ? body.index > solid.index : body.maxExtent < solid.maxExtent;
  return isLoose(body) && isLoose(solid) ? isSmaller || !body.is(COMPOUND) : isSmaller && !body.is(COMPOUND);
}

/**
 * Finds a way out for a free mechanism, or from one. It tries the contacts that have this stamp in their own order, so that the
 * result does not depend on which of them came up first.
 */
export function untangle(body: Body, stamp: u32): void {
  if (!body.is(DYNAMIC) || solidAround(body)) return;
  for (let index = 0; index < countMembers(body); index++) {
    const member = memberOf(body, index);
    for (let edge = member.firstEdge; edge !== NONE; edge = nextEdge(edge)) {
      const contact = contactOfEdge(edge);
      const isDue = isInFreeMechanism(body) || isInFreeMechanism(otherBodyOf(contact, member));
      if (contact.stamp !== stamp || !isDue) continue;
      if (contact.ignoredPenetration === 0 || !isBuried(contact, member)) {
        leaveThinGround(contact, member);
        continue;
      }
      takeShortestWay(contact, member);
      return;
    }
  }
}

/** If a body alone is buried in the contact's piece, the contact becomes its way out. */
export function leaveSolid(contact: Contact, body: Body): void {
  if (!isInFreeMechanism(body) && isBuried(contact, body) && !solidAround(body)) takeShortestWay(contact, body);
}

/** Whether it is deep in the contact's piece, and the contact's own push would not free it. */
function isBuried(contact: Contact, body: Body): bool {
  const depth = -contact.minSeparation();
  const piece = otherShapeOf(contact, body);
  const solid = bodies.at(piece.body);
  if (depth < DEEP * sizeOf(body, solid) || contact.is(SENSING | DISABLED) || !mayLeave(body, piece)) return false;
  // A wall that it is only pressed into on its way out of something else must keep its normal.
  if (body.is(BURIED) && contact.ignoredPenetration > 0) return true;
  // What a load has pressed into a loose body keeps its contacts, as nothing would hold it on the way out.
  if (solid.is(DYNAMIC) && contact.ignoredPenetration === 0) return false;
  const rider = shapes.at(contact.a === body.index ? contact.shapeA : contact.shapeB);
  const normal = normalTowards(contact, body);
  // Between a floor and a roof, a mechanism is only wedged.
  const isHeldBack = isInFreeMechanism(body) && opposedDepth(contact, body) >= 0;
  // A loose body may be hooked into another at any depth.
  if ((body.is(JOINTED) || !solid.is(DYNAMIC)) && !isSunkIn(rider, piece) && !isHeldBack) return false;
  return (piece.internalFaces !== 0 && !solid.is(DYNAMIC)) || traceWay(body, solid, normal, depth) >= depth;
}

/** The contact stays as it is if no way leads out. */
function takeShortestWay(contact: Contact, body: Body): void {
  const solid = otherBodyOf(contact, body);
  const normal = normalTowards(contact, body);
  const pull = body.external;
  const strength = norm(pull);
  let way = normal;
  let distance = Infinity;
  let least = Infinity;
  // The eight points of the compass from the top, and the contact's own normal.
  for (let eighth = 2; eighth <= 10; eighth++) {
    const tried = eighth === 10 ? normal : direction(<f64>eighth * (Math.PI / 4));
    // A way down counts three times as much as one up, as there may be nothing to land on.
    const weight = 2 + (strength > 0 ? dot(tried, pull) / strength : 0);
    const length = traceWay(body, solid, tried, least / weight);
    // A mechanism is long, and would otherwise be taken through the wall of its room to get one foot out of a post.
    const cost = weight * length * (body.is(JOINTED) && entersGround ? DETOUR : 1);
    if (!(cost < least)) continue;
    least = cost;
    way = tried;
    distance = length;
  }
  if (distance === Infinity) return;
  collideAlong(contact, body, way, distance);
  // The way may pass far from a light link, and on such a lever the solver would spin it up.
  if (solid.is(JOINTED)) contact.leverA = contact.leverB = contact.armA = contact.armB = 0;
  shareForce(contact);
  contact.flags = (contact.flags & ~(GHOST | PENETRATING)) | WAY_OUT;
  // The solver keeps what it has been handed, unless this is another way than the last.
  if (abs(distance - contact.ignoredPenetration) > DEEP * body.minExtent) contact.ignoredPenetration = distance;
  for (let index = 0; index < countMembers(body); index++) memberOf(body, index).flags |= BURIED;
  world.depenetrating = true;
}
