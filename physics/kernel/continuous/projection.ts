// An impulse sends a body off along a straight line, but a jointed body's way is curved. This brings the ends of the new
// paths back onto the joints, by position alone, so it adds no energy.

import { links } from "../joints/link.ts";
import { solverJoints } from "../joints/solver-joint.ts";
import { direction, greater, lesser } from "../scalar.ts";
import { bodyAt, solverBodies } from "../solver/solver-body.ts";
import {
  CROWD_CONVERGENCE,
  IMPACT_CONVERGENCE,
  JOINT_TOLERANCE,
  MAX_CROWD_DRIFT,
  MAX_CURVE,
  MAX_IMPACT_SWING,
  MAX_PROJECTION_SWING,
} from "../tolerances.ts";
import { both, norm, scaled, sub } from "../vector.ts";
import { DYNAMIC } from "../world/body.ts";
import { steer } from "./deflect.ts";
import { jointRows, measureJointRows, measureJoints } from "./joint-rows.ts";
import { rows } from "./rows.ts";
import { beginStage, prepareStages, solveStage } from "./stage.ts";

/** A rotor can be radians from its path, and a step corrects a fraction of one. */
const NEWTON_STEPS = 10;
const LINE_SEARCH_STEPS = 2;

/**
 * Notes each joint's error at the ends of the paths, before the impact moves them. A small one may be left from an earlier
 * impact, and would add up. A large one is the solver's to correct, and so is a soft joint's stretch, as undoing that would
 * lift its load. All stay or none does, as no pose would give a loop only some of its errors.
 */
export function noteErrors(): void {
  for (let index = 1; index < solverBodies.length; index++)
    solverBodies.at(index).dx = solverBodies.at(index).dy = solverBodies.at(index).turn = 0;
  measureJoints();
  let stay = false;
  for (let index = 0; index < jointRows.length; index++) {
    const entry = jointRows.at(index);
    entry.oldError = entry.source.isLocked() ? entry.error() : lesser(entry.error(), 0);
    if (abs(entry.oldError) > MAX_CURVE * entry.joint.span || entry.joint.joint.strain > 0) stay = true;
  }
  for (let index = 0; !stay && index < jointRows.length; index++) jointRows.at(index).oldError = 0;
}

/** The solver bodies' velocities stand for displacements here. Contacts may open but not close. */
export function projectJoints(remaining: f64, coarse: bool): void {
  for (let index = 0; index < rows.length; index++) {
    rows.at(index).target = 0;
    if (rows.at(index).normals > 0) rows.at(index).mass = 0;
  }
  shortenPaths(remaining);
  const tolerance = coarse ? MAX_CROWD_DRIFT : JOINT_TOLERANCE;
  let error = aimAtEnds(coarse);
  for (let step = 0; step < NEWTON_STEPS && error > tolerance; step++) {
    for (let index = 1; index < solverBodies.length; index++)
      solverBodies.at(index).vx = solverBodies.at(index).vy = solverBodies.at(index).spin = 0;
    beginStage();
    solveStage();
    const after = searchLine(error, remaining, coarse);
    if (after === error) break;
    error = after;
  }
  // If the joints cannot be closed at the ends, the bodies go only part of the way, and keep their speed.
  if (error > MAX_CURVE) {
    takePaths(remaining);
    shiftEnds(MAX_CURVE / error - 1, remaining);
  }
}

/**
 * Takes as much of the displacements as lessens the error, for redundant or jammed rows can ask for any amount.
 * Returns the new error.
 */
function searchLine(error: f64, remaining: f64, coarse: bool): f64 {
  let taken: f64 = 0;
  let share = lesser(1, MAX_PROJECTION_SWING / widestSwing(true));
  for (let tries = 0; tries < LINE_SEARCH_STEPS; tries++) {
    shiftEnds(share - taken, remaining);
    const after = aimAtEnds(coarse);
    if (after < error) return after;
    taken = share;
    share *= 0.25;
  }
  shiftEnds(-taken, remaining);
  return error;
}

/** Returns the largest error, in spans. */
function aimAtEnds(coarse: bool): f64 {
  for (let index = 0; index < links.length; index++) {
    const link = links.at(index);
    if (link.body.invMass === 0) continue;
    const body = bodyAt(solverBodies.indexOf(link.body));
    link.start = body.position;
    link.startAngle = body.angle;
    link.startRotation = direction(body.angle);
  }
  measureJointRows();
  let worst: f64 = 0;
  let largest: f64 = 0;
  for (let index = 0; index < jointRows.length; index++) {
    const entry = jointRows.at(index);
    const target = entry.oldError - entry.error();
    const short = entry.source.isLocked() ? abs(target) : target;
    rows.at(entry.row).target = target;
    worst = greater(worst, short / entry.joint.span);
    largest = greater(largest, short);
  }
  prepareStages(largest * (coarse ? CROWD_CONVERGENCE : IMPACT_CONVERGENCE));
  return worst;
}

/** Bodies that swing too fast for one straight path go only part of the way in this tick. They keep their speed. */
function shortenPaths(remaining: f64): void {
  takePaths(remaining);
  const swing = widestSwing(false);
  if (swing > MAX_IMPACT_SWING) shiftEnds(MAX_IMPACT_SWING / swing - 1, remaining);
}

/** Sets the displacements to what remains of the paths. A loose body that went all its way would pass through a rope. */
function takePaths(remaining: f64): void {
  for (let index = 1; index < solverBodies.length; index++) {
    const body = bodyAt(index);
    const moves = body.is(DYNAMIC);
    solverBodies.at(index).velocity = moves ? sub(body.position, body.positionAt(remaining)) : both(0);
    solverBodies.at(index).spin = moves ? body.angle - body.angleAt(remaining) : 0;
  }
}

/**
 * The largest angle by which the displacements swing any joint. `withSlide` counts moving any body by a reach as a radian,
 * since contacts and sliders that are almost parallel can ask for any amount of that.
 */
function widestSwing(withSlide: bool): f64 {
  let widest: f64 = 0;
  let reach: f64 = 0;
  for (let index = 0; index < solverJoints.length; index++) {
    const joint = solverJoints.at(index);
    const a = joint.a.body;
    const b = joint.b.body;
    const turning = abs(a.spin) * norm(joint.localA) + abs(b.spin) * norm(joint.localB);
    const shift = joint.joint.length > 0 ? norm(sub(a.velocity, b.velocity)) : 0;
    widest = greater(widest, (turning + shift) / joint.joint.reach);
    reach = greater(reach, joint.joint.reach);
  }
  for (let index = 1; withSlide && index < solverBodies.length; index++)
    widest = greater(widest, norm(solverBodies.at(index).velocity) / reach);
  return widest;
}

function shiftEnds(share: f64, remaining: f64): void {
  const rate = share / remaining;
  for (let index = 1; index < solverBodies.length; index++) {
    const shift = solverBodies.at(index);
    if (shift.invMass > 0) steer(bodyAt(index), scaled(shift.velocity, rate), rate * shift.spin, remaining);
  }
}
