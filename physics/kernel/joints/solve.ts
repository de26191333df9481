// The joints' part in each pass of the substeps.

import { greater, lesser } from "../scalar.ts";
import { Island, islands } from "../solver/island.ts";
import { biasRateOf, StepContext } from "../solver/softness.ts";
import {
  CONTACT_PHASE,
  MESH_DAMPING_RATIO,
  MESH_PHASE,
  MIN_SUBSTEP_RATE,
  SMOOTHING,
  STALL_LOAD,
  STRAIN_FADE,
} from "../tolerances.ts";
import { add, scaled, xOf, yOf } from "../vector.ts";
import { Body, bodies } from "../world/body.ts";
import { LIST, List } from "../world/list.ts";
import { world } from "../world/world.ts";
import { restoreMasses, takeApparentMasses } from "./apparent-mass.ts";
import { Articulation } from "./articulation.ts";
import { prepareLoops } from "./frontal.ts";
import { Joint, JointKind, joints } from "./joint.ts";
import { addRows } from "./kinds.ts";
import { Link, links, poseLinks } from "./link.ts";
import { addLoad, checkLoad, keepPin } from "./loads.ts";
import { jointOrder, mechanisms } from "./mechanism.ts";
import { gains, isMotorActing, JointRow, RowState } from "./row.ts";
import { aimSoft, recoilOf, solveSoft } from "./soft.ts";
import { addSoftPin, recoilOfPin, relaxPins, softPins, solvePins, storePin, warmStartPin } from "./soft-pin.ts";
import { addSolverJoint, beginSolverJoints, firstSlotOf, SolverJoint, solverJoints } from "./solver-joint.ts";
import { aimTree, measureTension, solveTree, wasPushed } from "./tree.ts";
import { updateWinch } from "./winch.ts";
import { askedWork } from "./work.ts";

const articulations = changetype<List<Articulation>>(memory.data(LIST));

export function beginJoints(count: i32): void {
  articulations.length = softPins.length = gains.length = 0;
  beginSolverJoints(count);
}

export function clearJoints(): void {
  beginJoints(0);
}

/** Adds the body's mechanism if it is its first body, and warm starts the tree. */
export function addMechanism(body: Body, island: Island, step: StepContext): void {
  const mechanism = mechanisms.at(body.mechanism);
  if (mechanism.firstBody !== body.index) return;
  const added = articulations.push();
  added.island = body.island;
  added.first = solverJoints.length;
  added.firstLink = links.length;
  added.biasRate = biasRateOf(MESH_PHASE, MESH_DAMPING_RATIO, <f32>island.stiffnessRate, step);
  added.disturbed = island.contacts > 0 || mechanism.firstSoft < mechanism.end;
  added.lends = added.disturbed && mechanism.lends;
  added.mayBeTaut = mechanism.mayBeTaut();
  added.bounded = added.straight = false;
  for (let index = mechanism.first; index < mechanism.firstSoft; index++)
    addJoint(added, joints.at(jointOrder.get(index)), true, step);
  added.firstSoft = solverJoints.length;
  added.firstLoop = added.first + mechanism.firstLoop - mechanism.first;
  if (added.firstLoop < added.firstSoft) prepareLoops(added, island.mass, step);
  added.endTreeLinks = links.length;
  added.firstPin = softPins.length;
  for (let index = mechanism.firstSoft; index < mechanism.end; index++) {
    const joint = joints.at(jointOrder.get(index));
    if (joint.isFreeHinge) addSoftPin(joint, step);
    else addJoint(added, joint, false, step);
  }
  added.stallImpulse = STALL_LOAD * island.weight * step.substep;
  added.endPin = softPins.length;
  added.end = solverJoints.length;
  added.endLinks = links.length;
  for (let index = added.firstLink; index < added.endTreeLinks; index++) warmStart(links.at(index), step);
}

function addJoint(tree: Articulation, joint: Joint, exact: bool, step: StepContext): void {
  if (joint.kind !== JointKind.Hinge) updateWinch(joint);
  const added = addSolverJoint(joint, exact);
  addRows(added, step.substep);
  const slot = firstSlotOf(added);
  for (let at = 0; at < added.rowCount; at++) {
    const row = added.row(at);
    row.impulse = joint.force(slot + at) * step.substep;
    if (row.isLocked()) continue;
    row.nextState = isPossible(row, joint.state(slot + at)) ? joint.state(slot + at) : <u8>RowState.Free;
    if (exact) tree.bounded = true;
    if (row.stiffness > 0) islands.at(tree.island).weight += (springForce(row, step) * row.span) / added.span;
  }
}

/** A winch must be able to draw a bow. What a limit adds is left out, as that may be what stalls it. */
function springForce(row: JointRow, step: StepContext): f64 {
  return lesser(abs(row.impulse) * step.rate, row.stiffness * greater(-row.lower, row.upper));
}

/** An edit may have taken away the limit or the motor that the state belongs to. */
function isPossible(row: JointRow, state: u8): bool {
  if (state === RowState.AtLower) return row.lower > -Infinity;
  return state === RowState.AtUpper ? row.upper < Infinity : state !== RowState.Locked && row.maxMotorImpulse > 0;
}

function warmStart(link: Link, step: StepContext): void {
  const body = bodies.at(link.body.body);
  const time = link.body.invMass > 0 ? step.substep : 0;
  link.change = scaled(f64x2(body.jointAx, body.jointAy), time);
  link.spinChange = time * body.jointAlpha;
  link.tension = time * body.tension;
  link.invInertia = 0;
  link.smoothSpin = (body.angle - body.startAngle) * world.tickRate;
  // The mean of a short tick would follow the very shake that is to be damped, so earlier ticks count too.
  link.smoothSpin += greater(1 - SMOOTHING * MIN_SUBSTEP_RATE * world.dt, 0) * (body.smoothSpin - link.smoothSpin);
  if (time > 0) body.smoothSpin = <f32>link.smoothSpin;
  link.body.velocity = add(link.body.velocity, link.change);
  link.body.spin += link.spinChange;
}

/** Measures the joints for the coming substep. With `carried`, the velocities hold the last substep's impulses. */
export function aimJoints(step: StepContext, carried: bool): void {
  for (let index = 0; index < articulations.length; index++) {
    const one = articulations.at(index);
    poseLinks(one.firstLink, one.endLinks, step.substep);
    if (one.first < one.firstSoft) aimTree(one, step);
    for (let at = one.firstSoft; at < one.end; at++) aimSoft(solverJoints.at(at), step, carried);
    for (let at = one.firstPin; !carried && at < one.endPin; at++) warmStartPin(softPins.at(at));
  }
}

/** The solver bodies keep them until their trees are next solved, or until this is called with false. */
export function useApparentMasses(apparent: bool): void {
  for (let index = 0; index < articulations.length; index++) {
    const one = articulations.at(index);
    if (!one.lends) continue;
    if (apparent) takeApparentMasses(one);
    else restoreMasses(one);
  }
}

/** The work that the island's meshes do in a substep as they recoil from a stretch. A spring is meant to, and does not count. */
export function recoilOfMeshes(island: i32, rate: f64): f64 {
  let work: f64 = 0;
  for (let index = 0; index < articulations.length; index++) {
    const one = articulations.at(index);
    if (one.island !== island) continue;
    for (let at = one.firstSoft; at < one.end; at++) work += recoilOf(solverJoints.at(at), rate);
    for (let at = one.firstPin; at < one.endPin; at++) work += recoilOfPin(softPins.at(at));
  }
  return work;
}

/**
 * As much of a change in the scale of the island's impulses as its motors and targets can follow. Only those count that alone would
 * give its bodies more energy than `response`, since they cancel most of the contacts' pushes.
 */
export function limitByMotors(island: i32, change: f64, response: f64): f64 {
  for (let index = 0; index < articulations.length; index++) {
    const one = articulations.at(index);
    for (let at = one.first; one.island === island && at < one.end; at++) {
      const joint = solverJoints.at(at);
      const a = joint.a.body;
      const b = joint.b.body;
      for (let slot = 0; slot < joint.rowCount; slot++) {
        const row = joint.row(slot);
        const isDriven = !row.isLocked() && isMotorActing(row.nextState);
        if (!isDriven && joint.kind !== JointKind.Target) continue;
        const turns = joint.kind === JointKind.Hinge || (slot === 2 && joint.kind !== JointKind.Slider);
        if (row.impulse * row.impulse * (turns ? a.invInertia + b.invInertia : a.invMass + b.invMass) <= response)
          continue;
        if (row.nextState !== RowState.Driving) return 0;
        change = min(change, max(row.maxMotorImpulse / abs(row.impulse) - 1, 0));
      }
    }
  }
  return change;
}

/** The work that the island's exact joints do in a substep. They ask for speeds only to follow their curves and close their errors. */
export function workOfTrees(island: i32): f64 {
  let work: f64 = 0;
  for (let index = 0; index < articulations.length; index++) {
    if (articulations.at(index).island === island) work += askedWork(articulations.at(index));
  }
  return work;
}

/** For when the island's bodies have been given only this share of their warm start. The joints go by their impulses so far. */
export function scaleJoints(island: i32, share: f64): void {
  for (let index = 0; index < articulations.length; index++) {
    const one = articulations.at(index);
    if (one.island !== island) continue;
    for (let at = one.firstLink; at < one.endTreeLinks; at++) {
      links.at(at).change = scaled(links.at(at).change, share);
      links.at(at).spinChange *= share;
    }
    for (let at = one.firstSoft; at < one.end; at++) {
      const joint = solverJoints.at(at);
      for (let row = 0; row < joint.rowCount; row++) joint.row(row).impulse *= share;
    }
    for (let at = one.firstPin; at < one.endPin; at++) softPins.at(at).impulse = scaled(softPins.at(at).impulse, share);
  }
}

export function solveJoints(step: StepContext): void {
  for (let index = 0; index < articulations.length; index++) {
    const one = articulations.at(index);
    if (one.firstPin < one.endPin) solvePins(one.firstPin, one.endPin, one.biasRate, step);
    for (let at = one.firstSoft; at < one.end; at++) solveSoft(solverJoints.at(at), one.biasRate, step);
    if (one.lends) restoreMasses(one);
    if (one.first < one.firstSoft) solveTree(one, step, false);
  }
}

/** With `endsSubstep`, the impulses are the substep's final ones. */
export function relaxJoints(step: StepContext, endsSubstep: bool): void {
  for (let index = 0; index < articulations.length; index++) {
    const one = articulations.at(index);
    if (one.firstPin < one.endPin) relaxPins(one.firstPin, one.endPin);
    for (let at = one.firstSoft; at < one.end; at++) {
      const joint = solverJoints.at(at);
      solveSoft(joint, 0, step);
      for (let row = 0; row < joint.rowCount; row++) joint.row(row).totalImpulse += joint.row(row).impulse;
    }
    if (one.lends) restoreMasses(one);
    if (one.first < one.firstSoft && one.disturbed && wasPushed(one)) solveTree(one, step, true);
    if (endsSubstep) measureTension(one, step);
  }
}

/** Keeps what the next tick starts from, and the loads. */
export function endJoints(step: StepContext): void {
  for (let index = 0; index < solverJoints.length; index++) storeJoint(solverJoints.at(index), step);
  for (let index = 0; index < softPins.length; index++)
    keepStrain(softPins.at(index).joint, storePin(softPins.at(index), step));
  for (let index = 0; index < articulations.length; index++) {
    for (let at = articulations.at(index).firstLink; at < articulations.at(index).endTreeLinks; at++) {
      const link = links.at(at);
      if (link.body.invMass === 0) continue;
      const body = bodies.at(link.body.body);
      body.jointAx = <f32>(xOf(link.change) * step.rate);
      body.jointAy = <f32>(yOf(link.change) * step.rate);
      body.jointAlpha = <f32>(link.spinChange * step.rate);
      body.tension = <f32>(link.tension * step.rate);
    }
  }
}

// @inline
function storeJoint(solved: SolverJoint, step: StepContext): void {
  const joint = solved.joint;
  let strain: f64 = 0;
  const pin = solved.pin;
  joint.loadX = joint.loadY = joint.loadTorque = 0;
  if (pin) keepPin(joint, scaled(pin.impulse, pin.sign * step.rate), scaled(pin.totalImpulse, pin.sign));
  for (let at = 0; at < solved.rowCount; at++) {
    const row = solved.row(at);
    joint.keep(firstSlotOf(solved) + at, row.impulse * step.rate, row.isLocked() ? row.state : row.nextState);
    addLoad(solved, row, row.totalImpulse);
    if (!solved.exact && <i32>joint.state(at) >= RowState.AtLower)
      strain = greater(strain, (abs(joint.force(at)) * row.response) / row.span);
  }
  keepStrain(joint, strain);
  checkLoad(joint);
}

/** Scaled to the strain of a contact with the same compression, so that an island can compare the two. It fades slowly, as a stiffness that followed each bounce would pump it. */
// @inline
function keepStrain(joint: Joint, strain: f64): void {
  const now = strain * ((CONTACT_PHASE * CONTACT_PHASE) / (MESH_PHASE * MESH_PHASE));
  joint.strain = <f32>(now > 0 ? greater(now, joint.strain * (1 - STRAIN_FADE * world.dt)) : 0);
}
