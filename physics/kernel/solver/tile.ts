// A tile is a run of bodies, with their contacts, that fits in the cache. Its contacts reach no further than the next tile.
// They are sorted by form and colour. Contacts of one colour share no dynamic body, so any two can be solved side by side.
import { Contact, contacts, Form } from "../world/contact.ts";
import { LIST, List, Numbers } from "../world/list.ts";
import { BATCH, fetched, outgrowsCache, prefetch } from "../world/prefetch.ts";
import { NONE } from "../world/world.ts";
import { firstContactOf, solverContacts } from "./order.ts";
import { prepareContact } from "./prepare.ts";
import { StepContext } from "./softness.ts";
import { Pass, solveContacts } from "./solve-contacts.ts";
import { SolverBody, solverBodies } from "./solver-body.ts";
import { bytesOf, WideContact } from "./wide.ts";

/** The fewest bodies of a tile, unless no more are left. */
export const TILE_BODIES = 64;
const FORMS = 3;
/** The last colour takes what is left over, one contact at a time. */
const COLOURS = 16;
const BUCKETS = FORMS * COLOURS;

@unmanaged
export class Tile {
  /** Where the wide constraints of each form start, and where the last end. These four must come first. */
  roundStart: usize;
  pointStart: usize;
  faceStart: usize;
  wideEnd: usize;
  /** Its ranks. */
  first: i32;
  end: i32;
  /** Its own solver bodies for kinematic bodies, as tiles are at different substeps at any one time. */
  firstKinematic: i32;
  endKinematic: i32;
  /** Its run of `ledges`. */
  firstLedge: i32;
  endLedge: i32;
  /** Its run of `turningContacts`. */
  firstTurning: i32;
  endTurning: i32;
  /** One of its contacts has rolling friction. */
  rolling: bool;
  /** It is part of a large island, and is rescaled by itself. */
  rescaled: bool;

  @inline start(form: i32): usize {
    return load<usize>(changetype<usize>(this) + 4 * form);
  }
  @inline setStart(form: i32, address: usize): void {
    store<usize>(changetype<usize>(this) + 4 * form, address);
  }
}

/** Those of the group being solved. */
export const tiles = changetype<List<Tile>>(memory.data(LIST));

/** A tile's constraints are needed only while it is being solved, so the tiles take turns in the places here. */
const storage = changetype<Numbers<u64>>(memory.data(LIST));
let placeBytes: usize = 0;
let places = 1;
/** For each form and colour, its number of contacts, and then the next lane to fill. */
const cursors = memory.data(4 * BUCKETS, 16);

/**
 * Cuts the ranks from `first` to `end` into tiles, or with `whole` makes one of them. Returns how many of their contacts
 * may be with a kinematic body.
 */
export function cutTiles(first: i32, end: i32, whole: bool): i32 {
  let onGround = firstContactOf(end) - firstContactOf(first);
  tiles.length = 0;
  for (let start = first, lastPartner = first; start < end; start = tiles.at(tiles.length - 1).end) {
    const tile = tiles.push();
    tile.first = start;
    tile.rescaled = false;
    tile.end = whole ? end : min(max(start + TILE_BODIES, lastPartner + 1), end);
    for (let index = firstContactOf(start); !whole && index < firstContactOf(tile.end); index++) {
      lastPartner = max(lastPartner, solverContacts.at(index).partner);
      onGround -= i32(solverContacts.at(index).partner !== NONE);
    }
  }
  return onGround;
}

/** Colours every tile's contacts, and makes room for as many tiles as are in the solver at once. */
export function colourTiles(passes: i32): void {
  const firstRank = tiles.at(0).first;
  for (let index = 1; index <= tiles.at(tiles.length - 1).end - firstRank; index++) solverBodies.at(index).colours = 0;
  placeBytes = 0;
  for (let index = 0; index < tiles.length; index++) {
    const tile = tiles.at(index);
    // Each colour may end with an empty lane.
    let bytes: usize = <usize>BUCKETS * bytesOf(Form.Face);
    for (let at = firstContactOf(tile.first), end = firstContactOf(tile.end); at < end; at++) {
      const entry = solverContacts.at(at);
      const own = solverBodies.at(1 + entry.rank - firstRank);
      entry.colour = <u8>colour(own, solverBodies.at(1 + max(entry.partner, entry.rank) - firstRank));
      bytes += bytesOf(entry.form) >> i32(entry.colour !== COLOURS - 1);
    }
    placeBytes = max(placeBytes, (bytes + 63) & ~63);
  }
  places = min(tiles.length, passes + 1);
  storage.reserve(places * <i32>(placeBytes >> 3));
}

// @inline
function colour(a: SolverBody, b: SolverBody): i32 {
  const chosen = min(ctz(~(a.colours | b.colours)), COLOURS - 1);
  a.colours |= 1 << chosen;
  b.colours |= 1 << chosen;
  return chosen;
}

function cursorOf(form: i32, colour: i32): usize {
  return cursors + 4 * (form * COLOURS + colour);
}

/** Gives each of the tile's contacts a lane, and fills it. */
export function packContacts(index: i32, step: StepContext): void {
  assert(index < tiles.length && placeBytes > 0, "the tiles have not been coloured");
  const tile = tiles.at(index);
  const first = firstContactOf(tile.first);
  const end = firstContactOf(tile.end);
  for (let bucket = 0; bucket < BUCKETS; bucket += 4) v128.store(cursors + 4 * bucket, i32x4.splat(0));
  for (let at = first; at < end; at++) {
    const cursor = cursorOf(solverContacts.at(at).form, solverContacts.at(at).colour);
    store<i32>(cursor, load<i32>(cursor) + 1);
  }
  layOut(tile, storage.base + <usize>(index % places) * placeBytes);
  tile.rolling = false;
  const prefetches = tiles.length > 1 || outgrowsCache();
  for (let at = first; at < end; at++) {
    if (prefetches) prefetchContacts(first, at, end);
    const entry = solverContacts.at(at);
    const cursor = cursorOf(entry.form, entry.colour);
    const lane = load<usize>(cursor);
    const size = bytesOf(entry.form);
    store<usize>(
      cursor,
      lane + select(size, select<usize>(8, size - 8, (lane & 8) === 0), entry.colour === COLOURS - 1),
    );
    entry.lane = <u32>lane;
    const contact = contacts.at(entry.contact);
    if (contact.rollingFriction > 0) tile.rolling = true;
    prepareContact(contact, lane, entry.form, step);
  }
}

export function solveTileContacts(tile: Tile, pass: Pass, step: StepContext): void {
  for (let form = 0; form < FORMS; form++) {
    if (tile.start(form) < tile.start(form + 1))
      solveContacts(tile.start(form), tile.start(form + 1), form, pass, step.rate, tile.rolling);
  }
}

/** At the first contact of each batch, fetches the batch. */
// @inline
export function prefetchContacts(first: i32, at: i32, end: i32): void {
  if (((at - first) & (BATCH - 1)) === 0) prefetchRun(at, min(at + BATCH, end));
}

function prefetchRun(first: i32, end: i32): void {
  let sum = 0;
  for (let at = first; at < end; at++) sum += prefetch<Contact>(contacts.at(solverContacts.at(at).contact), 4);
  fetched(sum);
}

function layOut(tile: Tile, base: usize): void {
  let address = base;
  for (let form = 0; form < FORMS; form++) {
    const size = bytesOf(form);
    tile.setStart(form, address);
    for (let colour = 0; colour < COLOURS; colour++) {
      const count = load<i32>(cursorOf(form, colour));
      if (count === 0) continue;
      const alone = colour === COLOURS - 1;
      const end = address + <usize>(alone ? count : (count + 1) >> 1) * size;
      store<usize>(cursorOf(form, colour), address);
      // A lane that no contact fills must do nothing.
      for (let spare = alone ? address : end - <usize>(count & 1) * size; spare < end; spare += size) {
        for (let at = spare; at < spare + size; at += 16) v128.store(at, i32x4.splat(0));
        changetype<WideContact>(spare).a1 = changetype<WideContact>(spare).b1 = solverBodies.base;
      }
      address = end;
    }
  }
  tile.wideEnd = address;
}
