// Rods, ropes and springs: a distance that is locked, limited or sprung. At length 0 a distance has no direction, so
// both coordinates are held.

import { greater } from "../scalar.ts";
import { FAST_SPRING, FAST_SPRING_DAMPING, MAX_SAMPLED_PHASE } from "../tolerances.ts";
import { dot, negated, norm, perpendicular, sub, unit } from "../vector.ts";
import { bodies } from "../world/body.ts";
import { world } from "../world/world.ts";
import { aim, anchors, measurePin, measureRow } from "./axes.ts";
import { addPinRows } from "./hinge.ts";
import { isLink, Joint, JointKind } from "./joint.ts";
import { limit, lock } from "./row.ts";
import { addRow, reducedMass, SolverJoint } from "./solver-joint.ts";

export function stiffnessOf(spring: Joint, mass: f64): f64 {
  const omega = 2 * Math.PI * spring.frequency;
  return isNaN(omega) ? spring.stiffness : mass * omega * omega;
}

export function dampingOf(spring: Joint, mass: f64): f64 {
  return isNaN(spring.dampingRatio) ? spring.damping : 2 * spring.dampingRatio * sqrt(stiffnessOf(spring, mass) * mass);
}

/** Whether its spring is so stiff that moving one end alone, for the rest of the tick, would multiply the energy. */
export function isRigidInImpact(joint: Joint): bool {
  const invMass = bodies.at(joint.a).invMass + bodies.at(joint.b).invMass;
  const phase = sqrt(stiffnessOf(joint, 1 / invMass) * invMass) * world.dt;
  return (joint.kind === JointKind.Spring || isLink(joint)) && phase > MAX_SAMPLED_PHASE;
}

export function addSpringRows(joint: SolverJoint): void {
  const spring = joint.joint;
  const mass = reducedMass(joint);
  for (let count = spring.length > 0 ? 1 : 2; count > 0; count--) {
    const row = addRow(joint, joint.span);
    limit(row, -Infinity, Infinity);
    row.stiffness = stiffnessOf(spring, mass);
    // A vibration this fast cannot be seen, and with no damping would draw energy from the spring's turning.
    const omega = sqrt(row.stiffness / mass);
    row.damping = greater(dampingOf(spring, mass), FAST_SPRING_DAMPING * 2 * mass * omega * (omega / FAST_SPRING - 1));
  }
}

export function addRodRows(joint: SolverJoint): void {
  if (joint.joint.length === 0) {
    addPinRows(joint);
    return;
  }
  const row = addRow(joint, joint.span);
  if (joint.kind === JointKind.Rope) limit(row, -Infinity, 0);
  else lock(row);
  if (joint.exact) limit(addRow(joint, joint.span), -Infinity, Infinity);
}

/** Its second row runs across it, and steadies it under tension. */
// @inline
export function hasCrossRow(joint: SolverJoint): bool {
  return joint.kind <= JointKind.Rope && joint.exact && joint.joint.length > 0;
}

export function measureDistance(joint: SolverJoint): void {
  const length = joint.joint.length;
  if (length === 0) {
    measurePin(joint);
    return;
  }
  const distance = norm(anchors.offset);
  const axis = unit(anchors.offset, distance);
  measureRow(joint, 0, axis, negated(axis), distance - length, norm(anchors.offsetAhead) - length);
  if (joint.rowCount === 1) return;
  const across = perpendicular(axis);
  aim(joint.row(1), joint, across, negated(across));
  joint.row(1).position = joint.row(1).curve = 0;
  joint.swing = dot(across, sub(anchors.offsetAhead, anchors.offset)) / length;
}
