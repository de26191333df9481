// Gives a body its path through the tick: in closed form if it is free, from its solver body if it is constrained.

import { greater, lesser } from "../scalar.ts";
import {
  IMPACT_BUDGET,
  MAX_GRAZE,
  MAX_PATH_MISFIT,
  MAX_SHARING,
  MIN_ROCKING_SPIN,
  RECYCLE_DISTANCE,
  SLOP,
  STRAIN_FADE,
} from "../tolerances.ts";
import { add, both, dot, manhattan, plus, scaled, sub } from "../vector.ts";
import {
  Body,
  BURIED,
  CROWDED,
  CRUSHED,
  DAMPED,
  DEPENETRATING,
  HAS_HOOK,
  HAS_SENSOR,
  HEAPED,
  JOINTED,
  KINEMATIC,
  LEANING,
  maxSpin,
  NEW_FORCE,
} from "../world/body.ts";
import { publishReserved } from "../world/exchange.ts";
import { COVERED, MOVED, marks, SLOW } from "../world/marks.ts";
import { NONE, world } from "../world/world.ts";
import { accelerate, earliness } from "./damping.ts";
import { Island } from "./island.ts";
import { SolverBody } from "./solver-body.ts";

// @inline
function keepStart(body: Body): void {
  body.start = body.position;
  body.startAngle = body.angle;
}

// @inline
export function moveFreely(body: Body): void {
  assert(body.awakeIndex !== NONE && body.solverBody === 0);
  const dt = world.dt;
  keepStart(body);
  if (body.is(KINEMATIC) && body.vx === 0 && body.vy === 0 && body.spin === 0) return;
  accelerate(body, dt);
  body.pseudoVelocity = both(0);
  body.pseudoSpin = 0;
  if (body.is(DAMPED)) {
    body.pseudoVelocity = scaled(body.acceleration, earliness(body.linearDamping) * dt);
    body.pseudoSpin = earliness(body.spinDamping) * dt * body.alpha;
  }
  body.position = plus(body.position, plus(body.pathVelocity, body.acceleration, 0.5 * dt), dt);
  body.angle += (body.spin + body.pseudoSpin + 0.5 * dt * body.alpha) * dt;
  body.velocity = plus(body.velocity, body.acceleration, dt);
  body.spin += dt * body.alpha;
  body.loadedContacts = 0;
  body.stiffnessRate = 0;
  body.massSplit = 1;
  body.island = NONE;
  body.unreportedTravel = 0;
  setPathMarks(body.index, body.is(DAMPED | NEW_FORCE) ? MOVED : MOVED | COVERED);
  body.flags &= ~BURIED;
  beginPath(body, 0);
}

/**
 * The path's velocity runs evenly from the old to the new, and whatever else the body moved by is pseudo-velocity. A
 * body that was stopped early would overshoot on such a parabola, and an event would stop it a second time, so its path is a
 * straight line. On that, a body that speeds up would bring the speed of the tick's end to an event at its start.
 */
// @inline
export function finishPath(body: Body, solved: SolverBody, substep: f64, island: Island): void {
  assert(isFinite(solved.vx + solved.vy + solved.spin + solved.dx + solved.dy + solved.turn), "the solver lost a body");
  assert(solved.body === body.index);
  const crowdFlags = island.bodyFlags();
  const move = plus(solved.shift, solved.lastVelocity, -0.5 * substep);
  const turn = solved.turn - 0.5 * substep * solved.lastSpin;
  const rate = world.tickRate;
  let gain = sub(solved.velocity, body.velocity);
  let spinGain = solved.spin - body.spin;
  const change = manhattan(gain) + abs(spinGain) * body.sweepRadius;
  const lag = sub(scaled(move, rate), solved.velocity);
  const spinLag = turn * rate - solved.spin;
  const misfitMove = plus(lag, gain, 0.5);
  const misfitTurn = (spinLag + 0.5 * spinGain) * body.sweepRadius;
  // Along the change, the misfit tells how early that came. A link's whole misfit counts, as its pull swings round.
  const misfit = body.is(JOINTED)
    ? change * (manhattan(misfitMove) + abs(misfitTurn))
    : dot(misfitMove, gain) + misfitTurn * spinGain * body.sweepRadius;
  const straight = solved.released || misfit > MAX_PATH_MISFIT * change * (change + body.minExtent * rate);
  if (straight) {
    gain = both(0);
    spinGain = 0;
  }
  keepStart(body);
  body.acceleration = scaled(gain, rate);
  body.alpha = spinGain * rate;
  body.pseudoVelocity = plus(lag, gain, 0.5);
  body.pseudoSpin = spinLag + 0.5 * spinGain;
  body.position = add(body.position, move);
  body.angle += turn;
  body.velocity = solved.velocity;
  body.spin = solved.spin;
  body.loadedContacts = solved.loadedContacts;
  body.stiffnessRate = solved.stiffnessRate;
  body.massSplit = <f32>nextSplit(island.stacked ? body.massSplit : 1, solved.sharing);
  body.solverBody = 0;

  const travel = manhattan(move) + (0.25 * manhattan(gain) + maxSpin(body, world.dt) * body.sweepRadius) * world.dt;
  const slow = (crowdFlags & CROWDED) !== 0 && travel < MAX_GRAZE * body.minExtent && !body.is(HAS_SENSOR | HAS_HOOK);
  const unreported = <f64>body.unreportedTravel + travel + change * world.dt;
  // Old geometry would drive a slow rocking. In a crowd the neighbours damp that.
  const mayRock = crowdFlags === 0 && abs(body.spin) >= MIN_ROCKING_SPIN;
  const recycled = !mayRock && unreported < RECYCLE_DISTANCE * body.minExtent;
  body.unreportedTravel = recycled ? body.unreportedTravel + <f32>travel : 0;
  setPathMarks(body.index, (recycled ? 0 : MOVED) | (slow ? SLOW : 0) | (travel < SLOP * body.minExtent ? COVERED : 0));
  beginPath(body, crowdFlags | (straight ? LEANING : 0) | (solved.crushed ? CROWDED | CRUSHED : 0));
}

/**
 * The split softens a body's contacts. If it followed a touch that comes and goes, it would keep a stack vibrating. So there
 * it falls slowly, and not at all for the loss of one touch.
 */
// @inline
function nextSplit(split: f64, sharing: f64): f64 {
  if (split === 1 && sharing <= MAX_SHARING) return 1;
  const kept = greater(split * (1 - 0.5 * STRAIN_FADE * world.dt), lesser(split, (sharing + 1) / MAX_SHARING));
  return greater(kept, greater(sharing / MAX_SHARING, 1));
}

// @inline
function setPathMarks(body: i32, added: u8): void {
  marks.set(body, (marks.get(body) & ~(SLOW | COVERED)) | added);
  if ((added & MOVED) !== 0) world.moved = true;
}

// @inline
function beginPath(body: Body, flags: u32): void {
  body.flags =
    (body.flags & ~(CROWDED | CRUSHED | HEAPED | LEANING | DEPENETRATING | NEW_FORCE)) |
    flags |
    (body.impactCost > IMPACT_BUDGET ? CROWDED : 0);
  body.impactCost = 0;
  body.version = ++world.stamps;
  publishReserved(body);
}
