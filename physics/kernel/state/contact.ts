// Two shapes that touch or nearly do, at one point or at the two ends of a shared face.
// The normal n points from a to b, and the tangent is n turned left.
import { lesser } from "../scalar.ts";
import { LIST, List } from "../world/list.ts";
import { Body, bodies, MOVABLE } from "./body.ts";
import { NONE } from "./world.ts";

/** It only reports an overlap. */
export const SENSING: u16 = 1 << 0;
/** A hook switched it off. */
export const SWITCHED_OFF: u16 = 1 << 1;
/** It is on an edge that flush ground covers. */
export const HIDDEN: u16 = 1 << 2;
export const INERT: u16 = SENSING | SWITCHED_OFF | HIDDEN;
/** As the events tell it. */
export const TOUCHING: u16 = 1 << 3;
/** Which of its points the solver holds in this tick. The others are left to impacts. */
export const HOLDS_FIRST: u16 = 1 << 4;
export const HOLDS_SECOND: u16 = 1 << 5;
/** The solver held all of it, so it needs no sweep. */
export const SETTLED: u16 = 1 << 6;
/** Friction was enough to stop or reverse the slip in the last solve. */
export const GRIPPED: u16 = 1 << 7;
/** Of a sensing contact: a is the sensor. */
export const A_SENSES: u16 = 1 << 8;

@unmanaged
export class Contact {
  a: i32;
  b: i32;
  shapeA: i32;
  shapeB: i32;
  /** The next contact of each body. */
  nextA: i32;
  nextB: i32;
  flags: u16;
  count: u8;
  /** The solver's note of where it put the contact. */
  lane: i32;

  nx: f64;
  ny: f64;
  /** From each centre to the contact along n, which is friction's lever. */
  armA: f64;
  armB: f64;
  gap: f64;
  /** The normal force's levers, r x n. */
  leverA: f64;
  leverB: f64;
  /** What it carried in the last solve, from which the next one starts. */
  force: f64;
  grip: f64;
  rollingTorque: f64;
  /** Overlap that the solver overlooks while it is eased apart. */
  allowance: f64;
  /** The coefficient in effect, static or kinetic. */
  friction: f64;

  restitution: f64;
  staticFriction: f64;
  kineticFriction: f64;
  rollingFriction: f64;
  /** The slip that friction aims for. */
  surfaceSpeed: f64;
  kick: f64;

  secondGap: f64;
  secondLeverA: f64;
  secondLeverB: f64;
  secondForce: f64;

  @inline is(flags: u16): bool {
    return (this.flags & flags) !== 0;
  }
  @inline nextOf(body: i32): i32 {
    return this.a === body ? this.nextA : this.nextB;
  }
  @inline leastGap(): f64 {
    return this.count === 2 ? lesser(this.gap, this.secondGap) : this.gap;
  }
  @inline totalForce(): f64 {
    return this.count === 2 ? this.force + this.secondForce : this.force;
  }
  @inline joins(shapeA: i32, shapeB: i32): bool {
    return this.shapeA === shapeA && this.shapeB === shapeB;
  }
}

export const contacts = changetype<List<Contact>>(memory.data(LIST));

@unmanaged
class Ends {
  a: i32;
  b: i32;
}

/** Each contact's bodies again, for a pass that needs nothing else and need not fetch the contacts. */
export const contactEnds = changetype<List<Ends>>(memory.data(LIST));

/** Its index or NONE. Everywhere, a pair has the lower shape first. */
export function findContact(a: Body, b: Body, shapeA: i32, shapeB: i32): i32 {
  // The smaller body has the fewer contacts.
  const owner = a.is(MOVABLE) && a.size <= b.size ? a : b;
  let index = owner.firstContact;
  while (index !== NONE) {
    const contact = contacts.at(index);
    if (contact.joins(shapeA, shapeB)) break;
    index = contact.nextOf(owner.index);
  }
  return index;
}

export function linkContact(index: i32, contact: Contact, a: Body, b: Body): void {
  contactEnds.resize(contacts.length);
  contactEnds.at(index).a = contact.a;
  contactEnds.at(index).b = contact.b;
  contact.nextA = a.firstContact;
  contact.nextB = b.firstContact;
  if (a.is(MOVABLE)) a.firstContact = index;
  if (b.is(MOVABLE)) b.firstContact = index;
}

/** Makes the entry for contact `from` in a body's list lead to `to` instead. */
function redirect(body: Body, from: i32, to: i32): void {
  if (body.firstContact === from) body.firstContact = to;
  else {
    for (let index = body.firstContact; index !== NONE; index = contacts.at(index).nextOf(body.index)) {
      const contact = contacts.at(index);
      if (contact.nextOf(body.index) !== from) continue;
      if (contact.a === body.index) contact.nextA = to;
      else contact.nextB = to;
      return;
    }
  }
}

/** The last contact takes its place. */
export function removeContact(index: i32): void {
  const contact = contacts.at(index);
  const last = contacts.length - 1;
  redirect(bodies.at(contact.a), index, contact.nextA);
  redirect(bodies.at(contact.b), index, contact.nextB);
  contacts.removeBySwap(index);
  contactEnds.removeBySwap(index);
  if (index === last) return;
  redirect(bodies.at(contact.a), last, index);
  redirect(bodies.at(contact.b), last, index);
}

/** Links all the contacts afresh, after they have moved. */
export function linkContacts(): void {
  for (let index = 0; index < contacts.length; index++) {
    bodies.at(contacts.at(index).a).firstContact = NONE;
    bodies.at(contacts.at(index).b).firstContact = NONE;
  }
  for (let index = 0; index < contacts.length; index++) {
    const contact = contacts.at(index);
    linkContact(index, contact, bodies.at(contact.a), bodies.at(contact.b));
  }
}

/** How fast the gap at a point opens. */
export function openingSpeed(contact: Contact, a: Body, b: Body, second: bool, left: f64): f64 {
  const linear = (b.vxAt(left) - a.vxAt(left)) * contact.nx + (b.vyAt(left) - a.vyAt(left)) * contact.ny;
  const leverA = second ? contact.secondLeverA : contact.leverA;
  const leverB = second ? contact.secondLeverB : contact.leverB;
  return linear + leverB * b.spinAt(left) - leverA * a.spinAt(left);
}

/** How fast b's surface slides over a's along the tangent, at the end of the tick. */
export function slipSpeed(contact: Contact, a: Body, b: Body): f64 {
  const linear = (b.vy - a.vy) * contact.nx - (b.vx - a.vx) * contact.ny;
  return linear + contact.armB * b.spin - contact.armA * a.spin - contact.surfaceSpeed;
}

/** The middle of the contact, from a's centre. */
export function offsetX(contact: Contact): f64 {
  return contact.armA * contact.nx + middleLever(contact) * contact.ny;
}

export function offsetY(contact: Contact): f64 {
  return contact.armA * contact.ny - middleLever(contact) * contact.nx;
}

function middleLever(contact: Contact): f64 {
  if (contact.count < 2) return contact.leverA;
  const lean = contact.secondGap - contact.gap;
  const span = abs(contact.secondLeverA - contact.leverA);
  // A face tilted by more than a degree touches at its lower corner.
  if (abs(lean) > 0.02 * span) return lean > 0 ? contact.leverA : contact.secondLeverA;
  return 0.5 * (contact.leverA + contact.secondLeverA);
}
