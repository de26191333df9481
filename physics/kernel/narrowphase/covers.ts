// Finds the ghost collisions among a body's contacts, each of which is judged by the others.

import { greater } from "../scalar.ts";
import { FACING } from "../tolerances.ts";
import { dot } from "../vector.ts";
import { Body, bodies, DYNAMIC, JOINTED } from "../world/body.ts";
import {
  COVER_ONLY,
  Contact,
  contactOfEdge,
  contacts,
  DISABLED,
  GHOST,
  GUARDED,
  INERT,
  nextEdge,
  otherBodyOf,
  SENSING,
  shareForce,
  TOUCHING,
  WAY_OUT,
} from "../world/contact.ts";
import { eitherMarked, MOVED } from "../world/marks.ts";
import { NONE } from "../world/world.ts";
import { leaveSolid, letOut } from "./buried.ts";
import { isGroundFor, isPiece, judgeByCover } from "./ghosts.ts";
import { ignoreExcess, updateSurface } from "./review.ts";
import { passesOn, Verdict } from "./seams.ts";
import { areOpposed, leaveCrack, leaveThinGround } from "./trapped.ts";

/** A redirected contact may cover the next piece of a curve in turn, up to this many times. */
const MAX_ROUNDS = 8;

/** The one body that has a contact judged: the first that is dynamic. */
export function judgeOf(index: i32): i32 {
  const contact = contacts.at(index);
  const first = min(contact.a, contact.b);
  return bodies.at(first).is(DYNAMIC) ? first : max(contact.a, contact.b);
}

/**
 * Judges the body's share of the contacts that the update with this stamp has found. One verdict may sway the next, so they
 * go in the order of its edges, which the rest of the world cannot disturb.
 */
export function judgeContactsOf(judge: i32, stamp: u32): void {
  for (let edge = bodies.at(judge).firstEdge; edge !== NONE; edge = nextEdge(edge)) {
    const contact = contactOfEdge(edge);
    if (contact.stamp !== stamp || contact.minSeparation() >= 0 || judgeOf(edge >> 1) !== judge) continue;
    const a = bodies.at(contact.a);
    const b = bodies.at(contact.b);
    if (b.is(DYNAMIC) && isPiece(contact.shapeA, a)) leaveSolid(contact, b);
    if (a.is(DYNAMIC) && isPiece(contact.shapeB, b)) leaveSolid(contact, a);
  }
  for (let edge = bodies.at(judge).firstEdge; edge !== NONE; edge = nextEdge(edge)) {
    const contact = contactOfEdge(edge);
    if (contact.stamp !== stamp || contact.is(COVER_ONLY) || judgeOf(edge >> 1) !== judge) continue;
    const a = bodies.at(contact.a);
    const b = bodies.at(contact.b);
    if (b.is(DYNAMIC) && isPiece(contact.shapeA, a)) judgeWithNeighbours(contact, contact.shapeB, b, a);
    if (a.is(DYNAMIC) && isPiece(contact.shapeB, b)) judgeWithNeighbours(contact, contact.shapeA, a, b);
  }
}

/** `rider` is the body's shape in the contact. On the ground, its first contact has them all judged. */
function judgeWithNeighbours(contact: Contact, rider: i32, body: Body, base: Body): void {
  const onGround = isGroundFor(base, body);
  let again = onGround || judgeByCovers(contact, rider, body, false);
  let mustBeFirst = onGround;
  for (let round = 0; again && round < MAX_ROUNDS; round++) {
    again = false;
    for (let edge = body.firstEdge; edge !== NONE; edge = nextEdge(edge)) {
      const other = contactOfEdge(edge);
      if ((other.shapeA !== rider && other.shapeB !== rider) || !eitherMarked(other.a, other.b, MOVED)) continue;
      const otherBase = otherBodyOf(other, body);
      if (otherBase !== base && ((base.flags | otherBase.flags) & DYNAMIC) !== 0) continue;
      if (!isPiece(other.shapeA + other.shapeB - rider, otherBase) || other.is(COVER_ONLY)) continue;
      if (mustBeFirst && other !== contact) return;
      mustBeFirst = false;
      if (judgeByCovers(other, rider, body, onGround)) again = true;
    }
  }
}

/**
 * A hook that has switched a contact off may have seen the side of a seam. If the piece lies under the face that the body is
 * on, the body is not passing through it.
 */
function isUnderCover(contact: Contact, cover: Contact, rider: i32): bool {
  const verdict = judgeByCover(contact, cover, rider, 0);
  if (verdict !== Verdict.Redirected) return verdict !== Verdict.Stands;
  return abs(dot(contact.normal, cover.normal)) > FACING;
}

/** True if the contact was redirected. */
function judgeByCovers(contact: Contact, rider: i32, body: Body, onGround: bool): bool {
  const points = contact.count;
  letOut(contact, body);
  const onDynamic = (bodies.at(contact.a).flags & bodies.at(contact.b).flags & DYNAMIC) !== 0;
  for (let edge = body.firstEdge; edge !== NONE && !contact.is(SENSING | GHOST | WAY_OUT); edge = nextEdge(edge)) {
    const cover = contactOfEdge(edge);
    if (cover === contact || (onDynamic && cover.a + cover.b !== contact.a + contact.b)) continue;
    if (cover.is(DISABLED) && !contact.is(DISABLED | TOUCHING) && passesOn(contact, cover, rider, 0)) {
      contact.flags |= DISABLED;
      updateSurface(contact, bodies.at(contact.a), bodies.at(contact.b), true);
    }
    // On the ground, a ghost still shows that its face goes on.
    if (cover.is(onGround ? SENSING | DISABLED : INERT)) continue;
    if (contact.is(DISABLED)) {
      if (isUnderCover(contact, cover, rider)) contact.flags ^= DISABLED | GHOST;
      continue;
    }
    // The overlap may all be in the other piece, which then presses the body against this one.
    const wasPutIn = contact.ignoredPenetration > 0 || cover.ignoredPenetration * contact.totalForce() > 0;
    const isTrapped = wasPutIn && !onDynamic && !cover.is(GHOST) && areOpposed(contact, cover, body);
    // A mechanism's other contacts may not have been judged yet, so `untangle` sees to it.
    if (isTrapped && !body.is(JOINTED)) leaveThinGround(contact, body);
    if (contact.is(WAY_OUT)) break;
    if (isTrapped && leaveCrack(contact, cover, rider, body)) {
      if (contact.count !== points) shareForce(contact);
      contact.ignoredPenetration = greater(-contact.minSeparation(), 0);
    }
    const verdict = judgeByCover(contact, cover, rider, 0);
    if (verdict !== Verdict.Stands && cover.ignoredPenetration > 0) ignoreExcess(contact);
    // The body cannot reach what lies behind a face on which the solver holds it.
    if (verdict === Verdict.Ghost) contact.flags |= cover.totalForce() > 0 ? GHOST | GUARDED : GHOST;
    if (verdict === Verdict.Seam) contact.flags |= GHOST;
    if (verdict !== Verdict.Redirected) continue;
    if (contact.count !== points) shareForce(contact);
    return true;
  }
  return false;
}
