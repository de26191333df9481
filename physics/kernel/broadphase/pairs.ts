// The pairs of shapes whose boxes overlap, of which one at least is awake. Awake shapes are in the grid, and static and
// sleeping ones in the tree. Boxes only grow between rebuilds, so the list only gains pairs, and a still heap never rebuilds.
import { PADDING, SLOP } from "../tolerances.ts";
import { awakeBodies, Body, bodies, DYNAMIC, KINEMATIC } from "../world/body.ts";
import { contacts, findContact } from "../world/contact.ts";
import { LIST, List, Numbers, widen } from "../world/list.ts";
import { COVERED, isMarked, MOVED, marks } from "../world/marks.ts";
import { Shape, ShapeKind, shapes } from "../world/shape.ts";
import { NONE } from "../world/world.ts";
import {
  contains,
  grownOver,
  halfSizeOf,
  horizonBox,
  outwards,
  overlap,
  pathBox,
  predictedBox,
  reachBox,
} from "./box.ts";
import { bodyOfKey, filterKey, shouldCollide } from "./filter.ts";
import {
  awakeShapes,
  boxOf,
  entries,
  fileAll,
  findAllOverlaps,
  finders,
  findOverlaps,
  found,
  hasTooManyStrays,
  listAwakeShapes,
  refile,
} from "./grid.ts";
import { addPlane, Plane, planeShapes, planes, reaches } from "./planes.ts";
import { findLeaves, foundLeaves, isTreeEmpty } from "./tree.ts";

/** The lower shape comes first. */
@unmanaged
export class Pair {
  shapeA: i32;
  shapeB: i32;
  a: i32;
  b: i32;
  /** NONE if it has no contact. Anything else is a hint, to be checked. */
  contact: i32;
  /** The shapes were at least this far apart when the tick began. */
  clearance: f32;
}

@unmanaged
class Upkeep {
  /** The pairs are rebuilt when there are more than this, as most of the newer ones will have gone stale. */
  pairLimit: i32;
  valid: bool;
  /** No pair has been dropped or moved since the bodies' chains of pairs were made. */
  linked: bool;
}

export const UNKNOWN = -2;
/** How many entries are tested as one against a plane or the tree. */
const RUN = 8;
/** Where pairs are few, boxes cover this many ticks, so that a rebuild lasts. */
const SPARSE_LEAD: f64 = 3;

export const pairs = changetype<List<Pair>>(memory.data(LIST));
export const upkeep = changetype<Upkeep>(memory.data(offsetof<Upkeep>()));
const escaped = changetype<Numbers<i32>>(memory.data(LIST));

/** The index of the pair's contact, or NONE. */
export function contactOf(pair: Pair, a: Body, b: Body): i32 {
  if (pair.contact === NONE) return NONE;
  if (!(<u32>pair.contact < <u32>contacts.length && contacts.at(pair.contact).joins(pair.shapeA, pair.shapeB))) {
    pair.contact = findContact(a, b, pair.shapeA, pair.shapeB);
  }
  return pair.contact;
}

/** Writes a pair past the end of the list, which must have the room, and keeps it if `kept` is 1 and the filters agree. */
// @inline
function offer(shape: i32, key: i32, otherShape: i32, otherKey: i32, kept: i32): void {
  const body = bodyOfKey(key);
  const otherBody = bodyOfKey(otherKey);
  const counts = kept & i32(body !== otherBody);
  if ((key | otherKey) < 0 && !(counts && shouldCollide(shape, body, otherShape, otherBody))) return;
  const pair = pairs.at(pairs.length);
  pairs.length += counts;
  const inOrder = shape < otherShape;
  pair.shapeA = select(shape, otherShape, inOrder);
  pair.shapeB = select(otherShape, shape, inOrder);
  pair.a = select(body, otherBody, inOrder);
  pair.b = select(otherBody, body, inOrder);
  pair.contact = UNKNOWN;
  pair.clearance = 0;
}

/** The least that a moved shape's box must cover. */
// @inline
function neededBox(shape: Shape, body: Body, time: f64): v128 {
  return time > 0 ? reachBox(shape, body, time, SLOP) : pathBox(shape, body, -time, SLOP);
}

/** Makes the boxes cover every moved body over a time: one to come if it is positive, else what remains of the path. */
export function updatePairs(time: f64): void {
  widen<Pair>(pairs, pairs.length + (pairs.length >> 4));
  if (upkeep.valid && (time < 0 || pairs.length <= upkeep.pairLimit) && findEscaped(time)) {
    for (let index = 0; index < escaped.length; index++) {
      const shape = shapes.at(escaped.get(index));
      grow(escaped.get(index), neededBox(shape, bodies.at(shape.body), time));
    }
    tidyGrid();
  } else rebuild(time);
  escaped.length = 0;
}

/** False when so many have escaped their boxes that a rebuild is cheaper. */
function findEscaped(time: f64): bool {
  const skipped: u8 = time < 0 ? COVERED : 0;
  for (let index = 0; index < awakeBodies.length; index++) {
    if ((marks.get(awakeBodies.get(index)) & (MOVED | skipped)) !== MOVED) continue;
    const body = bodies.at(awakeBodies.get(index));
    for (let slot = body.firstShape; slot !== NONE; slot = shapes.at(slot).next) {
      const shape = shapes.at(slot);
      if (shape.kind === ShapeKind.Plane) return false;
      if (shape.entry === NONE || !contains(shape.box, neededBox(shape, body, time))) escaped.push(slot);
    }
    // A rebuild for the paths alone will not last through the next update of the contacts.
    if ((time < 0 ? 3 : 8) * escaped.length > entries.length + 16) return false;
  }
  return true;
}

function rebuild(time: f64): void {
  const lead = 4 * pairs.length < entries.length ? SPARSE_LEAD : 1;
  awakeShapes.length = 0;
  awakeShapes.reserve(shapes.length);
  for (let index = 0; index < awakeBodies.length; index++) {
    const body = bodies.at(awakeBodies.get(index));
    for (let slot = body.firstShape; slot !== NONE; slot = shapes.at(slot).next) {
      const shape = shapes.at(slot);
      if (shape.kind === ShapeKind.Plane) continue;
      awakeShapes.set(awakeShapes.length++, slot);
      shape.box =
        time > 0 ? predictedBox(shape, body, lead * time, SLOP + PADDING) : pathBox(shape, body, -time, SLOP + PADDING);
    }
  }
  fileAll();
  findAllOverlaps();
  pairs.length = 0;
  pairs.reserve(found.length + 1);
  for (let index = 0; index < found.length; index++) {
    const one = entries.at(finders.get(index));
    const other = entries.at(found.get(index));
    offer(one.shape, one.owner, other.shape, other.owner, 1);
  }
  found.length = finders.length = planes.length = 0;
  for (let index = 0; index < planeShapes.length; index++)
    addPlane(planeShapes.get(index), shapes.at(planeShapes.get(index)));
  for (let first = 0; first < entries.length; first += RUN) pairRun(first, min(first + RUN, entries.length));
  for (let index = 0; index < planes.length; index++) {
    if (bodies.at(planes.at(index).body).is(KINEMATIC)) pairPlaneWithTree(planes.at(index));
  }
  upkeep.valid = true;
  upkeep.linked = false;
  upkeep.pairLimit = pairs.length + (pairs.length >> 2) + (entries.length >> 3) + 8;
}

/** Entries that follow each other lie close together, so most runs are clear of a plane or the tree as a whole. */
function pairRun(first: i32, end: i32): void {
  let sides = f32x4.splat(-Infinity);
  for (let index = first; index < end; index++) sides = f32x4.pmax(sides, entries.at(index).sides);
  // An infinite side, times the 0 of an upright plane's normal, would hide the whole run.
  const box = outwards(f32x4.pmin(sides, f32x4.splat(f32.MAX_VALUE)));
  for (let at = 0; at < planes.length; at++) {
    const plane = planes.at(at);
    if (!reaches(plane, box)) continue;
    const key = filterKey(plane.body);
    pairs.reserve(pairs.length + RUN + 1);
    for (let index = first; index < end; index++) {
      offer(plane.shape, key, entries.at(index).shape, entries.at(index).owner, i32(reaches(plane, boxOf(index))));
    }
  }
  if (isTreeEmpty()) return;
  const together = halfSizeOf(box) < <f32>RUN * 2 * halfSizeOf(boxOf(first));
  if (together) findLeaves(box);
  if (together && foundLeaves.length === 0) return;
  for (let index = first; index < end; index++) {
    if (!together) findLeaves(boxOf(index));
    if (foundLeaves.length > 0)
      pairWithLeaves(entries.at(index).shape, entries.at(index).owner, boxOf(index), f32x4.splat(NaN));
  }
}

/** Pairs a shape with the leaves last found that overlap `box` and not `old`. */
export function pairWithLeaves(slot: i32, key: i32, box: v128, old: v128): void {
  pairs.reserve(pairs.length + foundLeaves.length + 1);
  for (let index = 0; index < foundLeaves.length; index++) {
    const other = shapes.at(foundLeaves.get(index));
    if (overlap(box, other.box) && !overlap(old, other.box))
      offer(slot, key, foundLeaves.get(index), filterKey(other.body), 1);
  }
}

export function findAllLeaves(): void {
  findLeaves(f32x4(-Infinity, -Infinity, Infinity, Infinity));
}

function pairPlaneWithTree(plane: Plane): void {
  findAllLeaves();
  pairs.reserve(pairs.length + foundLeaves.length + 1);
  for (let index = 0; index < foundLeaves.length; index++) {
    const other = shapes.at(foundLeaves.get(index));
    offer(
      plane.shape,
      filterKey(plane.body),
      foundLeaves.get(index),
      filterKey(other.body),
      i32(reaches(plane, other.box)),
    );
  }
}

export function pairWithGrid(slot: i32, key: i32, box: v128, old: v128): void {
  findOverlaps(box);
  pairs.reserve(pairs.length + found.length + 1);
  for (let index = 0; index < found.length; index++) {
    const entry = entries.at(found.get(index));
    offer(slot, key, entry.shape, entry.owner, i32(!overlap(old, boxOf(found.get(index)))));
  }
  found.length = 0;
}

/** Without `kinematic`, only with the static planes. */
export function pairWithPlanes(slot: i32, key: i32, box: v128, old: v128, kinematic: bool): void {
  pairs.reserve(pairs.length + planes.length + 1);
  for (let index = 0; index < planes.length; index++) {
    const plane = planes.at(index);
    if (reaches(plane, box) && (kinematic || !bodies.at(plane.body).is(KINEMATIC)))
      offer(slot, key, plane.shape, filterKey(plane.body), i32(!reaches(plane, old)));
  }
}

/** Pairs an awake shape with all that overlaps `box` and not `old`. */
function addPairs(slot: i32, box: v128, old: v128): void {
  const key = filterKey(shapes.at(slot).body);
  pairWithGrid(slot, key, box, old);
  findLeaves(box);
  if (foundLeaves.length > 0) pairWithLeaves(slot, key, box, old);
  pairWithPlanes(slot, key, box, old, true);
}

function grow(slot: i32, needed: v128): void {
  const shape = shapes.at(slot);
  const body = bodies.at(shape.body);
  const old = shape.entry === NONE ? f32x4.splat(NaN) : shape.box;
  if (contains(old, needed)) return;
  const padding = body.is(DYNAMIC) ? PADDING * body.minExtent : 0;
  shape.box = grownOver(shape.entry === NONE ? f32x4(Infinity, Infinity, -Infinity, -Infinity) : old, needed, padding);
  refile(slot, shape);
  addPairs(slot, shape.box, old);
}

/** Grows a shape's box over its path if need be, as far as the moment `until`. */
export function cover(slot: i32, body: Body, remaining: f64, until: f64): void {
  assert(isMarked(body.index, MOVED) && upkeep.valid);
  grow(slot, until > 0 ? horizonBox(body, remaining, until, SLOP) : pathBox(shapes.at(slot), body, remaining, SLOP));
}

/** Appends the body's pairs with all that is near its path up to `until`. The caller takes them off the list again. */
export function addPairsWithinHorizon(body: Body, remaining: f64, until: f64): void {
  addPairs(body.firstShape, horizonBox(body, remaining, until, SLOP), f32x4.splat(NaN));
}

/** Call only while every awake shape has a box. */
export function tidyGrid(): void {
  if (!hasTooManyStrays()) return;
  listAwakeShapes();
  fileAll();
}
