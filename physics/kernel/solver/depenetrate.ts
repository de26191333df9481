// Moves bodies that were put inside each other apart by position alone, at a bounded speed, so that nothing is launched.
// It runs after the substeps, on the separations that they leave.

import { greater, lesser } from "../scalar.ts";
import { DEPENETRATION_SPEED, DEPENETRATION_SWEEPS, HANDOVER_SPEED, OVER_RELAXATION } from "../tolerances.ts";
import { norm, plus, scaled } from "../vector.ts";
import { Body, bodies, DEPENETRATING, DYNAMIC, JOINTED, sizeOf } from "../world/body.ts";
import { Contact, contacts } from "../world/contact.ts";
import { publish } from "../world/exchange.ts";
import { LIST, Numbers } from "../world/list.ts";
import { COVERED, MOVED, mark, SLOW, unmark } from "../world/marks.ts";
import { NONE, world } from "../world/world.ts";
import { solverContacts } from "./order.ts";
import { addSolverBody, beginSolverBodies, bodyAt, endSolverBodies, SolverBody, solverBodies } from "./solver-body.ts";

/** The contacts of the bodies that overlap. */
const involved = changetype<Numbers<i32>>(memory.data(LIST));

export function depenetrate(): void {
  world.depenetrating = false;
  for (let index = 0; index < solverContacts.length; index++) {
    const contact = contacts.at(solverContacts.at(index).contact);
    if (contact.ignoredPenetration === 0) continue;
    const handedOver = HANDOVER_SPEED * world.dt * sizeOf(bodies.at(contact.a), bodies.at(contact.b));
    if (contact.totalForce() > 0) contact.ignoredPenetration = greater(contact.ignoredPenetration - handedOver, 0);
    world.moved = true;
    flag(bodies.at(contact.a));
    flag(bodies.at(contact.b));
  }
  beginSolverBodies(bodies.length);
  for (let index = 0; index < solverContacts.length; index++) {
    const contact = contacts.at(solverContacts.at(index).contact);
    if (((bodies.at(contact.a).flags | bodies.at(contact.b).flags) & DEPENETRATING) !== 0)
      involved.push(solverContacts.at(index).contact);
  }
  for (let sweep = 0; sweep < DEPENETRATION_SWEEPS; sweep++) {
    for (let index = 0; index < involved.length; index++) separate(contacts.at(involved.get(index)));
  }
  for (let index = 1; index < solverBodies.length; index++) limitSpeed(solverBodies.at(index));
  for (let sweep = 0; sweep < 2; sweep++) {
    for (let index = 0; index < solverContacts.length; index++) {
      if (solverContacts.at(index).partner === NONE) keepOutOfGround(contacts.at(solverContacts.at(index).contact));
    }
  }
  for (let index = 1; index < solverBodies.length; index++) move(bodyAt(index), solverBodies.at(index));
  for (let index = 0; index < solverContacts.length; index++)
    updateIgnored(contacts.at(solverContacts.at(index).contact));
  involved.length = 0;
  endSolverBodies();
}

function flag(body: Body): void {
  if (!body.is(DYNAMIC)) return;
  body.flags |= DEPENETRATING;
  mark(body.index, MOVED);
}

function displacementOf(body: Body): SolverBody {
  return body.solverBody === 0 && body.is(DYNAMIC) ? addSolverBody(body) : solverBodies.at(body.solverBody);
}

function opened(contact: Contact, a: SolverBody, b: SolverBody): f64 {
  return (b.dx - a.dx) * contact.nx + (b.dy - a.dy) * contact.ny;
}

/** An ignored penetration shrinks, and any other contact gets no deeper. */
function separate(contact: Contact): void {
  const a = displacementOf(bodies.at(contact.a));
  const b = displacementOf(bodies.at(contact.b));
  const separation = contact.minSeparation();
  const most = DEPENETRATION_SPEED * world.dt * sizeOf(bodies.at(contact.a), bodies.at(contact.b));
  const short = (separation > 0 ? -separation : lesser(contact.ignoredPenetration, most)) - opened(contact, a, b);
  if (short <= 0) return;
  const mobilityA = mobilityOf(bodies.at(contact.a), bodies.at(contact.b));
  const mobilityB = mobilityOf(bodies.at(contact.b), bodies.at(contact.a));
  const push = ((mobilityA > 0 && mobilityB > 0 ? OVER_RELAXATION : 1) * short) / (mobilityA + mobilityB);
  a.dx -= push * mobilityA * contact.nx;
  a.dy -= push * mobilityA * contact.ny;
  b.dx += push * mobilityB * contact.nx;
  b.dy += push * mobilityB * contact.ny;
}

/** Moving a jointed body would open its joints, so a loose one gives way to it. */
function mobilityOf(body: Body, other: Body): f64 {
  return body.is(JOINTED) && (other.flags & (DYNAMIC | JOINTED)) === DYNAMIC ? 0 : body.invMass;
}

function limitSpeed(displacement: SolverBody): void {
  const distance = norm(displacement.shift);
  const most = DEPENETRATION_SPEED * world.dt * displacement.minExtent;
  if (distance > most) displacement.shift = scaled(displacement.shift, most / distance);
}

/** However a heap is squeezed, none of it is moved into what cannot give way. */
function keepOutOfGround(contact: Contact): void {
  const a = solverBodies.at(bodies.at(contact.a).solverBody);
  const b = solverBodies.at(bodies.at(contact.b).solverBody);
  const short = -greater(contact.minSeparation(), 0) - opened(contact, a, b);
  if (short <= 0) return;
  if (a.invMass > 0) a.shift = plus(a.shift, f64x2(contact.nx, contact.ny), -short);
  else b.shift = plus(b.shift, f64x2(contact.nx, contact.ny), short);
}

function move(body: Body, displacement: SolverBody): void {
  if (displacement.dx === 0 && displacement.dy === 0) return;
  body.x += displacement.dx;
  body.y += displacement.dy;
  body.pseudoVx += displacement.dx * world.tickRate;
  body.pseudoVy += displacement.dy * world.tickRate;
  body.flags |= DEPENETRATING;
  body.version = ++world.stamps;
  unmark(body.index, SLOW | COVERED);
  mark(body.index, MOVED);
  world.moved = true;
  publish(body);
}

/** What this has opened or closed is no business of the solver's. */
function updateIgnored(contact: Contact): void {
  const a = solverBodies.at(bodies.at(contact.a).solverBody);
  const b = solverBodies.at(bodies.at(contact.b).solverBody);
  const change = opened(contact, a, b);
  const onGround = (bodies.at(contact.a).flags & bodies.at(contact.b).flags & DYNAMIC) === 0;
  if (change > 0 || (change < 0 && !onGround))
    contact.ignoredPenetration = greater(0, contact.ignoredPenetration - greater(contact.minSeparation(), 0) - change);
}
