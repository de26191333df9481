// Moves bodies that were put inside each other apart by position alone, at a bounded speed, so that nothing is launched.
// It runs after the substeps, on the separations that they leave. A mechanism moves as one, which keeps its joints shut.

import { mechanisms } from "../joints/mechanism.ts";
import { greater, lesser } from "../scalar.ts";
import { DEPENETRATION_SPEED, DEPENETRATION_SWEEPS, HANDOVER_SPEED, MAX_HANDOVER_LOAD, MIN_WEIGHT, OVER_RELAXATION } from "../tolerances.ts";
import { norm, plus, scaled } from "../vector.ts";
import { Body, bodies, CROWDED, DEPENETRATING, DYNAMIC, JOINTED, sizeOf } from "../world/body.ts";
import { Contact, contacts, separationSpeed, WEDGED } from "../world/contact.ts";
import { publish } from "../world/exchange.ts";
import { LIST, Numbers } from "../world/list.ts";
import { COVERED, MOVED, mark, SLOW, unmark } from "../world/marks.ts";
import { NONE, world } from "../world/world.ts";
import { islands, members } from "./island.ts";
import { solverContacts } from "./order.ts";
import { addSolverBody, beginSolverBodies, endSolverBodies, SolverBody, solverBodies } from "./solver-body.ts";

/** The contacts of the bodies that overlap. */
const involved = changetype<Numbers<i32>>(memory.data(LIST));
/** By solver body: what its displacement takes off the squares of its overlaps. */
const gains = changetype<Numbers<f64>>(memory.data(LIST));

export function depenetrate(): void {
  world.depenetrating = false;
  for (let index = 0; index < members.length; index++) {
    const body = bodies.at(members.at(index).body);
    const acceleration = greater(abs(body.externalX) + abs(body.externalY), MIN_WEIGHT * body.minExtent);
    islands.at(body.island).weight += acceleration / body.invMass;
  }
  for (let index = 0; index < solverContacts.length; index++) {
    const contact = contacts.at(solverContacts.at(index).contact);
    if (contact.ignoredPenetration === 0 || isWedged(contact)) continue;
    if (contact.totalForce() > 0) handOver(contact, 0);
    world.moved = true;
    flag(bodies.at(contact.a));
    flag(bodies.at(contact.b));
  }
  beginSolverBodies(bodies.length);
  for (let index = 0; index < solverContacts.length; index++) {
    const contact = contacts.at(solverContacts.at(index).contact);
    const a = leaderOf(bodies.at(contact.a));
    const b = leaderOf(bodies.at(contact.b));
    if (a !== b && (isFlagged(a) || isFlagged(b))) involved.push(solverContacts.at(index).contact);
  }
  for (let sweep = 0; sweep < DEPENETRATION_SWEEPS; sweep++) {
    for (let index = 0; index < involved.length; index++) separate(contacts.at(involved.get(index)));
  }
  for (let index = 1; index < solverBodies.length; index++) limitSpeed(solverBodies.at(index));
  dropUselessMoves();
  for (let sweep = 0; sweep < 2; sweep++) {
    for (let index = 0; index < solverContacts.length; index++) {
      if (solverContacts.at(index).partner === NONE) keepOutOfGround(contacts.at(solverContacts.at(index).contact));
    }
  }
  for (let index = 0; index < members.length; index++) move(bodies.at(members.at(index).body));
  for (let index = 0; index < solverContacts.length; index++)
    updateIgnored(contacts.at(solverContacts.at(index).contact));
  involved.length = 0;
  endSolverBodies();
}

/** Notes whether it pushes far harder than lifting its island would take. */
function isWedged(contact: Contact): bool {
  const weight = islands.at(max(bodies.at(contact.a).island, bodies.at(contact.b).island)).weight;
  const wedged = contact.totalForce() > MAX_HANDOVER_LOAD * weight;
  contact.flags = (contact.flags & ~WEDGED) | (wedged ? WEDGED : 0);
  return wedged;
}

/** The solver can lift a load and turn joints, so it gets what has not `opened` by position at the least speed. */
function handOver(contact: Contact, opened: f64): void {
  const least = HANDOVER_SPEED * world.dt * sizeOf(bodies.at(contact.a), bodies.at(contact.b));
  contact.ignoredPenetration = greater(contact.ignoredPenetration - greater(least - opened, 0), 0);
}

/** The body whose displacement this one shares. NONE for the ground, and for a mechanism that is tied to it. */
function leaderOf(body: Body): i32 {
  if (!body.is(DYNAMIC)) return NONE;
  if (!body.is(JOINTED)) return body.index;
  const mechanism = mechanisms.at(body.mechanism);
  return mechanism.links < mechanism.end - mechanism.first ? NONE : mechanism.firstBody;
}

function flag(body: Body): void {
  if (!body.is(DYNAMIC)) return;
  body.flags |= DEPENETRATING;
  mark(body.index, MOVED);
  if (leaderOf(body) !== NONE) bodies.at(leaderOf(body)).flags |= DEPENETRATING;
}

function isFlagged(leader: i32): bool {
  return leader !== NONE && bodies.at(leader).is(DEPENETRATING);
}

/** All that has not been displaced shares the first solver body, which stays at 0. */
function displacementOf(body: i32): SolverBody {
  const leader = leaderOf(bodies.at(body));
  return solverBodies.at(leader === NONE ? 0 : bodies.at(leader).solverBody);
}

function ownDisplacementOf(body: i32): SolverBody {
  const leader = leaderOf(bodies.at(body));
  return leader !== NONE && bodies.at(leader).solverBody === 0
    ? addSolverBody(bodies.at(leader))
    : displacementOf(body);
}

function opened(contact: Contact, a: SolverBody, b: SolverBody): f64 {
  return (b.dx - a.dx) * contact.nx + (b.dy - a.dy) * contact.ny;
}

/** A pair that is parting by itself needs that much less. A shift of what moves fast would change its angular momentum. */
function wantedOpening(contact: Contact): f64 {
  if (contact.is(WEDGED)) return 0;
  const a = bodies.at(contact.a);
  const b = bodies.at(contact.b);
  const parting = world.dt * greater(separationSpeed(contact, a, b, false, 0), 0);
  return greater(lesser(contact.ignoredPenetration, DEPENETRATION_SPEED * world.dt * sizeOf(a, b)) - parting, 0);
}

/** An ignored penetration shrinks, and any other contact gets no deeper. */
function separate(contact: Contact): void {
  const a = ownDisplacementOf(contact.a);
  const b = ownDisplacementOf(contact.b);
  const separation = contact.minSeparation();
  const short = (separation > 0 ? -separation : wantedOpening(contact)) - opened(contact, a, b);
  if (short <= 0) return;
  const mobilityA = mobilityOf(bodies.at(contact.a), bodies.at(contact.b));
  const mobilityB = mobilityOf(bodies.at(contact.b), bodies.at(contact.a));
  const push = ((mobilityA > 0 && mobilityB > 0 ? OVER_RELAXATION : 1) * short) / (mobilityA + mobilityB);
  a.dx -= push * mobilityA * contact.nx;
  a.dy -= push * mobilityA * contact.ny;
  b.dx += push * mobilityB * contact.nx;
  b.dy += push * mobilityB * contact.ny;
}

/** In a crowd, loose bodies give way alike. By mass, a light one would only be pushed from one neighbour into the other. */
function mobilityOf(body: Body, other: Body): f64 {
  if (leaderOf(body) === NONE) return 0;
  if (body.is(JOINTED)) return 1 / mechanisms.at(body.mechanism).mass;
  return (body.flags & other.flags & CROWDED) !== 0 && !other.is(JOINTED) ? 1 : body.invMass;
}

/** A body moves only if that lessens the squares of its overlaps. One that is trapped would otherwise be shaken for ever. */
function dropUselessMoves(): void {
  gains.zeros(solverBodies.length);
  for (let index = 0; index < involved.length; index++) {
    const contact = contacts.at(involved.get(index));
    const a = displacementOf(contact.a);
    const b = displacementOf(contact.b);
    const overlap = -contact.minSeparation() - opened(contact, a, b);
    addGain(a, overlap - a.dx * contact.nx - a.dy * contact.ny, overlap);
    addGain(b, overlap + b.dx * contact.nx + b.dy * contact.ny, overlap);
  }
  for (let index = 1; index < solverBodies.length; index++) {
    if (gains.get(index) < 0) solverBodies.at(index).shift = f64x2.splat(0);
  }
  gains.length = 0;
}

/** The overlaps are those without the displacement and with it. */
function addGain(displacement: SolverBody, before: f64, after: f64): void {
  const index = solverBodies.indexOf(displacement);
  gains.set(index, gains.get(index) + before * greater(before, 0) - after * greater(after, 0));
}

function limitSpeed(displacement: SolverBody): void {
  const distance = norm(displacement.shift);
  const most = DEPENETRATION_SPEED * world.dt * displacement.minExtent;
  if (distance > most) displacement.shift = scaled(displacement.shift, most / distance);
}

/** However a heap is squeezed, none of it is moved into what cannot give way. */
function keepOutOfGround(contact: Contact): void {
  const a = displacementOf(contact.a);
  const b = displacementOf(contact.b);
  const short = -greater(contact.minSeparation(), 0) - opened(contact, a, b);
  if (short <= 0) return;
  if (a.invMass > 0) a.shift = plus(a.shift, f64x2(contact.nx, contact.ny), -short);
  else b.shift = plus(b.shift, f64x2(contact.nx, contact.ny), short);
}

function move(body: Body): void {
  const displacement = displacementOf(body.index);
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
  const a = displacementOf(contact.a);
  const b = displacementOf(contact.b);
  const change = opened(contact, a, b);
  const onGround = (bodies.at(contact.a).flags & bodies.at(contact.b).flags & DYNAMIC) === 0;
  if (contact.totalForce() === 0) handOver(contact, greater(change, 0));
  if (change > 0 || (change < 0 && !onGround))
    contact.ignoredPenetration = greater(0, contact.ignoredPenetration - greater(contact.minSeparation(), 0) - change);
}
