// Puts the islands' bodies and contacts in the order of solving. Islands with the same substeps follow each other, and a
// large one is laid out along its longer side. Within an island, the order depends on that island alone.

import { Body, bodies } from "../world/body.ts";
import { activeContacts, contacts, Form, orderOf } from "../world/contact.ts";
import { LIST, List, Numbers } from "../world/list.ts";
import { NONE } from "../world/world.ts";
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
  /** Its place in a wide constraint. */
  lane: u32;
  form: u8;
  colour: u8;
}

export const islandOrder = changetype<Numbers<i32>>(memory.data(LIST));
/** A body's place here is its rank. */
export const rankedBodies = changetype<Numbers<i32>>(memory.data(LIST));
/** By the rank of their earlier dynamic body. `contactStarts` says where each rank's begin. */
export const solverContacts = changetype<List<SolverContact>>(memory.data(LIST));
const contactStarts = changetype<Numbers<i32>>(memory.data(LIST));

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
  return 4 * octave + 2 * i32(island.substeps > 1 << octave) + i32(island.bounces);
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
  for (let index = 0; index < members.length; index++) addOne(cursors, sliceOf(members.at(index)));
  accumulate(cursors);
  ranks.reserve(bodies.length);
  rankedBodies.resize(members.length);
  for (let index = 0; index < members.length; index++) {
    const rank = addOne(cursors, sliceOf(members.at(index)));
    rankedBodies.set(rank, members.at(index).body);
    ranks.set(members.at(index).body, rank);
  }
}

function rankOf(body: i32): i32 {
  return body < 0 ? NONE : ranks.get(body);
}

/** Unsigned, NONE comes after every rank. */
function earlier(rankA: i32, rankB: i32): i32 {
  return <i32>min<u32>(rankA, rankB);
}

function sortContacts(): void {
  contactStarts.zeros(members.length + 1);
  for (let index = 0; index < activeContacts.length; index++) {
    const entry = activeContacts.at(index);
    if (entry.form !== Form.None) addOne(contactStarts, earlier(rankOf(entry.a), rankOf(entry.b)));
  }
  accumulate(contactStarts);
  cursors.resize(members.length);
  memory.copy(cursors.base, contactStarts.base, 4 * members.length);
  solverContacts.resize(contactStarts.get(members.length));
  for (let index = 0; index < activeContacts.length; index++) {
    const entry = activeContacts.at(index);
    if (entry.form === Form.None) continue;
    const rankA = rankOf(entry.a);
    const rankB = rankOf(entry.b);
    const rank = earlier(rankA, rankB);
    const partner = rankA + rankB - rank;
    let place = addOne(cursors, rank);
    for (; place > contactStarts.get(rank) && follows(solverContacts.at(place - 1), partner, entry.contact); place--) {
      v128.store(
        changetype<usize>(solverContacts.at(place)),
        v128.load(changetype<usize>(solverContacts.at(place - 1))),
      );
    }
    solverContacts.at(place).contact = entry.contact;
    solverContacts.at(place).partner = partner;
    solverContacts.at(place).form = entry.form;
  }
}

// @inline
function follows(placed: SolverContact, partner: i32, contact: i32): bool {
  if (placed.partner !== partner) return placed.partner > partner;
  return orderOf(contacts.at(placed.contact)) > orderOf(contacts.at(contact));
}
