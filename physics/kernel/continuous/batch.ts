// Solves the rows of one impact in stages: compress until nothing approaches, give back e times each impulse, kick,
// and then find what the motors and the contacts that stay closed must carry for the rest of the tick.
import { addLoad, checkLoad } from "../joints/loads.ts";
import { greater, lesser, solveQuadratic } from "../scalar.ts";
import { bodyAt, solverBodies } from "../solver/solver-body.ts";
import { CROWD_CONVERGENCE, ENERGY_ROUNDING, IMPACT_CONVERGENCE, MIN_TIME_SHARE } from "../tolerances.ts";
import { add, divided, scaled, sub } from "../vector.ts";
import { bodies, CROWDED, DEPENETRATING, DYNAMIC, JOINTED, kineticEnergy, LEANING } from "../world/body.ts";
import { impactNotes, mergeImpact, noteImpact } from "../world/journal.ts";
import { world } from "../world/world.ts";
import { giveWay, isCrush } from "./crush.ts";
import { bend, deflect, dropPseudoVelocity, setFree } from "./deflect.ts";
import { impactContacts } from "./impact-contact.ts";
import { jointRows } from "./joint-rows.ts";
import { excessOfJoints } from "./joint-work.ts";
import { holdMotors, motors, returnsByMotor, runMotors, stopMotors, workOfMotors } from "./motors.ts";
import { keepsPaths, noteErrors, projectJoints } from "./projection.ts";
import { rows, setImpulse } from "./rows.ts";
import { beginStage, prepareStages, solveStage } from "./stage.ts";

/** If the rows are `complete`, the bodies are free from here on, except for what those rows hold. */
export function solveBatch(remaining: f64, complete: bool, inCrowd: bool): void {
  let speed: f64 = 0;
  for (let index = 0; index < impactContacts.length; index++) speed = greater(speed, impactContacts.at(index).speed);
  const coarse = isJointedCrowd();
  prepareStages(speed * (coarse ? CROWD_CONVERGENCE : IMPACT_CONVERGENCE));
  holdMotors();
  beginStage();
  solveStage();
  if (isCrush(speed)) {
    giveWay();
    solveStage();
  }
  let restitution = greatestRestitution();
  if (restitution > 0 && motors.length > 0 && returnsByMotor(restitution)) restitution = 0;
  rebound(-endStage(), restitution);
  kick();
  report(remaining);
  if (jointRows.length > 0) noteErrors();
  const drops = !keepsPaths();
  const excess = excessOfJoints(remaining, restitution);
  for (let index = 1; index < solverBodies.length; index++) {
    const solved = solverBodies.at(index);
    const body = bodyAt(index);
    if (!body.is(DYNAMIC)) continue;
    deflect(body, solved.change, solved.spinChange, remaining);
    if (drops && (inCrowd || motors.length > 0 || (complete && !body.is(DEPENETRATING))))
      dropPseudoVelocity(body, remaining);
    if (excess > 0) {
      const rate = -excess / remaining;
      body.flags |= LEANING;
      bend(body, scaled(solved.change, rate), rate * solved.spinChange, remaining);
    }
    if (complete) setFree(body, remaining);
  }
  if (remaining <= MIN_TIME_SHARE * world.dt) return;
  supportUntilEnd(remaining);
  if (jointRows.length > 0) projectJoints(remaining, coarse);
}

function isJointedCrowd(): bool {
  for (let index = 1; index < solverBodies.length; index++) {
    if ((bodyAt(index).flags & (JOINTED | CROWDED)) === (JOINTED | CROWDED)) return true;
  }
  return false;
}

/** Adds the stage to each row's sums. Returns the energy that it added, leaving out what a moving surface put in. */
function endStage(): f64 {
  let added: f64 = 0;
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    const work = 0.5 * row.impulse * (row.before + row.speed());
    row.totalImpulse += row.impulse;
    row.work += work;
    added += work - row.impulse * row.target;
  }
  return added;
}

function greatestRestitution(): f64 {
  let most: f64 = 0;
  for (let index = 0; index < rows.length; index++) most = greater(most, rows.at(index).restitution);
  return most;
}

/** `most` is the greatest restitution. */
function rebound(taken: f64, most: f64): void {
  if (most === 0) return;
  beginStage();
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    if (row.restitution === 0) continue;
    row.minImpulse = row.restitution * row.totalImpulse;
    setImpulse(row, row.minImpulse);
  }
  solveStage();

  // Unequal restitutions or friction can give back more than the largest e² times what compression took. A share s of
  // this stage adds linear s + square s².
  let linear: f64 = 0;
  let square: f64 = 0;
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    linear += row.impulse * (row.before - row.target);
    square += 0.5 * row.impulse * (row.speed() - row.before);
    if (row.restitution > 0) row.minImpulse = 0;
  }
  const allowed = most * most * greater(taken, 0);
  if (square > 0 && linear + square > allowed * (1 + ENERGY_ROUNDING)) {
    const share = solveQuadratic(linear, square, allowed);
    for (let index = 0; index < rows.length; index++) setImpulse(rows.at(index), share * rows.at(index).impulse);
  }
  endStage();
}

function kick(): void {
  let kicked = false;
  for (let index = 0; index < impactContacts.length; index++) {
    const contact = impactContacts.at(index);
    for (let next = contact.firstRow; contact.kick > 0 && next < contact.endRow; next++) {
      if (rows.at(next).normals === 0) rows.at(next).target = rows.at(next).speed() + contact.kick;
      kicked = true;
    }
  }
  if (!kicked) return;
  beginStage();
  solveStage();
  endStage();
}

/** What the supports and joints lose is booked to the first contact, so that the events add up. */
function report(remaining: f64): void {
  for (let index = 0; index < jointRows.length; index++) {
    const entry = jointRows.at(index);
    addLoad(entry.joint, entry.source, entry.scale * rows.at(entry.row).totalImpulse);
    checkLoad(entry.joint.joint);
  }
  const first = impactNotes.length;
  let elsewhere = -workOfMotors();
  for (let next = impactContacts.at(impactContacts.length - 1).endRow; next < rows.length; next++)
    elsewhere += rows.at(next).work;
  for (let index = 0; index < impactContacts.length; index++) {
    const contact = impactContacts.at(index);
    const note = noteImpact(contact, bodies.at(contact.a).positionAt(remaining));
    note.speed = contact.speed;
    note.impulse = 0;
    note.energyLost = index === 0 ? -elsewhere : 0;
    for (let next = contact.firstRow; next < contact.endRow; next++) {
      if (rows.at(next).normals === 0) note.impulse += rows.at(next).totalImpulse;
      note.energyLost -= rows.at(next).work;
    }
    mergeImpact(first);
  }
}

/** Solves the same rows for the velocities at the end of the tick, so that no separation is below 0 by then. */
function supportUntilEnd(remaining: f64): void {
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    if (row.normals === 0) row.target = -greater(row.speed(), lesser(row.target, 0)) - (2 * row.separation) / remaining;
  }
  for (let index = 1; index < solverBodies.length; index++) {
    solverBodies.at(index).velocity = bodyAt(index).velocity;
    solverBodies.at(index).spin = bodyAt(index).spin;
  }
  // The paths already follow the joints, which only have to pass on what is added. A limit lets that use up its room.
  for (let index = 0; index < jointRows.length; index++) {
    const row = rows.at(jointRows.at(index).row);
    const room = greater(jointRows.at(index).error(), 0) / remaining;
    row.target = lesser(row.speed(), row.minImpulse === 0 ? -room : Infinity);
  }
  runMotors(remaining, remaining);
  // A support that the impact has opened must not go on pushing. The others give their force again.
  for (let index = 0; index < rows.length; index++) if (rows.at(index).inPaths) setImpulse(rows.at(index), -remaining);
  beginStage();
  solveStage();
  const rate = plausibleShare(remaining, stopMotors(remaining)) / remaining;
  for (let index = 1; index < solverBodies.length; index++) {
    const solved = solverBodies.at(index);
    const body = bodyAt(index);
    if (body.is(DYNAMIC))
      bend(body, scaled(sub(solved.velocity, body.velocity), rate), (solved.spin - body.spin) * rate, remaining);
  }
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    if (!row.inPaths && (row.impulse === 0 || row.a.invMass === 0 || row.b.invMass === 0)) continue;
    if (row.a.invMass > 0) bodies.at(row.a.body).flags |= LEANING;
    if (row.b.invMass > 0) bodies.at(row.b.body).flags |= LEANING;
  }
}

/**
 * Supports only take from the accelerations, apart from motors and the weight that an opened one lets fall. Rows that jam each other can
 * ask for any amount, and a bound in proportion to the accelerations would grow with each impact.
 */
function plausibleShare(remaining: f64, ofMotors: f64): f64 {
  let added: f64 = 0;
  let free = ofMotors;
  for (let index = 1; index < solverBodies.length; index++) {
    const solved = solverBodies.at(index);
    const body = bodyAt(index);
    const acceleration = add(body.acceleration, divided(sub(solved.velocity, body.velocity), remaining));
    const alpha = body.alpha + (solved.spin - body.spin) / remaining;
    added += kineticEnergy(body, acceleration, alpha) - kineticEnergy(body, body.acceleration, body.alpha);
    free += kineticEnergy(body, body.external, body.externalAlpha);
  }
  return added > 4 * free ? (4 * free) / added : 1;
}
