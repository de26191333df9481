// An impulse sends a body off along a straight line, but a jointed body's way is curved. This brings the ends of the
// new paths back onto the joints, and sees to it that they hold no more energy than the impact left.
import { baseArmOf, endArmOf, giveFor, isSlack, measure, poseJoint } from "../hold/joint-rows.ts";
import { movers } from "../hold/mover.ts";
import { Row, rows, speedOf, weigh } from "../hold/rows.ts";
import { greater, lesser } from "../scalar.ts";
import { Body, bodies, DYNAMIC, JOINTED, kineticEnergy, LEANING } from "../state/body.ts";
import { endBody, Joint, JointKind, joints } from "../state/joint.ts";
import { NONE } from "../state/world.ts";
import { bend } from "./bounce.ts";
import { jointRows } from "./gather.ts";
import { beginStage, solveStage } from "./stage.ts";

const NEWTON_STEPS = 4;
/** In radians: the most that a path is trusted to swing after an impact, and the most that one step corrects. */
const LONGEST_SWING: f64 = 0.8;
const LONGEST_STEP: f64 = 0.3;

const scratch = changetype<Row>(memory.data(offsetof<Row>()));

function member(index: i32): Body {
  return bodies.at(movers.at(index).body);
}

export function jointed(): bool {
  for (let index = 1; index < movers.length; index++) if (member(index).is(JOINTED)) return true;
  return false;
}

/** Of the batch's bodies at the ends of their paths: kinetic, in the applied forces, and in springs. */
export function energyAtEnd(): f64 {
  for (let index = 1; index < movers.length; index++)
    movers.at(index).dx = movers.at(index).dy = movers.at(index).turn = 0;
  let energy: f64 = 0;
  for (let index = 1; index < movers.length; index++) {
    const body = member(index);
    if (!body.is(DYNAMIC)) continue;
    energy +=
      kineticEnergy(body, body.vx, body.vy, body.spin) - (body.pullX * body.x + body.pullY * body.y) / body.invMass;
    if (body.invInertia > 0) energy -= (body.pullSpin * body.angle) / body.invInertia;
    for (let joint = body.firstJoint; joint !== NONE; joint = joints.at(joint).nextOf(body.index)) {
      energy += springShare(joints.at(joint));
    }
  }
  return energy;
}

/** A spring with both ends in the batch is met twice. */
function springShare(joint: Joint): f64 {
  if (joint.kind !== JointKind.Spring) return 0;
  poseJoint(joint, 0);
  const first = measure(joint, 0, scratch);
  const second = joint.length > 0 ? 0 : measure(joint, 1, scratch);
  const twice = isMember(endBody(joint.a)) && isMember(endBody(joint.b));
  return (twice ? 0.25 : 0.5) * joint.stiffness * (first * first + second * second);
}

function isMember(body: Body): bool {
  return body.mover !== 0 && body.is(DYNAMIC);
}

/** `energy` is what `energyAtEnd` gave before the impact. */
export function rejoin(left: f64, energy: f64): void {
  let allowed = energy;
  let anchored = false;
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
  shed(energyAtEnd() - allowed, anchored, left);
  for (let index = 1; index < movers.length; index++) member(index).flags |= LEANING;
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
    const body = member(index);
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
    const body = member(index);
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
    const body = member(index);
    changeEndVelocity(body, mover.vx - body.vx, mover.vy - body.vy, mover.spin - body.spin, left);
  }
}

export function takeEndVelocities(): void {
  for (let index = 1; index < movers.length; index++) {
    movers.at(index).vx = member(index).vx;
    movers.at(index).vy = member(index).vy;
    movers.at(index).spin = member(index).spin;
  }
}

/** Leaves both ends of the path where they are. */
function changeEndVelocity(body: Body, dvx: f64, dvy: f64, dSpin: f64, left: f64): void {
  const x = body.x;
  const y = body.y;
  const angle = body.angle;
  bend(body, dvx / left, dvy / left, dSpin / left, left);
  body.x = x;
  body.y = y;
  body.angle = angle;
  body.driftX -= 0.5 * dvx;
  body.driftY -= 0.5 * dvy;
  body.driftSpin -= 0.5 * dSpin;
}

/** Slows the bodies to lose an excess of energy. Unless they are anchored, they keep their momentum. */
function shed(excess: f64, anchored: bool, left: f64): void {
  if (!(excess > 0)) return;
  let mass: f64 = 0;
  let momentumX: f64 = 0;
  let momentumY: f64 = 0;
  let kinetic: f64 = 0;
  for (let index = 1; index < movers.length; index++) {
    const body = member(index);
    if (!body.is(DYNAMIC)) continue;
    mass += 1 / body.invMass;
    momentumX += anchored ? 0 : body.vx / body.invMass;
    momentumY += anchored ? 0 : body.vy / body.invMass;
    kinetic += kineticEnergy(body, body.vx, body.vy, body.spin);
  }
  kinetic -= (0.5 * (momentumX * momentumX + momentumY * momentumY)) / mass;
  if (!(kinetic > 0)) return;
  const change = sqrt(greater(1 - excess / kinetic, 0)) - 1;
  for (let index = 1; index < movers.length; index++) {
    const body = member(index);
    if (!body.is(DYNAMIC)) continue;
    const dSpin = body.invInertia > 0 ? change * body.spin : 0;
    changeEndVelocity(body, change * (body.vx - momentumX / mass), change * (body.vy - momentumY / mass), dSpin, left);
  }
}

/** Notes each joint's error at the ends of the paths, before the impact moves them. Follows `energyAtEnd`. */
export function noteErrors(): void {
  for (let index = 0; index < jointRows.length; index++) {
    const entry = jointRows.at(index);
    if (entry.slot === 0) poseJoint(joints.at(entry.joint), 0);
    const error = measure(joints.at(entry.joint), entry.slot, scratch);
    entry.error = rows.at(entry.row).lower === 0 ? lesser(error, 0) : error;
  }
}
