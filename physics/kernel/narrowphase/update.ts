// The narrow phase: a contact for each pair that touches, or that the solver is to stop in the coming tick. A contact
// lasts as long as its shapes stay close, and keeps its forces meanwhile.

import { bodyOfKey } from "../broadphase/filter.ts";
import { contactOf, Pair, pairs, updatePairs } from "../broadphase/pairs.ts";
import { memberOf } from "../joints/members.ts";
import { greater, lesser } from "../scalar.ts";
import { DEAD_ZONE, DEEP, MAX_DEEP_CONTACTS, MAX_SPECULATIVE_TRAVEL, RECYCLE_DISTANCE, SLOP } from "../tolerances.ts";
import { dot, sub } from "../vector.ts";
import {
  awakeBodies,
  Body,
  BURIED,
  bodies,
  DEPENETRATING,
  DISC,
  DYNAMIC,
  EDITED,
  HAS_HOOK,
  JOINTED,
  NUDGED,
  sizeOf,
  TELEPORTED,
} from "../world/body.ts";
import {
  ACTIVE,
  ActiveContact,
  activeContacts,
  COVER_ONLY,
  Contact,
  contacts,
  DISABLED,
  GHOST,
  GUARDED,
  INERT,
  LANDED,
  linkContact,
  PENETRATING,
  SENSING,
  shareForce,
  TOUCHING,
  unlinkContact,
  WAY_OUT,
} from "../world/contact.ts";
import { setTouching } from "../world/journal.ts";
import { copy, LIST, List, Numbers, widen } from "../world/list.ts";
import {
  ASLEEP,
  COVERED,
  eitherMarked,
  isMarked,
  MOVED,
  mark,
  SLOW,
  unmark,
  VISITED,
  watchedBodies,
} from "../world/marks.ts";
import { BATCH, fetched, outgrowsCache, prefetch } from "../world/prefetch.ts";
import { editedBodies, wake, wakeIfAsleep } from "../world/sleep.ts";
import { NONE, world } from "../world/world.ts";
import { letOut, untangle } from "./buried.ts";
import { collide, collideDiscs, setEnds } from "./collide.ts";
import { judgeContactsOf, judgeOf } from "./covers.ts";
import { isGroundFor, isPiece, keepSide } from "./ghosts.ts";
import { lostSupport, releaseLoads } from "./lost-support.ts";
import { manifold } from "./manifold.ts";
import { isSensing } from "./material.ts";
import { ignoreExcess, isShoved, limitIgnored, rerunHooks, review } from "./review.ts";
import { assignRole, isInCrowd, lookAhead, predictedTravel } from "./roles.ts";
import { isSliver } from "./slivers.ts";
import { noteCreated, sortContactsIfDue } from "./sorting.ts";
import { isCover, isSpeculative, isWithinReach, waitsForTouch } from "./speculative.ts";

const trial = changetype<Contact>(memory.data(offsetof<Contact>() + 8, 8));
/** The active contacts as this update finds them. */
const foundContacts = changetype<List<ActiveContact>>(memory.data(LIST));
/** Those among them that may be ghosts or a way out, which only all of a body's contacts together can tell. */
const toJudge = changetype<Numbers<i32>>(memory.data(LIST));

let stamp: u32 = 0;
/** How many of the contacts found were active before. */
let survivors = 0;

export function updateContacts(): void {
  world.pathsReady = world.statesDecided = false;
  stamp = ++world.stamps;
  if (world.moved) {
    updatePairs(lookAhead());
    makeRoom();
    survivors = 0;
    if (world.contactsOn) examinePairs();
    if (survivors < activeContacts.length) dropLostContacts();
    else activeContacts.length = 0;
    removeGhosts();
    listFoundContacts();
    releaseLoads();
    sortContactsIfDue();
    forgetMoves();
  }
  for (let index = 0; index < watchedBodies.length; index++) rerunHooks(bodies.at(watchedBodies.get(index)), stamp);
}

function listFoundContacts(): void {
  const first = activeContacts.length;
  activeContacts.resize(first + foundContacts.length);
  const bytes = changetype<usize>(foundContacts.at(foundContacts.length)) - foundContacts.base;
  memory.copy(changetype<usize>(activeContacts.at(first)), foundContacts.base, bytes);
  foundContacts.length = 0;
}

/** Growing in mid-update leaves holes, which count towards the peak of memory for good. */
function makeRoom(): void {
  const expected = min(pairs.length, contacts.length + (contacts.length >> 3) + 2 * editedBodies.length);
  widen<Contact>(contacts, expected);
  widen<ActiveContact>(foundContacts, expected);
}

function forgetMoves(): void {
  for (let index = 0; index < awakeBodies.length; index++) unmark(awakeBodies.get(index), MOVED | SLOW | COVERED);
  for (let index = 0; index < editedBodies.length; index++) {
    bodies.at(editedBodies.get(index)).flags &= ~(EDITED | TELEPORTED | NUDGED);
    unmark(editedBodies.get(index), MOVED | SLOW | COVERED);
  }
  editedBodies.length = 0;
  world.moved = false;
}

/** Waking an island adds pairs, which this then reaches too. */
function examinePairs(): void {
  const prefetches = outgrowsCache();
  for (let index = 0; index < pairs.length; index++) {
    if (prefetches && index % BATCH === 0) prefetchPairs(index, min(index + BATCH, pairs.length));
    const pair = pairs.at(index);
    if (eitherMarked(pair.a, pair.b, MOVED)) examine(pair, bodies.at(pair.a), bodies.at(pair.b));
  }
}

function prefetchPairs(first: i32, end: i32): void {
  let sum = 0;
  for (let index = first; index < end; index++) {
    const pair = pairs.at(index);
    if (!eitherMarked(pair.a, pair.b, MOVED)) continue;
    sum += prefetch<Body>(bodies.at(pair.a), 3) + prefetch<Body>(bodies.at(pair.b), 3);
    if (<u32>pair.contact < <u32>contacts.length) sum += prefetch<Contact>(contacts.at(pair.contact), 4);
  }
  fetched(sum);
}

// @inline
function examine(pair: Pair, a: Body, b: Body): void {
  const either = a.flags | b.flags;
  const discs = (a.flags & b.flags & DISC) !== 0;
  const size = lesser(sizeOf(a, b), lesser(a.maxExtent, b.maxExtent));
  const crowded = isInCrowd(a, b, pair.shapeA, pair.shapeB);
  const travel = world.sweepOn && (crowded || !discs) ? predictedTravel(a, b) : 0;
  let within = SLOP * size + (crowded || travel < MAX_SPECULATIVE_TRAVEL * size ? travel : 0);
  // A turning body travels further against one piece of ground than against the next, which may have to cover it.
  if (!discs && (isGroundFor(a, b) || isGroundFor(b, a)))
    within = greater(within, lesser(2 * travel, MAX_SPECULATIVE_TRAVEL * size));
  const offset = sub(b.position, a.position);
  const far = a.maxExtent + b.maxExtent + within;
  pair.clearance = 0;
  if (dot(offset, offset) > far * far) return;

  const index = inline.always(contactOf(pair, a, b));
  const isNew = index === NONE;
  let contact = isNew ? trial : contacts.at(index);
  const pointsBefore = contact.count;
  if (isNew) setEnds(trial, pair.shapeA, pair.shapeB, pair.a, pair.b);
  contact.flags &= ~(GHOST | WAY_OUT | GUARDED | COVER_ONLY);
  if (discs) collideDiscs(contact, a, b, offset);
  else if (!collideShapes(pair, contact, a, b, within)) return;
  const separation = contact.minSeparation();
  const senses = isSensing(a, b, pair.shapeA, pair.shapeB);
  if (senses && separation > DEAD_ZONE * size) return;
  if (separation > SLOP * size) {
    const stops = isSpeculative(contact, a, b, crowded, travel);
    if (!(stops || isCover(contact, a, b)) || !isWithinReach(contact, a, b)) return;
    if (waitsForTouch(contact, a, b, crowded)) return;
    if (!stops) contact.flags |= COVER_ONLY;
  }

  if (isNew) {
    const isHeaped = separation < -DEEP * size || (a.flags & b.flags & DEPENETRATING) !== 0;
    if (isHeaped && !senses && (isFull(a, b) || isFull(b, a))) return;
    contact = createContact(pair, senses);
  } else if (contact.count !== pointsBefore) shareForce(contact);
  assert(contact.stamp !== stamp, "a pair is listed twice");
  contact.stamp = stamp;
  if (isNew || contact.ignoredPenetration > 0 || (either & (EDITED | HAS_HOOK)) !== 0) review(contact, a, b, isNew);
  if (eitherMarked(contact.a, contact.b, ASLEEP) && !contact.is(SENSING | DISABLED)) {
    wakeIfAsleep(contact.a);
    wakeIfAsleep(contact.b);
  }
  survivors += i32(contact.is(ACTIVE));
  const entry = foundContacts.push();
  entry.contact = contacts.indexOf(contact);
  const mayBeGhost = !discs && !contact.is(COVER_ONLY) && (isPiece(contact.shapeA, a) || isPiece(contact.shapeB, b));
  const mayBeTangled = (either & JOINTED) !== 0 && ((either & BURIED) !== 0 || contact.ignoredPenetration > 0);
  if (mayBeGhost || mayBeTangled) toJudge.push(foundContacts.length - 1);
  else finishContact(entry, contact, a, b);
}

/** A body that is much the larger may rightly have any number of others in it. */
function isFull(body: Body, other: Body): bool {
  return (
    body.contactCount >= MAX_DEEP_CONTACTS &&
    (body.flags & other.flags & DYNAMIC) !== 0 &&
    body.maxExtent < 2 * other.maxExtent
  );
}

/** How far the body may move before its pairs are examined again. */
function unnoticedTravel(body: Body): f64 {
  return body.is(DYNAMIC) ? RECYCLE_DISTANCE * body.minExtent : 0;
}

function collideShapes(pair: Pair, contact: Contact, a: Body, b: Body, within: f64): bool {
  const isTeleported = ((a.flags | b.flags) & TELEPORTED) !== 0;
  const keepsSide = isTeleported ? isShoved(contact, a, b) : contact.is(PENETRATING);
  const normal = contact.normal;
  const near = collide(contact, a, b, 0, keepsSide && !isTeleported ? Infinity : within);
  pair.clearance = <f32>greater(manifold.clearance - unnoticedTravel(a) - unnoticedTravel(b), 0);
  if (!near) return false;
  if (keepsSide) keepSide(contact, a, b, normal);
  return contact.minSeparation() <= within;
}

function createContact(pair: Pair, senses: bool): Contact {
  noteCreated();
  pair.contact = contacts.allocate();
  const contact = contacts.at(pair.contact);
  copy<Contact>(contact, trial);
  if (senses) contact.flags = SENSING;
  linkContact(pair.contact);
  return contact;
}

/** `survivor` is a body that has lost it through an edit, or NONE. */
export function destroyContact(index: i32, survivor: i32): void {
  assert(contacts.at(index).shapeA !== NONE, "a contact is destroyed twice");
  const contact = contacts.at(index);
  if (survivor !== NONE && !contact.is(INERT)) {
    wake(bodies.at(survivor));
    if (contact.totalForce() > 0) lostSupport.push(survivor);
  }
  setTouching(contact, false);
  unlinkContact(contact);
  contact.shapeA = NONE;
  contact.flags = 0;
  contacts.free(index);
}

/** Leaves in `activeContacts` those whose bodies have not moved, which were not looked for. */
function dropLostContacts(): void {
  let kept = 0;
  for (let index = 0; index < activeContacts.length; index++) {
    const entry = activeContacts.at(index);
    if (!eitherMarked(bodyOfKey(entry.a), bodyOfKey(entry.b), MOVED)) {
      copy<ActiveContact>(activeContacts.at(kept++), entry);
      continue;
    }
    const contact = contacts.at(entry.contact);
    if (contact.shapeA === NONE || contact.stamp === stamp) continue;
    const movedA = bodies.at(contact.a).is(TELEPORTED);
    destroyContact(entry.contact, movedA ? contact.b : bodies.at(contact.b).is(TELEPORTED) ? contact.a : NONE);
  }
  activeContacts.length = kept;
}

/** Once begun, a touch lasts as far as SLOP, so that it does not flicker. */
// @inline
function finishContact(entry: ActiveContact, contact: Contact, a: Body, b: Body): void {
  if (contact.ignoredPenetration > 0) limitIgnored(contact, a, b);
  else if (isSliver(contact, a, b)) contact.flags |= GHOST;
  const near = contact.minSeparation() <= select(SLOP, DEAD_ZONE, contact.is(TOUCHING)) * sizeOf(a, b);
  setTouching(contact, contact.is(INERT) ? contact.is(SENSING) : near || contact.is(LANDED));
  contact.flags &= ~LANDED;
  assignRole(entry, contact, a, b);
}

function contactToJudge(index: i32): Contact {
  return contacts.at(foundContacts.at(toJudge.get(index)).contact);
}

/** A mechanism's first member bears its mark. */
function untangleOnce(body: i32): void {
  const first = memberOf(bodies.at(body), 0);
  if (!isMarked(first.index, VISITED)) untangle(first, stamp);
  mark(first.index, VISITED);
}

function untangleAll(): void {
  for (let index = 0; index < toJudge.length; index++) {
    const contact = contactToJudge(index);
    if (contact.ignoredPenetration === 0) continue;
    untangleOnce(contact.a);
    untangleOnce(contact.b);
  }
  for (let index = 0; index < toJudge.length; index++) {
    unmark(memberOf(bodies.at(contactToJudge(index).a), 0).index, VISITED);
    unmark(memberOf(bodies.at(contactToJudge(index).b), 0).index, VISITED);
  }
}

function removeGhosts(): void {
  if (world.depenetrating) untangleAll();
  for (let index = 0; index < toJudge.length; index++) {
    const judge = judgeOf(foundContacts.at(toJudge.get(index)).contact);
    if (!isMarked(judge, VISITED)) judgeContactsOf(judge, stamp);
    mark(judge, VISITED);
  }
  for (let index = 0; index < toJudge.length; index++) {
    const entry = foundContacts.at(toJudge.get(index));
    const contact = contacts.at(entry.contact);
    unmark(judgeOf(entry.contact), VISITED);
    const a = bodies.at(contact.a);
    const b = bodies.at(contact.b);
    letOut(contact, a);
    letOut(contact, b);
    if (contact.ignoredPenetration > 0 || ((a.flags | b.flags) & TELEPORTED) !== 0) ignoreExcess(contact);
    finishContact(entry, contact, a, b);
  }
  toJudge.length = 0;
}
