// The records of the bounding-volume tree. A node has four lanes, so one vector comparison tests a side of all its children.
import { note } from "../world/changes.ts";
import { LIST, List, Numbers } from "../world/list.ts";

export const ROOT = 0;
/** In a lane with no child. The root is nobody's child. */
export const EMPTY = 0;

@unmanaged
export class Node {
  left: v128;
  bottom: v128;
  right: v128;
  top: v128;
  /** A node's index, the complement of a leaf's handle, or EMPTY. */
  children: v128;
  /** Where it hangs: 4 times its parent, plus the lane. */
  slot: i32;
  /** The leaves below it. */
  count: i32;
  /** The insertions and removals below it since it was built. */
  edits: i32;

  @inline child(lane: i32): i32 {
    return load<i32>(changetype<usize>(this) + 4 * lane, 64);
  }
  @inline box(lane: i32): v128 {
    const at = changetype<usize>(this) + 4 * lane;
    return f32x4(load<f32>(at), load<f32>(at, 16), load<f32>(at, 32), load<f32>(at, 48));
  }
  @inline setBox(lane: i32, box: v128): void {
    const at = changetype<usize>(this) + 4 * lane;
    v128.store32_lane(at, box, 0);
    v128.store32_lane(at, box, 1, 16);
    v128.store32_lane(at, box, 2, 32);
    v128.store32_lane(at, box, 3, 48);
  }
  /** A bit for each lane with no child. */
  @inline emptyLanes(): i32 {
    return i32x4.bitmask(i32x4.eq(this.children, i32x4.splat(EMPTY)));
  }
  /** An empty lane's box is inside out, so it overlaps nothing and adds nothing to a union. */
  @inline clearLane(lane: i32): void {
    this.setBox(lane, noBox());
    store<i32>(changetype<usize>(this) + 4 * lane, EMPTY, 64);
  }
  bounds(): v128 {
    return union(union(this.box(0), this.box(1)), union(this.box(2), this.box(3)));
  }
}

@unmanaged
export class Leaf {
  id: i32;
  /** As a node's. While the leaf waits for `settleTree`, the complement of its index in `unplaced`. */
  slot: i32;
}

@unmanaged
export class Entry {
  box: v128;
  leaf: i32;
}

export const nodes = changetype<List<Node>>(memory.data(LIST));
export const freeNodes = changetype<Numbers<i32>>(memory.data(LIST));
export const leaves = changetype<List<Leaf>>(memory.data(LIST));
/** The leaves that hang nowhere: new ones, and those of a subtree that is being rebuilt. */
export const unplaced = changetype<List<Entry>>(memory.data(LIST));

/** Small enough that a sum of four sides is finite. */
const MAX_COORDINATE: f32 = 1e37;

/** Boxes that overlap still do after this. NaN becomes the lower limit. */
export function finiteBox(box: v128): v128 {
  return f32x4.pmin(f32x4.splat(MAX_COORDINATE), f32x4.pmax(f32x4.splat(-MAX_COORDINATE), box));
}

export function noBox(): v128 {
  return f32x4(Infinity, Infinity, -Infinity, -Infinity);
}

export function union(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(f32x4.pmin(a, b), f32x4.pmax(a, b), 0, 1, 6, 7);
}

/** Width and height, in the first two lanes. */
export function sidesOf(box: v128): v128 {
  return f32x4.sub(v128.shuffle<f32>(box, box, 2, 3, 0, 1), box);
}

export function nodeToEdit(index: i32): Node {
  note(nodes, index);
  return nodes.at(index);
}

export function leafToEdit(handle: i32): Leaf {
  note(leaves, handle);
  return leaves.at(handle);
}

export function emptyNode(node: Node, count: i32): void {
  node.left = node.bottom = f32x4.splat(Infinity);
  node.right = node.top = f32x4.splat(-Infinity);
  node.children = i32x4.splat(EMPTY);
  node.count = count;
  node.edits = 0;
}

/** The node is not cleared. */
export function newNode(): i32 {
  if (freeNodes.length === 0) {
    nodes.push();
    return nodes.length - 1;
  }
  const index = freeNodes.get(freeNodes.length - 1);
  freeNodes.length--;
  return index;
}

export function hang(parent: i32, lane: i32, child: i32, box: v128): void {
  const node = nodeToEdit(parent);
  node.setBox(lane, box);
  store<i32>(changetype<usize>(node) + 4 * lane, child, 64);
  if (child < 0) leafToEdit(~child).slot = 4 * parent + lane;
  else nodeToEdit(child).slot = 4 * parent + lane;
}

// @inline
export function addUnplaced(leaf: i32, box: v128): void {
  const entry = unplaced.push();
  entry.box = box;
  entry.leaf = leaf;
}
