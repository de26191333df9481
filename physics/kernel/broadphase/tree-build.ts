// Builds a subtree from the top down, by splitting its leaves at the middle of their centres' longer spread.
import { stopTracking } from "../world/changes.ts";
import { swap } from "../world/list.ts";
import {
  addUnplaced,
  EMPTY,
  Entry,
  emptyNode,
  freeNodes,
  hang,
  newNode,
  noBox,
  nodes,
  nodeToEdit,
  ROOT,
  sidesOf,
  union,
  unplaced,
} from "./tree-nodes.ts";

/** Rebuilds a node from its own leaves and the entries of `unplaced` from `start` on, which it uses up. */
export function rebuild(index: i32, start: i32): void {
  takeLeaves(index);
  if (index === ROOT) {
    // Nodes then lie in the order in which a search meets them.
    nodes.length = 1;
    stopTracking();
    freeNodes.length = 0;
  }
  build(index, start, unplaced.length);
  unplaced.length = start;
}

function takeLeaves(index: i32): void {
  for (let lane = 0; lane < 4; lane++) {
    const child = nodes.at(index).child(lane);
    if (child < 0) addUnplaced(~child, nodes.at(index).box(lane));
    else if (child !== EMPTY) {
      takeLeaves(child);
      freeNodes.push(child);
    }
  }
}

function build(index: i32, start: i32, end: i32): void {
  emptyNode(nodeToEdit(index), end - start);
  buildLanes(index, 0, 4, start, end);
}

/** Shares a range of entries among `lanes` lanes, from `lane` on. */
function buildLanes(index: i32, lane: i32, lanes: i32, start: i32, end: i32): void {
  if (end - start <= lanes) {
    for (let i = start; i < end; i++) hang(index, lane + i - start, ~unplaced.at(i).leaf, unplaced.at(i).box);
  } else if (lanes === 1) {
    const child = newNode();
    build(child, start, end);
    hang(index, lane, child, nodes.at(child).bounds());
  } else {
    const middle = split(start, end);
    const share = <i32>nearest((<f64>lanes * <f64>(middle - start)) / <f64>(end - start));
    const first = max(1, min(lanes - 1, share));
    buildLanes(index, lane, first, start, middle);
    buildLanes(index, lane + first, lanes - first, middle, end);
  }
}

/** Reorders the range into two, neither empty, and returns where the second starts. */
function split(start: i32, end: i32): i32 {
  let bounds = noBox();
  let centres = noBox();
  let widest = f32x4.splat(0);
  for (let i = start; i < end; i++) {
    const box = unplaced.at(i).box;
    bounds = union(bounds, box);
    centres = union(centres, f32x4.add(box, v128.shuffle<f32>(box, box, 2, 3, 0, 1)));
    widest = f32x4.pmax(widest, sidesOf(box));
  }
  const spread = sidesOf(centres);
  const axis = <i32>(f32x4.extract_lane(spread, 1) > f32x4.extract_lane(spread, 0));
  // Boxes that span most of the range are set apart, or each would widen every node on its way down.
  const half = f32x4.mul(sidesOf(bounds), f32x4.splat(0.5));
  const longer = <i32>(f32x4.extract_lane(half, 1) > f32x4.extract_lane(half, 0));
  if (along(widest, longer) > along(half, longer)) {
    const middle = partition(start, end, longer, -1, along(half, longer));
    if (middle > start) return middle;
  }
  const middle = partition(start, end, axis, 1, along(centres, axis) + 0.5 * along(spread, axis));
  // Boxes with one centre cannot be told apart.
  return middle > start && middle < end ? middle : (start + end) >> 1;
}

function along(vector: v128, axis: i32): f32 {
  return select(f32x4.extract_lane(vector, 1), f32x4.extract_lane(vector, 0), axis);
}

/** Puts first the entries whose high side plus `sign` times their low side is at most `limit`: by centre, or by size. */
function partition(start: i32, end: i32, axis: i32, sign: f32, limit: f32): i32 {
  let middle = start;
  for (let i = start; i < end; i++) {
    const side = changetype<usize>(unplaced.at(i)) + 4 * axis;
    const isFirst = load<f32>(side, 8) + sign * load<f32>(side) <= limit;
    // Swapping every time is cheaper than a branch that cannot be predicted.
    swap<Entry>(unplaced.at(i), unplaced.at(middle));
    middle += <i32>isFirst;
  }
  return middle;
}
