// What each joint has carried in a tick. It is the mean over the tick, impacts included, so it does not depend on the substeps.
import { length } from "../scalar.ts";
import { cross, xOf, yOf } from "../vector.ts";
import { entities } from "../world/body.ts";
import { put, setField, takeRows } from "../world/exchange.ts";
import { LIST, Numbers } from "../world/list.ts";
import { NONE, world } from "../world/world.ts";
import { Joint, JointKind, joints } from "./joint.ts";
import { JointRow, RowState } from "./row.ts";
import { SolverJoint } from "./solver-joint.ts";

/** The joints whose load has been above their limit at some point of this tick, with repeats. */
const overloaded = changetype<Numbers<i32>>(memory.data(LIST));

// @inline
export function addLoad(solved: SolverJoint, row: JointRow, impulse: f64): void {
  // A pulley's stop takes the rope's pull, and would cancel it.
  if (solved.kind === JointKind.Pulley && row !== solved.row(0)) return;
  const joint = solved.joint;
  joint.loadX += impulse * xOf(row.linearA);
  joint.loadY += impulse * yOf(row.linearA);
  joint.loadTorque += impulse * (xOf(row.angular) - cross(solved.armA, row.linearA));
}

/** Keeps a pin as the joint's first two rows. Both vectors act on a. */
// @inline
export function keepPin(joint: Joint, force: v128, load: v128): void {
  joint.keep(0, xOf(force), <u8>RowState.Locked);
  joint.keep(1, yOf(force), <u8>RowState.Locked);
  joint.loadX = xOf(load);
  joint.loadY = yOf(load);
}

function forceOf(joint: Joint): f64 {
  return length(joint.loadX, joint.loadY) * world.tickRate;
}

function torqueOf(joint: Joint): f64 {
  return abs(joint.loadTorque) * world.tickRate;
}

function isOverloaded(joint: Joint): bool {
  return forceOf(joint) > joint.breakForce || torqueOf(joint) > joint.breakTorque;
}

export function checkLoad(joint: Joint): void {
  if (joint.canBreak && isOverloaded(joint)) overloaded.push(joints.indexOf(joint));
}

export enum LoadField {
  Entity,
  Force,
  Torque,
  Count,
}

/** Fills the table with the joints that carried too much in this tick, and returns their number. */
export function listBrokenJoints(): i32 {
  const stamp = ++world.stamps;
  for (let index = 0; index < overloaded.length; index++) {
    const joint = joints.at(overloaded.get(index));
    if (joint.entity === NONE || joint.stamp === stamp || !isOverloaded(joint)) continue;
    joint.stamp = stamp;
    put(joint.entity);
    put(forceOf(joint));
    put(torqueOf(joint));
  }
  overloaded.length = 0;
  return takeRows(LoadField.Count);
}

/** Puts one joint's load in the record. False if the entity is no joint here. */
export function readLoad(entity: i32): bool {
  if (entity >= entities.length || entities.at(entity).joint === NONE) return false;
  setField(LoadField.Force, forceOf(joints.at(entities.at(entity).joint)));
  setField(LoadField.Torque, torqueOf(joints.at(entities.at(entity).joint)));
  return true;
}
