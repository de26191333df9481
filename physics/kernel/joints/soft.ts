// The joints that close loops, and springs: soft constraints, solved one after another with a warm start, as contacts are.
import { clamp, lesser } from "../scalar.ts";
import { impulseScaleOf, StepContext } from "../solver/softness.ts";
import { LOOP_DAMPING_RATIO, LOOP_PHASE, MAX_SPRING_PHASE } from "../tolerances.ts";
import { plus } from "../vector.ts";
import { carrierLever } from "./gear.ts";
import { JointKind } from "./joint.ts";
import { measure } from "./kinds.ts";
import { applyImpulse, couplingOf, JointRow, solveRow, speedOf } from "./row.ts";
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
  const a = joint.a.body;
  const b = joint.b.body;
  for (let index = 0; carried && index < joint.rowCount; index++)
    push(joint, joint.row(index), -joint.row(index).impulse);
  measure(joint, step.substep);
  for (let index = 0; index < joint.rowCount; index++) {
    const row = joint.row(index);
    for (let earlier = 0; row.isLocked() && earlier < index; earlier++) decouple(joint, row, joint.row(earlier));
    row.response = couplingOf(row, row, a, b);
    if (joint.kind === JointKind.Gear)
      row.response += joint.carrier.body.invInertia * carrierLever(joint) * carrierLever(joint);
    row.invPivot = row.response > 0 ? 1 / row.response : 0;
    if (!row.isLocked() && row.stiffness + row.damping > 0) {
      // Solved one at a time, a net of springs is stable only while the substeps can follow it.
      const most = MAX_SPRING_PHASE * step.rate;
      setSpring(row, joint, lesser(row.stiffness, (4 * most * most * row.invPivot) / <f64>joint.joint.degree), step);
    }
    push(joint, row, row.impulse);
  }
}

/** Gram-Schmidt. Locked rows that do not disturb each other are solved as a block by solving each. */
// @inline
function decouple(joint: SolverJoint, row: JointRow, earlier: JointRow): void {
  if (!earlier.isLocked()) return;
  const share = -couplingOf(row, earlier, joint.a.body, joint.b.body) * earlier.invPivot;
  row.linearA = plus(row.linearA, earlier.linearA, share);
  row.linearB = plus(row.linearB, earlier.linearB, share);
  row.angular = plus(row.angular, earlier.angular, share);
  row.position += share * earlier.position;
  row.curve += share * earlier.curve;
}

/** With no `biasRate` it relaxes: the joint is rigid and corrects nothing, which takes back the speed that correcting left. */
export function solveSoft(joint: SolverJoint, biasRate: f64, step: StepContext): void {
  const a = joint.a.body;
  const b = joint.b.body;
  const softness = biasRate === 0 ? 0 : impulseScaleOf(LOOP_PHASE, LOOP_DAMPING_RATIO);
  for (let index = 0; index < joint.rowCount; index++) {
    const row = joint.row(index);
    setSpeeds(row, correctionOf(row, row.error(), biasRate), step);
    let freeSpeed = speedOf(row, a, b) - row.response * row.impulse;
    if (joint.kind === JointKind.Gear) freeSpeed += carrierLever(joint) * joint.carrier.body.spin;
    const change = row.isLocked()
      ? (1 - softness) * (row.target - freeSpeed)
      : solveRow(row, freeSpeed, softness) - freeSpeed;
    let impulse = change * row.invPivot;
    if (joint.kind === JointKind.Target) {
      const most = maxTargetImpulse(joint, index, step.substep);
      impulse = clamp(impulse, -most, most);
    }
    push(joint, row, impulse - row.impulse);
    row.impulse = impulse;
  }
}
