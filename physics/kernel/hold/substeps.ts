// Moves the held bodies through the tick in substeps of push, solve, move and relax.
// The movers run half a substep ahead of the clock, as in the leapfrog scheme, so steady acceleration is exact.
//
// The passes sweep over the strips together, each one strip behind the one before. That gives the same result as one
// whole pass after another, but a strip is fetched from memory once a tick, and not once a pass.

import { Body, bodies } from "../state/body.ts";
import { Contact, contacts } from "../state/contact.ts";
import { fetched, outgrowsCache, touch } from "../state/prefetch.ts";
import { TICK } from "../tolerances.ts";
import { Form } from "./lanes.ts";
import { emptyLane } from "./load-lanes.ts";
import { addMover, beginMovers, endMovers, Mover, movers } from "./mover.ts";
import { packContacts } from "./packing.ts";
import { beginJoints, endJoints, pullJoints, relaxJoints } from "./solve-joints.ts";
import { Pass, solveLanes } from "./solve-lanes.ts";
import { cutStrips, firstStripOf, heldKinematics, Strip, stripBodies, stripContacts, strips } from "./strips.ts";
import { substepOf, substepsOf, TIERS } from "./tiers.ts";
import { add, both, mul, sub } from "./vector.ts";

export function moveHeldBodies(): void {
  cutStrips();
  beginMovers();
  for (let index = 0; index < heldKinematics.length; index++) addMover(bodies.at(heldKinematics.get(index)));
  for (let tier = 0; tier < TIERS; tier++) runTier(tier);
  // The dynamic ones have already been handed back.
  movers.length = 1 + heldKinematics.length;
  endMovers();
  strips.length = 0;
}

/** Stage 0 is the warm start. Each substep has two more, and the one after those ends the paths. */
function runTier(tier: i32): void {
  const first = firstStripOf(tier);
  const end = firstStripOf(tier + 1);
  if (strips.at(first).firstBody === strips.at(end - 1).endBody) return;
  const ending = 2 * substepsOf(tier) + 1;
  for (let front = first; front < end + ending; front++) {
    for (let stage = max(0, front - end); stage <= min(ending, front - first); stage++) {
      // A strip's contacts need the bodies of the next one too, so those go first.
      const ahead = front - stage;
      if (ahead < end) moveBodies(strips.at(ahead), stage, tier);
      if (ahead > first && stage < ending) solveStrip(ahead - 1, stage, tier);
    }
  }
}

function moveBodies(strip: Strip, stage: i32, tier: i32): void {
  const substep = substepOf(tier);
  const first = 1 + heldKinematics.length + strip.firstBody;
  const end = 1 + heldKinematics.length + strip.endBody;
  if (stage === 0) {
    if (outgrowsCache()) prefetchStrip(strip);
    for (let index = strip.firstBody; index < strip.endBody; index++)
      start(inline.always(addMover(bodies.at(stripBodies.get(index)))), substep);
  } else if (stage > 2 * substepsOf(tier))
    for (let index = first; index < end; index++) finish(movers.at(index), substep);
  else if ((stage & 1) === 0) for (let index = first; index < end; index++) advance(movers.at(index), substep);
  else if (stage > 1) for (let index = first; index < end; index++) repeatLastChange(movers.at(index));
}

function prefetchStrip(strip: Strip): void {
  let sum = 0;
  for (let at = strip.firstBody; at < strip.endBody; at++) sum += touch<Body>(bodies.at(stripBodies.get(at)), 3);
  for (let at = strip.firstContact; at < strip.endContact; at++)
    sum += touch<Contact>(contacts.at(stripContacts.get(at)), 4);
  fetched(sum);
}

/** The first tier has no joints, and each other is one strip. */
function solveStrip(index: i32, stage: i32, tier: i32): void {
  const strip = strips.at(index);
  const substep = substepOf(tier);
  const pass = stage === 0 ? Pass.WarmStart : (stage & 1) === 1 ? Pass.Soft : Pass.Relax;
  for (let at = 1; at <= heldKinematics.length; at++) glide(movers.at(at), (0.5 + <f64>(stage >> 1)) * substep);
  if (pass === Pass.WarmStart) {
    packContacts(strip, index - firstStripOf(tier), substep);
    if (tier > 0) beginJoints(tier, substep);
  } else if (pass === Pass.Soft) pullJoints(substep, stage > 1);
  else relaxJoints();

  for (let form = 0; form < Form.Count; form++) {
    if (strip.lanes(form) < strip.lanes(form + 1))
      solveLanes(strip.lanes(form), strip.lanes(form + 1), form, pass, 1 / substep, strip.rolling);
  }
  if (stage < 2 * substepsOf(tier)) return;
  endJoints(substep);
  for (let at = strip.firstContact; at < strip.endContact; at++) {
    emptyLane(contacts.at(stripContacts.get(at)), substepsOf(tier) * (1 / TICK));
  }
}

/** Puts a mover where its present velocity takes it in this time. */
function glide(mover: Mover, time: f64): void {
  mover.dx = time * mover.vx;
  mover.dy = time * mover.vy;
  mover.turn = time * mover.spin;
}

function start(mover: Mover, substep: f64): void {
  const body = bodies.at(mover.body);
  glide(mover, 0.5 * substep);
  mover.vx += substep * body.pullX;
  mover.vy += substep * body.pullY;
  mover.spin += substep * body.pullSpin;
}

/** A body's change over the last substep is its applied force plus its warm start, at no cost per contact. */
function repeatLastChange(mover: Mover): void {
  const velocity = mover.velocity;
  const spin = mover.spin;
  mover.velocity = add(velocity, sub(velocity, mover.lastVelocity));
  mover.spin += spin - mover.lastSpin;
  mover.lastVelocity = velocity;
  mover.lastSpin = spin;
}

function advance(mover: Mover, substep: f64): void {
  mover.shift = add(mover.shift, mul(both(substep), mover.velocity));
  mover.turn += substep * mover.spin;
}

/** The path's velocity runs evenly from the old to the new. Whatever else the body moved by is drift. */
// @inline
function finish(mover: Mover, substep: f64): void {
  const body = bodies.at(mover.body);
  const dx = mover.dx - 0.5 * substep * mover.vx;
  const dy = mover.dy - 0.5 * substep * mover.vy;
  const turn = mover.turn - 0.5 * substep * mover.spin;
  body.ax = (mover.vx - body.vx) * (1 / TICK);
  body.ay = (mover.vy - body.vy) * (1 / TICK);
  body.alpha = (mover.spin - body.spin) * (1 / TICK);
  body.driftX = dx * (1 / TICK) - 0.5 * (mover.vx + body.vx);
  body.driftY = dy * (1 / TICK) - 0.5 * (mover.vy + body.vy);
  body.driftSpin = turn * (1 / TICK) - 0.5 * (mover.spin + body.spin);
  body.x += dx;
  body.y += dy;
  body.angle += turn;
  body.vx = mover.vx;
  body.vy = mover.vy;
  body.spin = mover.spin;
  body.load = mover.load;
  body.mover = 0;
}
