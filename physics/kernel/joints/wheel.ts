// A wheel: locked across its suspension, sprung and limited along it, and free to turn or driven.
import { perpendicular } from "../vector.ts";
import { measureAngle, measureOnTrack } from "./axes.ts";
import { drive, limit, lock, springBy } from "./row.ts";
import { addRow, SolverJoint } from "./solver-joint.ts";

export function addWheelRows(joint: SolverJoint, substep: f64): void {
  const wheel = joint.joint;
  const sprung = joint.b.body.invMass > 0 ? joint.b.body : joint.a.body;
  joint.b.swings = true;
  lock(addRow(joint, joint.span));
  const travel = addRow(joint, joint.span);
  limit(travel, wheel.lower, wheel.upper);
  springBy(travel, 1 / sprung.invMass, wheel.frequency, wheel.dampingRatio);
  if (wheel.maxTorque === 0) return;
  const turn = addRow(joint, 1);
  limit(turn, -Infinity, Infinity);
  drive(turn, wheel.motorSpeed, wheel.maxTorque * substep);
}

export function measureWheel(joint: SolverJoint): void {
  const axis = f64x2(joint.joint.axisX, joint.joint.axisY);
  measureOnTrack(joint.row(0), joint, perpendicular(axis));
  measureOnTrack(joint.row(1), joint, axis);
  if (joint.rowCount > 2) measureAngle(joint.row(2), joint);
}
