// The joints of a wide mesh, and springs: soft constraints, solved one after another with a warm start, as contacts are.
import { clamp, lesser } from "../scalar.ts";
import { impulseScaleOf, StepContext } from "../solver/softness.ts";
import { MAX_SPRING_PHASE, MESH_DAMPING_RATIO, MESH_PHASE } from "../tolerances.ts";
import { both, dot, plus, xOf, yOf } from "../vector.ts";
import { bodies } from "../world/body.ts";
import { aim, anchors } from "./axes.ts";
import { carrierLever } from "./gear.ts";
import { JointKind } from "./joint.ts";
import { measure } from "./kinds.ts";
import { applyImpulse, couplingOf, JointRow, RowState, solveRow, speedOf } from "./row.ts";
import { gapToMeet, meetingOf } from "./soften.ts";
import { SolverJoint } from "./solver-joint.ts";
import { maxTargetImpulse } from "./target.ts";
import { correctionOf, setSpeeds, setSpring } from "./targets.ts";

// @inline
function push(joint: SolverJoint, row: JointRow, impulse: f64): void {
  applyImpulse(row, joint.a.body, joint.b.body, impulse);
  if (joint.kind === JointKind.Gear)
    joint.carrier.body.spin += joint.carrier.body.invInertia * carrierLever(joint) * impulse;
}

/** With `carried`, the velocities hold the last impulses along the rows as they were. */
export function aimSoft(joint: SolverJoint, step: StepContext, carried: bool): void {
  for (let index = 0; carried && index < joint.rowCount; index++)
    push(joint, joint.row(index), -joint.row(index).impulse);
  measure(joint, step.substep);
  if (isPin(joint)) meet(joint);
  for (let index = 0; index < joint.rowCount; index++) {
    const row = joint.row(index);
    row.response = couplingIn(joint, row, row);
    if (joint.kind === JointKind.Gear)
      row.response += joint.carrier.body.invInertia * carrierLever(joint) * carrierLever(joint);
    row.relief = both(0);
    for (let earlier = 0; row.isLocked() && earlier < index; earlier++) eliminate(joint, row, earlier);
    row.invPivot = row.response > 0 ? 1 / row.response : 0;
    if (!row.isLocked() && row.stiffness + row.damping > 0) {
      // Solved one at a time, a net of springs is stable only while the substeps can follow it.
      const most = MAX_SPRING_PHASE * step.rate;
      setSpring(row, joint, lesser(row.stiffness, (4 * most * most * row.invPivot) / <f64>joint.joint.degree), step);
    }
    push(joint, row, row.impulse);
  }
}

/** Its first two rows hold its anchors together. */
function isPin(joint: SolverJoint): bool {
  return (
    joint.kind === JointKind.Hinge ||
    joint.kind === JointKind.Weld ||
    (joint.kind <= JointKind.Rope && joint.rowCount > 1)
  );
}

/** Moves the arms of a stretched pin to one point, for the reason given at `meetingOf`. */
function meet(joint: SolverJoint): void {
  const gap = gapToMeet(anchors.offset, joint.span);
  const meeting = meetingOf(joint.joint, bodies.at(joint.joint.a), bodies.at(joint.joint.b));
  joint.armA = plus(joint.armA, gap, -meeting);
  joint.armB = plus(joint.armB, gap, 1 - meeting);
  for (let index = 0; index < 2; index++)
    aim(joint.row(index), joint, joint.row(index).linearA, joint.row(index).linearB);
}

/**
 * The locked rows, which come first, are one block. They keep their own directions: a warm start along directions that
 * had been made independent would swing about as the bodies turn.
 */
function eliminate(joint: SolverJoint, row: JointRow, index: i32): void {
  const earlier = joint.row(index);
  const coupling = couplingIn(joint, row, earlier) + xOf(earlier.relief) * couplingIn(joint, row, joint.row(0));
  const share = -coupling * earlier.invPivot;
  row.relief = plus(row.relief, index === 0 ? f64x2(1, 0) : f64x2(xOf(earlier.relief), 1), share);
  row.response += share * coupling;
}

function couplingIn(joint: SolverJoint, row: JointRow, other: JointRow): f64 {
  return joint.joint.massSplit * couplingOf(row, other, joint.a.body, joint.b.body);
}

// @inline
function speedAlong(joint: SolverJoint, row: JointRow): f64 {
  const speed = speedOf(row, joint.a.body, joint.b.body);
  return joint.kind === JointKind.Gear ? speed + carrierLever(joint) * joint.carrier.body.spin : speed;
}

/** The work of its rows that are locked or at a limit. */
export function recoilOf(joint: SolverJoint, rate: f64): f64 {
  let work: f64 = 0;
  for (let index = 0; index < joint.rowCount; index++) {
    const row = joint.row(index);
    if (row.isLocked() || <i32>row.nextState >= RowState.AtLower)
      work += row.impulse * (speedAlong(joint, row) + row.curve * rate);
  }
  return work;
}

function setImpulse(joint: SolverJoint, row: JointRow, impulse: f64): void {
  push(joint, row, impulse - row.impulse);
  row.impulse = impulse;
}

/** With no `biasRate` it relaxes: the joint is rigid and corrects nothing, which takes back the speed that correcting left. */
export function solveSoft(joint: SolverJoint, biasRate: f64, step: StepContext): void {
  const softness = biasRate === 0 ? 0 : impulseScaleOf(MESH_PHASE, MESH_DAMPING_RATIO);
  let locked = 0;
  // How much too slow the first two locked rows are.
  let shortfalls = both(0);
  for (let index = 0; index < joint.rowCount; index++) {
    const row = joint.row(index);
    setSpeeds(row, correctionOf(row, row.error(), biasRate * joint.joint.firmness), step);
    if (!row.isLocked()) continue;
    const shortfall = row.target - speedAlong(joint, row);
    row.change = (shortfall + dot(row.relief, shortfalls)) * row.invPivot;
    shortfalls = locked++ === 0 ? f64x2(shortfall, 0) : f64x2(xOf(shortfalls), shortfall);
  }
  let reliefs = both(0);
  for (let index = locked - 1; index >= 0; index--) {
    const row = joint.row(index);
    const relief = index === 0 ? xOf(reliefs) : yOf(reliefs);
    setImpulse(joint, row, (1 - softness) * (row.impulse + row.change + relief));
    reliefs = plus(reliefs, row.relief, row.change);
  }
  for (let index = locked; index < joint.rowCount; index++) {
    const row = joint.row(index);
    const freeSpeed = speedAlong(joint, row) - row.response * row.impulse;
    const most = joint.kind === JointKind.Target ? maxTargetImpulse(joint, index, step.substep) : Infinity;
    setImpulse(joint, row, clamp((solveRow(row, freeSpeed, softness) - freeSpeed) * row.invPivot, -most, most));
  }
}
