// The soft step, a substepped Gauss-Seidel solver (TGS) with soft constraints.
// It moves the islands through the tick in substeps of push, solve, move and relax. The solver bodies run half a substep
// ahead of the clock, as in the leapfrog scheme, so steady acceleration is exact.
//
// The passes sweep over a large island's tiles together, each one tile behind the one before. That gives the same result
// as one whole pass after another, but a tile is fetched from memory once a tick, and not once a pass.

import {
  addMechanism,
  aimJoints,
  beginJoints,
  endJoints,
  relaxJoints,
  solveJoints,
  useApparentMasses,
} from "../joints/solve.ts";
import { setWinchTime } from "../joints/winch.ts";
import { solidAround } from "../narrowphase/buried.ts";
import { RESTITUTION_PASSES } from "../tolerances.ts";
import { add, plus, scaled } from "../vector.ts";
import { awakeBodies, Body, BURIED, DAMPED, JOINTED, MOVABLE } from "../world/body.ts";
import { contacts, Rebound } from "../world/contact.ts";
import { fetched, outgrowsCache, prefetch } from "../world/prefetch.ts";
import { NONE, world } from "../world/world.ts";
import { accelerate, addDampedMass, updateDamping } from "./damping.ts";
import { islands, members } from "./island.ts";
import { ledges, openLedges } from "./ledges.ts";
import { bodyOfRank, firstContactOf, islandOrder, keyOf, MAX_WHOLE_BODIES, solverContacts } from "./order.ts";
import { finishPath } from "./paths.ts";
import { accountForRebounds } from "./rebound-work.ts";
import { markForRescaling, rescaleIslands, rescaleTile } from "./rescale.ts";
import { StepContext } from "./softness.ts";
import { Pass } from "./solve-contacts.ts";
import {
  beginSolverBodies,
  bodyAt,
  loadSolverBody,
  releaseSolverBodies,
  SolverBody,
  solverBodies,
} from "./solver-body.ts";
import { storeContact } from "./store.ts";
import {
  colourTiles,
  cutTiles,
  packContacts,
  prefetchContacts,
  solveTileContacts,
  TILE_BODIES,
  Tile,
  tiles,
} from "./tile.ts";
import { endTurning, turnContact, turningContacts } from "./turning.ts";

const context = changetype<StepContext>(memory.data(offsetof<StepContext>()));

/** A group is one large island, or as many small ones with the same substeps as fill a tile. */
export function solveIslands(): void {
  for (let next = 0, first = 0; next < islandOrder.length; ) {
    const leader = islands.at(islandOrder.get(next));
    let end = first;
    let joints = 0;
    do {
      end += islands.at(islandOrder.get(next)).bodies;
      joints += islands.at(islandOrder.get(next++)).joints;
    } while (
      next < islandOrder.length &&
      end - first + islands.at(islandOrder.get(next)).bodies <= TILE_BODIES &&
      keyOf(islands.at(islandOrder.get(next))) === keyOf(leader)
    );
    context.substeps = leader.substeps;
    context.substep = world.dt / <f64>leader.substeps;
    context.rate = world.tickRate * <f64>leader.substeps;
    context.bounces = leader.rebound !== Rebound.None;
    const onGround = cutTiles(first, end, leader.slices === 1);
    const kinematic = min(onGround + 3 * joints, tiles.length * (awakeBodies.length - members.length));
    beginSolverBodies(end - first + kinematic);
    solveGroup(first, end, joints, context);
    first = end;
  }
}

function solveGroup(first: i32, end: i32, joints: i32, step: StepContext): void {
  assert(first < end && step.substeps > 0 && tiles.at(tiles.length - 1).end === end);
  solverBodies.length += end - first;
  beginJoints(joints);
  const passes = 1 + 2 * step.substeps + (step.bounces ? RESTITUTION_PASSES : 0);
  step.lastReboundTile = NONE;
  step.damped = false;
  colourTiles(passes);
  for (let front = 0; front < tiles.length + passes; front++) {
    for (let stage = max(0, front - tiles.length); stage <= min(passes, front); stage++) {
      // A tile's contacts need the bodies of the next one too, so those go first.
      const ahead = front - stage;
      if (ahead < tiles.length) {
        if (stage === passes) finishBodies(tiles.at(ahead), step);
        else moveBodies(tiles.at(ahead), stage, step);
      }
      if (ahead > 0 && stage < passes) solveTile(ahead - 1, stage, step);
    }
  }
  solverBodies.length = ledges.length = turningContacts.length = tiles.length = 0;
}

// @inline
function passOf(stage: i32, step: StepContext): Pass {
  if (stage === 0) return Pass.WarmStart;
  if (stage > 2 * step.substeps) return Pass.Restitution;
  return (stage & 1) === 1 ? Pass.Soft : Pass.Relax;
}

function solverBodyAt(rank: i32): SolverBody {
  return solverBodies.at(1 + rank - tiles.at(0).first);
}

/** What the bodies do before a pass. */
function moveBodies(tile: Tile, stage: i32, step: StepContext): void {
  const pass = passOf(stage, step);
  const first = solverBodies.indexOf(solverBodyAt(tile.first));
  const end = first + tile.end - tile.first;
  if (pass === Pass.WarmStart) {
    prefetchBodies(tile);
    for (let index = first; index < end; index++) start(index, bodyOfRank(tile.first + index - first), step);
  } else if (pass === Pass.Relax) {
    for (let index = first; index < end; index++) advance(solverBodies.at(index), step.substep);
  } else if (pass === Pass.Soft) {
    for (let index = first; stage > 1 && index < end; index++) repeatLastChange(solverBodies.at(index));
    for (let index = first; stage > 1 && step.damped && index < end; index++) {
      if (bodyAt(index).is(DAMPED)) updateDamping(bodyAt(index), solverBodies.at(index), step.substep);
    }
    if (tiles.length === 1) rescaleIslands(tile.first, tile.end, stage === 1, step);
  } else if (stage === 2 * step.substeps + 1) {
    for (let index = first; index < end; index++) keepVelocity(solverBodies.at(index));
  }
}

function solveTile(index: i32, stage: i32, step: StepContext): void {
  const tile = tiles.at(index);
  const pass = passOf(stage, step);
  if (pass === Pass.Restitution && index > step.lastReboundTile) return;
  step.tile = index;
  if (pass === Pass.WarmStart) prepareTile(index, step);
  if (pass === Pass.WarmStart || pass === Pass.Relax) {
    const time = (0.5 + <f64>(stage >> 1)) * step.substep;
    for (let at = tile.firstKinematic; at < tile.endKinematic; at++) glide(solverBodies.at(at), time);
    openLedges(tile.firstLedge, tile.endLedge, time);
  }
  if (pass === Pass.Soft) {
    if (tile.rescaled && stage > 1) rescaleTile(tile, step);
    const time = (stage > 1 ? 1 : 0.5) * step.substep;
    for (let at = tile.firstTurning; at < tile.endTurning; at++)
      turnContact(turningContacts.at(at), time, step.substep);
    setWinchTime(world.dt - 0.5 * <f64>stage * step.substep);
    aimJoints(step, stage > 1);
  }
  if (pass !== Pass.WarmStart) useApparentMasses(true);
  solveTileContacts(tile, pass, step);
  // Joints are solved after contacts, so that the error which a pass leaves is in the contacts.
  if (pass === Pass.Soft) solveJoints(step);
  else if (pass !== Pass.WarmStart) relaxJoints(step, pass === Pass.Relax);
  if (step.bounces && tiles.length === 1 && (pass === Pass.Relax || stage === 2 * step.substeps + RESTITUTION_PASSES))
    accountForRebounds(tile.first, tile.end, step.substeps - ((stage + 1) >> 1));
  if (stage !== 2 * step.substeps) return;
  endJoints(step);
  for (let at = tile.firstTurning; at < tile.endTurning; at++) endTurning(turningContacts.at(at));
  const hasLeftCache = tiles.length > 1 || tile.end - tile.first > MAX_WHOLE_BODIES;
  const first = firstContactOf(tile.first);
  const end = firstContactOf(tile.end);
  for (let at = first; at < end; at++) {
    if (hasLeftCache) prefetchContacts(first, at, end);
    const entry = solverContacts.at(at);
    storeContact(contacts.at(entry.contact), entry.lane, entry.form, step);
  }
}

function prepareTile(index: i32, step: StepContext): void {
  const tile = tiles.at(index);
  tile.firstKinematic = solverBodies.length;
  if (tiles.length > 1) markForRescaling(index);
  tile.firstLedge = ledges.length;
  tile.firstTurning = turningContacts.length;
  for (let rank = tile.first; rank < tile.end; rank++) {
    const body = bodyOfRank(rank);
    if (body.is(JOINTED)) addMechanism(body, islands.at(body.island), step);
  }
  useApparentMasses(true);
  packContacts(index, step);
  useApparentMasses(false);
  tile.endKinematic = solverBodies.length;
  tile.endLedge = ledges.length;
  tile.endTurning = turningContacts.length;
  releaseSolverBodies(tile.firstKinematic);
}

function prefetchBodies(tile: Tile): void {
  if (tiles.length === 1 && !outgrowsCache()) return;
  let sum = 0;
  for (let rank = tile.first; rank < tile.end; rank++) sum += prefetch<Body>(bodyOfRank(rank), 4);
  fetched(sum);
}

/** Puts a solver body where its present velocity takes it in this time. */
// @inline
function glide(body: SolverBody, time: f64): void {
  body.shift = scaled(body.velocity, time);
  body.turn = time * body.spin;
}

// @inline
function start(index: i32, body: Body, step: StepContext): void {
  const solverBody = loadSolverBody(index, body);
  solverBody.stiffnessRate = <f32>islands.at(body.island).stiffnessRate;
  glide(solverBody, 0.5 * step.substep);
  accelerate(body, step.substep);
  if (body.is(DAMPED)) {
    addDampedMass(body, solverBody, step.substep);
    step.damped = true;
  }
  if (body.is(BURIED)) hold(body);
  solverBody.velocity = plus(solverBody.velocity, body.acceleration, step.substep);
  solverBody.spin += step.substep * body.alpha;
}

/** A buried body would fall further in while it is moved out sideways. Scenery holds it still, and in what moves it coasts. */
function hold(body: Body): void {
  const solid = solidAround(body);
  if (!solid) body.flags &= ~BURIED;
  if (!solid) return;
  const rate = solid.is(MOVABLE) ? 0 : world.tickRate;
  body.acceleration = scaled(body.velocity, -rate);
  body.alpha = body.invInertia > 0 ? -body.spin * rate : 0;
}

function keepVelocity(body: SolverBody): void {
  body.lastVelocity = body.velocity;
  body.lastSpin = body.spin;
}

/** A body's change over the last substep is its applied force plus its warm start, at no cost per contact. */
function repeatLastChange(body: SolverBody): void {
  const change = body.change;
  const spinChange = body.spinChange;
  keepVelocity(body);
  body.velocity = add(body.velocity, change);
  body.spin += spinChange;
}

function advance(body: SolverBody, substep: f64): void {
  body.shift = plus(body.shift, body.velocity, substep);
  body.turn += substep * body.spin;
}

/** The poses go back to the clock by the velocities from before any rebound. */
function finishBodies(tile: Tile, step: StepContext): void {
  if (tiles.length > 1) prefetchBodies(tile);
  for (let rank = tile.first; rank < tile.end; rank++) {
    const body = bodyOfRank(rank);
    if (!step.bounces) keepVelocity(solverBodyAt(rank));
    finishPath(body, solverBodyAt(rank), step.substep, islands.at(body.island));
  }
}
