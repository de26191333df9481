// Decides what stops each approach in the coming tick: the solver, or an event at the time of impact.
// An event is spent only where it shows. That is a rebound or a fast hit, between bodies that are not in a crowd.

import { mechanismOf } from "../joints/mechanism.ts";
import { greater, lesser } from "../scalar.ts";
import {
  BEARING,
  BLOW_TIME,
  DEAD_ZONE,
  DEEP,
  FAR_HEAVIER,
  FLUSH,
  LIVELY,
  MAX_RESTING_SPEED,
  MAX_SPECULATIVE_TRAVEL,
  MIN_APPROACH,
  MIN_SUBSTEP_RATE,
  RECYCLE_DISTANCE,
  SLOP,
} from "../tolerances.ts";
import { cross, dot, manhattan, sub } from "../vector.ts";
import {
  Body,
  bodies,
  CROWDED,
  DISC,
  DYNAMIC,
  EDITED,
  JOINTED,
  MOVABLE,
  relativeSpeed,
  sizeOf,
} from "../world/body.ts";
import {
  ACTIVE,
  ActiveContact,
  activeContacts,
  BOUNCES,
  COVER_ONLY,
  Contact,
  contacts,
  FaceOwner,
  Form,
  GUARDED,
  INERT,
  openingSpeed,
  Rebound,
  SOLVES_FIRST,
  SOLVES_SECOND,
  SPECULATIVE,
} from "../world/contact.ts";
import { colliderOf } from "../world/shape.ts";
import { world } from "../world/world.ts";
import { isHooked, mixRestitution } from "./material.ts";

/** How far ahead contacts look. The solver's poses run half a substep ahead of the clock. */
export function lookAhead(): f64 {
  return world.dt + 0.5 / MIN_SUBSTEP_RATE;
}

/** The most that the two surfaces move against each other in the coming tick, if nothing but the applied forces acts. */
// @inline
export function predictedTravel(a: Body, b: Body): f64 {
  const time = lookAhead();
  const acceleration = manhattan(sub(b.external, a.external));
  return (relativeSpeed(a, b, sub(b.velocity, a.velocity), a.spin, b.spin) + 0.5 * time * acceleration) * time;
}

/**
 * Whether a speculative contact stops a pair outside a crowd as well as an event would, if it does not rebound. It is a
 * flat wall, so it needs a face. The solver takes longer over a heavy body on a light one.
 */
export function isGentle(contact: Contact, a: Body, b: Body, travel: f64): bool {
  if ((a.flags & b.flags & DISC) !== 0 || contact.faceOwner === FaceOwner.Neither) return false;
  const most = MAX_SPECULATIVE_TRAVEL * sizeOf(a, b);
  if ((a.flags & b.flags & DYNAMIC) === 0) return travel < most;
  return travel * travel * greater(a.invMass, b.invMass) < most * most * lesser(a.invMass, b.invMass);
}

export function isLively(restitution: f64): bool {
  return world.bounceOn && restitution >= LIVELY;
}

/** A lone body that meets a crowd is part of it, unless it will rebound for all to see. */
// @inline
export function isInCrowd(a: Body, b: Body, shapeA: i32, shapeB: i32): bool {
  return ((a.flags ^ b.flags) & CROWDED) === 0 ? a.is(CROWDED) : joinsCrowd(a, b, shapeA, shapeB);
}

function joinsCrowd(a: Body, b: Body, shapeA: i32, shapeB: i32): bool {
  if ((a.flags & b.flags & DYNAMIC) === 0 || ((a.flags | b.flags) & JOINTED) !== 0) return true;
  return !isLively(mixRestitution(colliderOf(shapeA), colliderOf(shapeB)));
}

function isSupported(body: Body): bool {
  return body.loadedContacts > 0 || (body.flags & (DYNAMIC | JOINTED)) !== DYNAMIC;
}

/** The acceleration with which the applied forces press the pair together. */
export function pressing(contact: Contact, a: Body, b: Body): f64 {
  const ofA = dot(a.external, contact.normal);
  const ofB = -dot(b.external, contact.normal);
  return greater(greater(ofA + ofB, 0), greater(isSupported(b) ? ofA : 0, isSupported(a) ? ofB : 0));
}

/** The same, or what a slope or a neighbour has turned those forces into, as when a ball rolls against a wall. */
function totalPressing(contact: Contact, a: Body, b: Body): f64 {
  const ofPaths = dot(sub(a.acceleration, b.acceleration), contact.normal);
  return greater(pressing(contact, a, b), lesser(ofPaths, greatestExternal(a, b)));
}

function greatestExternal(a: Body, b: Body): f64 {
  return greater(manhattan(a.external), manhattan(b.external));
}

// @inline
function speedOfLoad(contact: Contact, a: Body, b: Body): f64 {
  const size = sizeOf(a, b);
  return (
    MIN_APPROACH * size +
    lesser(MAX_RESTING_SPEED * size, 2 * contact.totalForce() * world.dt * (a.invMass + b.invMass))
  );
}

/** The speed up to which a touch is rest, not an impact: about what its load takes back within a tick. */
export function restingSpeed(contact: Contact, a: Body, b: Body): f64 {
  return speedOfLoad(contact, a, b) + 0.5 * world.dt * totalPressing(contact, a, b);
}

/** No contact of the two has a resting speed above this. */
export function maxRestingSpeed(a: Body, b: Body): f64 {
  const external = manhattan(a.external) + abs(b.externalX) + abs(b.externalY);
  return (MIN_APPROACH + MAX_RESTING_SPEED) * sizeOf(a, b) + 0.5 * world.dt * external;
}

/** Balls that hang side by side may press on each other faintly, which does not make them one block. */
// @inline
export function bearsWeight(contact: Contact, a: Body, b: Body): bool {
  const external = greatestExternal(a, b);
  return (
    contact.totalForce() * (a.invMass + b.invMass) > BEARING * external + MIN_APPROACH * sizeOf(a, b) * world.tickRate
  );
}

function isResting(contact: Contact, a: Body, b: Body, second: bool, limit: f64): bool {
  const size = sizeOf(a, b);
  const separation = second ? contact.secondSeparation : contact.separation;
  const speed = openingSpeed(contact, a, b, second);
  // Impacts do not undo an overlap, so the solver takes one at a higher speed, and at any that is too slow to be swept.
  const overlapped = separation < -FLUSH * size;
  const allowance = separation < -SLOP * size ? MAX_RESTING_SPEED : RECYCLE_DISTANCE * world.tickRate;
  const most = overlapped ? 3 * limit + allowance * size : limit;
  if (separation > SLOP * size || speed < -most) return false;
  if ((second ? contact.secondForce : contact.normalForce) > 0 || overlapped) return true;
  // The solver takes a contact for a flat wall, which would stop a body that is only passing by.
  const travel = abs(cross(contact.normal, sub(b.velocity, a.velocity))) * world.dt;
  const passing = travel > SLOP * size && contact.totalForce() === 0;
  return speed <= limit && !(passing && separation > DEAD_ZONE * size);
}

/** The speed of the point that closes faster. */
export function closingOf(contact: Contact, a: Body, b: Body): f64 {
  const first = -openingSpeed(contact, a, b, false);
  return contact.count === 2 ? greater(first, -openingSpeed(contact, a, b, true)) : first;
}

/** Whether a body was put deep into the ground. An event would go by the nearest face, which may be the far one. */
function isSunk(contact: Contact, a: Body, b: Body): bool {
  return contact.ignoredPenetration > DEEP * sizeOf(a, b) && (a.flags & b.flags & DYNAMIC) === 0;
}

// @inline
function solvedPoints(contact: Contact, a: Body, b: Body): u16 {
  const all = contact.count === 2 ? SOLVES_FIRST | SOLVES_SECOND : SOLVES_FIRST;
  if (contact.is(INERT | COVER_ONLY)) return 0;
  if (
    world.sweepOn &&
    (contact.kick > 0 || !(isInCrowd(a, b, contact.shapeA, contact.shapeB) || isSunk(contact, a, b)))
  ) {
    const isHookedPair = isHooked(a, b, contact.shapeA, contact.shapeB);
    if (isHookedPair || isLively(contact.restitution) || !isGentle(contact, a, b, predictedTravel(a, b)))
      return restingPoints(contact, a, b);
  }
  const closing = inline.always(closingOf(contact, a, b));
  if (closing <= speedOfLoad(contact, a, b)) return all;
  const gained = world.dt * pressing(contact, a, b);
  if (closing <= speedOfLoad(contact, a, b) + 0.5 * gained) return all;
  // A rebound drops the contact's force, and one that is crushed needs all of that to recover.
  const crushed = contact.minSeparation() < -DEEP * sizeOf(a, b);
  const bounces = world.bounceOn && !crushed && contact.restitution * (closing + gained) > 0.5 * gained;
  return all | SPECULATIVE | (bounces ? BOUNCES : 0);
}

/** There is no fixed threshold: a rebound is dropped only if the applied forces would take it back within a tick. */
export function reboundOf(contact: Contact, a: Body, b: Body, speed: f64): f64 {
  const restitution = speed > world.gainLimit * sizeOf(a, b) ? lesser(contact.restitution, 1) : contact.restitution;
  const least = 0.5 * world.dt * totalPressing(contact, a, b);
  return world.bounceOn && restitution * speed > least ? restitution : 0;
}

function restingPoints(contact: Contact, a: Body, b: Body): u16 {
  if (contact.kick > 0 && world.bounceOn) return 0;
  const limit = restingSpeed(contact, a, b);
  const first = isResting(contact, a, b, false, limit) ? SOLVES_FIRST : 0;
  return contact.count === 2 && isResting(contact, a, b, true, limit) ? first | SOLVES_SECOND : first;
}

function isRound(body: Body): bool {
  return body.is(DISC) || !body.is(MOVABLE);
}

/** A light wheel or foot brings the weight of what is jointed to it. */
function carriedMass(body: Body): f64 {
  const mechanism = mechanismOf(body);
  return greater(body.is(DYNAMIC) ? 1 / body.invMass : 0, mechanism ? mechanism.meanMass : 0);
}

/** The larger of the applied forces that push the bodies towards each other. */
function ownForce(contact: Contact, a: Body, b: Body): f64 {
  const ofA = greater(dot(a.external, contact.normal), 0);
  const ofB = greater(-dot(b.external, contact.normal), 0);
  return greater(ofA, ofB) * carriedMass(ofA > ofB ? a : b);
}

/** The force that it will take to stop what is far heavier than the lighter body, unless that can give way. */
function blowOf(contact: Contact, a: Body, b: Body): f64 {
  const lighter = a.invMass > b.invMass ? a : b;
  const excess = greater(carriedMass(a), carriedMass(b)) - FAR_HEAVIER / lighter.invMass;
  if (excess <= 0 || !isSupported(lighter)) return 0;
  // A stretched mesh that was stiffened at once would gain energy.
  const mechanism = mechanismOf(lighter);
  const inMesh = mechanism ? mechanism.hasMesh : false;
  return inMesh ? 0 : (excess * closingOf(contact, a, b)) / BLOW_TIME;
}

/** A velocity that is set anew in every tick is a steady force. It shows as an overlap, as the contact has no force left by the end. */
function driveOf(contact: Contact, a: Body, b: Body): f64 {
  if (contact.minSeparation() + contact.ignoredPenetration > -SLOP * sizeOf(a, b)) return 0;
  return carriedMass(a.is(EDITED) ? a : b) * greater(closingOf(contact, a, b), 0) * world.tickRate;
}

/** Sets the contact's flags for the coming tick, and fills in its entry. */
export function assignRole(entry: ActiveContact, contact: Contact, a: Body, b: Body): void {
  const points = solvedPoints(contact, a, b);
  const whole = (points & SOLVES_FIRST) !== 0 && ((points & SOLVES_SECOND) !== 0) === (contact.count === 2);
  const outdated = SOLVES_FIRST | SOLVES_SECOND | SPECULATIVE | BOUNCES | (contact.is(INERT) ? 0 : GUARDED);
  contact.flags = (contact.flags & ~outdated) | points | ACTIVE | (whole ? GUARDED : 0);
  entry.a = a.is(DYNAMIC) ? contact.a : ~contact.a;
  entry.b = b.is(DYNAMIC) ? contact.b : ~contact.b;
  if (points === 0) {
    entry.form = <u8>Form.None;
    contact.clearForces();
    return;
  }
  const force = contact.totalForce();
  const smaller = select(a, b, a.minExtent < b.minExtent);
  entry.form = <u8>((points & SOLVES_SECOND) !== 0 ? Form.Face : isRound(a) && isRound(b) ? Form.Round : Form.Point);

  const strainPerForce =
    <f32>(a.massSplit * a.invMass + b.massSplit * b.invMass) / sqrt<f32>(<f32>(smaller.minExtent * smaller.maxExtent));
  entry.strain = <f32>force * strainPerForce;
  const blow = (points & SPECULATIVE) !== 0 ? blowOf(contact, a, b) : 0;
  const drive = ((a.flags | b.flags) & EDITED) !== 0 ? driveOf(contact, a, b) : 0;
  entry.ownStrain = <f32>(ownForce(contact, a, b) + blow + drive) * strainPerForce;
  entry.wedged = contact.isWedged();
  entry.bearing =
    (points & SPECULATIVE) !== 0 ||
    contact.ignoredPenetration > 0 ||
    contact.restitution < LIVELY ||
    bearsWeight(contact, a, b);
  const rebound = contact.restitution < LIVELY ? Rebound.Slight : Rebound.Lively;
  entry.rebound = <u8>((points & BOUNCES) !== 0 ? rebound : Rebound.None);
}

/** Lists a contact that has slept. Its geometry still holds. */
export function activateContact(index: i32): void {
  const contact = contacts.at(index);
  const entry = activeContacts.push();
  entry.contact = index;
  assignRole(entry, contact, bodies.at(contact.a), bodies.at(contact.b));
}
