// Walks the tree along the path of a moving box, and gives the leaves that it may meet, the nearer ones first.
// Each node takes one slab test for all four children. The globals last for one query.

import { leaves, nodes, ROOT } from "../broadphase/tree-nodes.ts";
import { SHARE_ROUNDING } from "../tolerances.ts";
import { copy, LIST, List } from "../world/list.ts";
import { NONE } from "./store.ts";

@unmanaged
class Visit {
  child: i32;
  /** The share of the path at which the box reaches it. */
  entry: f32;
}

const stack = changetype<List<Visit>>(memory.data(LIST));
let depth = 0;
/** Byte offsets in a node of the sides that the path meets first. The far side is at that offset XOR 32. */
let nearSideX: usize = 0;
let nearSideY: usize = 0;
/** The sides of the moving box that meet a node's near side first, and that leave its far side last. */
let leadingX: f32 = 0;
let leadingY: f32 = 0;
let trailingX: f32 = 0;
let trailingY: f32 = 0;
let inverseX: f32 = 0;
let inverseY: f32 = 0;

export function beginSweep(box: v128, pathX: f64, pathY: f64): void {
  inverseX = <f32>(1 / pathX);
  inverseY = <f32>(1 / pathY);
  const goesLeft = 1 / pathX < 0;
  const goesDown = 1 / pathY < 0;
  nearSideX = goesLeft ? 32 : 0;
  nearSideY = goesDown ? 48 : 16;
  leadingX = select(f32x4.extract_lane(box, 0), f32x4.extract_lane(box, 2), goesLeft);
  trailingX = select(f32x4.extract_lane(box, 2), f32x4.extract_lane(box, 0), goesLeft);
  leadingY = select(f32x4.extract_lane(box, 1), f32x4.extract_lane(box, 3), goesDown);
  trailingY = select(f32x4.extract_lane(box, 3), f32x4.extract_lane(box, 1), goesDown);
  stack.reserve(4);
  stack.at(0).child = ROOT;
  stack.at(0).entry = 0;
  depth = nodes.length > 0 ? 1 : 0;
}

function shares(side: usize, from: f32, inverse: f32): v128 {
  return f32x4.mul(f32x4.sub(v128.load(side), f32x4.splat(from)), f32x4.splat(inverse));
}

const entries = memory.data(16, 16);

/** The id of the next leaf that the box reaches within `limit` of its path, or NONE. */
// @inline
export function nextLeaf(limit: f64): i32 {
  const last = <f32>limit * SHARE_ROUNDING;
  let top = depth;
  while (top > 0) {
    const visit = stack.at(--top);
    if (visit.entry > last) continue;
    if (visit.child < 0) {
      depth = top;
      return leaves.at(~visit.child).id;
    }
    const node = nodes.at(visit.child);
    const at = changetype<usize>(node);
    // A box that slides along a side gives NaN, which pmax and pmin drop from their second place.
    let entry = f32x4.pmax(f32x4.splat(0), shares(at + nearSideX, leadingX, inverseX));
    entry = f32x4.pmax(entry, shares(at + nearSideY, leadingY, inverseY));
    let exit = f32x4.pmin(f32x4.splat(last), shares(at + (nearSideX ^ 32), trailingX, inverseX));
    exit = f32x4.pmin(exit, shares(at + (nearSideY ^ 32), trailingY, inverseY));
    let lanes = i32x4.bitmask(f32x4.le(entry, f32x4.mul(exit, f32x4.splat(SHARE_ROUNDING)))) & ~node.emptyLanes();
    v128.store(entries, entry);
    if (top + 4 > stack.capacity) {
      stack.length = top;
      stack.reserve(top + 4);
    }
    // An insertion sort leaves the nearest child on top.
    for (const first = top; lanes !== 0; lanes &= lanes - 1) {
      const share = load<f32>(entries + 4 * ctz(lanes));
      let place = top++;
      for (; place > first && stack.at(place - 1).entry < share; place--) copy(stack.at(place), stack.at(place - 1));
      stack.at(place).child = node.child(ctz(lanes));
      stack.at(place).entry = share;
    }
  }
  depth = 0;
  return NONE;
}
