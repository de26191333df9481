// Eases deep overlaps apart by position alone, so that bodies spawned inside each other do not fly off.
import { length, lesser } from "../scalar.ts";
import { ASLEEP, bodies, DYNAMIC, EASING, SQUEEZED, sizeOf } from "../state/body.ts";
import { Contact, contacts, INERT } from "../state/contact.ts";
import { EASE_SPEED, TICK } from "../tolerances.ts";
import { addMover, beginMovers, endMovers, moverOf, movers } from "./mover.ts";

const SWEEPS = 4;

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
    body.x += share * mover.dx;
    body.y += share * mover.dy;
    body.driftX += (share * mover.dx) / TICK;
    body.driftY += (share * mover.dy) / TICK;
    body.flags |= SQUEEZED;
  }
  endMovers();
}

/** An overlap with an allowance shrinks, and any other contact of such a body gets no deeper. */
function ease(contact: Contact): void {
  const bodyA = bodies.at(contact.a);
  const bodyB = bodies.at(contact.b);
  const either = bodyA.flags | bodyB.flags;
  if ((either & EASING) === 0 || (either & ASLEEP) !== 0 || contact.is(INERT)) return;
  if (bodyA.mover === 0 && bodyA.is(DYNAMIC)) addMover(bodyA);
  if (bodyB.mover === 0 && bodyB.is(DYNAMIC)) addMover(bodyB);
  const a = moverOf(bodyA);
  const b = moverOf(bodyB);
  const gap = contact.leastGap();
  const wanted = gap > 0 ? -gap : lesser(contact.allowance, EASE_SPEED * sizeOf(bodyA, bodyB));
  const short = wanted - (b.dx - a.dx) * contact.nx - (b.dy - a.dy) * contact.ny;
  if (short <= 0) return;
  const push = short / (a.invMass + b.invMass);
  a.dx -= push * a.invMass * contact.nx;
  a.dy -= push * a.invMass * contact.ny;
  b.dx += push * b.invMass * contact.nx;
  b.dy += push * b.invMass * contact.ny;
}
