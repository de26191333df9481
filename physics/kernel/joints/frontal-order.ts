// Orders the joints of a mechanism's loops for the frontal method. It keeps the front narrow by going on from the body that has
// the fewest joints left, and of those from the one that has waited longest.
import { MAX_FRONT } from "../tolerances.ts";
import { bodies } from "../world/body.ts";
import { copy, LIST, List, Numbers } from "../world/list.ts";
import { NONE, world } from "../world/world.ts";
import { Joint, jointOfEdge, joints, mayBeExact, nextJointEdge } from "./joint.ts";

@unmanaged
class Waiting {
  body: i32;
  jointsLeft: i32;
}

const front = changetype<List<Waiting>>(memory.data(LIST));
/** The stamps of the joints that a tree has, and of those that have been ordered here. */
let inTree: u32 = 0;
let ordered: u32 = 0;

function isLeft(joint: Joint): bool {
  return joint.stamp !== inTree && joint.stamp !== ordered && mayBeExact(joint);
}

/** The body at the other end of one of its joints that are left, or NONE. */
function neighbourOf(body: i32): i32 {
  for (let edge = bodies.at(body).firstJoint; edge !== NONE; edge = nextJointEdge(edge)) {
    const joint = jointOfEdge(edge);
    if (isLeft(joint)) return joint.a + joint.b - body;
  }
  return NONE;
}

/** Appends to `order` the joints of the `found` bodies that are not `placed`. False, with none appended, if the front would be too wide. */
export function orderLoops(found: Numbers<i32>, order: Numbers<i32>, placed: u32): bool {
  inTree = placed;
  ordered = ++world.stamps;
  const first = order.length;
  // The last body found is at the rim, from where the front has only one way to go.
  for (let start = found.length - 1; start >= 0 && front.length < MAX_FRONT; ) {
    if (front.length > 0) admit(neighbourOf(leastLeft()), order);
    else if (neighbourOf(found.get(start)) !== NONE) admit(found.get(start), order);
    else start--;
  }
  const fits = front.length === 0;
  if (!fits) order.length = first;
  front.length = 0;
  // Backwards, the front is as wide, and the joints that close no loop run from the leaves inwards, as a tree's do.
  for (let low = first, high = order.length - 1; low < high; low++, high--) {
    const index = order.get(low);
    order.set(low, order.get(high));
    order.set(high, index);
  }
  for (let index = first; index < order.length; index++) {
    joints.at(order.get(index)).stamp = placed;
    joints.at(order.get(index)).isFrontal = true;
  }
  return fits;
}

function leastLeft(): i32 {
  let best = front.at(0);
  for (let index = 1; index < front.length; index++)
    if (front.at(index).jointsLeft < best.jointsLeft) best = front.at(index);
  return best.body;
}

/** Orders the body's joints with the front, and drops from that whatever has none left. */
function admit(body: i32, order: Numbers<i32>): void {
  const first = order.length;
  const added = front.push();
  added.body = body;
  added.jointsLeft = 0;
  for (let edge = bodies.at(body).firstJoint; edge !== NONE; edge = nextJointEdge(edge)) {
    const joint = jointOfEdge(edge);
    if (!isLeft(joint)) continue;
    let other = 0;
    while (other < front.length && front.at(other).body !== joint.a + joint.b - body) other++;
    if (other === front.length) added.jointsLeft++;
    else {
      front.at(other).jointsLeft--;
      joint.stamp = ordered;
      joint.rootedAtA = joint.b === body;
      joint.closesLoop = order.length > first;
      order.push(edge >> 2);
    }
  }
  const count = front.length;
  front.length = 0;
  for (let index = 0; index < count; index++)
    if (front.at(index).jointsLeft > 0) copy<Waiting>(front.at(front.length++), front.at(index));
}
