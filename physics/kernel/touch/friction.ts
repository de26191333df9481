// Decides which contacts stick and which slide, and tells the host about them.
import { onContact } from "../host.ts";
import { greater } from "../scalar.ts";
import { Body, bodies, sizeOf } from "../state/body.ts";
import { Contact, contacts, GRIPPED, INERT, offsetX, offsetY, slipSpeed, TOUCHING } from "../state/contact.ts";
import { NONE, world } from "../state/world.ts";
import { STUCK, TICK } from "../tolerances.ts";

/** A contact that gripped in the last solve stays stuck through any slip that a tick of static friction can stop. */
function isStuck(contact: Contact, a: Body, b: Body): bool {
  const stoppable = contact.staticFriction * contact.totalForce() * (a.invMass + b.invMass) * TICK;
  return abs(slipSpeed(contact, a, b)) <= STUCK * sizeOf(a, b) * (1 / TICK) + (contact.is(GRIPPED) ? stoppable : 0);
}

export function decideFriction(): void {
  if (!world.relisted || !world.sticky) return;
  world.relisted = false;
  for (let index = 0; index < contacts.length; index++) {
    const contact = contacts.at(index);
    if (contact.staticFriction === contact.kineticFriction) continue;
    const stuck = isStuck(contact, bodies.at(contact.a), bodies.at(contact.b));
    contact.friction = select(contact.staticFriction, contact.kineticFriction, stuck);
  }
}

/** The contacts of one body, or with NONE of all. */
export function reportContacts(body: i32): void {
  for (let index = 0; index < contacts.length; index++) {
    const contact = contacts.at(index);
    if (contact.is(INERT) || !contact.is(TOUCHING) || (body !== NONE && contact.a !== body && contact.b !== body))
      continue;
    const a = bodies.at(contact.a);
    const b = bodies.at(contact.b);
    onContact(
      contact.a,
      contact.b,
      a.x + offsetX(contact),
      a.y + offsetY(contact),
      contact.nx,
      contact.ny,
      greater(0, -contact.leastGap()),
      contact.totalForce(),
      isStuck(contact, a, b) ? (abs(b.spin - a.spin) * TICK > STUCK ? 2 : 0) : 1,
      contact.restitution,
      contact.staticFriction,
      contact.kineticFriction,
      contact.rollingFriction,
    );
  }
}
