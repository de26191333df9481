// Chooses between a plain bounce and an impact that joints and supports share in.

import { isInCrowd, pressing } from "../narrowphase/roles.ts";
import { beginSolverBodies, bodyAt, endSolverBodies, solverBodies } from "../solver/solver-body.ts";
import { MIN_TIME_SHARE, SMOOTH_IMPACT_COST } from "../tolerances.ts";
import { Body, bodies, CROWDED, DISC, DYNAMIC, HEAPED, IN_IMPACT, JOINTED } from "../world/body.ts";
import { LIST, Numbers } from "../world/list.ts";
import { NONE, world } from "../world/world.ts";
import { solveBatch } from "./batch.ts";
import { bounce } from "./bounce.ts";
import { dropPseudoVelocity } from "./deflect.ts";
import { clearRows, gatherRows } from "./gather.ts";
import { ImpactContact, impactContacts } from "./impact-contact.ts";
import { jointRows } from "./joint-rows.ts";
import { keepsPaths, noteErrors, projectJoints } from "./projection.ts";
import { rattles } from "./struck.ts";

/** The dynamic bodies of the impact being resolved. */
export const impactBodies = changetype<Numbers<i32>>(memory.data(LIST));

export function join(body: Body): void {
  if ((body.flags & (DYNAMIC | IN_IMPACT)) !== DYNAMIC) return;
  body.flags |= IN_IMPACT;
  impactBodies.push(body.index);
}

/** Gives `impactContacts` their impulses. `a` and `b` are the first one's bodies. */
export function respond(a: Body, b: Body, remaining: f64): void {
  assert(impactContacts.length > 0 && solverBodies.length === 0, "an impact began inside another solve");
  const first = impactContacts.at(0);
  const inCrowd = isInCrowd(a, b, first.shapeA, first.shapeB);
  const supported = maySupport(a, b, first, inCrowd) && needsSupport(a, b, first);
  const alone = !supported && impactContacts.length === 1 && !rattles(a) && !rattles(b);
  if (alone && first.kick === 0 && isCentral(a) && isCentral(b)) {
    bounce(first, a, b, remaining);
    if (inCrowd) {
      dropPseudoVelocity(a, remaining);
      dropPseudoVelocity(b, remaining);
    }
    return;
  }
  beginSolverBodies(bodies.length);
  solveBatch(remaining, gatherRows(remaining, supported), inCrowd);
  endBatch();
}

/** For the contact that `tryImpact` has just missed, where only pseudo-velocity takes the pair deeper. */
export function stopSinking(remaining: f64): void {
  const contact = impactContacts.at(impactContacts.length++);
  contact.friction = contact.rebound = 0;
  beginSolverBodies(bodies.length);
  gatherRows(remaining, false);
  noteErrors();
  const drops = !keepsPaths();
  for (let index = 1; drops && index < solverBodies.length; index++) dropPseudoVelocity(bodyAt(index), remaining);
  if (jointRows.length > 0 && remaining > MIN_TIME_SHARE * world.dt) projectJoints(remaining, true);
  endBatch();
}

function endBatch(): void {
  for (let index = 1; index < solverBodies.length; index++) {
    join(bodyAt(index));
    if (bodyAt(index).is(CROWDED)) bodyAt(index).impactCost += SMOOTH_IMPACT_COST;
  }
  clearRows();
  endSolverBodies();
}

function isCentral(body: Body): bool {
  return !body.is(DYNAMIC) || (body.flags & (DISC | JOINTED)) === DISC;
}

/** A heap is too large to share in an impact, and discs in a crowd slip aside. Both back only a lone body's rebound, once a tick. */
function maySupport(a: Body, b: Body, contact: ImpactContact, inCrowd: bool): bool {
  const either = a.flags | b.flags;
  if ((either & (isCentral(a) && isCentral(b) ? CROWDED : HEAPED)) === 0) return true;
  return !inCrowd && contact.rebound > 0 && (a.is(CROWDED) ? a : b).impactCost === 0;
}

function needsSupport(a: Body, b: Body, contact: ImpactContact): bool {
  return (
    isConstrained(a, contact) || isConstrained(b, contact) || (contact.rebound === 0 && pressing(contact, a, b) > 0)
  );
}

function isConstrained(body: Body, contact: ImpactContact): bool {
  if (!body.is(DYNAMIC)) return false;
  return body.is(JOINTED) || body.loadedContacts > 0 || (contact.restitution === 0 && body.firstEdge !== NONE);
}
