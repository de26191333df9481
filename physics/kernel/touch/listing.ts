// Lists what touches now. A contact lasts as long as its shapes stay close, and keeps its forces meanwhile.

import { contactOf, Pair, pairs, updatePairs } from "../broad/pairs.ts";
import { collide, collideDiscs, setEnds } from "../geometry/collide.ts";
import { lesser, mixed } from "../scalar.ts";
import {
  Body,
  bodies,
  CROWDED,
  DISC,
  EASING,
  EDITED,
  edited,
  GROUNDED,
  HOOKED,
  KINEMATIC,
  MOVABLE,
  PLACED,
  SENSOR,
  sizeOf,
} from "../state/body.ts";
import {
  A_SENSES,
  Contact,
  contacts,
  HIDDEN,
  INERT,
  linkContact,
  removeContact,
  SENSING,
  SWITCHED_OFF,
  TOUCHING,
} from "../state/contact.ts";
import { wake } from "../state/island.ts";
import { setTouching } from "../state/journal.ts";
import { ASLEEP, eitherMarked, forgetMoves, needsListing } from "../state/marks.ts";
import { BATCH, fetched, outgrowsCache, touch } from "../state/prefetch.ts";
import { NONE, world } from "../state/world.ts";
import { CROWD_REACH, DEAD_ZONE, SLOP, TICK } from "../tolerances.ts";
import { copy, LIST, Numbers, widen } from "../world/list.ts";
import { bereft, couple, parted, updateIslands } from "./linking.ts";
import { wasLetThrough } from "./passing.ts";
import { hideIfBuried, isPiece } from "./seams.ts";
import { sortContactsIfDue } from "./sorting.ts";
import { isHooked, mayMeet, mixMaterials, runHooks } from "./surface.ts";

const trial = changetype<Contact>(memory.data(offsetof<Contact>()));
/** Pairs whose contact may be on a seam, which only all of a body's contacts together can tell. */
const onPieces = changetype<Numbers<i32>>(memory.data(LIST));
/** For each contact, whether this listing has found it. Asking here spares a pass over the contacts themselves. */
const seen = changetype<Numbers<bool>>(memory.data(LIST));

export function listContacts(): void {
  world.pathsReady = false;
  if (!world.moved && !world.hooked) return;
  if (world.boxesStale) updatePairs(0);
  // Growing in mid-listing leaves holes, which count towards the peak of memory for good.
  if (contacts.capacity === 0) contacts.reserve(pairs.length - (pairs.length >> 2));
  widen(contacts, min(pairs.length, contacts.length + (contacts.length >> 3)));
  world.hooked = false;
  seen.zeros(contacts.length);
  let found = 0;
  for (let first = 0, count = world.contactsOn ? pairs.length : 0; first < count; first += BATCH) {
    const end = min(first + BATCH, count);
    if (outgrowsCache()) prefetchPairs(first, end);
    for (let index = first; index < end; index++) {
      const pair = pairs.at(index);
      if (needsListing(pair.a, pair.b)) found += i32(examine(index, pair, bodies.at(pair.a), bodies.at(pair.b)));
    }
  }
  if (mayHaveLost(found)) dropLost();
  seen.length = 0;
  for (let index = 0; index < onPieces.length; index++) judgeSeam(pairs.at(onPieces.get(index)));
  onPieces.length = 0;
  sortContactsIfDue();
  updateIslands();

  for (let index = 0; index < edited.length; index++) bodies.at(edited.get(index)).flags &= ~(EDITED | PLACED);
  forgetMoves();
  edited.length = 0;
  world.moved = false;
  world.relisted = true;
}

function prefetchPairs(first: i32, end: i32): void {
  let sum = 0;
  for (let index = first; index < end; index++) {
    const pair = pairs.at(index);
    if (!needsListing(pair.a, pair.b)) continue;
    sum += touch<Body>(bodies.at(pair.a), 2) + touch<Body>(bodies.at(pair.b), 2);
    if (<u32>pair.contact < <u32>contacts.length) sum += touch<Contact>(contacts.at(pair.contact), 3);
  }
  fetched(sum);
}

/** When most of the world sleeps, asking the bodies that moved is quicker than asking every contact. */
function mayHaveLost(found: i32): bool {
  if (found === contacts.length) return false;
  // A body that is static, or was until an edit, has no list of its contacts.
  if (8 * found > contacts.length || edited.length > 0) return true;
  for (let body = 0; body < bodies.length; body++) {
    if (!needsListing(body, body)) continue;
    if (!bodies.at(body).is(MOVABLE)) return true;
    for (let index = bodies.at(body).firstContact; index !== NONE; index = contacts.at(index).nextOf(body)) {
      if (!seen.get(index)) return true;
    }
  }
  return false;
}

/** A contact whose bodies have not moved was not looked for, and stays. */
function dropLost(): void {
  for (let index = contacts.length - 1; index >= 0; index--) {
    if (seen.get(index)) continue;
    const contact = contacts.at(index);
    if (!needsListing(contact.a, contact.b)) continue;
    const either = bodies.at(contact.a).flags | bodies.at(contact.b).flags;
    setTouching(contact, false);
    parted.push(contact.a);
    parted.push(contact.b);
    if (!contact.is(SENSING) && ((either & PLACED) !== 0 || eitherMarked(contact.a, contact.b, ASLEEP))) {
      bereft.push(contact.a);
      bereft.push(contact.b);
    }
    removeContact(index);
  }
}

function judgeSeam(pair: Pair): void {
  const a = bodies.at(pair.a);
  const b = bodies.at(pair.b);
  const contact = contacts.at(contactOf(pair, a, b));
  hideIfBuried(contact, a, b);
  judgeTouch(contact, a, b);
}

/** Once begun, a touch lasts as far as SLOP, so that it does not flicker. */
// @inline
function judgeTouch(contact: Contact, a: Body, b: Body): void {
  const near = contact.leastGap() <= select(SLOP, DEAD_ZONE, contact.is(TOUCHING)) * sizeOf(a, b);
  setTouching(contact, contact.is(INERT) ? contact.is(SENSING) : near);
}

/** How far apart the pair may be and still be listed. */
// @inline
function listingReach(a: Body, b: Body): f64 {
  const size = sizeOf(a, b);
  const closing = (abs(b.vx - a.vx) + abs(b.vy - a.vy)) * TICK;
  const ahead = select(lesser(closing, CROWD_REACH * size), 0, (a.flags & b.flags & CROWDED) !== 0);
  return ((a.flags | b.flags) & SENSOR) !== 0 ? 0 : SLOP * size + ahead;
}

/** True when the pair has a contact. */
// @inline
function examine(index: i32, pair: Pair, a: Body, b: Body): bool {
  const within = listingReach(a, b);
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const far = a.reach + b.reach + within;
  if (dx * dx + dy * dy > far * far || !mayMeet(a, b)) return false;

  const discs = (a.flags & b.flags & DISC) !== 0;
  const isNew = inline.always(contactOf(pair, a, b)) === NONE;
  let contact = isNew ? trial : contacts.at(pair.contact);
  const pointsBefore = contact.count;
  if (isNew) setEnds(trial, pair.shapeA, pair.shapeB, pair.a, pair.b);
  if (discs) collideDiscs(contact, a, b, dx, dy);
  else if (!collide(contact, a, b, 0, within)) return false;

  if (isNew) contact = adopt(pair, a, b);
  else if (contact.count !== pointsBefore) shareForce(contact);
  if (seen.get(pair.contact)) return false;
  seen.set(pair.contact, true);
  contact.flags &= ~HIDDEN;
  if (isNew || ((a.flags | b.flags) & (EDITED | HOOKED | EASING | KINEMATIC)) !== 0) review(contact, a, b, isNew);
  if (!discs && (isPiece(pair.shapeA, a) || isPiece(pair.shapeB, b))) onPieces.push(index);
  else judgeTouch(contact, a, b);
  return true;
}

function adopt(pair: Pair, a: Body, b: Body): Contact {
  world.contactsSinceSort++;
  pair.contact = contacts.length;
  seen.push(false);
  const contact = contacts.push();
  copy<Contact>(contact, trial);
  if (((a.flags | b.flags) & SENSOR) !== 0) contact.flags = SENSING | (a.is(SENSOR) ? A_SENSES : 0);
  linkContact(pair.contact, contact, a, b);
  return contact;
}

/** When a point comes or goes, the deeper one carries on with the whole force. */
function shareForce(contact: Contact): void {
  const total = contact.force + (contact.count === 2 ? 0 : contact.secondForce);
  const toSecond = contact.count === 2 && contact.secondGap < contact.gap;
  contact.force = toSecond ? 0 : total;
  contact.secondForce = toSecond ? total : 0;
}

/** Works out what only changes with an edit, a hook, a moving support or an overlap that is being eased. */
function review(contact: Contact, a: Body, b: Body, isNew: bool): void {
  if (contact.is(SENSING)) return;
  const either = a.flags | b.flags;
  const wasOff = contact.is(SWITCHED_OFF);
  if (isHooked(a, b)) {
    const before = surfaceHash(contact);
    mixMaterials(contact, a, b);
    runHooks(contact, a, b, 0, false, wasOff || wasLetThrough(contact));
    world.hooked = true;
    if (surfaceHash(contact) !== before || contact.surfaceSpeed !== 0) {
      wake(a);
      wake(b);
    }
  } else {
    contact.flags &= ~SWITCHED_OFF;
    mixMaterials(contact, a, b);
  }

  const size = sizeOf(a, b);
  const overlap = -contact.leastGap();
  const fresh = isNew || wasOff || (either & PLACED) !== 0;
  const deep = wasOff || (either & PLACED) !== 0 ? overlap > SLOP * size : (either & (EASING | GROUNDED)) === EASING;
  contact.allowance = fresh && deep ? overlap : lesser(contact.allowance, overlap);
  if (contact.allowance < DEAD_ZONE * size) contact.allowance = 0;
  else world.easing = true;
  if (!contact.is(SWITCHED_OFF)) couple(a, b);
  else if (!wasOff && !isNew) parted.push(contact.a);
}

function surfaceHash(contact: Contact): u64 {
  const friction = mixed(mixed(mixed(0, contact.staticFriction), contact.kineticFriction), contact.rollingFriction);
  return mixed(mixed(mixed(friction, contact.surfaceSpeed), contact.kick), contact.flags & SWITCHED_OFF);
}
