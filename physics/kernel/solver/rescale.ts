// Solved one at a time, the impulses that stop a heavy body on light ones take many substeps to build up, in which it sinks in,
// and as many to die down, in which they throw it back. So an island's impulses are scaled together, until they do no work
// beyond undoing its compression.
import { limitByMotors, recoilOfMeshes, scaleJoints } from "../joints/solve.ts";
import { greater, lesser } from "../scalar.ts";
import { FAR_HEAVIER, MAX_IMPACT_BODIES, MAX_IMPULSE_GROWTH, MAX_LIFT_SPEED, RECOVERY_RATE } from "../tolerances.ts";
import { dot, manhattan, plus, xOf, yOf } from "../vector.ts";
import { Body } from "../world/body.ts";
import { Form } from "../world/contact.ts";
import { workOf } from "./contact-work.ts";
import { islands } from "./island.ts";
import { bodyOfRank, firstContactOf, solverContacts } from "./order.ts";
import { StepContext } from "./softness.ts";
import { Pass } from "./solve-contacts.ts";
import { SolverBody, solverBodies } from "./solver-body.ts";
import { solveTileContacts, Tile, tiles } from "./tile.ts";
import { getLane, setLane, WideFace } from "./wide.ts";

/** Over an island's contacts. */
@unmanaged
class Sums {
  /** The work along the normals, beyond what the curves and the overlaps call for. */
  recoil: f64;
  friction: f64;
  impulseTimesSize: f64;
}

const sums = changetype<Sums>(memory.data(offsetof<Sums>()));

/**
 * Follows the warm start of a substep, for the whole islands between these ranks. A heap that is not mostly joints would go
 * soft in a tick's first substep, as its new geometry always opens some loaded contacts. Soft joints have no warm start yet in
 * that substep, so what they carry would seem to be thrown.
 */
export function rescaleIslands(first: i32, end: i32, isFirst: bool, step: StepContext): void {
  for (let rank = first; rank < end; ) {
    const island = islands.at(bodyOfRank(rank).island);
    const isHeap = island.bodies > MAX_IMPACT_BODIES && 2 * island.joints <= island.bodies;
    const isDue = !isFirst || (!isHeap && island.exactJoints === island.joints);
    // A lone body counts if it has two contacts, which may squeeze it out between them.
    if (isDue && island.contacts > 0 && island.bodies + island.joints + island.contacts > 2) {
      const change = bestChange(rank, rank + island.bodies, step);
      if (change !== 0) rescale(rank, rank + island.bodies, change, step.substep);
    }
    rank += island.bodies;
  }
}

/** A large island is rescaled only around a body that is on the move and far outweighs those near it. Elsewhere it would go soft. */
export function markForRescaling(index: i32): void {
  const tile = tiles.at(index);
  let total: f64 = 0;
  let heaviest: f64 = 0;
  for (let rank = tile.first; rank < tile.end; rank++) {
    const body = bodyOfRank(rank);
    total += 1 / body.invMass;
    if (body.unreportedTravel === 0) heaviest = greater(heaviest, 1 / body.invMass);
  }
  if (heaviest * <f64>(tile.end - tile.first) <= FAR_HEAVIER * total) return;
  for (let near = max(index - 1, 0); near < min(index + 2, tiles.length); near++) tiles.at(near).rescaled = true;
}

/** As `rescaleIslands`, for one tile. Its contacts push the next tile's bodies too, so each is taken back by itself. */
export function rescaleTile(tile: Tile, step: StepContext): void {
  const change = bestChange(tile.first, tile.end, step);
  if (change === 0) return;
  scaleContacts(tile.first, tile.end, change);
  solveTileContacts(tile, Pass.WarmStart, step);
  scaleContacts(tile.first, tile.end, (1 + change) / change);
}

/** What its contacts and joints have added to a body's velocity in this substep, and to its spin. */
// @inline
function pushOf(body: Body, solved: SolverBody, substep: f64): v128 {
  return plus(solved.change, body.acceleration, -substep);
}

function twistOf(body: Body, solved: SolverBody, substep: f64): f64 {
  return solved.spinChange - substep * body.alpha;
}

/** The share of the impulses to add, from -1 on. */
function bestChange(first: i32, end: i32, step: StepContext): f64 {
  let work: f64 = 0;
  let allowed: f64 = 0;
  let response: f64 = 0;
  for (let rank = first; rank < end; rank++) {
    const body = bodyOfRank(rank);
    const solved = solverBodies.at(body.solverBody);
    const push = pushOf(body, solved, step.substep);
    const twist = twistOf(body, solved, step.substep);
    const masses = f64x2.div(f64x2.splat(1), f64x2(solved.invMass, solved.invInertia));
    const torque = solved.invInertia > 0 ? yOf(masses) * twist : 0;
    work += xOf(masses) * dot(push, solved.velocity) + torque * solved.spin;
    allowed += MAX_LIFT_SPEED * body.minExtent * (xOf(masses) * manhattan(push) + abs(torque) / body.maxExtent);
    response += xOf(masses) * dot(push, push) + torque * twist;
  }
  // That work is quick to find, but includes sliding and the work of motors and moving ground. So below 0 it bounds nothing:
  // ground that moves away may hide a throw.
  if (abs(work) <= allowed) return 0;
  sumContacts(first, end, step.rate);
  // Friction counts only if it drives a slip. Where it brakes one, it would hide a throw.
  const island = bodyOfRank(first).island;
  const recoil = sums.recoil + greater(sums.friction, 0) + recoilOfMeshes(island, step.rate);
  // The impulses of a wedge cancel on each body, and would grow without bound if only their pushes set the margin.
  const excess =
    recoil > 0
      ? lesser(work > 0 ? work : Infinity, recoil) - allowed
      : -greater(work, recoil) - MAX_LIFT_SPEED * sums.impulseTimesSize;
  if (excess <= 0) return 0;
  const change = recoil > 0 ? -lesser(excess / response, 1) : lesser(excess / response, MAX_IMPULSE_GROWTH);
  return limitByMotors(island, change, response);
}

function sumContacts(first: i32, end: i32, rate: f64): void {
  sums.recoil = sums.friction = sums.impulseTimesSize = 0;
  for (let index = firstContactOf(first); index < firstContactOf(end); index++) {
    const entry = solverContacts.at(index);
    const lane = <usize>entry.lane;
    const work = workOf(entry, 1);
    let impulse = getLane(lane, offsetof<WideFace>("normalImpulse"));
    let recoil = xOf(work) + impulse * speedToClose(getLane(lane, offsetof<WideFace>("separation")), rate);
    if (entry.form === Form.Face) {
      const second = getLane(lane, offsetof<WideFace>("secondImpulse"));
      recoil += second * speedToClose(getLane(lane, offsetof<WideFace>("secondSeparation")), rate);
      impulse += second;
    }
    sums.recoil += recoil + impulse * getLane(lane, offsetof<WideFace>("curveSpeed"));
    sums.friction += yOf(work);
    sums.impulseTimesSize += impulse * sizeAt(lane);
  }
}

function sizeAt(lane: usize): f64 {
  const a = load<SolverBody>(lane, offsetof<WideFace>("a0"));
  return min(a.minExtent, load<SolverBody>(lane, offsetof<WideFace>("b0")).minExtent);
}

/** A gap may close in one substep. For an overlap this is negative: the speed at which it may open. */
function speedToClose(separation: f64, rate: f64): f64 {
  return separation * select(rate, RECOVERY_RATE, separation > 0);
}

function rescale(first: i32, end: i32, change: f64, substep: f64): void {
  for (let rank = first; rank < end; rank++) {
    const body = bodyOfRank(rank);
    const solved = solverBodies.at(body.solverBody);
    solved.velocity = plus(solved.velocity, pushOf(body, solved, substep), change);
    solved.spin += change * twistOf(body, solved, substep);
  }
  scaleJoints(bodyOfRank(first).island, 1 + change);
  scaleContacts(first, end, 1 + change);
}

function scaleContacts(first: i32, end: i32, factor: f64): void {
  for (let index = firstContactOf(first); index < firstContactOf(end); index++) {
    const entry = solverContacts.at(index);
    scaleLane(entry.lane, offsetof<WideFace>("normalImpulse"), factor);
    scaleLane(entry.lane, offsetof<WideFace>("tangentImpulse"), factor);
    scaleLane(entry.lane, offsetof<WideFace>("rollingImpulse"), factor);
    if (entry.form === Form.Face) scaleLane(entry.lane, offsetof<WideFace>("secondImpulse"), factor);
  }
}

function scaleLane(lane: usize, field: usize, factor: f64): void {
  setLane(lane, field, factor * getLane(lane, field));
}
