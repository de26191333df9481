// Gives a body its path through the tick: in closed form if it is free, from its solver body if it is constrained.
import { greater, lesser, meanDecay } from "../scalar.ts";
import {
  IMPACT_BUDGET,
  MAX_GRAZE,
  MAX_PATH_MISFIT,
  MAX_SHARING,
  MIN_ROCKING_SPIN,
  RECYCLE_DISTANCE,
  SLIGHT_DECAY,
  SLOP,
  STRAIN_FADE,
} from "../tolerances.ts";
import {
  Body,
  BURIED,
  CROWDED,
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
import { publish } from "../world/exchange.ts";
import { COVERED, MOVED, marks, SLOW } from "../world/marks.ts";
import { NONE, world } from "../world/world.ts";
import { Island } from "./island.ts";
import { SolverBody } from "./solver-body.ts";

/** Sets the path's acceleration to the mean, over this time, of the applied one and the damping. */
// @inline
export function accelerate(body: Body, time: f64): void {
  body.ax = body.externalX;
  body.ay = body.externalY;
  body.alpha = body.externalAlpha;
  if (!body.is(DAMPED)) return;
  const decay = meanDecay(body.linearDamping * time);
  body.ax = (body.ax - body.linearDamping * body.vx) * decay;
  body.ay = (body.ay - body.linearDamping * body.vy) * decay;
  body.alpha = (body.alpha - body.spinDamping * body.spin) * meanDecay(body.spinDamping * time);
}

/** A damped velocity changes early in the tick. This is how much further that takes it, as a share of the change. */
function earliness(damping: f64): f64 {
  const x = damping * world.dt;
  return x < SLIGHT_DECAY ? x / 12 : (1 / meanDecay(x) - 1) / x - 0.5;
}

// @inline
function keepStart(body: Body): void {
  body.startX = body.x;
  body.startY = body.y;
  body.startAngle = body.angle;
}

// @inline
export function moveFreely(body: Body): void {
  assert(body.awakeIndex !== NONE && body.solverBody === 0);
  const dt = world.dt;
  keepStart(body);
  if (body.is(KINEMATIC) && body.vx === 0 && body.vy === 0 && body.spin === 0) return;
  accelerate(body, dt);
  body.pseudoVx = body.pseudoVy = body.pseudoSpin = 0;
  if (body.is(DAMPED)) {
    body.pseudoVx = earliness(body.linearDamping) * dt * body.ax;
    body.pseudoVy = earliness(body.linearDamping) * dt * body.ay;
    body.pseudoSpin = earliness(body.spinDamping) * dt * body.alpha;
  }
  body.x += (body.vx + body.pseudoVx + 0.5 * dt * body.ax) * dt;
  body.y += (body.vy + body.pseudoVy + 0.5 * dt * body.ay) * dt;
  body.angle += (body.spin + body.pseudoSpin + 0.5 * dt * body.alpha) * dt;
  body.vx += dt * body.ax;
  body.vy += dt * body.ay;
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
  const dx = solved.dx - 0.5 * substep * solved.lastVx;
  const dy = solved.dy - 0.5 * substep * solved.lastVy;
  const turn = solved.turn - 0.5 * substep * solved.lastSpin;
  const rate = world.tickRate;
  let dvx = solved.vx - body.vx;
  let dvy = solved.vy - body.vy;
  let dSpin = solved.spin - body.spin;
  const change = abs(dvx) + abs(dvy) + abs(dSpin) * body.sweepRadius;
  const misfitX = dx * rate - solved.vx + 0.5 * dvx;
  const misfitY = dy * rate - solved.vy + 0.5 * dvy;
  const misfitTurn = (turn * rate - solved.spin + 0.5 * dSpin) * body.sweepRadius;
  // Along the change, the misfit tells how early that came. A link's whole misfit counts, as its pull swings round.
  const misfit = body.is(JOINTED)
    ? change * (abs(misfitX) + abs(misfitY) + abs(misfitTurn))
    : misfitX * dvx + misfitY * dvy + misfitTurn * dSpin * body.sweepRadius;
  const straight =
    solved.jerked || solved.released || misfit > MAX_PATH_MISFIT * change * (change + body.minExtent * rate);
  if (straight) dvx = dvy = dSpin = 0;
  keepStart(body);
  body.ax = dvx * rate;
  body.ay = dvy * rate;
  body.alpha = dSpin * rate;
  body.pseudoVx = dx * rate - solved.vx + 0.5 * dvx;
  body.pseudoVy = dy * rate - solved.vy + 0.5 * dvy;
  body.pseudoSpin = turn * rate - solved.spin + 0.5 * dSpin;
  body.x += dx;
  body.y += dy;
  body.angle += turn;
  body.vx = solved.vx;
  body.vy = solved.vy;
  body.spin = solved.spin;
  body.loadedContacts = solved.loadedContacts;
  body.stiffnessRate = solved.stiffnessRate;
  body.massSplit = <f32>nextSplit(island.stacked ? body.massSplit : 1, solved.sharing);
  body.solverBody = 0;
  beginPath(body, crowdFlags | (straight ? LEANING : 0));

  const travel =
    abs(dx) + abs(dy) + (0.25 * (abs(dvx) + abs(dvy)) + maxSpin(body, world.dt) * body.sweepRadius) * world.dt;
  const slow = (crowdFlags & CROWDED) !== 0 && travel < MAX_GRAZE * body.minExtent && !body.is(HAS_SENSOR | HAS_HOOK);
  const unreported = <f64>body.unreportedTravel + travel + change * world.dt;
  // Old geometry would drive a slow rocking. In a crowd the neighbours damp that.
  const mayRock = crowdFlags === 0 && abs(body.spin) >= MIN_ROCKING_SPIN;
  const recycled = !mayRock && unreported < RECYCLE_DISTANCE * body.minExtent;
  body.unreportedTravel = recycled ? body.unreportedTravel + <f32>travel : 0;
  setPathMarks(body.index, (recycled ? 0 : MOVED) | (slow ? SLOW : 0) | (travel < SLOP * body.minExtent ? COVERED : 0));
}

/**
 * The split softens a body's contacts. If it followed a touch that comes and goes, it would keep a stack vibrating. So there
 * it falls slowly, and not at all for the loss of one touch.
 */
// @inline
function nextSplit(split: f64, sharing: f64): f64 {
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
    (body.flags & ~(CROWDED | HEAPED | LEANING | DEPENETRATING | NEW_FORCE)) |
    flags |
    (body.impactCost > IMPACT_BUDGET ? CROWDED : 0);
  body.impactCost = 0;
  body.version = ++world.stamps;

  publish(body);
}
