// A tree of joints, with any narrow loops, in one substep. It is solved exactly, and again while a limit or a motor turns out
// to be in another state than was thought, or a spin has changed so sharply that the rows' second-order terms (`curve`)
// were wrong.

import { clamp, greater, lesser } from "../scalar.ts";
import { StepContext } from "../solver/softness.ts";
import {
  JOINT_COMPLIANCE,
  JOINT_TOLERANCE,
  MAX_ACTIVE_SET_ROUNDS,
  MAX_DRIFT_SPEED,
  MAX_JOINT_DRIFT,
  MAX_MISJUDGED_CURVE,
  MAX_NEWTON_ROUNDS,
  MAX_TOUCHED_ROUNDS,
  MOTOR_LOAD,
  PULL_TIME,
  SMOOTHING,
  STALL_LOAD,
  TAUT_DRIFT_RATE,
  TOUCHED_JOINT_TOLERANCE,
} from "../tolerances.ts";
import { add, cross, dot, plus, sub } from "../vector.ts";
import { Articulation } from "./articulation.ts";
import { measureAngle } from "./axes.ts";
import { hasCrossRow } from "./distance.ts";
import { factor, substitute } from "./factor.ts";
import { noteStretches } from "./frontal.ts";
import { measure } from "./kinds.ts";
import { Link, links, poseLinks } from "./link.ts";
import { project } from "./project.ts";
import { applyImpulse, couplingOf, JointRow, RowState, solveRow, speedOf } from "./row.ts";
import { firstSlotOf, SolverJoint, solverJoints } from "./solver-joint.ts";
import { stallIfBlocked } from "./stall.ts";
import { aliasDamping, setSpeeds, setSpring } from "./targets.ts";
import { measureTreePin } from "./tree-pin.ts";
import { limitWork } from "./work.ts";

/** Its links have been posed. */
export function aimTree(tree: Articulation, step: StepContext): void {
  tree.straight = false;
  noteStretches(tree);
  for (let index = tree.firstLink; index < tree.endTreeLinks; index++) steady(links.at(index), step);
  const error = measureTree(tree, step);
  if (error > MAX_JOINT_DRIFT) {
    project(tree, error, step);
    remeasure(tree, step, step.substep);
  }
  chooseStates(tree);
  factor(tree, JOINT_COMPLIANCE);
}

/**
 * A light link under a heavy load would shake faster than the substep can follow. It is damped by just enough to be
 * stable, and towards its recent spin, so that a slow swing loses nothing.
 */
// @inline
function steady(link: Link, step: StepContext): void {
  const excess = greater(step.substep * link.tension * link.body.invInertia, 0);
  // The greater of 1 and the excess, with the corner rounded: a shake that is only just followed would never die down.
  const heavier = sqrt(1 + excess * excess * lesser(excess, 1));
  // A zigzag of links has three times the stiffness of one.
  const kept = 1 / (heavier + (link.feedback > 0 ? aliasDamping(link, 3 * excess * step.rate * step.rate, step) : 0));
  const invInertia = link.body.invInertia * kept;
  link.smoothShare = (heavier - 1) * kept;
  // The damping acts as a flywheel. One that grows in a jerk must not arrive already spinning, or it would bring energy.
  if (2 * invInertia < link.invInertia) link.smoothSpin *= invInertia / link.invInertia;
  link.invInertia = invInertia;
}

/** Returns the largest error, in spans. */
function measureTree(tree: Articulation, step: StepContext): f64 {
  let worst: f64 = 0;
  for (let index = tree.first; index < tree.firstSoft; index++) {
    const joint = solverJoints.at(index);
    const driftRate = tree.mayBeTaut || index >= tree.firstLoop ? TAUT_DRIFT_RATE : step.rate;
    const pin = joint.pin;
    if (pin) {
      worst = greater(worst, measureTreePin(pin, driftRate, step));
      if (joint.rowCount > 0) measureAngle(joint.row(0), joint);
    } else measure(joint, step.substep);
    for (let at = 0; at < joint.rowCount; at++) {
      const row = joint.row(at);
      if (abs(row.impulse) * row.span > 0.5 * (MOTOR_LOAD / STALL_LOAD) * tree.stallImpulse * joint.span)
        stallIfBlocked(tree, joint, at, step);
      const stretch = row.stretch();
      const error = row.error() - stretch;
      const drifts = abs(error) <= MAX_JOINT_DRIFT * row.span;
      if (!drifts) worst = greater(worst, abs(error) / row.span);
      let most = drifts ? MAX_DRIFT_SPEED * row.span : 0;
      if (!row.isLocked()) {
        row.response = couplingOf(row, row, joint.a.body, joint.b.body);
        // A limit cannot take that speed back, so it gives no more than its load will.
        most = lesser(most, abs(joint.joint.force(firstSlotOf(joint) + at)) * row.response * step.substep);
      }
      setSpeeds(row, clamp(-driftRate * error, -most, most) - TAUT_DRIFT_RATE * stretch, step);
      if (row.isLocked()) continue;
      if (row.stiffness + row.damping > 0) setSpring(row, joint, row.stiffness, step);
    }
    if (hasCrossRow(joint)) steadyRod(joint, step);
  }
  return worst;
}

/** A spin that changes this sharply is a jerk, in which the curves would add energy. Solving along the tangents can only lose some. */
function straighten(tree: Articulation, step: StepContext): void {
  tree.straight = true;
  remeasure(tree, step, 0);
}

function remeasure(tree: Articulation, step: StepContext, lead: f64): void {
  poseLinks(tree.firstLink, tree.endLinks, lead);
  measureTree(tree, step);
}

/** The same as `steady`, for light beads on taut rods. */
function steadyRod(joint: SolverJoint, step: StepContext): void {
  const across = joint.row(1);
  const tensionViscosity = (-joint.joint.force0 * step.substep * step.substep) / joint.joint.length;
  across.viscosity = greater(tensionViscosity - 0.25 / across.response, 0);
  across.bias = across.viscosity * joint.joint.smoothSpeed;
  const omegaSquared = 2 * tensionViscosity * across.response * step.rate * step.rate;
  if (joint.a.feedback > 0) across.viscosity += aliasDamping(joint.a, omegaSquared, step) / across.response;
}

// @inline
function targetOf(row: JointRow): f64 {
  if (row.state === RowState.Driving) return row.motorSpeed;
  if (row.state === RowState.AtLower) return row.minSpeed;
  if (row.state === RowState.AtUpper) return row.maxSpeed;
  if (row.state === RowState.Free) return row.bias;
  return row.state === RowState.PushingUp ? row.bias + row.maxMotorImpulse : row.bias - row.maxMotorImpulse;
}

/** Takes the states that the last solve suggested. */
function chooseStates(tree: Articulation): void {
  for (let index = tree.first; index < tree.firstSoft; index++) {
    const joint = solverJoints.at(index);
    for (let at = 0; at < joint.rowCount; at++) {
      const row = joint.row(at);
      row.idle = false;
      if (row.isLocked()) continue;
      row.state = row.nextState;
      row.target = targetOf(row);
      row.idle = row.state === RowState.Free && row.viscosity === 0;
    }
  }
}

/** Whether anything has changed its links' velocities since it was solved. */
export function wasPushed(tree: Articulation): bool {
  for (let index = tree.firstLink; index < tree.endTreeLinks; index++) {
    const link = links.at(index);
    if (link.spin !== link.body.spin || v128.any_true(f64x2.ne(link.velocity, link.body.velocity))) return true;
  }
  return false;
}

/** When `relaxing`, the bodies have moved already, and what else has acted on them is passed on along the same rows. */
export function solveTree(tree: Articulation, step: StepContext, relaxing: bool): void {
  for (let index = tree.firstLink; index < tree.endTreeLinks; index++) {
    const link = links.at(index);
    const body = link.body;
    link.freeVelocity = sub(body.velocity, link.change);
    link.undampedSpin = link.freeSpin = body.spin - link.spinChange;
    if (link.invInertia < body.invInertia)
      link.freeSpin = link.freeSpin * (link.invInertia / body.invInertia) + link.smoothSpin * link.smoothShare;
  }
  const tolerance = tree.disturbed ? TOUCHED_JOINT_TOLERANCE : JOINT_TOLERANCE;
  // Where something else acts, the next pass will have to solve again in any case.
  const mostRounds = relaxing ? 1 : tree.disturbed ? MAX_TOUCHED_ROUNDS : MAX_ACTIVE_SET_ROUNDS;
  let mayGain = tree.mayBeTaut;
  for (let stateRounds = 1, newtonRounds = 0; ; ) {
    substitute(tree);
    const misjudged = takeVelocities(tree, step);
    if (misjudged > tolerance) mayGain = true;
    const last = stateRounds >= mostRounds;
    if (tree.bounded && ((last && releaseLimits(tree, step, tolerance)) || reviewStates(tree, step, tolerance, last)))
      stateRounds++;
    else if (tree.straight || relaxing) break;
    else if (misjudged > MAX_MISJUDGED_CURVE) straighten(tree, step);
    else if (misjudged > tolerance && !last && newtonRounds++ < MAX_NEWTON_ROUNDS) remeasure(tree, step, step.substep);
    else break;
    // The factors hold for the same states.
    if (!tree.bounded) continue;
    chooseStates(tree);
    factor(tree, JOINT_COMPLIANCE);
  }
  if (mayGain && limitWork(tree)) {
    substitute(tree);
    takeVelocities(tree, step);
  }
  for (let index = tree.firstLink; index < tree.endTreeLinks; index++) {
    const link = links.at(index);
    link.change = sub(link.body.velocity, link.freeVelocity);
    link.spinChange = link.body.spin - link.undampedSpin;
  }
}

/** Hands the solved velocities to the solver bodies. Returns how far off the curves are with them, in spans. */
function takeVelocities(tree: Articulation, step: StepContext): f64 {
  let worst: f64 = 0;
  for (let index = tree.firstLink; index < tree.endTreeLinks; index++) {
    const link = links.at(index);
    link.body.velocity = link.velocity;
    link.body.spin = link.spin;
    const turn = step.substep * link.spin;
    if (link.swings) worst = greater(worst, abs(turn * turn - link.turn * link.turn));
  }
  for (let index = tree.first; tree.bounded && index < tree.firstSoft; index++) {
    const joint = solverJoints.at(index);
    if (!hasCrossRow(joint)) continue;
    const swing = (step.substep * speedOf(joint.row(1), joint.a.body, joint.b.body)) / joint.joint.length;
    worst = greater(worst, abs(swing * swing - joint.swing * joint.swing));
  }
  return 0.5 * worst;
}

/** The common cases in which a row's state is right. */
// @inline
function plainlyHolds(row: JointRow, speed: f64): bool {
  const state = <i32>row.state;
  if (state >= RowState.AtLower || speed < row.minSpeed || speed > row.maxSpeed) return false;
  if (state === RowState.Free) return row.maxMotorImpulse === 0;
  if (state === RowState.Driving) return abs(row.impulse - row.bias + row.viscosity * speed) < row.maxMotorImpulse;
  return state === RowState.PushingUp ? speed < row.motorSpeed : speed > row.motorSpeed;
}

/** Sets the row's next state. If that differs by enough to matter, returns the change of speed that would put it right. */
// @inline
function reviewRow(joint: SolverJoint, row: JointRow, step: StepContext, tolerance: f64): f64 {
  const speed = speedOf(row, joint.a.body, joint.b.body);
  row.nextState = row.state;
  return plainlyHolds(row, speed) ? 0 : reviseRow(joint, row, speed, step, tolerance);
}

function reviseRow(joint: SolverJoint, row: JointRow, speed: f64, step: StepContext, tolerance: f64): f64 {
  const change = solveRow(row, speed - row.response * row.impulse, 0) - speed;
  if (row.nextState === row.state) return 0;
  // The row's own response overstates what its impulse does in a tree, so only its actual speed may send it to a limit.
  if (row.nextState === RowState.AtLower && speed >= row.minSpeed) row.nextState = unlimitedAt(row, row.minSpeed);
  if (row.nextState === RowState.AtUpper && speed <= row.maxSpeed) row.nextState = unlimitedAt(row, row.maxSpeed);
  // A limit that pulls leaves a speed that lasts, and that shows against the size of a body however long the joint.
  const size = min(joint.a.body.minExtent, joint.b.body.minExtent);
  const time = <i32>row.state >= RowState.AtLower ? (PULL_TIME * joint.span) / size : step.substep;
  return row.nextState !== row.state && abs(change) * time > tolerance * row.span ? change : 0;
}

function unlimitedAt(row: JointRow, speed: f64): u8 {
  if (row.maxMotorImpulse === 0) return <u8>RowState.Free;
  return <u8>(speed < row.motorSpeed ? RowState.PushingUp : RowState.PushingDown);
}

/**
 * When the states have not settled, this frees each limit that pulls, as that would add energy. True if there was one.
 * No limit is taken up any more, so it comes to an end.
 */
function releaseLimits(tree: Articulation, step: StepContext, tolerance: f64): bool {
  let released = false;
  for (let index = tree.first; index < tree.firstSoft; index++) {
    const joint = solverJoints.at(index);
    for (let at = 0; at < joint.rowCount; at++) {
      const row = joint.row(at);
      if (row.isLocked() || <i32>row.state < RowState.AtLower || row.response === 0) continue;
      const pulls = reviewRow(joint, row, step, tolerance) !== 0;
      row.nextState = pulls ? unlimitedAt(row, row.target) : row.state;
      if (pulls) released = true;
    }
  }
  return released;
}

/** True if a row is in the wrong state, by enough to solve again. In the `last` round, a limit stops its row alone. */
function reviewStates(tree: Articulation, step: StepContext, tolerance: f64, last: bool): bool {
  let violated = false;
  for (let index = tree.first; index < tree.firstSoft; index++) {
    const joint = solverJoints.at(index);
    for (let at = 0; at < joint.rowCount; at++) {
      const row = joint.row(at);
      if (row.isLocked() || row.response === 0) continue;
      const change = reviewRow(joint, row, step, tolerance);
      if (change === 0) continue;
      violated = !last;
      if (!last || <i32>row.nextState < RowState.AtLower) continue;
      applyImpulse(row, joint.a.body, joint.b.body, change / row.response);
      row.impulse += change / row.response;
    }
  }
  return violated;
}

/** Notes what the next substep needs in order to steady the links. */
export function measureTension(tree: Articulation, step: StepContext): void {
  for (let index = tree.firstLink; index < tree.endTreeLinks; index++) {
    const link = links.at(index);
    link.tension = 0;
    link.smoothSpin += SMOOTHING * (link.body.spin - link.smoothSpin);
  }
  for (let index = tree.first; index < tree.firstSoft; index++) {
    const joint = solverJoints.at(index);
    const pin = joint.pin;
    if (pin) {
      pin.totalImpulse = add(pin.totalImpulse, pin.impulse);
      pin.parent.tension += cross(pin.impulse, pin.parentLever);
      pin.child.tension -= cross(pin.impulse, pin.childLever);
      if (joint.rowCount > 0) joint.row(0).totalImpulse += joint.row(0).impulse;
      continue;
    }
    let onA = f64x2.splat(0);
    let onB = onA;
    for (let at = 0; at < joint.rowCount; at++) {
      const row = joint.row(at);
      onA = plus(onA, row.linearA, row.impulse);
      onB = plus(onB, row.linearB, row.impulse);
      row.totalImpulse += row.impulse;
    }
    joint.a.tension += dot(joint.armA, onA);
    joint.b.tension += dot(joint.armB, onB);
    if (!hasCrossRow(joint)) continue;
    joint.joint.force0 = joint.row(0).impulse * step.rate;
    const across = speedOf(joint.row(1), joint.a.body, joint.b.body);
    joint.joint.smoothSpeed += <f32>(SMOOTHING * (across - joint.joint.smoothSpeed));
  }
}
