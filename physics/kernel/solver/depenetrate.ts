// Moves bodies that were put inside each other apart by position alone, at a bounded speed, so that nothing is launched.
// It runs after the substeps, on the separations that they leave. A mechanism moves as one, which keeps its joints shut.

import { mechanisms } from "../joints/mechanism.ts";
import { greater, lesser } from "../scalar.ts";
import {
  DEPENETRATION_SPEED,
  DEPENETRATION_SWEEPS,
  HANDOVER_SPEED,
  MAX_HANDOVER_LOAD,
  OVER_RELAXATION,
} from "../tolerances.ts";
import { dot, norm, plus, scaled, sub } from "../vector.ts";
import { Body, bodies, CROWDED, DEPENETRATING, DYNAMIC, GROUND, JOINTED, sizeOf } from "../world/body.ts";
import { Contact, contacts, separationSpeed, WEDGED } from "../world/contact.ts";
import { publish } from "../world/exchange.ts";
import { LIST, List, Numbers } from "../world/list.ts";
import { COVERED, MOVED, mark, SLOW, unmark } from "../world/marks.ts";
import { NONE, world } from "../world/world.ts";
import { Island, islands, members } from "./island.ts";
import { solverContacts } from "./order.ts";
import { addSolverBody, beginSolverBodies, endSolverBodies, SolverBody, solverBodies } from "./solver-body.ts";

/** A contact of a body that overlaps. Each solver body holds a displacement. */
@unmanaged
class Push {
  normal: v128;
  /** The least that it should open by. */
  wanted: f64;
  overlap: f64;
  /** The share of a shortfall by which each body moves. */
  shareA: f64;
  shareB: f64;
  a!: SolverBody;
  b!: SolverBody;

  @inline opened(): f64 {
    return dot(sub(this.b.shift, this.a.shift), this.normal);
  }
}

const pushes = changetype<List<Push>>(memory.data(LIST));
/** The contacts with an ignored penetration. */
const overlaps = changetype<Numbers<i32>>(memory.data(LIST));
/** By solver body: what its displacement takes off the squares of its overlaps. */
const gains = changetype<Numbers<f64>>(memory.data(LIST));

export function depenetrate(): void {
  world.depenetrating = false;
  for (let index = 0; index < solverContacts.length; index++) {
    const contact = contacts.at(solverContacts.at(index).contact);
    islandOf(contact).maxForce = greater(islandOf(contact).maxForce, contact.totalForce());
    if (contact.ignoredPenetration > 0) overlaps.push(solverContacts.at(index).contact);
  }
  for (let index = 0; index < overlaps.length; index++) {
    const contact = contacts.at(overlaps.get(index));
    if (updateWedged(contact)) continue;
    if (contact.totalForce() > 0) handOver(contact, 0);
    world.moved = true;
    flag(bodies.at(contact.a));
    flag(bodies.at(contact.b));
  }
  beginSolverBodies(bodies.length);
  for (let index = 0; index < solverContacts.length; index++) addPush(contacts.at(solverContacts.at(index).contact));
  for (let sweep = 0; sweep < DEPENETRATION_SWEEPS; sweep++) {
    for (let index = 0; index < pushes.length; index++) separate(pushes.at(index));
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
  pushes.length = overlaps.length = 0;
  endSolverBodies();
}

function islandOf(contact: Contact): Island {
  return islands.at(max(bodies.at(contact.a).island, bodies.at(contact.b).island));
}

/** Notes whether it pushes, while its island is squeezed far harder than lifting it would take. A lever moves that elsewhere. */
function updateWedged(contact: Contact): bool {
  const island = islandOf(contact);
  const wedged = contact.totalForce() > 0 && island.maxForce > MAX_HANDOVER_LOAD * island.weight;
  contact.flags = (contact.flags & ~WEDGED) | (wedged ? WEDGED : 0);
  return wedged;
}

/** The solver can lift a load and turn joints, so it gets what has not `opened` by position at the least speed. */
function handOver(contact: Contact, opened: f64): void {
  const least = HANDOVER_SPEED * world.dt * sizeOf(bodies.at(contact.a), bodies.at(contact.b));
  contact.ignoredPenetration = greater(contact.ignoredPenetration - greater(least - opened, 0), 0);
}

/** The body whose displacement this one shares. What cannot move, or is tied to the ground, has one that is not dynamic. */
function leaderOf(body: Body): Body {
  return (body.flags & (DYNAMIC | JOINTED)) === (DYNAMIC | JOINTED) ? leaderOfMechanism(body) : body;
}

function leaderOfMechanism(body: Body): Body {
  const mechanism = mechanisms.at(body.mechanism);
  return bodies.at(mechanism.ties > 0 ? GROUND : mechanism.firstBody);
}

function flag(body: Body): void {
  if (!body.is(DYNAMIC)) return;
  islands.at(body.island).shove = greater(islands.at(body.island).shove, body.shove);
  body.shove = 0;
  body.flags |= DEPENETRATING;
  mark(body.index, MOVED);
  if (leaderOf(body).is(DYNAMIC)) leaderOf(body).flags |= DEPENETRATING;
}

/** All that has not been displaced shares the first solver body, which stays at 0. */
// @inline
function displacementOf(body: Body): SolverBody {
  return solverBodies.at(leaderOf(body).solverBody);
}

function ownDisplacementOf(leader: Body): SolverBody {
  return leader.is(DYNAMIC) && leader.solverBody === 0 ? addSolverBody(leader) : solverBodies.at(leader.solverBody);
}

/** An ignored penetration shrinks, and any other contact gets no deeper. */
function addPush(contact: Contact): void {
  const a = leaderOf(bodies.at(contact.a));
  const b = leaderOf(bodies.at(contact.b));
  if (a === b || ((a.flags | b.flags) & DEPENETRATING) === 0) return;
  const mobilityA = mobilityOf(a, bodies.at(contact.b));
  const mobilityB = mobilityOf(b, bodies.at(contact.a));
  const scale = (mobilityA > 0 && mobilityB > 0 ? OVER_RELAXATION : 1) / (mobilityA + mobilityB);
  const push = pushes.push();
  push.a = ownDisplacementOf(a);
  push.b = ownDisplacementOf(b);
  push.normal = contact.normal;
  push.overlap = -contact.minSeparation();
  push.wanted = push.overlap < 0 ? push.overlap : wantedOpening(contact);
  push.shareA = scale * mobilityA;
  push.shareB = scale * mobilityB;
}

/** Ground that is moved in every tick, as a lift may be, would otherwise outrun a small body and pass through it. */
function longestMove(island: Island, size: f64): f64 {
  return DEPENETRATION_SPEED * world.dt * size + island.shove;
}

/** A pair that is parting by itself needs that much less. A shift of what moves fast would change its angular momentum. */
function wantedOpening(contact: Contact): f64 {
  if (contact.ignoredPenetration === 0 || contact.is(WEDGED)) return 0;
  const a = bodies.at(contact.a);
  const b = bodies.at(contact.b);
  const parting = world.dt * greater(separationSpeed(contact, a, b, false, 0), 0);
  return greater(lesser(contact.ignoredPenetration, longestMove(islandOf(contact), sizeOf(a, b))) - parting, 0);
}

/** In a crowd, loose bodies give way alike. By mass, a light one would only be pushed from one neighbour into the other. */
function mobilityOf(leader: Body, other: Body): f64 {
  if (!leader.is(DYNAMIC)) return 0;
  if (leader.is(JOINTED)) return 1 / mechanisms.at(leader.mechanism).mass;
  return (leader.flags & other.flags & CROWDED) !== 0 && !other.is(JOINTED) ? 1 : leader.invMass;
}

function separate(push: Push): void {
  const short = greater(push.wanted - push.opened(), 0);
  push.a.shift = plus(push.a.shift, push.normal, -short * push.shareA);
  push.b.shift = plus(push.b.shift, push.normal, short * push.shareB);
}

/** A body moves only if that lessens the squares of its overlaps. One that is trapped would otherwise be shaken for ever. */
function dropUselessMoves(): void {
  gains.zeros(solverBodies.length);
  for (let index = 0; index < pushes.length; index++) {
    const push = pushes.at(index);
    const overlap = push.overlap - push.opened();
    addGain(push.a, overlap - dot(push.a.shift, push.normal), overlap);
    addGain(push.b, overlap + dot(push.b.shift, push.normal), overlap);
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
  const most = longestMove(islands.at(bodies.at(displacement.body).island), displacement.minExtent);
  if (distance > most) displacement.shift = scaled(displacement.shift, most / distance);
}

// @inline
function openingOf(contact: Contact): f64 {
  const shift = sub(displacementOf(bodies.at(contact.b)).shift, displacementOf(bodies.at(contact.a)).shift);
  return dot(shift, contact.normal);
}

/** However a heap is squeezed, none of it is moved into what cannot give way. */
function keepOutOfGround(contact: Contact): void {
  const short = -greater(contact.minSeparation(), 0) - openingOf(contact);
  if (short <= 0) return;
  const isA = bodies.at(contact.a).is(DYNAMIC);
  const moved = displacementOf(bodies.at(isA ? contact.a : contact.b));
  moved.shift = plus(moved.shift, contact.normal, isA ? -short : short);
}

function move(body: Body): void {
  const displacement = displacementOf(body);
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
  const change = openingOf(contact);
  const onGround = (bodies.at(contact.a).flags & bodies.at(contact.b).flags & DYNAMIC) === 0;
  if (contact.ignoredPenetration > 0 && contact.totalForce() === 0) handOver(contact, greater(change, 0));
  if (change > 0 || (change < 0 && !onGround))
    contact.ignoredPenetration = greater(0, contact.ignoredPenetration - greater(contact.minSeparation(), 0) - change);
}
