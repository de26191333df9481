// Finds the ghost collisions among a body's contacts, each of which is judged by the others.
import { greater } from "../scalar.ts";
import { Body, bodies, DYNAMIC } from "../world/body.ts";
import {
  CENTRE_INSIDE,
  COVER_ONLY,
  Contact,
  contactOfEdge,
  DISABLED,
  GHOST,
  GUARDED,
  INERT,
  nextEdge,
  SENSING,
  shareForce,
} from "../world/contact.ts";
import { eitherMarked, MOVED } from "../world/marks.ts";
import { NONE } from "../world/world.ts";
import { isGroundFor, isPiece, judgeByCover } from "./ghosts.ts";
import { Verdict } from "./seams.ts";
import { areOpposed, findWayOut, unjam } from "./trapped.ts";

/** A redirected contact may cover the next piece of a curve in turn, up to this many times. */
const MAX_ROUNDS = 8;

/**
 * `rider` is the body's shape in the contact. On the ground one verdict may sway the next, so the rider's first contact
 * there has them all judged in the order of its edges, which the rest of the world cannot disturb.
 */
export function judgeWithNeighbours(contact: Contact, rider: i32, body: Body): void {
  const onGround = isGroundFor(bodies.at(contact.a + contact.b - body.index), body);
  let again = onGround || judgeByCovers(contact, rider, body, false);
  let mustBeFirst = onGround;
  for (let round = 0; again && round < MAX_ROUNDS; round++) {
    again = false;
    for (let edge = body.firstEdge; edge !== NONE; edge = nextEdge(edge)) {
      const other = contactOfEdge(edge);
      if ((other.shapeA !== rider && other.shapeB !== rider) || !eitherMarked(other.a, other.b, MOVED)) continue;
      const base = bodies.at(other.a + other.b - body.index);
      const isOnPiece = isPiece(other.shapeA + other.shapeB - rider, base) && !other.is(COVER_ONLY);
      if (!isOnPiece || isGroundFor(base, body) !== onGround) continue;
      if (mustBeFirst && other !== contact) return;
      mustBeFirst = false;
      if (judgeByCovers(other, rider, body, onGround)) again = true;
    }
  }
}

/** True if the contact was redirected. */
function judgeByCovers(contact: Contact, rider: i32, body: Body, onGround: bool): bool {
  const points = contact.count;
  const onDynamic = (bodies.at(contact.a).flags & bodies.at(contact.b).flags & DYNAMIC) !== 0;
  for (let edge = body.firstEdge; edge !== NONE && !contact.is(INERT | CENTRE_INSIDE); edge = nextEdge(edge)) {
    const cover = contactOfEdge(edge);
    if (cover === contact || (onDynamic && cover.a + cover.b !== contact.a + contact.b)) continue;
    // On the ground, a ghost still shows that its face goes on.
    if (cover.is(onGround ? SENSING | DISABLED : INERT)) continue;
    if (!cover.is(GHOST) && (onDynamic || contact.ignoredPenetration > 0) && areOpposed(contact, cover, body)) {
      if (onDynamic) unjam(contact, cover);
      else if (findWayOut(contact, cover, rider, body)) {
        if (contact.count !== points) shareForce(contact);
        contact.ignoredPenetration = greater(-contact.minSeparation(), 0);
      }
    }
    const verdict = judgeByCover(contact, cover, rider, 0);
    // The body cannot reach what lies behind a face on which the solver holds it.
    if (verdict === Verdict.Ghost) contact.flags |= cover.totalForce() > 0 ? GHOST | GUARDED : GHOST;
    if (verdict === Verdict.Seam) contact.flags |= GHOST;
    if (verdict !== Verdict.Redirected) continue;
    if (contact.count !== points) shareForce(contact);
    return true;
  }
  return false;
}
