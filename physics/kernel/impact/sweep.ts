// Sweeps each pair's paths for its next impact, or for its entry into a sensor.

import { contactOf, Pair, pairs, updatePairs } from "../broad/pairs.ts";
import { collide, setEnds } from "../geometry/collide.ts";
import { greater } from "../scalar.ts";
import { Body, bodies, CROWDED, DISC, fastestTurn, HOOKED, MOVABLE, SENSOR, SQUEEZED, sizeOf } from "../state/body.ts";
import { Contact, contacts, HOLDS_FIRST, HOLDS_SECOND, openingSpeed, SETTLED } from "../state/contact.ts";
import { CALM, MOVED, marks } from "../state/marks.ts";
import { BATCH, fetched, outgrowsCache, touch } from "../state/prefetch.ts";
import { NONE, world } from "../state/world.ts";
import { BUDGET, DEAD_ZONE, DEEPEST, EXACT, FAST, HARD_BUDGET, RUSH_FAST, STILL, TICK } from "../tolerances.ts";
import { mayMeet, mostRestingSpeed, restingSpeed } from "../touch/surface.ts";
import { closeIn, safeTime } from "./advance.ts";
import { clearAgenda, schedule } from "./agenda.ts";

/** A search that has not ended after this many rounds goes on the agenda, to be taken up again from there. */
const MOST_ROUNDS = 24;

const probe = changetype<Contact>(memory.data(offsetof<Contact>()));

export function sweepPaths(): void {
  if (!world.pathsReady) return;
  world.pathsReady = false;
  clearAgenda();
  world.budget = BUDGET;
  updatePairs(TICK);
  for (let first = 0; first < pairs.length; first += BATCH) {
    const end = min(first + BATCH, pairs.length);
    if (outgrowsCache()) prefetchPairs(first, end);
    for (let index = first; index < end; index++) if (needsSweep(pairs.at(index))) sweep(pairs.at(index));
  }
}

function needsSweep(pair: Pair): bool {
  const ofA = marks.get(pair.a);
  const ofB = marks.get(pair.b);
  return (ofA & ofB & CALM) === 0 && ((ofA | ofB) & MOVED) !== 0;
}

function prefetchPairs(first: i32, end: i32): void {
  let sum = 0;
  for (let index = first; index < end; index++) {
    const pair = pairs.at(index);
    if (needsSweep(pair)) sum += touch<Body>(bodies.at(pair.a), 2) + touch<Body>(bodies.at(pair.b), 2);
  }
  fetched(sum);
}

// @inline
function sweep(pair: Pair): void {
  const a = bodies.at(pair.a);
  const b = bodies.at(pair.b);
  if (isExcused(a, b, TICK) || !mayTouch(a, b, TICK)) return;
  const squeezed = ((a.flags | b.flags) & SQUEEZED) !== 0;
  if (!squeezed && contactOf(pair, a, b) !== NONE && contacts.at(pair.contact).is(SETTLED)) return;
  search(pair, a, b, TICK, 0, false);
}

/** Puts the pair's next meeting on the agenda. With `movingOn`, not one at this very moment. */
export function predict(pair: Pair, left: f64, wave: i32, movingOn: bool): void {
  const a = bodies.at(pair.a);
  const b = bodies.at(pair.b);
  if (mayTouch(a, b, left) && !isExcused(a, b, left)) search(pair, a, b, left, wave, movingOn);
}

/** Slow pairs in a crowd are left to the resting solver, or impacts would cascade through every heap. */
// @inline
function isExcused(a: Body, b: Body, left: f64): bool {
  const hits = max(a.hits, b.hits);
  if ((a.flags & b.flags & CROWDED) === 0 && hits <= world.budget) return false;
  const either = a.flags | b.flags;
  const grounded = !(a.is(MOVABLE) && b.is(MOVABLE));
  if ((either & SENSOR) !== 0 || (grounded && ((either & SQUEEZED) !== 0 || hits > world.budget))) return false;
  if (hits > HARD_BUDGET) return true;
  if ((either & HOOKED) !== 0 && hits <= world.budget) return false;
  let closing = abs(b.vx + b.driftX - a.vx - a.driftX) + abs(b.vy + b.driftY - a.vy - a.driftY);
  closing += 0.5 * left * (abs(b.ax - a.ax) + abs(b.ay - a.ay));
  if ((a.flags & b.flags & DISC) === 0) closing += turnSpeed(a, left) + turnSpeed(b, left);
  return closing * TICK < (world.budget < BUDGET && !grounded ? RUSH_FAST : FAST) * sizeOf(a, b);
}

function turnSpeed(body: Body, left: f64): f64 {
  const turn = fastestTurn(body, left);
  return turn > 0 ? turn * body.swing : 0;
}

/** Whether the circles around the two bodies can meet, judged by the chord of their relative path. */
// @inline
function mayTouch(a: Body, b: Body, left: f64): bool {
  const ax = b.ax - a.ax;
  const ay = b.ay - a.ay;
  const chordX = (b.vx + b.driftX - a.vx - a.driftX - 0.5 * ax * left) * left;
  const chordY = (b.vy + b.driftY - a.vy - a.driftY - 0.5 * ay * left) * left;
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const bow = 0.125 * (abs(ax) + abs(ay)) * left * left;
  const reachSquared = (a.reach + b.reach + bow) * (a.reach + b.reach + bow);
  const chordSquared = chordX * chordX + chordY * chordY;
  const endSquared = dx * dx + dy * dy;
  const along = dx * chordX + dy * chordY;
  const across = dx * chordY - dy * chordX;
  // Each test is a 0 or a 1, as branches on them could not be predicted.
  const closing = i32(along < chordSquared);
  const passesNear = closing & i32(along > 0) & i32(across * across <= reachSquared * chordSquared);
  const startsNear = i32(endSquared - 2 * along + chordSquared <= reachSquared);
  const plainDiscs = i32(((a.flags & b.flags & DISC) | ((a.flags | b.flags) & SENSOR)) === DISC);
  const partForGood = plainDiscs & i32(bow === 0) & (closing ^ 1);
  return ((passesNear | startsNear | i32(endSquared <= reachSquared)) & (partForGood ^ 1)) !== 0;
}

function search(pair: Pair, a: Body, b: Body, from: f64, wave: i32, movingOn: bool): void {
  if (!mayMeet(a, b)) return;
  const size = sizeOf(a, b);
  const exact = EXACT * size + 1e-15 * (abs(b.x) + abs(b.y));
  const senses = ((a.flags | b.flags) & SENSOR) !== 0;
  setEnds(probe, pair.shapeA, pair.shapeB, pair.a, pair.b);
  const discs = (a.flags & b.flags & DISC) !== 0;
  let left = from;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    if (discs) left = closeIn(a, b, left, round === 0 ? DEAD_ZONE * size : exact, exact);
    if (!(left >= 0)) return;
    if (!collide(probe, a, b, left, Infinity)) return;
    if (round > 0 || left < from || !movingOn) {
      const within = round === 0 && !senses ? greater(DEAD_ZONE * size, exact) : exact;
      if (probe.leastGap() <= within && (senses || strikes(pair, a, b, left, within))) break;
    }
    left -= safeTime(probe, a, b, left, exact);
    if (!(left >= 0)) return;
  }
  schedule(pair, a, b, left, left === from ? wave : 0);
}

function strikes(pair: Pair, a: Body, b: Body, left: f64, touch: f64): bool {
  if (probe.gap <= touch && strikesAt(pair, a, b, left, false)) return true;
  return (
    (probe.count === 2 && probe.secondGap <= touch && strikesAt(pair, a, b, left, true)) || isSinking(probe, a, b, left)
  );
}

function strikesAt(pair: Pair, a: Body, b: Body, left: f64, second: bool): bool {
  const speed = -openingSpeed(probe, a, b, second, left);
  if (speed * TICK <= STILL * sizeOf(a, b)) return false;
  if (speed > mostRestingSpeed(a, b) || contactOf(pair, a, b) === NONE) return true;
  const contact = contacts.at(pair.contact);
  const point = contact.count !== probe.count ? HOLDS_FIRST | HOLDS_SECOND : second ? HOLDS_SECOND : HOLDS_FIRST;
  return !contact.is(point) || speed > restingSpeed(contact, a, b);
}

/** Whether a body that is already deep in static ground is going deeper, whatever moves it. */
export function isSinking(contact: Contact, a: Body, b: Body, left: f64): bool {
  const size = sizeOf(a, b);
  if ((a.is(MOVABLE) && b.is(MOVABLE)) || contact.leastGap() > -DEEPEST * size) return false;
  const second = contact.count === 2 && contact.secondGap < contact.gap;
  const turning = second
    ? contact.secondLeverB * b.driftSpin - contact.secondLeverA * a.driftSpin
    : contact.leverB * b.driftSpin - contact.leverA * a.driftSpin;
  const drift = (b.driftX - a.driftX) * contact.nx + (b.driftY - a.driftY) * contact.ny + turning;
  return (openingSpeed(contact, a, b, second, left) + drift) * TICK < -STILL * size;
}
