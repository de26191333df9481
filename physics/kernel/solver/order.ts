// Puts the islands' bodies and contacts in the order of solving. Islands with the same substeps follow each other, and a
// large one is laid out along its longer side. Within an island, the order depends on that island alone.

import { Body, bodies } from "../world/body.ts";
import { activeContacts, contacts, Form, orderOf } from "../world/contact.ts";
import { LIST, List, Numbers, swap } from "../world/list.ts";
import { Island, islands, Member, members } from "./island.ts";

/** An island of more bodies than this outgrows the cache, and is cut into slices of about the second number. */
export const MAX_WHOLE_BODIES = 512;
const SLICE_BODIES = 32;
const KEYS = 40;

@unmanaged
export class SolverContact {
  contact: i32;
  /** The rank of its later dynamic body, or NONE if it has only one. */
  partner: i32;
  /** Its place in a wide constraint. Until it is packed, `rank` is kept here, so that the record is one vector. */
  lane: u32;
  form: u8;
  colour: u8;

  /** That of its earlier dynamic body. */
  @inline get rank(): i32 {
    return <i32>this.lane;
  }
  @inline set rank(value: i32) {
    this.lane = value;
  }
}

export const islandOrder = changetype<Numbers<i32>>(memory.data(LIST));
/** A body's place here is its rank. */
export const rankedBodies = changetype<Numbers<i32>>(memory.data(LIST));
/** By the rank of their earlier dynamic body. `contactStarts` says where each rank's begin. */
export const solverContacts = changetype<List<SolverContact>>(memory.data(LIST));
const contactStarts = changetype<Numbers<i32>>(memory.data(LIST));

/** The contacts between the two passes of their sort. Only its storage is used. */
const byPartner = changetype<List<SolverContact>>(memory.data(LIST));
/** By body. */
const ranks = changetype<Numbers<i32>>(memory.data(LIST));
const cursors = changetype<Numbers<i32>>(memory.data(LIST));

export function bodyOfRank(rank: i32): Body {
  return bodies.at(rankedBodies.get(rank));
}

export function firstContactOf(rank: i32): i32 {
  return contactStarts.get(rank);
}

/** Islands of one key may be solved together. */
export function keyOf(island: Island): i32 {
  const octave = 31 - clz(island.substeps);
  return 4 * octave + 2 * i32(island.substeps > 1 << octave) + (island.rebound & 1);
}

// @inline
function addOne(counts: Numbers<i32>, index: i32): i32 {
  counts.set(index, counts.get(index) + 1);
  return counts.get(index) - 1;
}

/** Turns counts into the places at which their runs start. */
function accumulate(counts: Numbers<i32>): void {
  for (let index = 0, start = 0; index < counts.length; index++) {
    const count = counts.get(index);
    counts.set(index, start);
    start += count;
  }
}

export function orderIslands(): void {
  cursors.zeros(KEYS);
  for (let index = 0; index < islands.length; index++) addOne(cursors, keyOf(islands.at(index)));
  accumulate(cursors);
  islandOrder.resize(islands.length);
  for (let index = 0; index < islands.length; index++)
    islandOrder.set(addOne(cursors, keyOf(islands.at(index))), index);
  rankBodies();
  sortContacts();
  cursors.length = 0;
}

export function clearOrder(): void {
  islandOrder.length = rankedBodies.length = solverContacts.length = contactStarts.length = 0;
}

// @inline
function sliceOf(member: Member): i32 {
  const island = islands.at(member.island);
  if (island.slices === 1) return island.firstSlice;
  const left = f32x4.extract_lane(island.bounds, 0);
  const bottom = f32x4.extract_lane(island.bounds, 1);
  const width = -f32x4.extract_lane(island.bounds, 2) - left;
  const height = -f32x4.extract_lane(island.bounds, 3) - bottom;
  const share = width > height ? (member.x - left) / width : (member.y - bottom) / height;
  return island.firstSlice + min(<i32>(share * <f32>island.slices), island.slices - 1);
}

function rankBodies(): void {
  let slices = 0;
  for (let index = 0; index < islandOrder.length; index++) {
    const island = islands.at(islandOrder.get(index));
    island.firstSlice = slices;
    island.slices = island.bodies > MAX_WHOLE_BODIES && island.joints === 0 ? island.bodies / SLICE_BODIES : 1;
    slices += island.slices;
  }
  cursors.zeros(slices);
  for (let index = 0; index < members.length; index++) {
    const member = members.at(index);
    member.slice = sliceOf(member);
    addOne(cursors, member.slice);
  }
  accumulate(cursors);
  ranks.reserve(bodies.length);
  rankedBodies.resize(members.length);
  for (let index = 0; index < members.length; index++) {
    const rank = addOne(cursors, members.at(index).slice);
    rankedBodies.set(rank, members.at(index).body);
    ranks.set(members.at(index).body, rank);
  }
}

/** By rank, partner and shapes. It counts by partner and then by rank (radix sort), as comparisons could not be predicted. */
function sortContacts(): void {
  contactStarts.zeros(members.length + 1);
  cursors.zeros(members.length + 1);
  solverContacts.reserve(activeContacts.length);
  for (let index = 0; index < activeContacts.length; index++) {
    const entry = activeContacts.at(index);
    if (entry.form === Form.None) continue;
    const added = solverContacts.at(solverContacts.length++);
    const one = ranks.get(entry.one());
    const other = ranks.get(entry.other());
    added.contact = entry.contact;
    added.partner = max(one, other) | ((entry.a | entry.b) >> 31);
    added.rank = min(one, other);
    added.form = entry.form;
    addOne(contactStarts, min(one, other));
    addOne(cursors, added.partner + 1);
  }
  accumulate(cursors);
  accumulate(contactStarts);
  byPartner.reserve(solverContacts.length);
  for (let index = 0; index < solverContacts.length; index++)
    move(byPartner.at(addOne(cursors, solverContacts.at(index).partner + 1)), solverContacts.at(index));
  memory.copy(cursors.base, contactStarts.base, 4 * members.length);
  for (let index = 0; index < solverContacts.length; index++) {
    const entry = byPartner.at(index);
    move(solverContacts.at(addOne(cursors, entry.rank)), entry);
  }
  for (let index = 1; index < solverContacts.length; index++) {
    for (let place = index; place > 0 && follows(solverContacts.at(place - 1), solverContacts.at(place)); place--)
      swap<SolverContact>(solverContacts.at(place - 1), solverContacts.at(place));
  }
}

function move(to: SolverContact, from: SolverContact): void {
  v128.store(changetype<usize>(to), v128.load(changetype<usize>(from)));
}

// @inline
function follows(one: SolverContact, other: SolverContact): bool {
  if (((one.partner ^ other.partner) | (one.rank ^ other.rank)) !== 0) return false;
  return orderOf(contacts.at(one.contact)) > orderOf(contacts.at(other.contact));
}
