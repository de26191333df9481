// The broad phase: the pairs of shapes whose boxes overlap. Boxes only grow between rebuilds, so the list only gains
// pairs, and a still heap never rebuilds.

import { Body, bodies, CROWDED, edited, MOVABLE } from "../state/body.ts";
import { contacts, findContact } from "../state/contact.ts";
import { eitherMarked, hasMoved, mark, WITHDRAWN } from "../state/marks.ts";
import { isFiled, Kind, shapes } from "../state/shape.ts";
import { NONE, world } from "../state/world.ts";
import { PADDING, SLOP } from "../tolerances.ts";
import { LIST, List, Numbers, widen } from "../world/list.ts";
import { contains, grownOver, legBox, outwards, overlap, pathBox } from "./box.ts";
import {
  boxOf,
  entries,
  fileAll,
  findAllOverlaps,
  finders,
  findOverlaps,
  found,
  hasTooManyStrays,
  refile,
  unfile,
} from "./grid.ts";
import { addPlane, planes, reaches } from "./planes.ts";

/** The lower shape comes first. */
@unmanaged
export class Pair {
  shapeA: i32;
  shapeB: i32;
  a: i32;
  b: i32;
  /** Where its contact was last seen: a hint, to be checked. */
  contact: i32;
}

@unmanaged
class Upkeep {
  /** The pairs are rebuilt when there are more than this, as most of the newer ones will have gone stale. */
  pairLimit: i32;
  valid: bool;
}

/** How many entries are tested against a plane as one. */
const RUN = 8;

export const pairs = changetype<List<Pair>>(memory.data(LIST));
const escaped = changetype<Numbers<i32>>(memory.data(LIST));
const upkeep = changetype<Upkeep>(memory.data(offsetof<Upkeep>()));

/** The index of the pair's contact, or NONE. */
export function contactOf(pair: Pair, a: Body, b: Body): i32 {
  if (!(<u32>pair.contact < <u32>contacts.length && contacts.at(pair.contact).joins(pair.shapeA, pair.shapeB))) {
    pair.contact = findContact(a, b, pair.shapeA, pair.shapeB);
  }
  return pair.contact;
}

/** Writes a pair past the end of the list, which must have the room, and keeps it if `kept` is 1 and it has two bodies. */
// @inline
function offer(shape: i32, body: i32, otherShape: i32, otherBody: i32, kept: i32): void {
  const pair = pairs.at(pairs.length);
  pairs.length += kept & i32(body !== otherBody);
  const inOrder = shape < otherShape;
  pair.shapeA = select(shape, otherShape, inOrder);
  pair.shapeB = select(otherShape, shape, inOrder);
  pair.a = select(body, otherBody, inOrder);
  pair.b = select(otherBody, body, inOrder);
  pair.contact = NONE;
}

function bodyOf(owner: i32): i32 {
  return owner ^ (owner >> 31);
}

/** The room that contacts need around a body. In a crowd they are listed from further away. */
function clearance(body: Body): f64 {
  return body.is(CROWDED) ? 0.5 * PADDING : SLOP;
}

/** Takes a body's shapes out of the grid. `dropVoidPairs` must follow. */
export function withdraw(body: Body): void {
  mark(body.index, WITHDRAWN);
  for (let slot = body.firstShape; slot !== NONE; slot = shapes.at(slot).next) {
    if (shapes.at(slot).kind === Kind.Plane) upkeep.valid = false;
    else unfile(shapes.at(slot));
  }
}

export function dropVoidPairs(): void {
  world.pairsLinked = false;
  for (let index = pairs.length - 1; index >= 0; index--) {
    const pair = pairs.at(index);
    if (eitherMarked(pair.a, pair.b, WITHDRAWN)) pairs.removeBySwap(index);
  }
}

/** Makes the boxes cover every moved body over the time left. */
export function updatePairs(left: f64): void {
  world.boxesStale = false;
  widen(pairs, pairs.length + (pairs.length >> 4));
  if (upkeep.valid && (world.onlyEdited || pairs.length <= upkeep.pairLimit) && findEscaped(left)) {
    for (let index = 0; index < escaped.length; index++) cover(escaped.get(index), left, 0);
    tidyGrid();
  } else rebuild(left);
}

/** False when so many have escaped their boxes that a rebuild is cheaper. */
function findEscaped(left: f64): bool {
  escaped.length = 0;
  const count = world.onlyEdited ? edited.length : bodies.length;
  for (let index = 0; index < count; index++) {
    const moved = world.onlyEdited ? edited.get(index) : index;
    if (!hasMoved(moved)) continue;
    const body = bodies.at(moved);
    for (let slot = body.firstShape; slot !== NONE; slot = shapes.at(slot).next) {
      const shape = shapes.at(slot);
      if (shape.kind === Kind.Plane) return false;
      if (shape.entry === NONE || !contains(shape.box, pathBox(shape, body, left, clearance(body)))) escaped.push(slot);
    }
    if (8 * escaped.length > shapes.length + 64) return false;
  }
  return true;
}

function rebuild(left: f64): void {
  planes.length = 0;
  for (let slot = 0; slot < shapes.length; slot++) {
    const shape = shapes.at(slot);
    if (isFiled(shape)) shape.box = pathBox(shape, bodies.at(shape.body), left, SLOP + PADDING);
    else if (shape.kind === Kind.Plane) addPlane(slot, shape);
  }
  fileAll();
  findAllOverlaps();
  pairs.length = 0;
  world.pairsLinked = false;
  pairs.reserve(found.length);
  for (let index = 0; index < found.length; index++) {
    const one = entries.at(finders.get(index));
    const other = entries.at(found.get(index));
    offer(one.shape, bodyOf(one.owner), other.shape, bodyOf(other.owner), i32((one.owner & other.owner) >= 0));
  }
  found.length = 0;
  finders.length = 0;
  for (let first = 0; first < entries.length; first += RUN) pairWithPlanes(first, min(first + RUN, entries.length));
  upkeep.valid = true;
  upkeep.pairLimit = pairs.length + (pairs.length >> 2) + (shapes.length >> 3) + 8;
}

/** Entries that follow each other lie close together, so most runs are clear of a plane as a whole. */
function pairWithPlanes(first: i32, end: i32): void {
  let sides = f32x4.splat(-Infinity);
  for (let index = first; index < end; index++) sides = f32x4.pmax(sides, entries.at(index).sides);
  // An infinite side, times the 0 of an upright plane's normal, would hide the whole run.
  sides = f32x4.pmin(sides, f32x4.splat(f32.MAX_VALUE));
  for (let at = 0; at < planes.length; at++) {
    const plane = planes.at(at);
    if (!reaches(plane, outwards(sides))) continue;
    const movable = i32(bodies.at(plane.body).is(MOVABLE));
    pairs.reserve(pairs.length + RUN);
    for (let index = first; index < end; index++) {
      const entry = entries.at(index);
      const kept = i32(reaches(plane, boxOf(index))) & (i32(entry.owner >= 0) | movable);
      offer(plane.shape, plane.body, entry.shape, bodyOf(entry.owner), kept);
    }
  }
}

/** Grows a shape's box over its path if need be, as far as the time left is `until`. */
export function cover(slot: i32, left: f64, until: f64): void {
  const shape = shapes.at(slot);
  const body = bodies.at(shape.body);
  const needed = until > 0 ? legBox(body, left, until, clearance(body)) : pathBox(shape, body, left, clearance(body));
  const old = shape.entry === NONE ? f32x4.splat(NaN) : shape.box;
  if (contains(old, needed)) return;
  const padding = body.is(MOVABLE) ? PADDING * body.size : 0;
  shape.box = shape.entry === NONE ? pathBox(shape, body, left, SLOP + PADDING) : grownOver(old, needed, padding);
  refile(slot, shape);
  addPairs(slot, shape.box, old);
}

/** Appends the body's pairs with all that is near one leg of its path. The caller takes them off the list again. */
export function addPairsOnLeg(body: Body, left: f64, until: f64): void {
  addPairs(body.firstShape, legBox(body, left, until, clearance(body)), f32x4.splat(NaN));
}

/** Pairs a shape with what overlaps `box` and not `old`. */
function addPairs(slot: i32, box: v128, old: v128): void {
  const body = shapes.at(slot).body;
  const movable = i32(bodies.at(body).is(MOVABLE));
  findOverlaps(box);
  pairs.reserve(pairs.length + found.length + planes.length);
  for (let index = 0; index < found.length; index++) {
    const entry = entries.at(found.get(index));
    const counts = i32(entry.owner >= 0) | movable;
    offer(slot, body, entry.shape, bodyOf(entry.owner), counts & i32(!overlap(old, boxOf(found.get(index)))));
  }
  for (let index = 0; index < planes.length; index++) {
    const plane = planes.at(index);
    if (reaches(plane, box)) offer(slot, body, plane.shape, plane.body, i32(!reaches(plane, old)));
  }
}

/** Call only while every shape has a box. */
export function tidyGrid(): void {
  if (hasTooManyStrays()) fileAll();
}
