// The commonest impact, in closed form: one point, and no lever for the normal impulse on anything that can move.

import { clamp } from "../scalar.ts";
import { cross, rotated, scaled, sub } from "../vector.ts";
import { Body, DYNAMIC } from "../world/body.ts";
import { noteImpact } from "../world/journal.ts";
import { deflect } from "./deflect.ts";
import { ImpactContact } from "./impact-contact.ts";

export function bounce(contact: ImpactContact, a: Body, b: Body, remaining: f64): void {
  assert(contact.speed > 0 && a.invMass + b.invMass > 0);
  const invMass = a.invMass + b.invMass;
  const impulse = ((1 + contact.rebound) * contact.speed) / invMass;
  let energyLost = 0.5 * impulse * contact.speed * (1 - contact.rebound);
  let tangentImpulse: f64 = 0;
  if (contact.friction > 0) {
    const sliding = cross(contact.normal, sub(b.velocityAt(remaining), a.velocityAt(remaining)));
    const slip = sliding + contact.armB * b.spinAt(remaining) - contact.armA * a.spinAt(remaining);
    const response = invMass + a.invInertia * contact.armA * contact.armA + b.invInertia * contact.armB * contact.armB;
    tangentImpulse = clamp(
      (contact.surfaceSpeed - slip) / response,
      -contact.friction * impulse,
      contact.friction * impulse,
    );
    energyLost -= tangentImpulse * (slip + 0.5 * tangentImpulse * response);
  }
  const note = noteImpact(contact, a.positionAt(remaining));
  note.speed = contact.speed;
  note.impulse = impulse;
  note.energyLost = energyLost;

  const push = rotated(contact.normal, f64x2(impulse, tangentImpulse));
  if (a.is(DYNAMIC)) deflect(a, scaled(push, -a.invMass), -tangentImpulse * contact.armA * a.invInertia, remaining);
  if (b.is(DYNAMIC)) deflect(b, scaled(push, b.invMass), tangentImpulse * contact.armB * b.invInertia, remaining);
}
