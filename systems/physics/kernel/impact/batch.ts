// Solves the rows of one impact in stages: compress until nothing approaches, give back e times each impulse, kick,
// and then find what the contacts that stay closed must carry for the rest of the tick.
import { factor, layOutMatrix, matrix, stepFreeRows } from "../hold/direct.ts";
import { bear } from "../hold/joint-rows.ts";
import { Mover, movers } from "../hold/mover.ts";
import { rows, setImpulse, speedOf, sweepRows } from "../hold/rows.ts";
import { greater } from "../scalar.ts";
import { ACCOUNTED, Body, bodies, DYNAMIC } from "../state/body.ts";
import { joints } from "../state/joint.ts";
import { noteImpact } from "../state/journal.ts";
import { TICK } from "../tolerances.ts";
import { deflect } from "./bounce.ts";
import { jointRows } from "./gather.ts";
import { strikes } from "./strike.ts";

const MOST_ROUNDS = 24;
/** A stage ends when no row's speed changes by more than this share of the impact's. */
const CONVERGED: f64 = 1e-10;

export function solveBatch(left: f64): void {
  let speed: f64 = 0;
  for (let index = 0; index < strikes.length; index++) speed = greater(speed, strikes.at(index).force);
  const direct = layOutMatrix(0, rows.length);
  const tolerance = CONVERGED * speed;

  beginStage();
  solve(direct, tolerance);
  rebound(-endStage(), direct, tolerance);
  kick(direct, tolerance);
  report(left);
  for (let index = 1; index < movers.length; index++) takeImpulse(movers.at(index), left);
  if (left > 1e-9 * TICK) holdUntilEnd(left, direct, tolerance);
  matrix.length = 0;
}

function solve(direct: bool, tolerance: f64): void {
  for (let round = 0; round < MOST_ROUNDS; round++) {
    if (sweepRows(0, rows.length) <= tolerance) return;
    if (!direct || round === 0) continue;
    // Each step that a bound stops short takes one more row out.
    for (let tries = 0; tries < 4; tries++) {
      factor(0, rows.length);
      if (stepFreeRows(0, rows.length)) break;
    }
  }
}

function beginStage(): void {
  for (let index = 0; index < rows.length; index++) {
    rows.at(index).before = speedOf(rows.at(index));
    rows.at(index).impulse = 0;
  }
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

function rebound(taken: f64, direct: bool, tolerance: f64): void {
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
  solve(direct, tolerance);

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

function kick(direct: bool, tolerance: f64): void {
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
  solve(direct, tolerance);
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

/** Passes the change on to the body. If all that held it is in the batch, it is free from here until held again. */
function takeImpulse(mover: Mover, left: f64): void {
  const body = bodies.at(mover.body);
  if (!body.is(DYNAMIC)) return;
  deflect(body, mover.vx - mover.lastVx, mover.vy - mover.lastVy, mover.spin - mover.lastSpin, left);
  if (body.is(ACCOUNTED)) bend(body, body.pullX - body.ax, body.pullY - body.ay, body.pullSpin - body.alpha, left);
}

/** Changes a body's acceleration for the time left. */
function bend(body: Body, dax: f64, day: f64, dAlpha: f64, left: f64): void {
  body.ax += dax;
  body.ay += day;
  body.alpha += dAlpha;
  deflect(body, dax * left, day * left, dAlpha * left, 0.5 * left);
}

/** Solves the same rows for the velocities at the end of the tick, so that no gap is below 0 by then. */
function holdUntilEnd(left: f64, direct: bool, tolerance: f64): void {
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    if (row.normals === 0) row.target = -greater(speedOf(row), 0) - (2 * row.correction) / left;
  }
  for (let index = 1; index < movers.length; index++) {
    const mover = movers.at(index);
    mover.vx = bodies.at(mover.body).vx;
    mover.vy = bodies.at(mover.body).vy;
    mover.spin = bodies.at(mover.body).spin;
  }
  // The paths already follow the joints, which only have to pass on what the contacts add.
  for (let index = 0; index < jointRows.length; index++) {
    const row = rows.at(jointRows.at(index).row);
    row.target = row.lower === 0 ? min(speedOf(row), 0) : speedOf(row);
  }
  beginStage();
  solve(direct, tolerance);
  for (let index = 1; index < movers.length; index++) {
    const mover = movers.at(index);
    const body = bodies.at(mover.body);
    if (!body.is(DYNAMIC)) continue;
    bend(body, (mover.vx - body.vx) / left, (mover.vy - body.vy) / left, (mover.spin - body.spin) / left, left);
  }
}
