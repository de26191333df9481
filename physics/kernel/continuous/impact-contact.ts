// Turns an event that has come up into an impact contact: one that is about to take an impulse.
import { firstLink, nextLink, pairOf } from "../broadphase/adjacency.ts";
import { contactOf, Pair } from "../broadphase/pairs.ts";
import { collide, setEnds } from "../narrowphase/collide.ts";
import { isPiece, judgeByCover } from "../narrowphase/ghosts.ts";
import {
  defaultFriction,
  isHooked,
  isSensing,
  letThrough,
  mixMaterials,
  runHooks,
  wasLetThrough,
} from "../narrowphase/material.ts";
import { reboundOf } from "../narrowphase/roles.ts";
import { passesOn, Verdict } from "../narrowphase/seams.ts";
import { isSliver } from "../narrowphase/slivers.ts";
import { greater } from "../scalar.ts";
import { FLUSH, MIN_APPROACH, SLOP } from "../tolerances.ts";
import { Body, bodies, DYNAMIC, sizeOf } from "../world/body.ts";
import { Contact, contacts, DISABLED, separationSpeed } from "../world/contact.ts";
import { LIST, List, Numbers } from "../world/list.ts";
import { shapes } from "../world/shape.ts";
import { NONE, world } from "../world/world.ts";
import { Event } from "./queue.ts";

@unmanaged
export class ImpactContact extends Contact {
  /** How fast it closes, and the restitution that it gets at that speed. */
  speed: f64;
  rebound: f64;
  /** Its run of the impact's rows. */
  firstRow: i32;
  endRow: i32;
}

/** Those of the impact being resolved. */
export const impactContacts = changetype<List<ImpactContact>>(memory.data(LIST));

export enum Outcome {
  Hit,
  /** Not now, but the pair may meet later in the tick. */
  Missed,
  /** The same, because the rest of the ground covers the edge. */
  Ghost,
  LetThrough,
}

const cover = changetype<Contact>(memory.data(offsetof<Contact>(), 8));
const coverShapes = changetype<Numbers<i32>>(memory.data(LIST));
/** The last `isGhost` found the body to be passing through the piece next to this one. */
let isPassingOn = false;

/** Leaves the contact just beyond the end of `impactContacts`, and on it if the outcome is Hit. */
export function tryImpact(event: Event, a: Body, b: Body, remaining: f64): Outcome {
  impactContacts.reserve(impactContacts.length + 1);
  const contact = impactContacts.at(impactContacts.length);
  setEnds(contact, event.shapeA, event.shapeB, event.a, event.b);
  collide(contact, a, b, remaining, Infinity);
  contact.flags = 0;
  if (isGhost(contact, a, b, remaining)) return Outcome.Ghost;
  contact.speed = greater(closingSpeed(contact, a, b, false, remaining), closingSpeed(contact, a, b, true, remaining));

  mixMaterials(contact);
  if (isHooked(a, b, contact.shapeA, contact.shapeB)) {
    const passing = isPassingOn || isPassing(event, contact);
    if (contact.speed === 0) return passing ? Outcome.Ghost : Outcome.Missed;
    runHooks(contact, a, b, remaining, true, passing);
    if (contact.is(DISABLED)) {
      letThrough(contact);
      return Outcome.LetThrough;
    }
  }
  if (contact.speed === 0) return Outcome.Missed;
  contact.friction = world.bounceOn ? defaultFriction(contact) : 0;
  contact.rebound = reboundOf(contact, a, b, contact.speed);
  if (contact.speed > world.gainLimit * sizeOf(a, b) || !world.bounceOn) contact.kick = 0;
  impactContacts.length++;
  return Outcome.Hit;
}

/** Whether a hook has switched the pair off, in its lasting contact or earlier in this tick. */
function isPassing(pair: Pair, contact: Contact): bool {
  const index = contactOf(pair, bodies.at(pair.a), bodies.at(pair.b));
  return (index !== NONE && contacts.at(index).is(DISABLED)) || wasLetThrough(contact);
}

/** 0 unless the point touches and closes. */
export function closingSpeed(contact: Contact, a: Body, b: Body, second: bool, remaining: f64): f64 {
  const size = sizeOf(a, b);
  if (second ? contact.count < 2 || contact.secondSeparation > FLUSH * size : contact.separation > FLUSH * size)
    return 0;
  const speed = -inline.always(separationSpeed(contact, a, b, second, remaining));
  return speed > MIN_APPROACH * size ? speed : 0;
}

/** Follows `collide`. It may also give the contact another face. */
export function isGhost(contact: Contact, a: Body, b: Body, remaining: f64): bool {
  isPassingOn = false;
  if (isSliver(contact, a, b)) return true;
  if (isPiece(contact.shapeA, a) && b.is(DYNAMIC) && isCovered(contact, contact.shapeB, remaining)) return true;
  return isPiece(contact.shapeB, b) && a.is(DYNAMIC) && isCovered(contact, contact.shapeA, remaining);
}

/** A cover may give the contact another face, so they take turns by shape, and not as the broad phase lists them. */
function isCovered(contact: Contact, rider: i32, remaining: f64): bool {
  listCovers(contact, rider, remaining);
  let covered = false;
  for (let index = 0; !covered && index < coverShapes.length; index++) {
    placeCover(rider, coverShapes.get(index), remaining);
    const verdict = judgeByCover(contact, cover, rider, remaining);
    covered = verdict === Verdict.Ghost || verdict === Verdict.Seam;
  }
  coverShapes.length = 0;
  return covered;
}

/** Makes `cover` the contact of two shapes. False if they are not near. */
function placeCover(one: i32, other: i32, remaining: f64): bool {
  const shapeA = min(one, other);
  const shapeB = max(one, other);
  setEnds(cover, shapeA, shapeB, shapes.at(shapeA).body, shapes.at(shapeB).body);
  const a = bodies.at(cover.a);
  const b = bodies.at(cover.b);
  return collide(cover, a, b, remaining, SLOP * sizeOf(a, b));
}

function listCovers(contact: Contact, rider: i32, remaining: f64): void {
  for (let link = firstLink(shapes.at(rider).body); link !== NONE; link = nextLink(link)) {
    const pair = pairOf(link);
    if ((pair.shapeA !== rider && pair.shapeB !== rider) || contact.joins(pair.shapeA, pair.shapeB)) continue;
    const a = bodies.at(pair.a);
    const b = bodies.at(pair.b);
    if ((a.flags & b.flags & DYNAMIC) !== 0 && pair.a + pair.b !== contact.a + contact.b) continue;
    if (isSensing(a, b, pair.shapeA, pair.shapeB)) continue;
    const other = pair.shapeA + pair.shapeB - rider;
    if (!placeCover(rider, other, remaining)) continue;
    if (isPassing(pair, cover)) {
      if (passesOn(contact, cover, rider, remaining)) isPassingOn = true;
      continue;
    }
    let place = coverShapes.length;
    coverShapes.push(other);
    for (; place > 0 && coverShapes.get(place - 1) > other; place--) coverShapes.set(place, coverShapes.get(place - 1));
    coverShapes.set(place, other);
  }
}
