// Chooses the contacts that the solver holds, and sorts those of a strip by form and colour. Contacts of one
// colour share no dynamic body, so any two of them can be solved side by side.

import { Body, bodies, CROWDED, DISC, DYNAMIC, MOVABLE, sizeOf } from "../state/body.ts";
import { Contact, contacts, HOLDS_FIRST, HOLDS_SECOND, INERT, openingSpeed, SETTLED } from "../state/contact.ts";
import { ASLEEP, eitherMarked } from "../state/marks.ts";
import { world } from "../state/world.ts";
import { DEAD_ZONE, FLUSH, LOADED_SPEED, SLOP, TICK } from "../tolerances.ts";
import { restingSpeed } from "../touch/surface.ts";
import { LIST, Numbers } from "../world/list.ts";
import { bytesOf, Form, Lanes } from "./lanes.ts";
import { fillLane } from "./load-lanes.ts";
import { moverOf, movers } from "./mover.ts";
import { Strip, stripContacts } from "./strips.ts";
import { STRIPS_AT_ONCE } from "./tiers.ts";

/** The last colour takes what is left over, one contact at a time. */
const COLOURS = 16;
const BUCKETS = Form.Count * COLOURS;

/** A strip's lanes are needed only while it is being solved, so the strips take turns in these. */
const stores = memory.data(LIST * STRIPS_AT_ONCE);
/** For each form and colour, its number of contacts, and then the next lane to fill. */
const cursors = memory.data(4 * BUCKETS, 16);

function rests(contact: Contact, a: Body, b: Body, second: bool, limit: f64): bool {
  const size = sizeOf(a, b);
  const gap = second ? contact.secondGap : contact.gap;
  const speed = openingSpeed(contact, a, b, second, 0);
  // Impacts do not undo an overlap, so the solver takes one at a higher speed.
  const overlapped = gap < -FLUSH * size;
  const most = overlapped ? 3 * limit + (gap < -SLOP * size ? (LOADED_SPEED / TICK) * size : 0) : limit;
  if (gap > SLOP * size || speed < -most) return false;
  if ((second ? contact.secondForce : contact.force) > 0 || overlapped) return true;
  // The solver takes a contact for a flat wall, which would stop a body that is only passing by.
  const passing = abs((b.vy - a.vy) * contact.nx - (b.vx - a.vx) * contact.ny) * TICK > SLOP * size;
  return speed <= limit && !(passing && gap > DEAD_ZONE * size);
}

/** A point that is about to bounce, or just has, is left to the impacts. */
// @inline
function heldPoints(contact: Contact, a: Body, b: Body): u16 {
  const all = contact.count === 2 ? HOLDS_FIRST | HOLDS_SECOND : HOLDS_FIRST;
  if (contact.is(INERT)) return 0;
  if (!world.impactsOn) return all;
  if (contact.kick > 0) return 0;
  if ((a.flags & b.flags & CROWDED) !== 0) return all;
  const limit = restingSpeed(contact, a, b);
  const first = rests(contact, a, b, false, limit) ? HOLDS_FIRST : 0;
  return contact.count === 2 && rests(contact, a, b, true, limit) ? first | HOLDS_SECOND : first;
}

function isRound(body: Body): bool {
  return body.is(DISC) || !body.is(MOVABLE);
}

// @inline
function colour(a: Body, b: Body): i32 {
  const usedA = a.is(DYNAMIC) ? moverOf(a).mark : 0;
  const usedB = b.is(DYNAMIC) ? moverOf(b).mark : 0;
  const chosen = min(ctz(~(usedA | usedB)), COLOURS - 1);
  moverOf(a).mark = usedA | (1 << chosen);
  moverOf(b).mark = usedB | (1 << chosen);
  return chosen;
}

/** Drops the contacts that the solver does not hold from the strip, and leaves each other's `lane` as its address. */
export function packContacts(strip: Strip, turn: i32, substep: f64): void {
  for (let bucket = 0; bucket < BUCKETS; bucket += 4) v128.store(cursors + 4 * bucket, i32x4.splat(0));
  let kept = strip.firstContact;
  for (let index = kept; index < strip.endContact; index++) {
    const contact = contacts.at(stripContacts.get(index));
    const a = bodies.at(contact.a);
    const b = bodies.at(contact.b);
    if (world.sleepers && eitherMarked(contact.a, contact.b, ASLEEP)) continue;
    const held = heldPoints(contact, a, b);
    contact.flags = (contact.flags & ~(HOLDS_FIRST | HOLDS_SECOND | SETTLED)) | held;
    if (held === 0) {
      contact.force = contact.secondForce = contact.grip = contact.rollingTorque = 0;
      continue;
    }
    const form = (held & HOLDS_SECOND) !== 0 ? Form.Face : isRound(a) && isRound(b) ? Form.Round : Form.Point;
    stripContacts.set(kept++, stripContacts.get(index));
    contact.lane = form * COLOURS + colour(a, b);
    store<i32>(cursors + 4 * contact.lane, load<i32>(cursors + 4 * contact.lane) + 1);
  }
  strip.endContact = kept;
  layOutLanes(strip, changetype<Numbers<u64>>(stores + LIST * (turn % STRIPS_AT_ONCE)));

  strip.rolling = false;
  for (let index = strip.firstContact; index < kept; index++) {
    const contact = contacts.at(stripContacts.get(index));
    const form = <u32>contact.lane / COLOURS;
    const cursor = cursors + 4 * contact.lane;
    const lane = load<usize>(cursor);
    const alone = <u32>contact.lane % COLOURS === COLOURS - 1;
    const toNext = select<usize>(8, bytesOf(form) - 8, (lane & 8) === 0);
    store<usize>(cursor, lane + select(bytesOf(form), toNext, alone));
    contact.lane = <i32>lane;
    fillLane(contact, form, substep);
    if (contact.rollingFriction > 0) strip.rolling = true;
  }
}

function pairsIn(bucket: i32): usize {
  const count = load<i32>(cursors + 4 * bucket);
  return bucket % COLOURS === COLOURS - 1 ? count : (count + 1) >> 1;
}

function layOutLanes(strip: Strip, storage: Numbers<u64>): void {
  let bytes: usize = 0;
  for (let bucket = 0; bucket < BUCKETS; bucket++) bytes += pairsIn(bucket) * bytesOf(bucket / COLOURS);
  storage.reserve(<i32>(bytes >> 3));
  let address = storage.base;
  for (let bucket = 0; bucket < BUCKETS; bucket++) {
    if (bucket % COLOURS === 0) strip.setLanes(bucket / COLOURS, address);
    const size = bytesOf(bucket / COLOURS);
    const end = address + pairsIn(bucket) * size;
    store<usize>(cursors + 4 * bucket, address);
    // A lane that no contact fills must do nothing.
    const firstSpare = bucket % COLOURS === COLOURS - 1 || end === address ? address : end - size;
    for (let spare = firstSpare; spare < end; spare += size) {
      for (let at = spare; at < spare + size; at += 16) v128.store(at, i32x4.splat(0));
      changetype<Lanes>(spare).a1 = changetype<Lanes>(spare).b1 = movers.base;
    }
    address = end;
  }
  strip.lanesEnd = address;
}
