// Solves all the rows of a tree of joints at once, in linear time. This is LDL' with the rows in order from the leaves, so
// that nothing fills in: each joint only changes the inverse mass that its parent shows to the rest (Featherstone).
import { add, dot, mul, plus, sum, times, xOf, yOf } from "../vector.ts";
import { Articulation } from "./articulation.ts";
import { factorLoops } from "./frontal.ts";
import { Link, links, stiffen } from "./link.ts";
import { along, gains, JointRow, setPivot } from "./row.ts";
import { invMassAlong, SolverJoint, solverJoints } from "./solver-joint.ts";
import { factorPin, passPinInwards, passPinOutwards } from "./tree-pin.ts";

// @inline
function velocityFor(link: Link, linear: v128, torque: f64): v128 {
  return plus(times(link.byX, link.byY, linear), link.byTorque, torque);
}

/** The rows that set a speed give by `compliance` times their bodies' inverse mass. */
export function factor(tree: Articulation, compliance: f64): void {
  for (let index = tree.firstLink; index < tree.endTreeLinks; index++) {
    const link = links.at(index);
    link.byX = f64x2(link.body.invMass, 0);
    link.byY = f64x2(0, link.body.invMass);
    link.byTorque = f64x2.splat(0);
    link.spinByTorque = link.invInertia;
  }
  for (let index = tree.first; index < tree.firstLoop; index++) {
    const joint = solverJoints.at(index);
    const pin = joint.pin;
    if (pin) {
      factorPin(pin, joint.activeTurn(), compliance);
      continue;
    }
    for (let at = 0; at < joint.rowCount; at++) if (!joint.row(at).idle) factorRow(joint, at, compliance);
    for (let at = 0; at < joint.rowCount; at++) if (!joint.row(at).idle) stiffenParent(joint, joint.row(at));
  }
  if (tree.firstLoop < tree.firstSoft) factorLoops(tree, compliance);
}

// @inline
function factorRow(joint: SolverJoint, at: i32, compliance: f64): void {
  const row = joint.row(at);
  const a = joint.a;
  const b = joint.b;
  let gainA = velocityFor(a, row.linearA, xOf(row.angular));
  let gainB = velocityFor(b, row.linearB, yOf(row.angular));
  let angularGain = add(
    f64x2(dot(a.byTorque, row.linearA), dot(b.byTorque, row.linearB)),
    mul(f64x2(a.spinByTorque, b.spinByTorque), row.angular),
  );
  for (let index = 0; index < at; index++) {
    const earlier = joint.row(index);
    if (earlier.idle) continue;
    const share = -along(row, earlier.gainA, earlier.gainB, earlier.angularGain) * earlier.invPivot;
    gainA = plus(gainA, earlier.gainA, share);
    gainB = plus(gainB, earlier.gainB, share);
    angularGain = plus(angularGain, earlier.angularGain, share);
  }
  row.gainA = gainA;
  row.gainB = gainB;
  row.angularGain = angularGain;
  setPivot(row, along(row, gainA, gainB, angularGain), compliance * invMassAlong(joint, row));
}

// @inline
function stiffenParent(joint: SolverJoint, row: JointRow): void {
  const parent = select(joint.a, joint.b, joint.rootedAtA);
  const gain = joint.rootedAtA ? row.gainA : row.gainB;
  const spinGain = select(xOf(row.angularGain), yOf(row.angularGain), joint.rootedAtA);
  stiffen(parent, gain, spinGain, row.invPivot);
}

/**
 * Finds every row's impulse and every link's velocity, from the links' free velocities. A row's target is a speed if its
 * state sets one, and otherwise an impulse.
 */
export function substitute(tree: Articulation): void {
  for (let index = tree.firstLink; index < tree.endTreeLinks; index++) {
    const link = links.at(index);
    link.velocity = link.freeVelocity;
    link.spin = link.freeSpin;
    link.impulse = f64x2.splat(0);
    link.torque = 0;
  }
  for (let index = tree.first; index < tree.firstSoft; index++) passInwards(solverJoints.at(index));
  for (let index = tree.firstSoft - 1; index >= tree.first; index--) passOutwards(solverJoints.at(index));
  for (let index = tree.firstLink; index < tree.endTreeLinks; index++) {
    const link = links.at(index);
    link.velocity = plus(link.freeVelocity, link.impulse, link.body.invMass);
    link.spin = link.freeSpin + link.torque * link.invInertia;
  }
}

/** The impulses that would satisfy the joint if the rows after it did nothing. */
// @inline
function passInwards(joint: SolverJoint): void {
  const pin = joint.pin;
  if (pin) {
    if (joint.rowCount > 0) joint.row(0).impulse = 0;
    passPinInwards(pin, joint.activeTurn());
    return;
  }
  let velocityA = joint.a.velocity;
  let velocityB = joint.b.velocity;
  let spins = f64x2(joint.a.spin, joint.b.spin);
  for (let at = 0; at < joint.rowCount; at++) {
    const row = joint.row(at);
    row.impulse = 0;
    if (row.idle) continue;
    const impulse = row.target * row.targetScale - row.invPivot * along(row, velocityA, velocityB, spins);
    row.impulse = impulse;
    velocityA = plus(velocityA, row.gainA, impulse);
    velocityB = plus(velocityB, row.gainB, impulse);
    spins = plus(spins, row.angularGain, impulse);
    for (let index = row.firstGain; index < row.endGain; index++) {
      const gain = gains.at(index);
      gain.link.velocity = plus(gain.link.velocity, gain.velocity, impulse);
      gain.link.spin += gain.spin * impulse;
    }
  }
  joint.a.velocity = velocityA;
  joint.b.velocity = velocityB;
  joint.a.spin = xOf(spins);
  joint.b.spin = yOf(spins);
}

/** Corrects them for what those rows turned out to do. */
// @inline
function passOutwards(joint: SolverJoint): void {
  const pin = joint.pin;
  if (pin) {
    passPinOutwards(pin, joint.activeTurn());
    return;
  }
  let onA = joint.a.impulse;
  let onB = joint.b.impulse;
  let torques = f64x2(joint.a.torque, joint.b.torque);
  for (let at = joint.rowCount - 1; at >= 0; at--) {
    const row = joint.row(at);
    if (row.idle) continue;
    let disturbance = sum(add(add(mul(row.gainA, onA), mul(row.gainB, onB)), mul(row.angularGain, torques)));
    for (let index = row.firstGain; index < row.endGain; index++) {
      const gain = gains.at(index);
      disturbance += dot(gain.velocity, gain.link.impulse) + gain.spin * gain.link.torque;
    }
    const impulse = row.impulse - row.invPivot * disturbance;
    row.impulse = impulse;
    onA = plus(onA, row.linearA, impulse);
    onB = plus(onB, row.linearB, impulse);
    torques = plus(torques, row.angular, impulse);
  }
  joint.a.impulse = onA;
  joint.b.impulse = onB;
  joint.a.torque = xOf(torques);
  joint.b.torque = yOf(torques);
}
