// Joints, and the order in which they are solved.

import { LIST, List, Numbers } from "../world/list.ts";
import { Body, bodies, DYNAMIC, JOINTED } from "./body.ts";
import { NONE, world } from "./world.ts";

/** In the order of JOINTS in components/joints/index.ts. */
export enum JointKind {
  Rod,
  Rope,
  Spring,
  Hinge,
  Slider,
  Weld,
}

/** A joint has at most two pins or guides, a motor and two limits. */
export const MOST_ROWS = 5;

@unmanaged
export class Joint {
  /** What each row carried in the last solve. These five must come first. */
  force0: f64;
  force1: f64;
  force2: f64;
  force3: f64;
  force4: f64;
  /** In the entities' frames. */
  anchorAX: f64;
  anchorAY: f64;
  anchorBX: f64;
  anchorBY: f64;
  length: f64;
  stiffness: f64;
  damping: f64;
  restAngle: f64;
  axisX: f64;
  axisY: f64;
  lower: f64;
  upper: f64;
  motorSpeed: f64;
  motorStrength: f64;
  breakForce: f64;
  /** The impulse that it has passed on in this tick. */
  loadX: f64;
  loadY: f64;
  /** Its size as a whole: its length, its arms and the smaller body. */
  span: f64;
  /** Hashes of what it ties, and of how it is tuned. */
  identity: u64;
  hash: u64;
  kind: JointKind;
  entity: i32;
  a: i32;
  /** NONE for the world. */
  b: i32;
  nextA: i32;
  nextB: i32;
  /** Joints that share a dynamic body are in one group. */
  group: i32;
  firstRow: i32;
  /** The last impact that it shared in. */
  batch: u32;
  collide: bool;

  @inline force(row: i32): f64 {
    return load<f64>(changetype<usize>(this) + 8 * row);
  }
  @inline setForce(row: i32, force: f64): void {
    store<f64>(changetype<usize>(this) + 8 * row, force);
  }
  @inline nextOf(body: i32): i32 {
    return this.a === body ? this.nextA : this.nextB;
  }
}

export const joints = changetype<List<Joint>>(memory.data(LIST));
/** The joints that hold a dynamic body, group by group, with neighbours close so that their matrix stays narrow. */
export const jointOrder = changetype<Numbers<i32>>(memory.data(LIST));

const ground = changetype<Body>(memory.data(offsetof<Body>()));

/** The body at a joint's end. The world is a static body at the origin. */
export function endBody(index: i32): Body {
  return index === NONE ? ground : bodies.at(index);
}

export function jointedApart(a: Body, b: Body): bool {
  for (let index = a.firstJoint; index !== NONE; index = joints.at(index).nextOf(a.index)) {
    const joint = joints.at(index);
    if (!joint.collide && (joint.a === b.index || joint.b === b.index)) return true;
  }
  return false;
}

export function linkJoints(): void {
  world.jointsChanged = false;
  for (let index = 0; index < bodies.length; index++) {
    bodies.at(index).firstJoint = NONE;
    bodies.at(index).flags &= ~JOINTED;
  }
  for (let index = 0; index < joints.length; index++) {
    const joint = joints.at(index);
    joint.group = NONE;
    joint.nextA = attach(joint.a, index);
    joint.nextB = joint.b === NONE ? NONE : attach(joint.b, index);
  }
  jointOrder.length = 0;
  for (let index = 0; index < joints.length; index++) {
    const joint = joints.at(index);
    if (joint.group === NONE && ((endBody(joint.a).flags | endBody(joint.b).flags) & DYNAMIC) !== 0) orderGroup(index);
  }
}

function attach(index: i32, joint: i32): i32 {
  const body = bodies.at(index);
  const next = body.firstJoint;
  body.firstJoint = joint;
  body.flags |= JOINTED;
  return next;
}

/** Breadth first, from one joint of the group. */
function orderGroup(group: i32): void {
  let visited = jointOrder.length;
  joints.at(group).group = group;
  jointOrder.push(group);
  while (visited < jointOrder.length) {
    const joint = joints.at(jointOrder.get(visited++));
    orderJointsOf(endBody(joint.a), group);
    orderJointsOf(endBody(joint.b), group);
  }
}

function orderJointsOf(body: Body, group: i32): void {
  if (!body.is(DYNAMIC)) return;
  for (let index = body.firstJoint; index !== NONE; index = joints.at(index).nextOf(body.index)) {
    if (joints.at(index).group !== NONE) continue;
    joints.at(index).group = group;
    jointOrder.push(index);
  }
}
