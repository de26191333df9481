// A gear: a lock on a's angle plus the ratio times b's, both against the carrier.
import { Joint, JointKind } from "./joint.ts";
import { lock } from "./row.ts";
import { addRow, SolverJoint } from "./solver-joint.ts";

export function gearAngle(gear: Joint, a: f64, b: f64, carrier: f64): f64 {
  return a - carrier + gear.ratio * (b - carrier);
}

export function addGearRows(joint: SolverJoint): void {
  lock(addRow(joint, 1));
}

/** A row has two bodies, so a carrier that can be turned is the solver's to add, with this as its Jacobian. */
// @inline
export function carrierLever(joint: SolverJoint): f64 {
  return joint.kind === JointKind.Gear && joint.carrier.body.invMass > 0 ? -1 - joint.joint.ratio : 0;
}

export function measureGear(joint: SolverJoint): void {
  const gear = joint.joint;
  const row = joint.row(0);
  row.linearA = row.linearB = f64x2.splat(0);
  row.angular = f64x2(1, gear.ratio);
  row.position = gearAngle(gear, joint.a.angle, joint.b.angle, joint.carrier.angle) - gear.phase;
  row.curve = joint.carrier.body.invMass > 0 ? 0 : gearAngle(gear, 0, 0, joint.carrier.turn);
}
