// Moves the held bodies through the tick in substeps of push, solve, move and relax.
// The movers run half a substep ahead of the clock, as in the leapfrog scheme, so steady acceleration is exact.
import { bodies, DYNAMIC, KINEMATIC } from "../state/body.ts";
import { contacts } from "../state/contact.ts";
import { islands } from "../state/island.ts";
import { LIST, Numbers } from "../state/list.ts";
import { TICK } from "../tolerances.ts";
import { Form } from "./lanes.ts";
import { emptyLane } from "./load-lanes.ts";
import { addMover, beginMovers, bodyOfMover, endMovers, Mover, movers } from "./mover.ts";
import { packContacts, packed, sectionEnd, sectionStart } from "./packing.ts";
import { beginJoints, endJoints, pullJoints, relaxJoints } from "./solve-joints.ts";
import { Pass, solveLanes } from "./solve-lanes.ts";
import { substepOf, substepsOf, TIERS } from "./tiers.ts";

/** The awake bodies that have a contact or a joint. */
export const held = changetype<Numbers<i32>>(memory.data(LIST));
/** Each tier's first mover. The kinematic ones come before them all, and take part in every tier. */
const tierStarts = memory.data(4 * (TIERS + 1), 4);

function tierStart(tier: i32): i32 {
  return load<i32>(tierStarts + 4 * tier);
}

/** Bit t of `tiers` is set when tier t has a body. */
export function moveHeldBodies(tiers: i32): void {
  beginMovers();
  for (let index = 0; index < held.length; index++) {
    if (bodies.at(held.get(index)).is(KINEMATIC)) addMover(bodies.at(held.get(index)));
  }
  for (let tier = 0; tier <= TIERS; tier++) {
    store<i32>(tierStarts + 4 * tier, movers.length);
    for (let index = 0; (tiers & (1 << tier)) !== 0 && index < held.length; index++) {
      const slot = held.get(index);
      if (<i32>islands.at(slot).tier === tier && bodies.at(slot).is(DYNAMIC)) addMover(bodies.at(slot));
    }
  }
  const rolling = packContacts();
  for (let tier = 0; tier < TIERS; tier++) if ((tiers & (1 << tier)) !== 0) runTier(tier, rolling);
  keepForces();
  packed.length = 0;
  endMovers();
}

function runTier(tier: i32, rolling: bool): void {
  const substep = substepOf(tier);
  const first = tierStart(tier);
  const end = tierStart(tier + 1);
  for (let index = 1; index < tierStart(0); index++) start(movers.at(index), substep);
  for (let index = first; index < end; index++) start(movers.at(index), substep);
  beginJoints(tier, substep);
  solveContacts(tier, Pass.WarmStart, rolling);

  for (let count = 0; count < substepsOf(tier); count++) {
    if (count > 0) for (let index = first; index < end; index++) repeatLastChange(movers.at(index));
    pullJoints(substep, count > 0);
    solveContacts(tier, Pass.Soft, rolling);
    for (let index = 1; index < tierStart(0); index++) advance(movers.at(index), substep);
    for (let index = first; index < end; index++) advance(movers.at(index), substep);
    relaxJoints();
    solveContacts(tier, Pass.Relax, rolling);
  }

  endJoints(substep);
  for (let index = first; index < end; index++) finish(movers.at(index), substep);
}

function solveContacts(tier: i32, pass: Pass, rolling: bool): void {
  for (let form = 0; form < Form.Count; form++) {
    solveLanes(sectionStart(tier, form), sectionEnd(tier, form), form, pass, 1 / substepOf(tier), rolling);
  }
}

function start(mover: Mover, substep: f64): void {
  const body = bodies.at(mover.body);
  mover.dx = 0.5 * substep * mover.vx;
  mover.dy = 0.5 * substep * mover.vy;
  mover.turn = 0.5 * substep * mover.spin;
  mover.vx += substep * body.pullX;
  mover.vy += substep * body.pullY;
  mover.spin += substep * body.pullSpin;
}

/** A body's change over the last substep is its applied force plus its warm start, at no cost per contact. */
function repeatLastChange(mover: Mover): void {
  const vx = mover.vx;
  const vy = mover.vy;
  const spin = mover.spin;
  mover.vx += vx - mover.lastVx;
  mover.vy += vy - mover.lastVy;
  mover.spin += spin - mover.lastSpin;
  mover.lastVx = vx;
  mover.lastVy = vy;
  mover.lastSpin = spin;
}

function advance(mover: Mover, substep: f64): void {
  mover.dx += substep * mover.vx;
  mover.dy += substep * mover.vy;
  mover.turn += substep * mover.spin;
}

/** The path's velocity runs evenly from the old to the new. Whatever else the body moved by is drift. */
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
}

function keepForces(): void {
  for (let index = 0; index < packed.length; index++) {
    const contact = contacts.at(packed.get(index));
    let tier = 0;
    while (<usize>contact.lane >= sectionEnd(tier, Form.Face)) tier++;
    emptyLane(contact, substepsOf(tier) * (1 / TICK));
  }
  for (let index = 1; index < movers.length; index++) bodyOfMover(index).load = movers.at(index).load;
}
