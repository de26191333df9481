// A dynamic bounding-volume tree, four children wide. Boxes are four f32: left, bottom, right, top.
// An insertion takes the path that grows least. A subtree that edits have spoilt is rebuilt, as in a scapegoat tree, so
// the cost of a rebuild is spread over a number of edits in proportion to its size.
import { LIST, Numbers } from "../world/list.ts";
import { rebuild } from "./tree-build.ts";
import {
  addUnplaced,
  emptyNode,
  finiteBox,
  freeNodes,
  hang,
  leafToEdit,
  leaves,
  Node,
  newNode,
  nodes,
  nodeToEdit,
  ROOT,
  sidesOf,
  union,
  unplaced,
} from "./tree-nodes.ts";

/** The ids that the last search found. */
export const foundLeaves = changetype<Numbers<i32>>(memory.data(LIST));
const freeLeaves = changetype<Numbers<i32>>(memory.data(LIST));
/** The nodes that a search has yet to visit. Only its storage is used. */
const stack = changetype<Numbers<i32>>(memory.data(LIST));

/** After this many edits for each of its leaves, even a balanced subtree is rebuilt, as its boxes have come to overlap. */
const MAX_EDITS_PER_LEAF = 32;

/** Returns a handle that lasts until the leaf is removed. Searches find it after `settleTree`. */
export function insertLeaf(box: v128, id: i32): i32 {
  let leaf = leaves.length;
  if (freeLeaves.length > 0) {
    leaf = freeLeaves.get(freeLeaves.length - 1);
    freeLeaves.length--;
  } else leaves.push();
  leafToEdit(leaf).id = id;
  defer(leaf, box);
  return leaf;
}

export function removeLeaf(leaf: i32): void {
  detach(leaf);
  freeLeaves.push(leaf);
}

/** Like an insertion, it needs `settleTree`. */
export function moveLeaf(leaf: i32, box: v128): void {
  detach(leaf);
  defer(leaf, box);
}

/** Call after a batch of edits, before any search. */
export function settleTree(): void {
  if (unplaced.length === 0) return;
  if (nodes.length === 0) emptyNode(nodes.push(), 0);
  if (2 * unplaced.length > nodes.at(ROOT).count) rebuild(ROOT, 0);
  while (unplaced.length > 0) attachLast();
}

export function isTreeEmpty(): bool {
  return nodes.length === 0;
}

/** Fills `foundLeaves` with the ids of the leaves whose boxes overlap or touch this one. */
export function findLeaves(box: v128): void {
  foundLeaves.length = 0;
  if (isTreeEmpty()) return;
  const sides = finiteBox(box);
  const left = v128.shuffle<f32>(sides, sides, 0, 0, 0, 0);
  const bottom = v128.shuffle<f32>(sides, sides, 1, 1, 1, 1);
  const right = v128.shuffle<f32>(sides, sides, 2, 2, 2, 2);
  const top = v128.shuffle<f32>(sides, sides, 3, 3, 3, 3);
  stack.reserve(nodes.length);
  const base = stack.base;
  let next = base;
  let node = nodes.at(ROOT);
  while (true) {
    const across = v128.and(f32x4.le(node.left, right), f32x4.le(left, node.right));
    const upright = v128.and(f32x4.le(node.bottom, top), f32x4.le(bottom, node.top));
    for (let lanes = i32x4.bitmask(v128.and(across, upright)); lanes !== 0; lanes &= lanes - 1) {
      const child = node.child(ctz(lanes));
      if (child < 0) foundLeaves.push(leaves.at(~child).id);
      else {
        store<i32>(next, child);
        next += 4;
      }
    }
    if (next === base) return;
    next -= 4;
    node = nodes.at(load<i32>(next));
  }
}

function defer(leaf: i32, box: v128): void {
  leafToEdit(leaf).slot = ~unplaced.length;
  addUnplaced(leaf, finiteBox(box));
}

function detach(leaf: i32): void {
  const slot = leaves.at(leaf).slot;
  if (slot < 0) {
    leafToEdit(unplaced.at(unplaced.length - 1).leaf).slot = slot;
    unplaced.removeBySwap(~slot);
    return;
  }
  nodeToEdit(slot >> 2).clearLane(slot & 3);
  let isShrinking = true;
  for (let index = slot >> 2; ; ) {
    const node = nodeToEdit(index);
    node.count--;
    node.edits++;
    if (index === ROOT) return;
    const parent = node.slot >> 2;
    const usedLanes = node.emptyLanes() ^ 15;
    if (popcnt(usedLanes) === 1) {
      hang(parent, node.slot & 3, node.child(ctz(usedLanes)), node.box(ctz(usedLanes)));
      freeNodes.push(index);
    } else if (isShrinking) {
      const bounds = node.bounds();
      isShrinking = v128.any_true(f32x4.ne(bounds, nodes.at(parent).box(node.slot & 3)));
      nodeToEdit(parent).setBox(node.slot & 3, bounds);
    }
    index = parent;
  }
}

/** Hangs the last entry of `unplaced` in the tree. */
function attachLast(): void {
  const last = unplaced.length - 1;
  const box = unplaced.at(last).box;
  const leaf = unplaced.at(last).leaf;
  for (let index = ROOT; ; ) {
    const node = nodeToEdit(index);
    node.count++;
    node.edits++;
    if (node.emptyLanes() !== 0) {
      hang(index, ctz(node.emptyLanes()), ~leaf, box);
      break;
    }
    const lane = cheapestLane(node, box);
    const child = node.child(lane);
    const childCount = child < 0 ? 1 : nodes.at(child).count;
    if (isSpoilt(node, childCount)) {
      rebuild(index, last);
      return;
    }
    const childBox = node.box(lane);
    const grown = union(childBox, box);
    // A leaf that would double the child's size goes beside it, and not into it.
    if (child < 0 || halfPerimeter(grown) > 2 * halfPerimeter(childBox)) {
      const pair = newNode();
      emptyNode(nodeToEdit(pair), childCount + 1);
      hang(pair, 0, child, childBox);
      hang(pair, 1, ~leaf, box);
      hang(index, lane, pair, grown);
      break;
    }
    node.setBox(lane, grown);
    index = child;
  }
  unplaced.length = last;
}

function isSpoilt(node: Node, childCount: i32): bool {
  const isLopsided = 4 * childCount > 3 * node.count;
  return isLopsided ? 2 * node.edits > node.count : node.edits > MAX_EDITS_PER_LEAF * node.count;
}

function halfPerimeter(box: v128): f32 {
  return f32x4.extract_lane(sidesOf(box), 0) + f32x4.extract_lane(sidesOf(box), 1);
}

/** A search meets a box in proportion to its perimeter, so this is the lane whose perimeter grows least. */
// @inline
function cheapestLane(node: Node, box: v128): i32 {
  const width = f32x4.sub(
    f32x4.pmax(node.right, v128.shuffle<f32>(box, box, 2, 2, 2, 2)),
    f32x4.pmin(node.left, v128.shuffle<f32>(box, box, 0, 0, 0, 0)),
  );
  const height = f32x4.sub(
    f32x4.pmax(node.top, v128.shuffle<f32>(box, box, 3, 3, 3, 3)),
    f32x4.pmin(node.bottom, v128.shuffle<f32>(box, box, 1, 1, 1, 1)),
  );
  const before = f32x4.add(f32x4.sub(node.right, node.left), f32x4.sub(node.top, node.bottom));
  // A little of its own size counts against a lane, so that a huge box does not draw in everything that it covers.
  const cost = f32x4.sub(f32x4.add(width, height), f32x4.mul(before, f32x4.splat(0.875)));
  const pairs = f32x4.pmin(cost, v128.shuffle<f32>(cost, cost, 2, 3, 0, 1));
  const least = f32x4.pmin(pairs, v128.shuffle<f32>(pairs, pairs, 1, 0, 3, 2));
  // Equal lanes take turns.
  const ties = i32x4.bitmask(f32x4.eq(cost, least));
  const turn = node.count & 3;
  return (turn + ctz((ties | (ties << 4)) >> turn)) & 3;
}
