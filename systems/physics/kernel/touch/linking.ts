// The second half of a listing: drops the contacts that were not found again, and rebuilds all that follows from the rest.
import { ASLEEP, Body, bodies, DYNAMIC, EASING, EDITED, edited, HOOKED, MOVED, PLACED, sizeOf } from "../state/body.ts";
import { Contact, contacts, FOUND, INERT, linkContact, SENSING, SWITCHED_OFF, TOUCHING } from "../state/contact.ts";
import { islandOf, islands, isolate, unite, wake } from "../state/island.ts";
import { endBody, jointOrder, joints } from "../state/joint.ts";
import { setTouching } from "../state/journal.ts";
import { LIST, Numbers } from "../state/list.ts";
import { NONE, world } from "../state/world.ts";
import { DEAD_ZONE, SLOP, SMALL_ISLAND } from "../tolerances.ts";
import { hideIfBuried, isPiece } from "./seams.ts";

/** Contacts that may be on a seam, which only all of a body's contacts together can tell. */
const onPieces = changetype<Numbers<i32>>(memory.data(LIST));
/** Bodies that lost a contact while asleep or through an edit. They are seen to once the islands are whole again. */
const bereft = changetype<Numbers<i32>>(memory.data(LIST));

function unlink(index: i32): void {
  const body = bodies.at(index);
  body.firstContact = NONE;
  body.flags &= ~EASING;
  isolate(index, body);
}

function unlinkAll(): void {
  if (2 * contacts.length > bodies.length) {
    for (let index = 0; index < bodies.length; index++) unlink(index);
    return;
  }
  for (let index = 0; index < contacts.length; index++) {
    unlink(contacts.at(index).a);
    unlink(contacts.at(index).b);
  }
  for (let index = 0; index < joints.length; index++) {
    unlink(joints.at(index).a);
    if (joints.at(index).b !== NONE) unlink(joints.at(index).b);
  }
  for (let index = 0; index < edited.length; index++) unlink(edited.get(index));
}

export function relink(): void {
  unlinkAll();
  world.easing = false;
  for (let index = 0; index < contacts.length; ) {
    if (keep(index)) index++;
    else contacts.removeBySwap(index);
  }
  for (let index = 0; index < onPieces.length; index++) {
    const contact = contacts.at(onPieces.get(index));
    hideIfBuried(contact, bodies.at(contact.a), bodies.at(contact.b));
    judgeTouch(contact, bodies.at(contact.a), bodies.at(contact.b));
  }
  coupleJoints();
  for (let index = 0; index < bereft.length; index++) unsettle(bodies.at(bereft.get(index)));
  for (let index = 0; index < edited.length; index++) bodies.at(edited.get(index)).flags &= ~(MOVED | EDITED | PLACED);
  if (!world.onlyEdited) for (let index = 0; index < bodies.length; index++) bodies.at(index).flags &= ~MOVED;
  edited.length = 0;
  onPieces.length = 0;
  bereft.length = 0;
  world.moved = false;
  world.relisted = true;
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
      bodies.at(member).flags |= EASING;
      world.easing = true;
    }
    member = islands.at(member).next;
  } while (member !== body.index);
}

function keep(index: i32): bool {
  const contact = contacts.at(index);
  const a = bodies.at(contact.a);
  const b = bodies.at(contact.b);
  const examined = ((a.flags | b.flags) & (MOVED | HOOKED)) !== 0;
  if (examined && !contact.is(FOUND)) {
    setTouching(contact, false);
    if (!contact.is(SENSING) && ((a.flags | b.flags) & (ASLEEP | PLACED)) !== 0) {
      bereft.push(contact.a);
      bereft.push(contact.b);
    }
    return false;
  }
  contact.flags &= ~FOUND;
  linkContact(index, contact, a, b);
  if (!contact.is(SENSING | SWITCHED_OFF)) {
    couple(a, b);
    if (contact.allowance > 0) {
      a.flags |= a.is(DYNAMIC) ? EASING : 0;
      b.flags |= b.is(DYNAMIC) ? EASING : 0;
      world.easing = true;
    }
  }
  if (examined) {
    if (isPiece(contact.shapeA, a) || isPiece(contact.shapeB, b)) onPieces.push(index);
    else judgeTouch(contact, a, b);
  }
  return true;
}

/** Once begun, a touch lasts as far as SLOP, so that it does not flicker. */
function judgeTouch(contact: Contact, a: Body, b: Body): void {
  const near = contact.leastGap() <= (contact.is(TOUCHING) ? SLOP : DEAD_ZONE) * sizeOf(a, b);
  setTouching(contact, contact.is(INERT) ? contact.is(SENSING) : near);
}

/** Puts two dynamic bodies in one island, or lets a moved or edited support wake what it holds. */
function couple(a: Body, b: Body): void {
  if ((a.flags & b.flags & DYNAMIC) !== 0) {
    if (((a.flags ^ b.flags) & ASLEEP) !== 0) wake(a.is(ASLEEP) ? a : b);
    unite(a.index, b.index);
    return;
  }
  const held = a.is(DYNAMIC) ? a : b;
  if ((held === a ? b : a).is(MOVED)) wake(held);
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
