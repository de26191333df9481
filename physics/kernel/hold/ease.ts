// Eases deep overlaps apart by position alone, so that bodies spawned inside each other do not fly off.

import { greater, length, lesser } from "../scalar.ts";
import { bodies, DYNAMIC, EASING, GROUNDED, SQUEEZED, sizeOf } from "../state/body.ts";
import { Contact, contacts, INERT } from "../state/contact.ts";
import { ASLEEP, eitherMarked } from "../state/marks.ts";
import { EASE_SPEED, HANDOVER, TICK } from "../tolerances.ts";
import { addMover, beginMovers, endMovers, moverOf, movers } from "./mover.ts";

const SWEEPS = 6;
/** Pushing a little too far lets a large cluster spread many times as fast. */
const OVERSHOOT: f64 = 1.5;

/** Runs after the move, on the gaps of the tick's start. */
export function easeOverlaps(): void {
  beginMovers();
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (let index = 0; index < contacts.length; index++) ease(contacts.at(index));
  }
  for (let index = 1; index < movers.length; index++) {
    const mover = movers.at(index);
    const body = bodies.at(mover.body);
    const shift = length(mover.dx, mover.dy);
    if (shift === 0) continue;
    const share = lesser(1, (EASE_SPEED * body.size) / shift);
    mover.dx *= share;
    mover.dy *= share;
    body.x += mover.dx;
    body.y += mover.dy;
    body.driftX += mover.dx / TICK;
    body.driftY += mover.dy / TICK;
    body.flags |= SQUEEZED | EASING;
  }
  for (let index = 0; index < contacts.length; index++) updateAllowance(contacts.at(index));
  endMovers();
}

/**
 * What easing itself opens or closes is no business of the solver's. But under load a heap would settle into whatever
 * is overlooked, so there the solver is handed the overlap bit by bit.
 */
function updateAllowance(contact: Contact): void {
  const a = bodies.at(contact.a);
  const b = bodies.at(contact.b);
  if (contact.is(INERT) || ((a.flags | b.flags) & EASING) === 0) return;
  const eased = contact.allowance - greater(contact.leastGap(), 0) - opened(contact);
  const handedOver = contact.allowance - HANDOVER * sizeOf(a, b);
  contact.allowance = greater(0, ((a.flags | b.flags) & GROUNDED) !== 0 ? lesser(eased, handedOver) : eased);
}

function opened(contact: Contact): f64 {
  const a = moverOf(bodies.at(contact.a));
  const b = moverOf(bodies.at(contact.b));
  return (b.dx - a.dx) * contact.nx + (b.dy - a.dy) * contact.ny;
}

/** An overlap with an allowance shrinks, and any other contact of such a body gets no deeper. */
function ease(contact: Contact): void {
  const bodyA = bodies.at(contact.a);
  const bodyB = bodies.at(contact.b);
  const either = bodyA.flags | bodyB.flags;
  if ((either & EASING) === 0 || eitherMarked(contact.a, contact.b, ASLEEP) || contact.is(INERT)) return;
  if (bodyA.mover === 0 && bodyA.is(DYNAMIC)) addMover(bodyA);
  if (bodyB.mover === 0 && bodyB.is(DYNAMIC)) addMover(bodyB);
  const a = moverOf(bodyA);
  const b = moverOf(bodyB);
  const gap = contact.leastGap();
  const wanted = gap > 0 ? -gap : lesser(contact.allowance, EASE_SPEED * sizeOf(bodyA, bodyB));
  const short = wanted - opened(contact);
  if (short <= 0) return;
  const push = ((a.invMass > 0 && b.invMass > 0 ? OVERSHOOT : 1) * short) / (a.invMass + b.invMass);
  a.dx -= push * a.invMass * contact.nx;
  a.dy -= push * a.invMass * contact.ny;
  b.dx += push * b.invMass * contact.nx;
  b.dy += push * b.invMass * contact.ny;
}
