// Cuts the held bodies into strips, so that the solver can work on a few of them at a time, within the cache.
// A contact belongs to the earlier strip of its two bodies, and never reaches beyond the next one.
// Only the large islands of the first tier are cut. Each other tier is one strip.

import { survey } from "../broad/survey.ts";
import { greater, lesser } from "../scalar.ts";
import { Body, bodies, KINEMATIC } from "../state/body.ts";
import { contactEnds, contacts, INERT } from "../state/contact.ts";
import { NONE } from "../state/world.ts";
import { clear, LIST, List, Numbers } from "../world/list.ts";
import { TIERS } from "./tiers.ts";

/** A strip has at least this many bodies. It is made of slices, which have about this many. */
const STRIP_BODIES = 128;
const SLICE_BODIES = 32;
const NO_SLICE: u16 = 0xffff;

@unmanaged
export class Strip {
  /** Where the solver's lanes of each form start, and where the last end. These four must come first. */
  roundLanes: usize;
  pointLanes: usize;
  faceLanes: usize;
  lanesEnd: usize;
  /** Its runs of `stripBodies` and `stripContacts`. */
  firstBody: i32;
  endBody: i32;
  firstContact: i32;
  endContact: i32;
  /** One of its contacts has rolling friction. */
  rolling: bool;

  @inline lanes(form: i32): usize {
    return load<usize>(changetype<usize>(this) + 4 * form);
  }
  @inline setLanes(form: i32, address: usize): void {
    store<usize>(changetype<usize>(this) + 4 * form, address);
  }
}

@unmanaged
class Slice {
  bodies: i32;
  contacts: i32;
  /** The last slice that its contacts reach. */
  reach: i32;
  strip: i32;
}

@unmanaged
class Held {
  body: i32;
  tier: i32;
  /** Along the scene's long side. */
  place: f64;
}

/** The awake bodies that have a contact or a joint. */
export const held = changetype<List<Held>>(memory.data(LIST));
export const heldKinematics = changetype<Numbers<i32>>(memory.data(LIST));
/** Those of the first tier, and then one for each other tier. */
export const strips = changetype<List<Strip>>(memory.data(LIST));
export const stripBodies = changetype<Numbers<i32>>(memory.data(LIST));
export const stripContacts = changetype<Numbers<i32>>(memory.data(LIST));

const slices = changetype<List<Slice>>(memory.data(LIST));
/** Small enough to stay in the cache, which the bodies and contacts themselves do not. */
const sliceOfBody = changetype<Numbers<u16>>(memory.data(LIST));
const sliceOfContact = changetype<Numbers<u16>>(memory.data(LIST));

// @inline
export function hold(body: Body, tier: i32): void {
  if (body.is(KINEMATIC)) {
    heldKinematics.push(body.index);
    return;
  }
  const entry = held.push();
  entry.body = body.index;
  entry.tier = tier;
  entry.place = survey.wide ? body.x : body.y;
}

export function firstStripOf(tier: i32): i32 {
  return tier === 0 ? 0 : strips.length - TIERS + tier;
}

export function cutStrips(): void {
  sliceBodies();
  sliceContacts();
  joinSlices();
  stripBodies.reserve(held.length);
  stripContacts.reserve(contacts.length);
  for (let index = 0; index < held.length; index++) {
    const body = held.at(index).body;
    stripBodies.set(strips.at(slices.at(sliceOfBody.get(body)).strip).endBody++, body);
  }
  for (let index = 0; index < contacts.length; index++) {
    const slice = sliceOfContact.get(index);
    if (slice !== NO_SLICE) stripContacts.set(strips.at(slices.at(slice).strip).endContact++, index);
  }
}

function sliceBodies(): void {
  let least = Infinity;
  let most = -Infinity;
  let count = 0;
  for (let index = 0; index < held.length; index++) {
    if (held.at(index).tier !== 0) continue;
    least = lesser(least, held.at(index).place);
    most = greater(most, held.at(index).place);
    count++;
  }
  const last = min(count / SLICE_BODIES, i16.MAX_VALUE - TIERS);
  const slicesPerUnit = <f64>(last + 1) / (most - least);
  slices.resize(last + TIERS);
  for (let index = 0; index < slices.length; index++) clear<Slice>(slices.at(index));
  sliceOfBody.reserve(bodies.length);
  memory.fill(sliceOfBody.base, <u8>NO_SLICE, 2 * bodies.length);
  for (let index = 0; index < held.length; index++) {
    const entry = held.at(index);
    const slice = entry.tier === 0 ? min(<i32>((entry.place - least) * slicesPerUnit), last) : last + entry.tier;
    sliceOfBody.set(entry.body, <u16>slice);
    slices.at(slice).bodies++;
  }
}

function sliceContacts(): void {
  sliceOfContact.reserve(contacts.length);
  if (16 * held.length > contacts.length) {
    for (let index = 0; index < contacts.length; index++) sliceContact(index);
    return;
  }
  // Most of the world sleeps.
  memory.fill(sliceOfContact.base, <u8>NO_SLICE, 2 * contacts.length);
  for (let at = 0; at < held.length; at++) {
    const body = held.at(at).body;
    for (let index = bodies.at(body).firstContact; index !== NONE; index = contacts.at(index).nextOf(body)) {
      if (sliceOfContact.get(index) === NO_SLICE) sliceContact(index);
    }
  }
}

// @inline
function sliceContact(index: i32): void {
  const ofA = sliceOfBody.get(contactEnds.at(index).a);
  const ofB = sliceOfBody.get(contactEnds.at(index).b);
  const earlier = min(ofA, ofB);
  sliceOfContact.set(index, earlier);
  if (earlier === NO_SLICE) return;
  const slice = slices.at(earlier);
  slice.contacts++;
  // As an i16, NO_SLICE is below every slice.
  const later = max<i32>(<i16>ofA, <i16>ofB);
  if (later > slice.reach && !contacts.at(index).is(INERT)) slice.reach = later;
}

/** Leaves each strip's runs empty, at the places where they start. */
function joinSlices(): void {
  // Every strip moves all the kinematic bodies on, which must not cost more than its own.
  const fewest = max(STRIP_BODIES, heldKinematics.length);
  let bodiesSoFar = 0;
  let contactsSoFar = 0;
  let reach = 0;
  let mustReach = 0;
  strips.length = 0;
  for (let index = 0; index < slices.length; index++) {
    const alone = index === 0 || index > slices.length - TIERS;
    if (alone || (index > mustReach && bodiesSoFar - strips.at(strips.length - 1).firstBody >= fewest)) {
      const strip = strips.push();
      strip.firstBody = strip.endBody = bodiesSoFar;
      strip.firstContact = strip.endContact = contactsSoFar;
      mustReach = reach;
    }
    const slice = slices.at(index);
    slice.strip = strips.length - 1;
    bodiesSoFar += slice.bodies;
    contactsSoFar += slice.contacts;
    reach = max(reach, slice.reach);
  }
}
