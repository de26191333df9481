// A slider (prismatic joint): locked across its axis and against turning. Its travel may have limits, a spring and a motor.
import { perpendicular } from "../vector.ts";
import { measureAngle, measureOnTrack } from "./axes.ts";
import { drive, limit, lock, springBy } from "./row.ts";
import { addRow, reducedMass, SolverJoint } from "./solver-joint.ts";

export function addSliderRows(joint: SolverJoint, substep: f64): void {
  const slider = joint.joint;
  joint.b.swings = true;
  lock(addRow(joint, joint.span));
  lock(addRow(joint, 1));
  const travel = addRow(joint, joint.span);
  limit(travel, slider.lower, slider.upper);
  drive(travel, slider.motorSpeed, slider.maxForce * substep);
  springBy(travel, reducedMass(joint), slider.frequency, slider.dampingRatio);
}

export function measureSlider(joint: SolverJoint): void {
  const axis = f64x2(joint.joint.axisX, joint.joint.axisY);
  measureOnTrack(joint.row(0), joint, perpendicular(axis));
  measureAngle(joint.row(1), joint);
  measureOnTrack(joint.row(2), joint, axis);
}
