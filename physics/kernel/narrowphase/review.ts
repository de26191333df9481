// What a contact keeps from tick to tick, beside its geometry: its surface, its grip and the overlap that is ignored.

import { lesser, mixed } from "../scalar.ts";
import { DEAD_ZONE, DEEP, MIN_SLIP, SLOP } from "../tolerances.ts";
import {
  Body,
  BURIED,
  bodies,
  DEPENETRATING,
  DYNAMIC,
  EDITED,
  HAS_HOOK,
  HEAPED,
  NUDGED,
  sizeOf,
  TELEPORTED,
} from "../world/body.ts";
import {
  Contact,
  contactOfEdge,
  DISABLED,
  FrictionState,
  nextEdge,
  SENSING,
  SOLVES_FIRST,
  SOLVES_SECOND,
  slipSpeed,
} from "../world/contact.ts";
import { disturb, wake } from "../world/sleep.ts";
import { NONE, world } from "../world/world.ts";
import { defaultFriction, isHooked, mixMaterials, runHooks, wasLetThrough } from "./material.ts";
import { closingOf, isInCrowd, restingSpeed } from "./roles.ts";

/** Works out what only changes with an edit, a hook or an overlap that is being undone. */
export function review(contact: Contact, a: Body, b: Body, isNew: bool): void {
  if (contact.is(SENSING)) return;
  const either = a.flags | b.flags;
  const wasDisabled = contact.is(DISABLED);
  if (isNew || (either & (EDITED | HAS_HOOK)) !== 0) updateSurface(contact, a, b, isNew);

  if ((either & EDITED) !== 0) breakGrip(contact, a, b);

  // Overlap that the bodies did not make by moving carries no force.
  const size = sizeOf(a, b);
  const overlap = -contact.minSeparation();
  const given = wasDisabled || (either & TELEPORTED) !== 0 || (isNew && (either & DEPENETRATING) !== 0);
  // A dynamic body that has kept its forces through a slight edit needs its contacts' compression.
  const isLoaded = contact.totalForce() > 0 && !isMovedGround(a) && !isMovedGround(b);
  if (given && overlap > select(DEEP, SLOP, isLoaded) * size) {
    if (isShoved(contact, a, b)) noteShove(a.is(TELEPORTED) ? b : a, overlap - contact.ignoredPenetration);
    contact.ignoredPenetration = overlap;
  }
  if (contact.ignoredPenetration > 0) world.depenetrating = true;
}

/**
 * For a body on its way out of an overlap. The face that a contact is given may be far deeper than the nearest, and the solver
 * would take all that back at once. So it keeps only what its load accounts for.
 */
export function ignoreExcess(contact: Contact): void {
  const a = bodies.at(contact.a);
  const b = bodies.at(contact.b);
  // A heap would press it a little further through a thin wall each time.
  if (((a.flags | b.flags) & (HEAPED | TELEPORTED)) === HEAPED) return;
  const compression = DEEP * sizeOf(a, b) + contact.totalForce() * (a.invMass + b.invMass) * world.dt * world.dt;
  const overlap = -contact.minSeparation();
  if (overlap > contact.ignoredPenetration + compression && !contact.is(SENSING)) contact.ignoredPenetration = overlap;
}

/** For a contact that has its final face. */
export function limitIgnored(contact: Contact, a: Body, b: Body): void {
  // A buried body's way out is longer than its overlap with one piece.
  if (((a.flags | b.flags) & BURIED) === 0)
    contact.ignoredPenetration = lesser(contact.ignoredPenetration, -contact.minSeparation());
  if (contact.ignoredPenetration < DEAD_ZONE * sizeOf(a, b)) contact.ignoredPenetration = 0;
  else world.depenetrating = true;
}

/** Whether an edit has moved one end into the other, at a contact that the solver had. A loose body that grows does not count. */
export function isShoved(contact: Contact, a: Body, b: Body): bool {
  const mover = select(a, b, a.is(TELEPORTED));
  const other = select(b, a, a.is(TELEPORTED));
  const isLeftAlone = (other.flags & (TELEPORTED | DYNAMIC)) === DYNAMIC;
  return contact.is(SOLVES_FIRST | SOLVES_SECOND) && isLeftAlone && (mover.is(NUDGED) || isMovedGround(mover));
}

function noteShove(body: Body, distance: f64): void {
  wake(body);
  body.shove = max(body.shove, <f32>distance);
}

function isMovedGround(body: Body): bool {
  return (body.flags & (TELEPORTED | DYNAMIC)) === TELEPORTED;
}

/** An edit may set a body sliding after the rule for friction has run, and before the solver does. */
function breakGrip(contact: Contact, a: Body, b: Body): void {
  const stoppable = contact.staticFriction * contact.totalForce() * (a.invMass + b.invMass) * world.dt;
  if (abs(slipSpeed(contact, a, b)) > stoppable + MIN_SLIP * sizeOf(a, b))
    contact.friction = lesser(contact.friction, contact.kineticFriction);
}

/** True if a hook's answer has changed, which wakes the pair. */
export function updateSurface(contact: Contact, a: Body, b: Body, isNew: bool): bool {
  const before = surfaceHash(contact);
  const passing = contact.is(DISABLED);
  const varied = contact.staticFriction > contact.kineticFriction;
  contact.flags &= ~DISABLED;
  mixMaterials(contact);
  const hooked = isHooked(a, b, contact.shapeA, contact.shapeB);
  if (hooked) askHooks(contact, a, b, passing);
  const changed = isNew || surfaceHash(contact) !== before;
  if (changed) contact.friction = defaultFriction(contact);
  if (contact.staticFriction > contact.kineticFriction) {
    world.frictionVaries = true;
    if (!varied) forgetSlip(contact);
  }
  if (!hooked || !changed) return false;
  wake(a);
  wake(b);
  return true;
}

/** The rule for friction has followed it so far only if some other contact needed the rule, which must make no difference. */
function forgetSlip(contact: Contact): void {
  contact.state = <u8>FrictionState.Stuck;
  contact.previousSlip = 0;
}

/** In a crowd it is the solver that stops an approach, so the hooks are shown that impact before the tick. */
export function askHooks(contact: Contact, a: Body, b: Body, passing: bool): void {
  const isImpact =
    isInCrowd(a, b, contact.shapeA, contact.shapeB) && closingOf(contact, a, b) > restingSpeed(contact, a, b);
  runHooks(contact, a, b, 0, isImpact, passing || wasLetThrough(contact));
}

function surfaceHash(contact: Contact): u64 {
  const friction = mixed(mixed(mixed(0, contact.staticFriction), contact.kineticFriction), contact.rollingFriction);
  return mixed(mixed(mixed(friction, contact.surfaceSpeed), contact.kick), contact.flags & DISABLED);
}

/** A hook may change its answer for bodies that have not moved, and that wakes them. */
export function rerunHooks(body: Body, stamp: u32): void {
  for (let edge = body.firstEdge; edge !== NONE; edge = nextEdge(edge)) {
    const contact = contactOfEdge(edge);
    const a = bodies.at(contact.a);
    const b = bodies.at(contact.b);
    if (contact.stamp === stamp || contact.is(SENSING)) continue;
    contact.stamp = stamp;
    const disabled = contact.flags & DISABLED;
    if (!updateSurface(contact, a, b, false)) continue;
    // The next update sees the change for itself.
    contact.flags = (contact.flags & ~DISABLED) | disabled;
    disturb(a.is(DYNAMIC) ? a : b);
  }
}
