// Joints as the solvers see them.

import { SolverBody } from "../solver/solver-body.ts";
import { both, dot, mul, norm, perpendicular, plus, scaled, sum } from "../vector.ts";
import { Body, bodies, NEW_FORCE } from "../world/body.ts";
import { LIST, List } from "../world/list.ts";
import { NONE } from "../world/world.ts";
import { Joint, JointKind, MAX_ROWS } from "./joint.ts";
import { Link, linkOf, links } from "./link.ts";
import { JointRow } from "./row.ts";
import { TreePin, treePins } from "./tree-pin.ts";

@unmanaged
export class SolverJoint {
  /** From each centre of mass to its anchor, in the body's frame and in the world's. */
  localA: v128;
  localB: v128;
  armA: v128;
  armB: v128;
  span: f64;
  /** Of a distance: the angle by which it was expected to swing in the substep. */
  swing: f64;
  joint!: Joint;
  kind: JointKind;
  a!: Link;
  b!: Link;
  carrier!: Link;
  firstRow: usize;
  rowCount: i32;
  /** It is part of a tree or of an exact loop. */
  exact: bool;
  rootedAtA: bool;
  /** In a tree, it stands for the first two rows of a hinge or a weld. */
  pin!: TreePin | null;
  padding: f64;

  /** Of a joint with a pin: the row of its turn, if that has any force. */
  @inline activeTurn(): JointRow | null {
    return this.rowCount > 0 && !this.row(0).idle ? this.row(0) : null;
  }
  @inline row(index: i32): JointRow {
    return changetype<JointRow>(this.firstRow + <usize>index * offsetof<JointRow>());
  }
}

export const solverJoints = changetype<List<SolverJoint>>(memory.data(LIST));
const jointRows = changetype<List<JointRow>>(memory.data(LIST));

/** Empties the lists, and makes room, as their records hold each other's addresses. */
export function beginSolverJoints(count: i32): void {
  links.length = treePins.length = solverJoints.length = jointRows.length = 0;
  links.reserve(3 * count);
  solverJoints.reserve(count);
  treePins.reserve(count);
  jointRows.reserve(MAX_ROWS * count);
}

/** Its kind has yet to add the rows. */
export function addSolverJoint(joint: Joint, exact: bool): SolverJoint {
  assert(joint.entity !== NONE && solverJoints.length < solverJoints.capacity, "the solver joints would move");
  const added = solverJoints.push();
  added.joint = joint;
  added.kind = joint.kind;
  added.exact = exact;
  added.rootedAtA = joint.rootedAtA;
  added.a = linkOf(bodies.at(joint.a));
  added.b = linkOf(bodies.at(joint.b));
  if (joint.kind === JointKind.Gear) added.carrier = linkOf(bodies.at(joint.carrier));
  added.localA = joint.localA;
  added.localB = joint.localB;
  if (joint.hasArmA) added.a.swings = true;
  if (joint.hasArmB) added.b.swings = true;
  feedBack(added, bodies.at(joint.a));
  feedBack(added, bodies.at(joint.b));
  added.span = joint.span;
  added.firstRow = changetype<usize>(jointRows.at(jointRows.length));
  added.rowCount = 0;
  added.pin = null;
  return added;
}

// @inline
function feedBack(joint: SolverJoint, body: Body): void {
  if (!body.is(NEW_FORCE)) return;
  joint.a.feedback = max(joint.a.feedback, body.feedback);
  joint.b.feedback = max(joint.b.feedback, body.feedback);
}

/** Warm starts are the links', so it needs no impulse. */
// @inline
export function addTreePin(joint: SolverJoint): void {
  const pin = treePins.push();
  joint.pin = pin;
  joint.armA = pin.totalImpulse = both(0);
  pin.span = joint.span;
  pin.reach = joint.joint.reach;
  pin.sign = joint.rootedAtA ? 1 : -1;
  pin.parent = joint.rootedAtA ? joint.a : joint.b;
  pin.child = joint.rootedAtA ? joint.b : joint.a;
  pin.parentLocal = perpendicular(joint.rootedAtA ? joint.localA : joint.localB);
  pin.childLocal = perpendicular(joint.rootedAtA ? joint.localB : joint.localA);
}

/** `span` is the joint's for a distance, and 1 for an angle. */
export function addRow(joint: SolverJoint, span: f64): JointRow {
  assert(joint.rowCount < MAX_ROWS);
  joint.rowCount++;
  const row = jointRows.push();
  row.span = span;
  row.totalImpulse = row.fullStretch = 0;
  row.firstGain = row.endGain = 0;
  return row;
}

/** Where the joint keeps the force and the state of its first row. */
export function firstSlotOf(joint: SolverJoint): i32 {
  return joint.pin ? 2 : 0;
}

export function reducedMass(joint: SolverJoint): f64 {
  return 1 / (joint.a.body.invMass + joint.b.body.invMass);
}

function invInertiaAbout(body: SolverBody, arm: v128, mass: f64): f64 {
  return body.invInertia / (1 + body.invInertia * mass * norm(arm) * norm(arm));
}

/** The pair's inertia against bending at the anchors. */
export function reducedInertia(joint: SolverJoint): f64 {
  const mass = reducedMass(joint);
  return 1 / (invInertiaAbout(joint.a.body, joint.localA, mass) + invInertiaAbout(joint.b.body, joint.localB, mass));
}

/** It leaves the arms out, or a small body on a long arm would make a joint very soft. */
// @inline
export function invMassAlong(joint: SolverJoint, row: JointRow): f64 {
  const a = joint.a.body;
  const b = joint.b.body;
  const linear = sum(plus(scaled(mul(row.linearA, row.linearA), a.invMass), mul(row.linearB, row.linearB), b.invMass));
  return linear > 0 ? linear : dot(mul(row.angular, row.angular), f64x2(a.invInertia, b.invInertia));
}
