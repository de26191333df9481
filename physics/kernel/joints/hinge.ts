// A hinge (revolute joint): a pin, and a turn that may have limits, a spring and a motor.
import { measureAngle, measurePin } from "./axes.ts";
import { drive, limit, lock, springBy } from "./row.ts";
import { addRow, addTreePin, reducedInertia, SolverJoint } from "./solver-joint.ts";

export function addPinRows(joint: SolverJoint): void {
  lock(addRow(joint, joint.span));
  lock(addRow(joint, joint.span));
}

// @inline
export function addPin(joint: SolverJoint): void {
  if (joint.exact && !joint.joint.isFrontal) addTreePin(joint);
  else addPinRows(joint);
}

export function addHingeRows(joint: SolverJoint, substep: f64): void {
  const hinge = joint.joint;
  addPin(joint);
  if (hinge.isFreeHinge) return;
  const turn = addRow(joint, 1);
  limit(turn, hinge.lower, hinge.upper);
  drive(turn, hinge.motorSpeed, hinge.maxTorque * substep);
  if (hinge.frequency > 0) springBy(turn, reducedInertia(joint), hinge.frequency, hinge.dampingRatio);
}

// @inline
export function measureHinge(joint: SolverJoint): void {
  measurePin(joint);
  if (joint.rowCount > 2) measureAngle(joint.row(2), joint);
}
