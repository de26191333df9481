// Turns an event that has come up into an impact contact: one that is about to take an impulse.
import { firstLink, nextLink, pairOf } from "../broadphase/adjacency.ts";
import { contactOf } from "../broadphase/pairs.ts";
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
import { Verdict } from "../narrowphase/seams.ts";
import { greater } from "../scalar.ts";
import { FLUSH, MIN_APPROACH, SLOP } from "../tolerances.ts";
import { Body, bodies, DYNAMIC, sizeOf } from "../world/body.ts";
import { Contact, contacts, DISABLED, separationSpeed } from "../world/contact.ts";
import { LIST, List } from "../world/list.ts";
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
    const wasDisabled = contactOf(event, a, b) !== NONE && contacts.at(event.contact).is(DISABLED);
    const passing = wasDisabled || wasLetThrough(contact);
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

/** 0 unless the point touches and closes. */
export function closingSpeed(contact: Contact, a: Body, b: Body, second: bool, remaining: f64): f64 {
  const size = sizeOf(a, b);
  if (second ? contact.count < 2 || contact.secondSeparation > FLUSH * size : contact.separation > FLUSH * size)
    return 0;
  const speed = -separationSpeed(contact, a, b, second, remaining);
  return speed > MIN_APPROACH * size ? speed : 0;
}

/** Follows `collide`. It may also give the contact another face. */
export function isGhost(contact: Contact, a: Body, b: Body, remaining: f64): bool {
  if (isPiece(contact.shapeA, a) && b.is(DYNAMIC) && isCovered(contact, contact.shapeB, remaining)) return true;
  return isPiece(contact.shapeB, b) && a.is(DYNAMIC) && isCovered(contact, contact.shapeA, remaining);
}

function isCovered(contact: Contact, rider: i32, remaining: f64): bool {
  for (let link = firstLink(shapes.at(rider).body); link !== NONE; link = nextLink(link)) {
    const pair = pairOf(link);
    if ((pair.shapeA !== rider && pair.shapeB !== rider) || contact.joins(pair.shapeA, pair.shapeB)) continue;
    const a = bodies.at(pair.a);
    const b = bodies.at(pair.b);
    if ((a.flags & b.flags & DYNAMIC) !== 0 && pair.a + pair.b !== contact.a + contact.b) continue;
    if (isSensing(a, b, pair.shapeA, pair.shapeB)) continue;
    if (contactOf(pair, a, b) !== NONE && contacts.at(pair.contact).is(DISABLED)) continue;
    setEnds(cover, pair.shapeA, pair.shapeB, pair.a, pair.b);
    if (!collide(cover, a, b, remaining, SLOP * sizeOf(a, b))) continue;
    const verdict = judgeByCover(contact, cover, rider, remaining);
    if (verdict === Verdict.Ghost || verdict === Verdict.Seam) return true;
  }
  return false;
}
