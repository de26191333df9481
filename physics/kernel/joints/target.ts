// A target: springs of limited strength on a's anchor and its angle.
import { norm, perpendicular, plus, scaled, sub, unit } from "../vector.ts";
import { anchors, measureAlong, measureAngle } from "./axes.ts";
import { limit, springBy } from "./row.ts";
import { addRow, reducedInertia, reducedMass, SolverJoint } from "./solver-joint.ts";

export function addTargetRows(joint: SolverJoint): void {
  const target = joint.joint;
  for (let index = 0; index < 3; index++) {
    const row = addRow(joint, index < 2 ? joint.span : 1);
    limit(row, -Infinity, Infinity);
    springBy(row, index < 2 ? reducedMass(joint) : reducedInertia(joint), target.frequency, target.dampingRatio);
  }
}

/** The first row lies along the force that is wanted, so that limiting it does not turn it. */
export function measureTarget(joint: SolverJoint, lead: f64): void {
  const first = joint.row(0);
  const wanted = plus(
    scaled(anchors.offset, first.stiffness * lead),
    sub(anchors.offsetAhead, anchors.offset),
    first.damping,
  );
  const axis = joint.joint.maxForce < Infinity ? unit(wanted, norm(wanted)) : f64x2(1, 0);
  measureAlong(joint, 0, axis);
  measureAlong(joint, 1, perpendicular(axis));
  measureAngle(joint.row(2), joint);
}

export function maxTargetImpulse(joint: SolverJoint, row: i32, substep: f64): f64 {
  if (row === 2) return joint.joint.maxTorque * substep;
  const most = joint.joint.maxForce * substep;
  return row === 0 ? most : sqrt(max(most * most - joint.row(0).impulse * joint.row(0).impulse, 0));
}
