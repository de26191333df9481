// Chooses how much work an impact gets. A quiet tick gives every impact the full treatment, and a busy one must ration it.
import { matrix } from "../hold/direct.ts";
import { beginMovers, bodyOfMover, endMovers, movers } from "../hold/mover.ts";
import { rows } from "../hold/rows.ts";
import { Body, CROWDED, DISC, DYNAMIC, GROUNDED, IN_BATCH, JOINTED } from "../state/body.ts";
import { Contact } from "../state/contact.ts";
import { islandOf } from "../state/island.ts";
import { NONE } from "../state/world.ts";
import {
  AVALANCHE,
  CRUSHING_MASS,
  JOINT_ALLOWANCE,
  JOINTED_BODIES,
  LIVELY,
  NEAREST_JOINTED,
  SMALL_ISLAND,
  SOLID_SPEED,
  SUPPORT_ALLOWANCE,
  SUPPORTING_BODIES,
} from "../tolerances.ts";
import { pressing } from "../touch/surface.ts";
import { LIST, Numbers } from "../world/list.ts";
import { solveBatch } from "./batch.ts";
import { bounce } from "./bounce.ts";
import { gatherRows, jointRows } from "./gather.ts";
import { bounceOf, strikes } from "./strike.ts";

/** The dynamic bodies of the impact being resolved. */
export const members = changetype<Numbers<i32>>(memory.data(LIST));

let allowance = 0;
let jointAllowance = 0;
let dullImpacts = 0;

/** The more meetings a tick starts with, the less it can spare for support. */
export function beginResponses(meetings: i32): void {
  allowance = max(SUPPORT_ALLOWANCE - meetings, SUPPORT_ALLOWANCE / 8);
  jointAllowance = JOINT_ALLOWANCE;
  dullImpacts = 0;
}

export function join(body: Body): void {
  if ((body.flags & (DYNAMIC | IN_BATCH)) !== DYNAMIC) return;
  body.flags |= IN_BATCH;
  members.push(body.index);
}

/** Gives `strikes` their impulses. `a` and `b` are the first one's bodies. */
export function respond(a: Body, b: Body, left: f64): void {
  const first = strikes.at(0);
  const restitution = bounceOf(first, a, b);
  const simple = strikes.length === 1 && first.kick === 0 && isCentral(a) && isCentral(b);
  if (first.restitution < LIVELY) {
    const avalanche = ++dullImpacts > AVALANCHE;
    const solidA = isSolid(a, b, first, left, 1);
    const solidB = isSolid(b, a, first, left, -1);
    if (solidA || solidB) (solidA ? b : a).flags |= GROUNDED;
    if (simple && avalanche && solidA !== solidB) {
      bounce(first, a, b, !solidA, !solidB, restitution, left);
      if ((solidA ? a : b).is(DYNAMIC)) leave(solidA ? a : b);
      return;
    }
  }
  const supported = allowance > 0 && needsSupport(a, b, first, restitution);
  if (simple && !supported) {
    bounce(first, a, b, a.is(DYNAMIC), b.is(DYNAMIC), restitution, left);
    return;
  }
  beginMovers();
  gatherRows(left, supported ? SUPPORTING_BODIES : 0, jointAllowance > 0 ? JOINTED_BODIES : NEAREST_JOINTED);
  solveBatch(left);
  if (supported) allowance -= rows.length;
  if (jointRows.length > 0) jointAllowance -= rows.length + matrix.length;
  for (let index = 1; index < movers.length; index++) join(bodyOfMover(index));
  rows.length = 0;
  endMovers();
}

/** Of the two members of a simple impact, one has not changed course after all. */
function leave(body: Body): void {
  body.flags &= ~IN_BATCH;
  members.set(0, members.get(0) + members.get(1) - body.index);
  members.length = 1;
}

function isCentral(body: Body): bool {
  return !body.is(DYNAMIC) || (body.flags & (DISC | JOINTED)) === DISC;
}

/**
 * Dull impacts on a heap cascade down to the ground, and end with everything stopped. Taking the heap as solid gets
 * there at once. It must be the slower of the two by far, and not much the lighter. `sign` turns the normal from it.
 */
function isSolid(body: Body, striker: Body, strike: Contact, left: f64, sign: f64): bool {
  if (!body.is(DYNAMIC)) return true;
  if (!body.is(GROUNDED) || !striker.is(DYNAMIC) || body.invMass > CRUSHING_MASS * striker.invMass) return false;
  return sign * (body.vxAt(left) * strike.nx + body.vyAt(left) * strike.ny) < SOLID_SPEED * strike.force;
}

function needsSupport(a: Body, b: Body, strike: Contact, restitution: f64): bool {
  if (isInHeap(a) || isInHeap(b)) return restitution >= LIVELY && (a.flags & b.flags & CROWDED) === 0;
  return isHeld(a, strike) || isHeld(b, strike) || (restitution === 0 && pressing(strike, a, b) > 0);
}

function isInHeap(body: Body): bool {
  if (!body.is(DYNAMIC)) return false;
  return body.is(CROWDED) || (body.firstContact !== NONE && islandOf(body.index).size > SMALL_ISLAND);
}

function isHeld(body: Body, strike: Contact): bool {
  if (!body.is(DYNAMIC)) return false;
  return body.is(JOINTED) || body.load > 0 || (strike.restitution === 0 && body.firstContact !== NONE);
}
