// Moves shapes into and out of the broad phase, and between its grid and its tree, as bodies are edited, sleep and wake.
import { awakeBodies, Body, bodies, MOVABLE } from "../world/body.ts";
import { copy, LIST, Numbers } from "../world/list.ts";
import { ASLEEP, AWAKE, eitherMarked, isMarked, mark, unmark, WITHDRAWN } from "../world/marks.ts";
import { Shape, ShapeKind, shapes } from "../world/shape.ts";

import { NONE } from "../world/world.ts";
import { pathBox } from "./box.ts";
import { filterKey, shouldCollide } from "./filter.ts";
import { entries, refile, unfile } from "./grid.ts";
import { findAllLeaves, Pair, pairs, pairWithGrid, pairWithLeaves, pairWithPlanes, upkeep } from "./pairs.ts";
import { addPlane, planeShapes, planes, reaches } from "./planes.ts";
import { findLeaves, foundLeaves, insertLeaf, removeLeaf, settleTree } from "./tree.ts";

const withdrawn = changetype<Numbers<i32>>(memory.data(LIST));
/** The sleepers near which `restoreProxies` has put something. */
export const touchedSleepers = changetype<Numbers<i32>>(memory.data(LIST));
/** How many shapes in the tree are asleep, and not static. */
const sleepingShapes = memory.data(4, 4);

export function hasSleepers(): bool {
  return load<i32>(sleepingShapes) > 0;
}

/** Takes a static or awake body's shapes out. `restoreProxies` must follow. */
export function withdraw(body: Body): void {
  assert(!isMarked(body.index, ASLEEP));
  // Each part's filter asks for this, and a level may be one body of thousands of parts.
  if (isMarked(body.index, WITHDRAWN)) return;
  withdrawn.push(body.index);
  mark(body.index, WITHDRAWN);
  for (let slot = body.firstShape; slot !== NONE; slot = shapes.at(slot).next) {
    const shape = shapes.at(slot);
    if (shape.kind === ShapeKind.Plane) removePlane(slot);
    if (shape.leaf !== NONE) removeLeaf(shape.leaf);
    shape.leaf = NONE;
    unfile(shape);
  }
}

function removePlane(slot: i32): void {
  upkeep.valid = false;
  for (let index = planeShapes.length - 1; index >= 0; index--) {
    if (planeShapes.get(index) === slot) planeShapes.set(index, planeShapes.get(--planeShapes.length));
  }
}

/** Puts the withdrawn static shapes back. Awake ones get their boxes with the next update of the pairs. */
export function restoreProxies(): void {
  if (withdrawn.length === 0) return;
  if (8 * withdrawn.length > entries.length + 64) upkeep.valid = false;
  dropPairs(WITHDRAWN, true);
  for (let index = 0; index < withdrawn.length; index++) insert(bodies.at(withdrawn.get(index)));
  settleTree();
  for (let index = 0; index < withdrawn.length; index++) {
    const body = bodies.at(withdrawn.get(index));
    unmark(body.index, WITHDRAWN);
    if (body.is(MOVABLE) || load<i32>(sleepingShapes) === 0) continue;
    for (let slot = body.firstShape; slot !== NONE; slot = shapes.at(slot).next) findSleepersAt(slot, shapes.at(slot));
  }

  withdrawn.length = 0;
}

function insert(body: Body): void {
  for (let slot = body.firstShape; slot !== NONE; slot = shapes.at(slot).next) {
    const shape = shapes.at(slot);
    if (shape.kind === ShapeKind.Plane) {
      planeShapes.push(slot);
      upkeep.valid = false;
    } else if (!body.is(MOVABLE)) {
      shape.box = pathBox(shape, body, 0, 0);
      shape.leaf = insertLeaf(shape.box, slot);
      if (upkeep.valid) pairWithGrid(slot, filterKey(body.index), shape.box, f32x4.splat(NaN));
    }
  }
}

/** A static shape and a sleeper make no pair, so one that is put near a sleeper must wake it to be noticed. */
function findSleepersAt(slot: i32, shape: Shape): void {
  const isPlane = shape.kind === ShapeKind.Plane;
  if (isPlane) {
    addPlane(slot, shape);
    findAllLeaves();
  } else findLeaves(shape.box);
  for (let index = 0; index < foundLeaves.length; index++) {
    const other = shapes.at(foundLeaves.get(index));
    if (!isMarked(other.body, ASLEEP) || (isPlane && !reaches(planes.at(planes.length - 1), other.box))) continue;
    if (shouldCollide(slot, shape.body, foundLeaves.get(index), other.body)) touchedSleepers.push(other.body);
  }
}

/** Drops the pairs of which either body has a mark, or with `marked` false, of which neither has. */
function dropPairs(any: u8, marked: bool): void {
  let kept = 0;
  for (let index = 0; upkeep.valid && index < pairs.length; index++) {
    const pair = pairs.at(index);
    if (eitherMarked(pair.a, pair.b, any) !== marked) copy<Pair>(pairs.at(kept++), pair);
  }
  pairs.length = kept;
  upkeep.linked = false;
}

/** For an island that wakes, given by one body of its ring. It already has its pairs with the shapes that are awake. */
export function moveToGrid(first: i32): void {
  let index = first;
  do {
    const key = filterKey(index);
    for (let slot = bodies.at(index).firstShape; slot !== NONE; slot = shapes.at(slot).next) {
      const shape = shapes.at(slot);
      removeLeaf(shape.leaf);
      shape.leaf = NONE;
      store<i32>(sleepingShapes, load<i32>(sleepingShapes) - 1);
      settleTree();
      if (!upkeep.valid) continue;
      findLeaves(shape.box);
      pairWithLeaves(slot, key, shape.box, f32x4.splat(NaN));
      pairWithPlanes(slot, key, shape.box, f32x4.splat(NaN), false);
      refile(slot, shape);
    }
    index = bodies.at(index).nextAsleep;
  } while (index !== first);
}

/** For a body that falls asleep. `dropSleepingPairs` must follow. */
export function moveToTree(body: Body): void {
  for (let slot = body.firstShape; slot !== NONE; slot = shapes.at(slot).next) {
    const shape = shapes.at(slot);
    assert(shape.entry !== NONE, "a body falls asleep without a box");
    unfile(shape);
    shape.leaf = insertLeaf(shape.box, slot);
    store<i32>(sleepingShapes, load<i32>(sleepingShapes) + 1);
  }
}

export function dropSleepingPairs(): void {
  settleTree();
  dropPairs(AWAKE, false);
  // The grid is sized for its shapes, and a search of it would go on paying for those that have left.
  if (2 * awakeBodies.length < entries.length) upkeep.pairLimit = NONE;
}
