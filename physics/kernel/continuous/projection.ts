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
  MAX_UNCLOSED,
} from "../tolerances.ts";
import { add, both, norm, rotated, scaled, sub } from "../vector.ts";
import { bodies } from "../world/body.ts";
import { steer } from "./deflect.ts";
import { jointRows, measureJointRows, measureJoints } from "./joint-rows.ts";
import { rows } from "./rows.ts";
import { beginStage, holdsSoftBody, prepareStages, solveStage } from "./stage.ts";

const NEWTON_STEPS = 20;
const LINE_SEARCH_STEPS = 2;
/** A rotor can be radians from its path, and a step corrects a fraction of one. */
const FULL_STEPS = 6;
/** After those, and after one that stalls, a step may go this share as far. Jammed rows would ask for more without end. */
const STEP_DECAY: f64 = 0.75;
/** A step that leaves this share of the error has stalled. */
const STALLED: f64 = 0.9;
/** The share by which the paths are then cut short. */
const SHORTENING: f64 = 0.3;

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

/** Whether the impact's bodies keep their pseudo-velocities. Without them a soft body loses its shape, which sweeps cannot restore. */
export function keepsPaths(): bool {
  return jointRows.length > 0 && holdsSoftBody();
}

/** The solver bodies' velocities stand for displacements here. Contacts may open but not close. */
export function projectJoints(remaining: f64, coarse: bool): void {
  for (let index = 0; index < rows.length; index++) {
    rows.at(index).target = 0;
    if (rows.at(index).normals > 0) rows.at(index).mass = 0;
  }
  shortenPaths(remaining);
  if (keepsPaths()) stopAtContacts(remaining);
  const tolerance = coarse ? MAX_CROWD_DRIFT : JOINT_TOLERANCE;
  let error = aimAtEnds(coarse);
  let most = MAX_PROJECTION_SWING;
  for (let step = 0; step < NEWTON_STEPS && error > tolerance; step++) {
    let after = searchLine(error, findDisplacements(most), remaining, coarse);
    const stalled = after > STALLED * error;
    if (stalled || step >= FULL_STEPS) most *= STEP_DECAY;
    // If the joints cannot be closed at the ends, the bodies go only part of the way, and keep their speed.
    if (stalled && after > MAX_UNCLOSED) {
      takeRelativePaths(remaining);
      after = searchLine(after, -SHORTENING, remaining, coarse);
    }
    if (after === error) break;
    error = after;
  }
}

/** Solves the rows for their targets. Returns the share of the result that swings no joint by more than `most`. */
function findDisplacements(most: f64): f64 {
  for (let index = 1; index < solverBodies.length; index++)
    solverBodies.at(index).vx = solverBodies.at(index).vy = solverBodies.at(index).spin = 0;
  beginStage();
  solveStage();
  return lesser(1, most / widestSwing(true));
}

/** Takes from the paths only what would deepen a contact. */
function stopAtContacts(remaining: f64): void {
  takePaths(remaining);
  const contactRows = jointRows.at(0).row;
  let deepest: f64 = 0;
  for (let index = 0; index < contactRows; index++) {
    const row = rows.at(index);
    row.target = -row.speed() - row.separation;
    if (row.mass > 0) deepest = greater(deepest, row.target);
  }
  prepareStages(deepest * CROWD_CONVERGENCE);
  shiftEnds(findDisplacements(MAX_PROJECTION_SWING), remaining);
  for (let index = 0; index < contactRows; index++) rows.at(index).target = 0;
}

/**
 * Takes as much of the displacements, up to `most`, as lessens the error, for redundant or jammed rows can ask for any amount.
 * Returns the new error.
 */
function searchLine(error: f64, most: f64, remaining: f64, coarse: bool): f64 {
  let taken: f64 = 0;
  let share = most;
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
  takeRelativePaths(remaining);
  const swing = widestSwing(false);
  if (swing > MAX_IMPACT_SWING) shiftEnds(MAX_IMPACT_SWING / swing - 1, remaining);
}

/** Sets the displacements to what remains of the paths. A loose body that went all its way would pass through a rope. */
function takePaths(remaining: f64): void {
  for (let index = 1; index < solverBodies.length; index++) {
    const body = bodyAt(index);
    solverBodies.at(index).velocity = sub(body.position, body.positionAt(remaining));
    solverBodies.at(index).spin = body.angle - body.angleAt(remaining);
  }
}

/** The same, as seen from the ground or else the heaviest body. Against a bat, a path that is cut short would end inside it. */
function takeRelativePaths(remaining: f64): void {
  takePaths(remaining);
  let frame = rows.at(0).a;
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    if (row.a.invMass <= frame.invMass) frame = row.a;
    if (row.b.invMass <= frame.invMass) frame = row.b;
  }
  const shift = frame.velocity;
  const turn = frame.invMass > 0 ? 0 : frame.spin;
  const centre = bodies.at(frame.body).position;
  const turnedBack = direction(-turn);
  for (let index = 1; index < solverBodies.length; index++) {
    const path = solverBodies.at(index);
    const arm = sub(bodyAt(index).position, centre);
    const carried = add(shift, sub(arm, rotated(arm, turnedBack)));
    path.velocity = path.invMass > 0 ? sub(path.velocity, carried) : both(0);
    path.spin = path.invInertia > 0 ? path.spin - turn : 0;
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
