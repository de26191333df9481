// Joints in the substeps. Each is solved against where the substep will take it, not against its tangent (SHAKE),
// which is why a pendulum keeps its energy.

import { clamp, greater } from "../scalar.ts";
import { DYNAMIC } from "../state/body.ts";
import { islands } from "../state/island.ts";
import { endBody, Joint, JointKind, jointOrder, joints, MOST_ROWS } from "../state/joint.ts";
import { sleeps } from "../state/marks.ts";
import { JOINT_CORRECTION, JOINT_SPEED, TICK } from "../tolerances.ts";
import { LIST, List, Numbers } from "../world/list.ts";
import { factor, isFactorCurrent, layOutMatrix, matrix, stepFreeRows } from "./direct.ts";
import {
  bear,
  giveFor,
  hasSlot,
  isMotor,
  isOneSided,
  measure,
  poseJoint,
  scaleOf,
  spanOf,
  spareRow,
} from "./joint-rows.ts";
import { moverOf } from "./mover.ts";
import { addRow, push, Row, responseOf, rows, speedOf, sweepRows, weigh } from "./rows.ts";

/** How often a solve may change its mind about which limits, ropes and motors are at their bounds. */
const MOST_ROUNDS = 6;

@unmanaged
class Group {
  first: i32;
  end: i32;
  direct: bool;
  bounded: bool;
  factored: bool;
}

const groups = changetype<List<Group>>(memory.data(LIST));
const active = changetype<Numbers<i32>>(memory.data(LIST));

/** Makes the rows of the awake joints in one tier. */
export function beginJoints(tier: i32, substep: f64): void {
  matrix.length = 0;
  let lastGroup = -1;
  for (let index = 0; index < jointOrder.length; index++) {
    const joint = joints.at(jointOrder.get(index));
    const held = endBody(joint.a).is(DYNAMIC) ? endBody(joint.a) : endBody(joint.b);
    if (sleeps(held.index) || <i32>islands.at(held.index).tier !== tier) continue;
    if (joint.group !== lastGroup) {
      groups.push().first = rows.length;
      groups.at(groups.length - 1).bounded = false;
      lastGroup = joint.group;
    }
    active.push(jointOrder.get(index));
    addRows(joint, groups.at(groups.length - 1), substep);
  }
  for (let index = 0; index < groups.length; index++) {
    groups.at(index).direct = layOutMatrix(groups.at(index).first, groups.at(index).end);
  }
}

function addRows(joint: Joint, group: Group, substep: f64): void {
  joint.firstRow = rows.length;
  joint.span = spanOf(joint);
  for (let slot = 0; slot < MOST_ROWS; slot++) {
    if (!hasSlot(joint, slot)) continue;
    const row = addRow(moverOf(endBody(joint.b)), moverOf(endBody(joint.a)));
    if (isMotor(joint, slot)) {
      row.upper = joint.motorStrength * substep;
      row.lower = -row.upper;
    } else if (isOneSided(joint, slot)) row.lower = 0;
    if (row.lower > -Infinity) group.bounded = true;
    row.impulse = clamp(joint.force(slot) * substep, row.lower, row.upper);
  }
  group.end = rows.length;
}

/** Solves the joints for the coming substep. With `carried`, the velocities hold the last impulses along the old aims. */
export function pullJoints(substep: f64, carried: bool): void {
  for (let index = 0; index < active.length; index++) aimJoint(joints.at(active.get(index)), substep, carried);
  for (let index = 0; index < groups.length; index++) groups.at(index).factored = false;
  solveJoints();
  for (let index = 0; index < active.length; index++) followCurve(joints.at(active.get(index)), substep);
  solveJoints();
}

function aimJoint(joint: Joint, substep: f64, carried: bool): void {
  poseJoint(joint, 0);
  for (let slot = 0, next = joint.firstRow; slot < MOST_ROWS; slot++) {
    if (!hasSlot(joint, slot)) continue;
    const row = rows.at(next++);
    if (carried) push(row, -row.impulse);
    const error = measure(joint, slot, row);
    push(row, row.impulse);
    row.before = error;
    row.correction = 0;
    row.give = giveFor(joint, row, 0);
    if (isMotor(joint, slot)) row.target = joint.motorSpeed;
    else if (joint.kind === JointKind.Spring) setSpringTarget(joint, row, error, substep);
    else if (error > 0 && isOneSided(joint, slot)) row.target = -error / substep;
    else {
      const limit = (JOINT_SPEED * scaleOf(joint, row) + 0.1 * abs(error)) / TICK;
      row.target = row.correction = clamp((-JOINT_CORRECTION * error) / substep, -limit, limit);
      row.give = giveFor(joint, row, error);
    }
    weigh(row);
  }
}

/** Allows for what the substep adds to each error beyond the row's own speed, because the joint's way is curved. */
function followCurve(joint: Joint, substep: f64): void {
  poseJoint(joint, substep);
  for (let slot = 0, next = joint.firstRow; slot < MOST_ROWS; slot++) {
    if (!hasSlot(joint, slot)) continue;
    const row = rows.at(next++);
    const curve = measure(joint, slot, spareRow) - row.before - substep * speedOf(row);
    if (joint.kind !== JointKind.Spring) row.target -= curve / substep;
    else
      row.target -=
        0.5 * row.give * substep * joint.stiffness * clamp(curve, -0.01 * joint.length, 0.01 * joint.length);
  }
}

/** The trapezoid rule, which neither gains nor loses energy and is stable at any stiffness. */
function setSpringTarget(joint: Joint, row: Row, stretch: f64, substep: f64): void {
  const linear = (row.b.lastVx - row.a.lastVx) * row.nx + (row.b.lastVy - row.a.lastVy) * row.ny;
  const lastSpeed = linear + row.leverB * row.b.lastSpin - row.leverA * row.a.lastSpin;
  const elastic = 0.25 * substep * substep * joint.stiffness;
  const viscous = 0.5 * substep * joint.damping;
  // A vibration too fast for the substep cannot be followed, so it is damped away.
  const unresolved = 3 * greater(0, elastic - 1 / responseOf(row));
  const give = 1 / (elastic + viscous + unresolved);
  row.target = give * ((elastic - viscous) * lastSpeed - substep * joint.stiffness * stretch);
  row.give = give;
}

function solveJoints(): void {
  for (let index = 0; index < groups.length; index++) {
    const group = groups.at(index);
    if (group.direct) solveGroup(group);
    else for (let sweep = 0; sweep < 2; sweep++) sweepRows(group.first, group.end);
  }
}

function solveGroup(group: Group): void {
  for (let round = 0; round < MOST_ROUNDS; round++) {
    if (!group.factored) factor(group.first, group.end);
    const reached = stepFreeRows(group.first, group.end);
    group.factored = true;
    if (!group.bounded) return;
    if (reached || round === MOST_ROUNDS - 1) sweepRows(group.first, group.end);
    group.factored = isFactorCurrent(group.first, group.end);
    if (reached && group.factored) return;
  }
}

/** After the move: takes back the speed that corrected the errors. */
export function relaxJoints(): void {
  for (let index = 0; index < rows.length; index++) rows.at(index).target -= rows.at(index).correction;
  solveJoints();
  for (let index = 0; index < active.length; index++) {
    const joint = joints.at(active.get(index));
    const end = index + 1 < active.length ? joints.at(active.get(index + 1)).firstRow : rows.length;
    for (let next = joint.firstRow; next < end; next++) bear(joint, rows.at(next), rows.at(next).impulse);
  }
}

export function endJoints(substep: f64): void {
  for (let index = 0; index < active.length; index++) {
    const joint = joints.at(active.get(index));
    for (let slot = 0, next = joint.firstRow; slot < MOST_ROWS; slot++) {
      joint.setForce(slot, hasSlot(joint, slot) ? rows.at(next++).impulse / substep : 0);
    }
  }
  rows.length = groups.length = active.length = 0;
}
