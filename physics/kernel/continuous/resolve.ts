// Resolves the tick's impacts in time order. Each body that changes course looks for its next one, so nothing tunnels.

import { firstLink, forgetLinks, nextLink, pairOf } from "../broadphase/adjacency.ts";
import { addPairsWithinHorizon, cover, Pair, pairs, tidyGrid, updatePairs } from "../broadphase/pairs.ts";
import { countMembers, memberOf } from "../joints/members.ts";
import { collide, setEnds } from "../narrowphase/collide.ts";
import { isSensing } from "../narrowphase/material.ts";
import { greater, lesser } from "../scalar.ts";
import {
  DEAD_ZONE,
  GROUND_IMPACT_SHARE,
  IMPACT_BUDGET,
  MAX_IMPACT_COST,
  MIN_DECK,
  ROUGH_IMPACT_COST,
  SMOOTH_IMPACT_COST,
} from "../tolerances.ts";
import { negated, perpendicular, plus, sub } from "../vector.ts";
import { Body, bodies, CROWDED, DYNAMIC, IN_IMPACT, LEANING, sizeOf } from "../world/body.ts";
import { Contact } from "../world/contact.ts";
import { publish } from "../world/exchange.ts";
import { impactNotes, noteTouch } from "../world/journal.ts";
import { copy, LIST, Numbers } from "../world/list.ts";
import { COVERED, MOVED, mark, unmark } from "../world/marks.ts";
import { shapes } from "../world/shape.ts";
import { editedBodies, wakeIfAsleep } from "../world/sleep.ts";
import { NONE, world } from "../world/world.ts";
import { bend, steer } from "./deflect.ts";
import { planHorizon } from "./horizon.ts";
import { ImpactContact, impactContacts, Outcome, tryImpact } from "./impact-contact.ts";
import { clearEvents, Event, events, isDue, nextEvent, rankOf } from "./queue.ts";
import { impactBodies, join, respond, stopSinking } from "./respond.ts";
import { noteStruck, struck } from "./struck.ts";
import { isSinking, pairSize, predict } from "./sweep.ts";

/** A copy, as the queue moves when it grows. */
const current = changetype<Event>(memory.data(offsetof<Event>() + 8, 8));
const simultaneous = changetype<Numbers<i32>>(memory.data(LIST));
const probe = changetype<Contact>(memory.data(offsetof<Contact>(), 8));

/** With bouncing off, bodies only stop where they meet, for the contacts to take over, and no impact is reported. */
export function resolveImpacts(): void {
  if (events.length === 0) return;
  if (editedBodies.length > 0) updatePairs(-world.dt);
  const reported = impactNotes.length;
  for (let index = nextEvent(); index !== NONE; index = nextEvent()) {
    events.at(index).done = true;
    copy<Event>(current, events.at(index));
    const a = bodies.at(current.a);
    const b = bodies.at(current.b);
    if (a === b) join(a);
    else if (isSensing(a, b, current.shapeA, current.shapeB)) sense(a, b);
    else if (world.bounceOn || world.contactsOn) meet(a, b);
    impactContacts.length = 0;
    if (impactBodies.length > 0) sweepNewPaths();
  }
  if (!world.bounceOn) impactNotes.length = reported;
  clearEvents();
  forgetLinks();
  struck.length = 0;
}

function sense(a: Body, b: Body): void {
  setEnds(probe, current.shapeA, current.shapeB, current.a, current.b);
  if (collide(probe, a, b, current.remaining, DEAD_ZONE * pairSize(a, b))) noteTouch(probe, 0, true);
  else searchOn(a, b);
}

/** Takes up a search that came to nothing at this moment. It has a cost, so that it ends. */
function searchOn(a: Body, b: Body): void {
  charge(a, SMOOTH_IMPACT_COST * GROUND_IMPACT_SHARE);
  charge(b, SMOOTH_IMPACT_COST * GROUND_IMPACT_SHARE);
  predict(current, current.remaining, current.wave + 1, true);
}

function charge(body: Body, cost: f32): void {
  if (!body.is(DYNAMIC)) return;
  body.impactCost += cost;
  if (body.impactCost > IMPACT_BUDGET) body.flags |= CROWDED;
}

/** A door may rightly be hit by as many pellets as fit along it, so a far smaller and lighter body costs it little. */
function chargeFor(body: Body, other: Body, cost: f32): void {
  const share = greater((MIN_DECK * other.maxExtent) / body.maxExtent, body.invMass / other.invMass);
  charge(body, cost * <f32>lesser(share, 1));
}

function costOf(contact: ImpactContact): f32 {
  const cost = <f32>greater(1 - contact.rebound, 0) + (contact.friction > 0 ? ROUGH_IMPACT_COST : SMOOTH_IMPACT_COST);
  return (bodies.at(contact.a).flags & bodies.at(contact.b).flags & DYNAMIC) !== 0 ? cost : cost * GROUND_IMPACT_SHARE;
}

function meet(a: Body, b: Body): void {
  const outcome = tryImpact(current, a, b, current.remaining);
  if (outcome === Outcome.LetThrough) return;
  if (outcome === Outcome.Hit) hit(a, b);
  else if (outcome === Outcome.Missed && isSinking(impactContacts.at(0), a, b, current.remaining)) {
    stopSinking(current.remaining);
    noteStruck(impactContacts.at(0));
    charge(a, GROUND_IMPACT_SHARE);
    charge(b, GROUND_IMPACT_SHARE);
  } else searchOn(a, b);
  if ((a.flags & b.flags & DYNAMIC) !== 0 || outcome === Outcome.Ghost) return;
  const body = a.is(DYNAMIC) ? a : b;
  if (body.impactCost <= MAX_IMPACT_COST) return;
  // A limb that stayed alone would be torn off.
  for (let index = 0; index < countMembers(body); index++) rideOn(memberOf(body, index), body === a ? b : a);
}

/** A body that has had its last impact of the tick, and still meets the ground, stays with the ground until the next. */
function rideOn(body: Body, ground: Body): void {
  const remaining = current.remaining;
  bend(body, negated(body.acceleration), -body.alpha, remaining);
  const arm = sub(body.positionAt(remaining), ground.positionAt(remaining));
  const change = sub(sub(plus(ground.velocity, perpendicular(arm), ground.spin), body.velocity), body.pseudoVelocity);
  steer(body, change, ground.spin - body.spin - body.pseudoSpin, remaining);
  body.impactCost = 3 * MAX_IMPACT_COST;
  body.flags |= LEANING;
  join(body);
}

function hit(a: Body, b: Body): void {
  join(a);
  join(b);
  // Impacts at one instant that share a body are one impact. Only approaching pairs join, as a cradle needs.
  const instant = (DEAD_ZONE * sizeOf(a, b)) / impactContacts.at(0).speed;
  for (let index = 0; index < impactBodies.length; index++) {
    joinSimultaneous(bodies.at(impactBodies.get(index)), current.remaining - instant);
  }
  respond(a, b, current.remaining);
  for (let index = 0; index < impactContacts.length; index++) {
    const contact = impactContacts.at(index);
    if (contact.rebound < 1) noteStruck(contact);
    chargeFor(bodies.at(contact.a), bodies.at(contact.b), costOf(contact));
    chargeFor(bodies.at(contact.b), bodies.at(contact.a), costOf(contact));
  }
}

/** Lists the body's events that are due by `until`, in an order that the rest of the world cannot disturb. */
function listSimultaneous(body: Body, until: f64): void {
  for (let index = body.firstEvent; index !== NONE; ) {
    const event = events.at(index);
    const inOtherWave = event.remaining === current.remaining && event.wave !== current.wave;
    if (event.remaining >= until && !inOtherWave && isDue(event)) {
      let place = simultaneous.length;
      simultaneous.push(index);
      for (; place > 0 && rankOf(simultaneous.get(place - 1)) > rankOf(index); place--)
        simultaneous.set(place, simultaneous.get(place - 1));
      simultaneous.set(place, index);
    }
    index = event.a === body.index ? event.nextA : event.nextB;
  }
}

function joinSimultaneous(body: Body, until: f64): void {
  listSimultaneous(body, until);
  for (let index = 0; index < simultaneous.length; index++) {
    const event = events.at(simultaneous.get(index));
    const a = bodies.at(event.a);
    const b = bodies.at(event.b);
    if (a === b || isSensing(a, b, event.shapeA, event.shapeB)) continue;
    if (tryImpact(event, a, b, current.remaining) !== Outcome.Hit) continue;
    event.done = true;
    join(a);
    join(b);
  }
  simultaneous.length = 0;
}

/** Sends each body of the impact on its new path. */
function sweepNewPaths(): void {
  for (let index = 0; index < impactBodies.length; index++) {
    const body = bodies.at(impactBodies.get(index));
    body.version = ++world.stamps;
    body.firstEvent = NONE;
    wakeIfAsleep(body.index);
    mark(body.index, MOVED);
    unmark(body.index, COVERED);
    publish(body);
  }
  for (let index = 0; index < impactBodies.length; index++) {
    const body = bodies.at(impactBodies.get(index));
    body.flags &= ~IN_IMPACT;
    const until = planHorizon(body, current);
    for (let slot = body.firstShape; slot !== NONE; slot = shapes.at(slot).next)
      cover(slot, body, current.remaining, until);
    if (until > 0) sweepToHorizon(body, until);
    else for (let link = firstLink(body.index); link !== NONE; link = nextLink(link)) sweepAgain(pairOf(link), body);
  }
  impactBodies.length = 0;
  tidyGrid();
}

/** A fast body has far more pairs than lie within its horizon, so the broad phase is asked instead. */
function sweepToHorizon(body: Body, until: f64): void {
  const listed = pairs.length;
  if (body.firstShape !== NONE) addPairsWithinHorizon(body, current.remaining, until);
  for (let index = listed; index < pairs.length; index++) sweepAgain(pairs.at(index), body);
  pairs.length = listed;
}

/** A neighbour that is still in the impact will sweep this pair itself. */
// @inline
function sweepAgain(pair: Pair, body: Body): void {
  if (!bodies.at(pair.a + pair.b - body.index).is(IN_IMPACT)) predict(pair, current.remaining, current.wave + 1, false);
}
