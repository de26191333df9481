// An impulse sends a body off along a straight line, but a jointed body's way is curved. This brings the ends of the
// new paths back onto the joints.
import { baseArmOf, endArmOf, giveFor, isSlack, measure, poseJoint, spareRow } from "../hold/joint-rows.ts";
import { bodyOfMover, movers } from "../hold/mover.ts";
import { rows, speedOf, weigh } from "../hold/rows.ts";
import { greater, lesser } from "../scalar.ts";
import { DYNAMIC, JOINTED, LEANING } from "../state/body.ts";
import { joints } from "../state/joint.ts";
import { changeEndVelocity } from "./bounce.ts";
import { angularMomentum, conserve } from "./conserve.ts";
import { jointRows } from "./gather.ts";
import { beginStage, solveStage } from "./stage.ts";

const NEWTON_STEPS = 4;
/** In radians: the most that a path is trusted to swing after an impact, and the most that one step corrects. */
const LONGEST_SWING: f64 = 0.8;
const LONGEST_STEP: f64 = 0.3;

export function jointed(): bool {
  for (let index = 1; index < movers.length; index++) if (bodyOfMover(index).is(JOINTED)) return true;
  return false;
}

/** `energy` is what `energyAtEnd` gave before the impact. */
export function rejoin(left: f64, energy: f64): void {
  let allowed = energy;
  let anchored = false;
  const spin = angularMomentum();
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    allowed += row.work;
    if (row.normals > 0) row.mass = 0;
    if (row.a.invMass === 0 || row.b.invMass === 0) anchored = true;
  }
  if (jointRows.length > 0) {
    shortenPaths(left);
    for (let step = 0; step < NEWTON_STEPS; step++) correctPositions(left);
    correctVelocities(left);
  }
  conserve(allowed, spin, anchored, left);
  for (let index = 1; index < movers.length; index++) bodyOfMover(index).flags |= LEANING;
}

/** The movers' velocities stand for displacements here. Contacts may open but not close. */
function correctPositions(left: f64): void {
  for (let index = 1; index < movers.length; index++)
    movers.at(index).vx = movers.at(index).vy = movers.at(index).spin = 0;
  for (let index = 0; index < rows.length; index++) rows.at(index).target = 0;
  aimAtEnd(true);
  beginStage();
  solveStage();
  shiftEnds(lesser(1, LONGEST_STEP / widestSwing()), left);
}

/** Bodies that swing too fast for one straight path go only part of the way in this tick. They keep their speed. */
function shortenPaths(left: f64): void {
  for (let index = 1; index < movers.length; index++) {
    const body = bodyOfMover(index);
    const tied = body.is(DYNAMIC) && body.is(JOINTED);
    movers.at(index).vx = tied ? body.x - body.xAt(left) : 0;
    movers.at(index).vy = tied ? body.y - body.yAt(left) : 0;
    movers.at(index).spin = tied ? body.angle - body.angleAt(left) : 0;
  }
  const swing = widestSwing();
  if (swing > LONGEST_SWING) shiftEnds(LONGEST_SWING / swing - 1, left);
}

/** The largest angle by which the movers' displacements swing any joint. */
function widestSwing(): f64 {
  let widest: f64 = 0;
  for (let index = 0; index < jointRows.length; index++) {
    const joint = joints.at(jointRows.at(index).joint);
    const row = rows.at(jointRows.at(index).row);
    const turning = abs(row.a.spin) * baseArmOf(joint) + abs(row.b.spin) * endArmOf(joint);
    const across = joint.length > 0 ? abs((row.b.vx - row.a.vx) * row.ny - (row.b.vy - row.a.vy) * row.nx) : 0;
    if (joint.span > 0) widest = greater(widest, (turning + across) / joint.span);
  }
  return widest;
}

function shiftEnds(share: f64, left: f64): void {
  for (let index = 1; index < movers.length; index++) {
    const mover = movers.at(index);
    const body = bodyOfMover(index);
    body.x += share * mover.vx;
    body.y += share * mover.vy;
    body.angle += share * mover.spin;
    body.driftX += (share * mover.vx) / left;
    body.driftY += (share * mover.vy) / left;
    body.driftSpin += (share * mover.spin) / left;
  }
}

function aimAtEnd(positions: bool): void {
  for (let index = 0; index < jointRows.length; index++) {
    const entry = jointRows.at(index);
    const joint = joints.at(entry.joint);
    const row = rows.at(entry.row);
    if (entry.slot === 0) poseJoint(joint, 0);
    const error = measure(joint, entry.slot, row);
    // An error that was there before the impact is the solver's to correct, at its own pace.
    row.target = positions ? entry.error - error : 0;
    row.give = giveFor(joint, row, row.lower === 0 ? greater(row.target, 0) : row.target);
    weigh(row);
    if (!positions && row.lower === 0 && isSlack(joint, row, error)) row.mass = 0;
  }
}

function correctVelocities(left: f64): void {
  takeEndVelocities();
  for (let index = 0; index < rows.length; index++) rows.at(index).target = lesser(speedOf(rows.at(index)), 0);
  aimAtEnd(false);
  beginStage();
  solveStage();
  for (let index = 1; index < movers.length; index++) {
    const mover = movers.at(index);
    const body = bodyOfMover(index);
    changeEndVelocity(body, mover.vx - body.vx, mover.vy - body.vy, mover.spin - body.spin, left);
  }
}

export function takeEndVelocities(): void {
  for (let index = 1; index < movers.length; index++) {
    movers.at(index).vx = bodyOfMover(index).vx;
    movers.at(index).vy = bodyOfMover(index).vy;
    movers.at(index).spin = bodyOfMover(index).spin;
  }
}

/** Notes each joint's error at the ends of the paths, before the impact moves them. Follows `energyAtEnd`. */
export function noteErrors(): void {
  for (let index = 0; index < jointRows.length; index++) {
    const entry = jointRows.at(index);
    if (entry.slot === 0) poseJoint(joints.at(entry.joint), 0);
    const error = measure(joints.at(entry.joint), entry.slot, spareRow);
    entry.error = rows.at(entry.row).lower === 0 ? lesser(error, 0) : error;
  }
}
