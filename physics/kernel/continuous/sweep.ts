// Sweeps each pair's paths for its next time of impact, or for its entry into a sensor.

import { contactOf, Pair, pairs, updatePairs } from "../broadphase/pairs.ts";
import { groundHingeOf } from "../joints/joint.ts";
import { isInSoftBody } from "../joints/mechanism.ts";
import { isOnWayOut } from "../narrowphase/buried.ts";
import { collide, setEnds } from "../narrowphase/collide.ts";
import { manifold } from "../narrowphase/manifold.ts";
import { isSensing } from "../narrowphase/material.ts";
import { isInCrowd, maxRestingSpeed, restingSpeed } from "../narrowphase/roles.ts";
import { isCrossing } from "../narrowphase/trapped.ts";
import { greater, lesser } from "../scalar.ts";
import {
  DEAD_ZONE,
  DEEP,
  F64_ROUNDING,
  MAX_GRAZE,
  MAX_IMPACT_COST,
  MIN_APPROACH,
  SLOP,
  TOI_TOLERANCE,
} from "../tolerances.ts";
import { cross, dot, manhattan, plus, scaled, sub } from "../vector.ts";
import {
  Body,
  BURIED,
  bodies,
  CROWDED,
  CRUSHED,
  DEPENETRATING,
  DISC,
  DYNAMIC,
  HAS_HOOK,
  HAS_SENSOR,
  HEAPED,
  JOINTED,
  KINEMATIC,
  relativeSpeed,
  relativeVelocity,
  sizeOf,
} from "../world/body.ts";
import {
  Contact,
  contacts,
  GUARDED,
  PENETRATING,
  SENSING,
  SOLVES_FIRST,
  SOLVES_SECOND,
  separationSpeed,
} from "../world/contact.ts";
import { MOVED, marks, SLOW } from "../world/marks.ts";
import { BATCH, fetched, outgrowsCache, prefetch } from "../world/prefetch.ts";
import { NONE, world } from "../world/world.ts";
import { clearEvents, schedule } from "./queue.ts";
import { advanceDiscs, safeTime } from "./time-of-impact.ts";

/** A search that has not ended after this many rounds goes in the queue, to be taken up again from there. */
const MAX_ROUNDS = 24;

const probe = changetype<Contact>(memory.data(offsetof<Contact>(), 8));

export function sweepPaths(): void {
  if (!world.pathsReady) return;
  world.pathsReady = false;
  clearEvents();
  updatePairs(-world.dt);
  for (let first = 0; first < pairs.length; first += BATCH) {
    const end = min(first + BATCH, pairs.length);
    if (outgrowsCache()) prefetchPairs(first, end);
    for (let index = first; index < end; index++) if (needsSweep(pairs.at(index))) sweep(pairs.at(index));
  }
}

// @inline
function needsSweep(pair: Pair): bool {
  const ofA = marks.get(pair.a);
  const ofB = marks.get(pair.b);
  return (ofA & ofB & SLOW) === 0 && ((ofA | ofB) & MOVED) !== 0;
}

function prefetchPairs(first: i32, end: i32): void {
  let sum = 0;
  for (let index = first; index < end; index++) {
    const pair = pairs.at(index);
    if (needsSweep(pair)) sum += prefetch<Body>(bodies.at(pair.a), 2) + prefetch<Body>(bodies.at(pair.b), 2);
  }
  fetched(sum);
}

// @inline
function sweep(pair: Pair): void {
  const a = bodies.at(pair.a);
  const b = bodies.at(pair.b);
  if (!mayTouch(a, b, world.dt) || isLeftToContacts(pair, a, b)) return;
  // The speed is an estimate. Whether a clearance is known depends on the whole world, so it must never hide an impact.
  if (pair.clearance > 0 && world.contactsOn && 2 * pathSpeed(a, b) * world.dt < pair.clearance) return;
  if (contactOf(pair, a, b) !== NONE && contacts.at(pair.contact).is(GUARDED | SENSING)) return;
  search(pair, a, b, world.dt, 0, false);
}

/** Puts the pair's next event in the queue. With `movingOn`, not one at this very moment. */
export function predict(pair: Pair, remaining: f64, wave: i32, movingOn: bool): void {
  const a = bodies.at(pair.a);
  const b = bodies.at(pair.b);
  if (mayTouch(a, b, remaining) && !isLeftToContacts(pair, a, b)) search(pair, a, b, remaining, wave, movingOn);
}

/** The fastest that the two surfaces move against each other along their paths. */
// @inline
function pathSpeed(a: Body, b: Body): f64 {
  let change = manhattan(sub(b.acceleration, a.acceleration));
  if (a.alpha !== 0) change += abs(a.alpha) * a.sweepRadius;
  if (b.alpha !== 0) change += abs(b.alpha) * b.sweepRadius;
  const velocity = relativeVelocity(a, b);
  return relativeSpeed(a, b, velocity, a.spin + a.pseudoSpin, b.spin + b.pseudoSpin) + 0.5 * change * world.dt;
}

/** In a crowd, a pair gets an event only when it has sunk in this far. The next tick's contact stops anything less. */
// @inline
function grazeOf(a: Body, b: Body): f64 {
  return select(MAX_GRAZE, 0.5 * MAX_GRAZE, a.flags & b.flags & DYNAMIC) * sizeOf(a, b);
}

/** A sensor's touch and a hook's kick are events even in a crowd, since the solver gives neither. */
// @inline
function needsEvent(pair: Pair, a: Body, b: Body): bool {
  return ((a.flags | b.flags) & (HAS_SENSOR | HAS_HOOK)) !== 0 && sensesOrKicks(pair, a, b);
}

function sensesOrKicks(pair: Pair, a: Body, b: Body): bool {
  if (isSensing(a, b, pair.shapeA, pair.shapeB)) return true;
  return contactOf(pair, a, b) !== NONE && contacts.at(pair.contact).kick > 0;
}

// @inline
function isLeftToContacts(pair: Pair, a: Body, b: Body): bool {
  const either = a.flags | b.flags;
  if ((either & CROWDED) === 0) return false;
  if ((either & (CRUSHED | KINEMATIC)) === (CRUSHED | KINEMATIC)) return true;
  const bothDynamic = (a.flags & b.flags & DYNAMIC) !== 0;
  const cost = max(a.impactCost, b.impactCost);
  if (cost > (bothDynamic ? MAX_IMPACT_COST : 2 * MAX_IMPACT_COST)) return true;
  if (needsEvent(pair, a, b) && cost < MAX_IMPACT_COST) return false;
  // A soft body that is squashed would have no end of events with itself.
  if (bothDynamic && (a.flags & b.flags & JOINTED) !== 0 && a.mechanism === b.mechanism && isInSoftBody(a)) return true;
  if (!bothDynamic && isMotorArm(a, b)) return true;
  // An event undoes the lift that holds a crushed body out of the ground, so it could sink a little further in each tick.
  if (!bothDynamic && contactOf(pair, a, b) !== NONE && contacts.at(pair.contact).is(PENETRATING)) return false;
  // A heap has too many pairs to search all that might sink in so far. It searches those that could pass through.
  const travel = pathSpeed(a, b) * world.dt;
  return travel < select(2.0, 0.5, either & HEAPED) * grazeOf(a, b) && isInCrowd(a, b, pair.shapeA, pair.shapeB);
}

/** An event would stall even a motor that cannot be stopped. */
function isMotorArm(a: Body, b: Body): bool {
  const hinge = groundHingeOf(a, b);
  return hinge !== null && hinge.maxTorque > 0 && hinge.motorSpeed !== 0;
}

/** Whether the circles around the two bodies can meet, judged by the chord of their relative path. */
// @inline
function mayTouch(a: Body, b: Body, remaining: f64): bool {
  const acceleration = sub(b.acceleration, a.acceleration);
  const chord = scaled(plus(relativeVelocity(a, b), acceleration, -0.5 * remaining), remaining);
  const end = sub(b.position, a.position);
  const bow = 0.125 * manhattan(acceleration) * remaining * remaining;
  const grazes = ((a.flags & b.flags & CROWDED) | ((a.flags | b.flags) & (HAS_SENSOR | HAS_HOOK))) === CROWDED;
  const reach = a.maxExtent + b.maxExtent + bow - (grazes ? grazeOf(a, b) : 0);
  const reachSquared = reach * reach;
  const chordSquared = dot(chord, chord);
  const endSquared = dot(end, end);
  const along = dot(end, chord);
  const across = cross(end, chord);
  // Each test is a 0 or a 1, as branches on them could not be predicted.
  const closing = i32(along < chordSquared);
  const passesNear = closing & i32(along > 0) & i32(across * across <= reachSquared * chordSquared);
  const startsNear = i32(endSquared - 2 * along + chordSquared <= reachSquared);
  const plainDiscs = i32(((a.flags & b.flags & DISC) | ((a.flags | b.flags) & HAS_SENSOR)) === DISC);
  const partForGood = plainDiscs & i32(bow === 0) & (closing ^ 1);
  return ((passesNear | startsNear | i32(endSquared <= reachSquared)) & (partForGood ^ 1)) !== 0;
}

/** What tolerances are relative to, also for a sensor and a body that is not dynamic. */
export function pairSize(a: Body, b: Body): f64 {
  return lesser(sizeOf(a, b), lesser(a.maxExtent, b.maxExtent));
}

function search(pair: Pair, a: Body, b: Body, from: f64, wave: i32, movingOn: bool): void {
  const senses = isSensing(a, b, pair.shapeA, pair.shapeB);
  if (senses && contactOf(pair, a, b) !== NONE) return;
  const size = pairSize(a, b);
  const exact = TOI_TOLERANCE * size + F64_ROUNDING * manhattan(b.position);
  setEnds(probe, pair.shapeA, pair.shapeB, pair.a, pair.b);
  // A body crosses pieces or thin ground on its way out. Only a fast one could come out on their far side.
  const creeps = ((a.flags | b.flags) & (BURIED | DEPENETRATING)) !== 0 && pathSpeed(a, b) * world.dt < 2 * size;
  if (creeps && !senses && (isOnWayOut(probe, a) || isOnWayOut(probe, b) || isCrossing(a, b) || isCrossing(b, a)))
    return;
  const discs = (a.flags & b.flags & DISC) !== 0;
  const graze = !needsEvent(pair, a, b) && isInCrowd(a, b, pair.shapeA, pair.shapeB) ? grazeOf(a, b) : 0;
  let remaining = from;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    // The circles round other shapes only have to come near.
    const touch = !discs ? 0 : round === 0 ? DEAD_ZONE * size : exact;
    if (discs || round === 0) remaining = advanceDiscs(a, b, remaining, touch, discs ? exact : size, graze);
    if (!(remaining >= 0)) return;
    const near = collide(probe, a, b, remaining, SLOP * size + exact);
    if (!near && remaining === 0) return;
    // From here on, the shapes are taken to be that much smaller.
    probe.separation += graze;
    probe.secondSeparation += graze;
    manifold.level -= graze;
    if (near && (round > 0 || remaining < from || !movingOn)) {
      const within = round === 0 && !senses ? greater(DEAD_ZONE * size, exact) : exact;
      if (probe.minSeparation() <= within && (senses || hits(pair, a, b, remaining, within, graze))) break;
    }
    remaining -= safeTime(probe, a, b, remaining, exact);
    if (!(remaining >= 0)) return;
  }
  schedule(pair, a, b, remaining, remaining === from ? wave : 0);
}

function hits(pair: Pair, a: Body, b: Body, remaining: f64, within: f64, graze: f64): bool {
  if (probe.separation <= within && hitsAt(pair, a, b, remaining, false, graze)) return true;
  if (probe.count === 2 && probe.secondSeparation <= within && hitsAt(pair, a, b, remaining, true, graze)) return true;
  return isSinking(probe, a, b, remaining);
}

function hitsAt(pair: Pair, a: Body, b: Body, remaining: f64, second: bool, graze: f64): bool {
  const speed = -inline.always(separationSpeed(probe, a, b, second, remaining));
  // In a crowd, what would end only half as deep again as the graze is left to the next tick's contact too.
  const isSlight = graze > 0 && speed * remaining - probe.minSeparation() < 0.5 * graze;
  if (speed <= MIN_APPROACH * sizeOf(a, b) || isSlight) return false;
  // However great its load, what is that deep in the ground is not resting on it.
  if (graze > 0 && (a.flags & b.flags & DYNAMIC) === 0) return true;
  if (speed > maxRestingSpeed(a, b) || contactOf(pair, a, b) === NONE) return true;
  const contact = contacts.at(pair.contact);
  const point = contact.count !== probe.count ? SOLVES_FIRST | SOLVES_SECOND : second ? SOLVES_SECOND : SOLVES_FIRST;
  return !contact.is(point) || speed > restingSpeed(contact, a, b) + pathError(a) + pathError(b);
}

/** A point that the solver has held goes round the centre, which no path can follow. It seems to close by up to this speed. */
function pathError(body: Body): f64 {
  return body.is(DYNAMIC) ? body.spin * body.spin * body.sweepRadius * world.dt : 0;
}

/** Whether the paths take a pair that is already deep much deeper, whatever moves them. */
export function isSinking(contact: Contact, a: Body, b: Body, remaining: f64): bool {
  const size = sizeOf(a, b);
  if (contact.minSeparation() > -DEEP * size || groundHingeOf(a, b)) return false;
  const second = contact.count === 2 && contact.secondSeparation < contact.separation;
  const turning = second
    ? contact.secondLeverB * b.pseudoSpin - contact.secondLeverA * a.pseudoSpin
    : contact.leverB * b.pseudoSpin - contact.leverA * a.pseudoSpin;
  const pseudo = dot(sub(b.pseudoVelocity, a.pseudoVelocity), contact.normal) + turning;
  const speed = -separationSpeed(contact, a, b, second, remaining) - pseudo;
  // The way out of one piece of ground may lead through the next.
  const mayGiveWay = ((a.flags & b.flags & DYNAMIC) | ((a.flags | b.flags) & DEPENETRATING)) !== 0;
  return speed * world.dt > (mayGiveWay ? DEEP : SLOP) * size;
}
