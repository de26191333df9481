// Solves the rows of one impact in stages: compress until nothing approaches, give back e times each impulse, kick,
// and then find what the contacts that stay closed must carry for the rest of the tick.

import { bear } from "../hold/joint-rows.ts";
import { Mover, movers } from "../hold/mover.ts";
import { rows, setImpulse, speedOf } from "../hold/rows.ts";
import { greater } from "../scalar.ts";
import { Body, bodies, DYNAMIC, kineticEnergy, LEANING } from "../state/body.ts";
import { islandOf, islands } from "../state/island.ts";
import { joints } from "../state/joint.ts";
import { noteImpact } from "../state/journal.ts";
import { TICK } from "../tolerances.ts";
import { bend, deflect } from "./bounce.ts";
import { energyAtEnd } from "./conserve.ts";
import { jointRows } from "./gather.ts";
import { jointed, noteErrors, rejoin, takeEndVelocities } from "./rejoin.ts";
import { beginStage, prepareStages, solveStage } from "./stage.ts";
import { strikes } from "./strike.ts";

export function solveBatch(left: f64): void {
  let speed: f64 = 0;
  for (let index = 0; index < strikes.length; index++) speed = greater(speed, strikes.at(index).force);
  const energy = jointed() ? energyAtEnd() : 0;
  noteErrors();
  prepareStages(speed);

  beginStage();
  solveStage();
  rebound(-endStage());
  kick();
  report(left);
  for (let index = 1; index < movers.length; index++) takeImpulse(movers.at(index), left);
  if (left <= 1e-9 * TICK) return;
  holdUntilEnd(left);
  if (jointed()) rejoin(left, energy);
}

/** Adds the stage to each row's sums. Returns the energy that it added, leaving out what a moving surface put in. */
function endStage(): f64 {
  let added: f64 = 0;
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    const work = 0.5 * row.impulse * (row.before + speedOf(row));
    row.total += row.impulse;
    row.work += work;
    added += work - row.impulse * row.target;
  }
  return added;
}

function rebound(taken: f64): void {
  let most: f64 = 0;
  for (let index = 0; index < rows.length; index++) most = greater(most, rows.at(index).bounce);
  if (most === 0) return;
  beginStage();
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    if (row.bounce === 0) continue;
    row.lower = row.bounce * row.total;
    setImpulse(row, row.lower);
  }
  solveStage();

  // Unequal restitutions or friction can give back more than the largest e² times what compression took. A share s of
  // this stage adds linear s + square s².
  let linear: f64 = 0;
  let square: f64 = 0;
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    linear += row.impulse * (row.before - row.target);
    square += 0.5 * row.impulse * (speedOf(row) - row.before);
    if (row.bounce > 0) row.lower = 0;
  }
  const allowed = most * most * greater(taken, 0);
  if (square > 0 && linear + square > allowed * (1 + 1e-9)) {
    const share = (sqrt(linear * linear + 4 * square * allowed) - linear) / (2 * square);
    for (let index = 0; index < rows.length; index++) setImpulse(rows.at(index), share * rows.at(index).impulse);
  }
  endStage();
}

function kick(): void {
  let kicked = false;
  for (let index = 0; index < strikes.length; index++) {
    const strike = strikes.at(index);
    for (let next = strike.lane; strike.kick > 0 && next < strike.nextA; next++) {
      if (rows.at(next).normals === 0) rows.at(next).target = speedOf(rows.at(next)) + strike.kick;
      kicked = true;
    }
  }
  if (!kicked) return;
  beginStage();
  solveStage();
  endStage();
}

/** What the supports and joints lose is booked to the first strike, so that the events add up. */
function report(left: f64): void {
  for (let index = 0; index < jointRows.length; index++) {
    const row = rows.at(jointRows.at(index).row);
    bear(joints.at(jointRows.at(index).joint), row, row.total);
  }
  let elsewhere: f64 = 0;
  for (let next = strikes.at(strikes.length - 1).nextA; next < rows.length; next++) elsewhere += rows.at(next).work;
  for (let index = 0; index < strikes.length; index++) {
    const strike = strikes.at(index);
    const note = noteImpact(strike, bodies.at(strike.a), left);
    note.speed = strike.force;
    note.impulse = 0;
    note.energyLost = index === 0 ? -elsewhere : 0;
    for (let next = strike.lane; next < strike.nextA; next++) {
      if (rows.at(next).normals === 0) note.impulse += rows.at(next).total;
      note.energyLost -= rows.at(next).work;
    }
  }
}

/** Passes the change on to the body. If all its island is in the batch, it is free from here until held again. */
function takeImpulse(mover: Mover, left: f64): void {
  const body = bodies.at(mover.body);
  if (!body.is(DYNAMIC)) return;
  deflect(body, mover.vx - mover.lastVx, mover.vy - mover.lastVy, mover.spin - mover.lastSpin, left);
  if (isWhollyInBatch(body)) bend(body, body.pullX - body.ax, body.pullY - body.ay, body.pullSpin - body.alpha, left);
}

function isWhollyInBatch(body: Body): bool {
  if (islandOf(body.index).jointed) return false;
  let index = body.index;
  do {
    if (bodies.at(index).mover === 0 || bodies.at(index).is(LEANING)) return false;
    index = islands.at(index).next;
  } while (index !== body.index);
  return true;
}

/** Solves the same rows for the velocities at the end of the tick, so that no gap is below 0 by then. */
function holdUntilEnd(left: f64): void {
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    if (row.normals === 0) row.target = -greater(speedOf(row), 0) - (2 * row.correction) / left;
  }
  takeEndVelocities();
  // The paths already follow the joints, which only have to pass on what the contacts add.
  for (let index = 0; index < jointRows.length; index++) {
    const row = rows.at(jointRows.at(index).row);
    row.target = row.lower === 0 ? min(speedOf(row), 0) : speedOf(row);
  }
  beginStage();
  solveStage();
  const rate = plausibleShare(left) / left;
  for (let index = 1; index < movers.length; index++) {
    const mover = movers.at(index);
    const body = bodies.at(mover.body);
    if (!body.is(DYNAMIC)) continue;
    bend(body, (mover.vx - body.vx) * rate, (mover.vy - body.vy) * rate, (mover.spin - body.spin) * rate, left);
  }
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    if (row.impulse === 0 || row.a.invMass === 0 || row.b.invMass === 0) continue;
    bodies.at(row.a.body).flags |= LEANING;
    bodies.at(row.b.body).flags |= LEANING;
  }
}

/** Holding never needs to do more than cancel the accelerations. Rows that jam each other can ask for any amount. */
function plausibleShare(left: f64): f64 {
  let asked: f64 = 0;
  let enough: f64 = 0;
  for (let index = 1; index < movers.length; index++) {
    const mover = movers.at(index);
    const body = bodies.at(mover.body);
    asked += kineticEnergy(body, mover.vx - body.vx, mover.vy - body.vy, mover.spin - body.spin);
    enough += kineticEnergy(body, body.ax * left, body.ay * left, body.alpha * left);
  }
  return asked > 4 * enough ? sqrt((4 * enough) / asked) : 1;
}
