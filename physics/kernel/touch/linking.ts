// Keeps the islands in step with the contacts. Joining two is cheap, but splitting one means building them all again,
// so a large scene puts that off. An island that is too big for a few ticks does no harm.

import { Body, bodies, DYNAMIC, EASING, edited } from "../state/body.ts";
import { contacts, INERT, SENSING, SWITCHED_OFF } from "../state/contact.ts";
import { islandOf, islands, isolate, unite, wake } from "../state/island.ts";
import { endBody, jointOrder, joints } from "../state/joint.ts";
import { hasMoved, sleeps } from "../state/marks.ts";
import { NONE, world } from "../state/world.ts";
import { MANY_CONTACTS, SMALL_ISLAND } from "../tolerances.ts";
import { LIST, Numbers } from "../world/list.ts";

const MOST_LISTINGS_APART = 16;

/** The bodies that have lost a contact since the islands were built. */
export const parted = changetype<Numbers<i32>>(memory.data(LIST));
/** Those that lost one asleep or through an edit. They are seen to once the islands are built again. */
export const bereft = changetype<Numbers<i32>>(memory.data(LIST));

export function updateIslands(): void {
  world.listingsSinceSplit++;
  const overdue = world.listingsSinceSplit >= MOST_LISTINGS_APART || 16 * parted.length > contacts.length;
  const split = parted.length > 0 && (overdue || contacts.length < MANY_CONTACTS);
  if (split || world.easing || edited.length > 0 || bereft.length > 0) buildIslands();
  coupleJoints();
  for (let index = 0; index < bereft.length; index++) unsettle(bodies.at(bereft.get(index)));
  bereft.length = 0;
}

function reset(index: i32): void {
  bodies.at(index).flags &= ~EASING;
  isolate(index, bodies.at(index));
}

function resetAll(): void {
  if (2 * contacts.length > bodies.length) {
    for (let index = 0; index < bodies.length; index++) reset(index);
    return;
  }
  for (let index = 0; index < contacts.length; index++) {
    reset(contacts.at(index).a);
    reset(contacts.at(index).b);
  }
  for (let index = 0; index < joints.length; index++) {
    reset(joints.at(index).a);
    if (joints.at(index).b !== NONE) reset(joints.at(index).b);
  }
  for (let index = 0; index < edited.length; index++) reset(edited.get(index));
  for (let index = 0; index < parted.length; index++) reset(parted.get(index));
}

function buildIslands(): void {
  resetAll();
  parted.length = 0;
  world.listingsSinceSplit = 0;
  world.easing = false;
  for (let index = 0; index < contacts.length; index++) {
    const contact = contacts.at(index);
    if (contact.is(SENSING | SWITCHED_OFF)) continue;
    const a = bodies.at(contact.a);
    const b = bodies.at(contact.b);
    couple(a, b);
    if (contact.allowance > 0) startEasing(a, b);
  }
}

function startEasing(a: Body, b: Body): void {
  a.flags |= a.is(DYNAMIC) ? EASING : 0;
  b.flags |= b.is(DYNAMIC) ? EASING : 0;
  world.easing = true;
}

/** Puts two dynamic bodies in one island, or lets a moved or edited support wake what it holds. */
export function couple(a: Body, b: Body): void {
  if ((a.flags & b.flags & DYNAMIC) !== 0) {
    if (sleeps(a.index) !== sleeps(b.index)) wake(sleeps(a.index) ? a : b);
    unite(a.index, b.index);
    return;
  }
  const held = a.is(DYNAMIC) ? a : b;
  const support = held === a ? b : a;
  if (support !== endBody(NONE) && hasMoved(support.index)) wake(held);
  islandOf(held.index).grounded = true;
}

function coupleJoints(): void {
  for (let index = 0; index < jointOrder.length; index++) {
    const joint = joints.at(jointOrder.get(index));
    const a = endBody(joint.a);
    const b = endBody(joint.b);
    const held = a.is(DYNAMIC) ? a : b;
    couple(a, b);
    islandOf(held.index).jointed = true;
    if (joint.motorStrength > 0 && joint.motorSpeed !== 0) wake(held);
  }
}

/** A small island also starts its forces afresh, or the squeeze that it no longer needs would spring it apart. */
function unsettle(body: Body): void {
  wake(body);
  if (!body.is(DYNAMIC) || islandOf(body.index).size > SMALL_ISLAND) return;
  let member = body.index;
  do {
    for (let index = bodies.at(member).firstContact; index !== NONE; index = contacts.at(index).nextOf(member)) {
      const contact = contacts.at(index);
      contact.force = contact.secondForce = contact.grip = contact.rollingTorque = 0;
      if (contact.is(INERT) || contact.leastGap() >= 0) continue;
      contact.allowance = -contact.leastGap();
      startEasing(bodies.at(contact.a), bodies.at(contact.b));
    }
    member = islands.at(member).next;
  } while (member !== body.index);
}
