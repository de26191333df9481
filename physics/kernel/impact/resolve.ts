// Resolves the tick's impacts in time order. Each body that changes course looks for its next one, so nothing tunnels.

import { firstLink, nextLink, pairOf } from "../broad/neighbours.ts";
import { addPairsOnLeg, cover, Pair, pairs, tidyGrid, updatePairs } from "../broad/pairs.ts";
import { collide, setEnds } from "../geometry/collide.ts";
import {
  Body,
  bodies,
  CROWDED,
  DYNAMIC,
  holdStill,
  IN_BATCH,
  MOVABLE,
  publish,
  SENSOR,
  sizeOf,
} from "../state/body.ts";
import { Contact } from "../state/contact.ts";
import { wake } from "../state/island.ts";
import { noteTouch } from "../state/journal.ts";
import { MOVED, mark } from "../state/marks.ts";
import { shapes } from "../state/shape.ts";
import { NONE, world } from "../state/world.ts";
import {
  CROWD_HITS,
  DEAD_ZONE,
  ELASTIC,
  ELASTIC_HIT,
  HARD_BUDGET,
  RUSH,
  RUSH_BUDGET,
  RUSH_SHARE,
} from "../tolerances.ts";
import { copy, LIST, Numbers } from "../world/list.ts";
import { clearAgenda, isDue, Meeting, meetings, nextMeeting } from "./agenda.ts";
import { planLeg } from "./legs.ts";
import { beginResponses, join, members, respond } from "./respond.ts";
import { Outcome, strikes, tryStrike } from "./strike.ts";
import { isSinking, predict } from "./sweep.ts";

/** Bodies that may have had enough impacts to be in a crowd. */
const busy = changetype<Numbers<i32>>(memory.data(LIST));
/** A copy, as the agenda moves when it grows. */
const current = changetype<Meeting>(memory.data(offsetof<Meeting>() + 8));
const probe = changetype<Contact>(memory.data(offsetof<Contact>()));

/** The lossy impacts still to come before the tick counts as a rush. */
let untilRush = 0;

/** Without `bouncing`, bodies only stop where they meet, for the contacts to take over. True when any path changed. */
export function resolveImpacts(bouncing: bool): bool {
  if (meetings.length === 0) return false;
  if (world.boxesStale) updatePairs(0);
  beginResponses(meetings.length);
  untilRush = RUSH + bodies.length / RUSH_SHARE;
  for (let index = nextMeeting(); index !== NONE; index = nextMeeting()) {
    meetings.at(index).done = true;
    copy<Meeting>(current, meetings.at(index));
    const a = bodies.at(current.a);
    const b = bodies.at(current.b);
    if (a === b) join(a);
    else if (((a.flags | b.flags) & SENSOR) !== 0) sense(a, b);
    else if (bouncing) meet(a, b);
    else if (world.contactsOn && tryStrike(current, a, b, current.left) === Outcome.Struck) stopBoth(a, b);
    strikes.length = 0;
    if (members.length > 0) lookAhead();
  }
  clearAgenda();
  for (let index = 0; index < busy.length; index++) {
    const body = bodies.at(busy.get(index));
    if (body.hits > min(CROWD_HITS, world.budget)) body.flags |= CROWDED;
  }
  busy.length = 0;
  return true;
}

function sense(a: Body, b: Body): void {
  setEnds(probe, current.shapeA, current.shapeB, current.a, current.b);
  if (collide(probe, a, b, current.left, DEAD_ZONE * sizeOf(a, b)))
    noteTouch(a.index, b.index, 0, a.is(SENSOR) ? a.index : b.index);
  else searchOn(a, b);
}

/** Takes up a search that came to nothing at this moment. It counts towards the budget, so that it ends. */
function searchOn(a: Body, b: Body): void {
  if (max(a.hits, b.hits) > HARD_BUDGET) return;
  countHit(a, ELASTIC_HIT);
  countHit(b, ELASTIC_HIT);
  predict(current, current.left, current.wave + 1, true);
}

function meet(a: Body, b: Body): void {
  const grounded = !(a.is(MOVABLE) && b.is(MOVABLE));
  const outcome = tryStrike(current, a, b, current.left);
  if (outcome === Outcome.LetThrough) return;
  if (grounded && max(a.hits, b.hits) > HARD_BUDGET) stopBoth(a, b);
  else if (outcome === Outcome.Struck) strike(a, b);
  else if (outcome === Outcome.Missed && isSinking(strikes.at(0), a, b, current.left)) stopBoth(a, b);
  else searchOn(a, b);
}

function stopBoth(a: Body, b: Body): void {
  if (a.is(DYNAMIC)) stop(a, current.left);
  if (b.is(DYNAMIC)) stop(b, current.left);
}

/** The last resort: the body stays where it is for the rest of the tick, and keeps its velocity. */
function stop(body: Body, left: f64): void {
  const x = body.xAt(left);
  const y = body.yAt(left);
  body.angle = body.angleAt(left);
  body.x = x;
  body.y = y;
  body.vx = body.vxAt(left);
  body.vy = body.vyAt(left);
  body.spin = body.spinAt(left);
  body.hits = 2 * HARD_BUDGET;
  holdStill(body);
  publish(body);
}

function isLossy(contact: Contact): bool {
  return contact.restitution < ELASTIC || contact.friction > 0;
}

function countHit(body: Body, weight: f32): void {
  if (!body.is(DYNAMIC)) return;
  if (body.hits <= RUSH_BUDGET && body.hits + weight > RUSH_BUDGET) busy.push(body.index);
  body.hits += weight;
}

function strike(a: Body, b: Body): void {
  const left = current.left;
  join(a);
  join(b);
  // Impacts at one instant that share a body are one impact. Only approaching pairs join, as a cradle needs.
  const instant = (DEAD_ZONE * sizeOf(a, b)) / strikes.at(0).force;
  for (let index = 0; index < members.length; index++) joinSimultaneous(bodies.at(members.get(index)), left - instant);
  for (let index = 0; index < strikes.length; index++) {
    const weight = isLossy(strikes.at(index)) ? <f32>1 : ELASTIC_HIT;
    countHit(bodies.at(strikes.at(index).a), weight);
    countHit(bodies.at(strikes.at(index).b), weight);
  }

  if (isLossy(strikes.at(0)) && --untilRush === 0) world.budget = RUSH_BUDGET;
  respond(a, b, left);
}

function joinSimultaneous(body: Body, until: f64): void {
  for (let index = body.firstMeeting; index !== NONE; ) {
    const meeting = meetings.at(index);
    index = meeting.a === body.index ? meeting.nextA : meeting.nextB;
    if (meeting.left < until || (meeting.left === current.left && meeting.wave !== current.wave) || !isDue(meeting))
      continue;
    const a = bodies.at(meeting.a);
    const b = bodies.at(meeting.b);
    if (a === b || ((a.flags | b.flags) & SENSOR) !== 0) continue;
    if (tryStrike(meeting, a, b, current.left) !== Outcome.Struck) continue;
    meeting.done = true;
    join(a);
    join(b);
  }
}

/** Sends each body of the impact on its new path. */
function lookAhead(): void {
  for (let index = 0; index < members.length; index++) {
    const body = bodies.at(members.get(index));
    body.stamp = ++world.stamps;
    body.firstMeeting = NONE;
    mark(body.index, MOVED);
    wake(body);
    publish(body);
  }
  for (let index = 0; index < members.length; index++) {
    const body = bodies.at(members.get(index));
    body.flags &= ~IN_BATCH;
    const until = planLeg(body, current);
    for (let slot = body.firstShape; slot !== NONE; slot = shapes.at(slot).next) cover(slot, current.left, until);
    if (until > 0) lookAlongLeg(body, until);
    else for (let link = firstLink(body.index); link !== NONE; link = nextLink(link)) lookAt(pairOf(link), body);
  }
  members.length = 0;
  tidyGrid();
}

/** A fast body has far more pairs than lie along one leg, so the grid is asked instead. */
function lookAlongLeg(body: Body, until: f64): void {
  const listed = pairs.length;
  addPairsOnLeg(body, current.left, until);
  for (let index = listed; index < pairs.length; index++) lookAt(pairs.at(index), body);
  pairs.length = listed;
}

/** A neighbour that is still in the batch will look at this pair itself. */
// @inline
function lookAt(pair: Pair, body: Body): void {
  if (!bodies.at(pair.a + pair.b - body.index).is(IN_BATCH)) predict(pair, current.left, current.wave + 1, false);
}
