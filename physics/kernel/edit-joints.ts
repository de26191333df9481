// Takes in edits to joints, and reports the joints that broke.
import { disturb } from "./edit.ts";
import { onBreak } from "./host.ts";
import { length, mixed } from "./scalar.ts";
import { bodies } from "./state/body.ts";
import { Joint, joints } from "./state/joint.ts";
import { NONE, world } from "./state/world.ts";
import { TICK } from "./tolerances.ts";
import { clear } from "./world/list.ts";

function disturbEnds(joint: Joint): void {
  disturb(bodies.at(joint.a));
  if (joint.b !== NONE) disturb(bodies.at(joint.b));
}

export function removeJoint(entity: i32): void {
  const index = bodies.at(entity).joint;
  if (index === NONE) return;
  disturbEnds(joints.at(index));
  bodies.at(joints.at(joints.length - 1).entity).joint = index;
  bodies.at(entity).joint = NONE;
  joints.removeBySwap(index);
  world.jointsChanged = true;
}

/** Adds the joint if it is new. `tuneJoint` must follow. */
export function setJoint(entity: i32, serial: f64, kind: i32, a: i32, b: i32, collide: bool): void {
  const owner = bodies.at(entity);
  const identity = mixed(mixed(mixed(mixed(mixed(0, serial), kind), a), b), i32(collide));
  if (owner.joint !== NONE && joints.at(owner.joint).identity === identity) return;
  removeJoint(entity);
  owner.joint = joints.length;
  const joint = joints.push();
  clear<Joint>(joint);
  joint.identity = identity;
  joint.entity = entity;
  joint.kind = kind;
  joint.a = a;
  joint.b = b;
  joint.collide = collide;
  world.jointsChanged = true;
}

export function tuneJoint(
  entity: i32,
  anchorAX: f64,
  anchorAY: f64,
  anchorBX: f64,
  anchorBY: f64,
  restLength: f64,
  stiffness: f64,
  damping: f64,
  restAngle: f64,
  axisX: f64,
  axisY: f64,
  lower: f64,
  upper: f64,
  motorSpeed: f64,
  motorStrength: f64,
  breakForce: f64,
): void {
  const joint = joints.at(bodies.at(entity).joint);
  const axisLength = length(axisX, axisY);
  joint.anchorAX = anchorAX;
  joint.anchorAY = anchorAY;
  joint.anchorBX = anchorBX;
  joint.anchorBY = anchorBY;
  joint.length = restLength;
  joint.stiffness = stiffness;
  joint.damping = damping;
  joint.restAngle = restAngle;
  joint.axisX = axisLength > 0 ? axisX / axisLength : 1;
  joint.axisY = axisLength > 0 ? axisY / axisLength : 0;
  joint.lower = lower;
  joint.upper = upper;
  joint.motorSpeed = motorSpeed;
  joint.motorStrength = motorStrength;
  joint.breakForce = breakForce;
  let hash: u64 = 0;
  for (let at = offsetof<Joint>("anchorAX"); at <= offsetof<Joint>("breakForce"); at += 8) {
    hash = mixed(hash, load<f64>(changetype<usize>(joint) + at));
  }
  if (hash !== joint.hash) disturbEnds(joint);
  joint.hash = hash;
}

/** A joint's load is the mean over the tick, impacts included, so it does not depend on the substeps. */
export function reportBrokenJoints(): void {
  for (let index = 0; index < joints.length; index++) {
    const joint = joints.at(index);
    const force = length(joint.loadX, joint.loadY) / TICK;
    joint.loadX = 0;
    joint.loadY = 0;
    if (force > joint.breakForce) onBreak(joint.entity, force);
  }
}
