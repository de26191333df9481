// Joints should do no work, but the speeds that make up for their curves and their errors can. A bridge or a tightrope that
// is pulled straight is a lever with no bound, and closing a hair's breadth of error would throw its load into the air. In a
// jerk, the curves have a second solution, in which light links whip round and hoist their load.
import { MAX_LIFT_SPEED } from "../tolerances.ts";
import { add, dot, plus, scaled, sub, sum } from "../vector.ts";
import { Articulation } from "./articulation.ts";
import { links } from "./link.ts";
import { along, RowState, speedOf } from "./row.ts";
import { SolverJoint, solverJoints } from "./solver-joint.ts";

/** The work that its impulses do at the speeds that its joints ask for. */
export function askedWork(tree: Articulation): f64 {
  let work: f64 = 0;
  for (let index = tree.first; index < tree.firstSoft; index++) {
    const joint = solverJoints.at(index);
    const pin = joint.pin;
    if (pin) work += dot(pin.impulse, pin.target);
    for (let at = 0; at < joint.rowCount; at++) {
      const row = joint.row(at);
      if (<i32>row.state >= RowState.AtLower) work += row.impulse * (row.target - drivenSpeed(joint, at));
    }
  }
  return work;
}

/** Scales down the speeds that its joints ask for, until their work would lift the load only slowly. True if it had to. */
export function limitWork(tree: Articulation): bool {
  let allowed: f64 = 0;
  for (let index = tree.firstLink; index < tree.endTreeLinks; index++) {
    const link = links.at(index);
    if (link.body.invMass > 0) allowed += MAX_LIFT_SPEED * link.body.minExtent * sum(f64x2.abs(link.impulse));
  }
  // Twice the work, from the speeds before and after.
  let work: f64 = 0;
  for (let index = tree.first; index < tree.firstSoft; index++) {
    const joint = solverJoints.at(index);
    const pin = joint.pin;
    if (pin) {
      const parent = pin.parent.body;
      const child = pin.child.body;
      const linear = sub(add(parent.velocity, parent.lastVelocity), add(child.velocity, child.lastVelocity));
      const turning = plus(
        scaled(pin.parentLever, parent.spin + parent.lastSpin),
        pin.childLever,
        -child.spin - child.lastSpin,
      );
      work += dot(pin.impulse, add(linear, turning));
    }
    const a = joint.a.body;
    const b = joint.b.body;
    for (let at = 0; at < joint.rowCount; at++) {
      const row = joint.row(at);
      if (<i32>row.state < RowState.AtLower) continue;
      const before = along(row, a.lastVelocity, b.lastVelocity, f64x2(a.lastSpin, b.lastSpin));
      work += row.impulse * (before + speedOf(row, a, b) - 2 * drivenSpeed(joint, at));
    }
  }
  if (work <= 2 * allowed || askedWork(tree) <= 0) return false;
  // The impulses grow with those speeds, so the work goes with their square.
  const share = sqrt((2 * allowed) / work);
  for (let index = tree.first; index < tree.firstSoft; index++) {
    const joint = solverJoints.at(index);
    const pin = joint.pin;
    if (pin) pin.target = scaled(pin.target, share);
    for (let at = 0; at < joint.rowCount; at++) {
      const row = joint.row(at);
      if (<i32>row.state >= RowState.AtLower) row.target += (1 - share) * (drivenSpeed(joint, at) - row.target);
    }
  }
  return true;
}

/** A winch may do any work, and so may a motor that is on its last way to a limit. */
function drivenSpeed(joint: SolverJoint, at: i32): f64 {
  const row = joint.row(at);
  if (!row.isLocked() && row.impulse * row.motorSpeed > 0) return row.target;
  return at === 0 ? joint.joint.winchSpeed : 0;
}
