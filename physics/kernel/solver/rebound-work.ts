// Rebounds at several points, or with friction, can add energy even though each has the right speed (Kane's paradox). So
// those of an island are scaled down together until they give back no more than e² times the work that stopped the approaches.
import { workOfTrees } from "../joints/solve.ts";
import { greater, solveQuadratic } from "../scalar.ts";
import { plus, sum } from "../vector.ts";
import { kineticEnergy } from "../world/body.ts";
import { contacts, Rebound, SPECULATIVE } from "../world/contact.ts";
import { workOf } from "./contact-work.ts";
import { Island, islands } from "./island.ts";
import { bodyOfRank, firstContactOf, solverContacts } from "./order.ts";
import { solverBodies } from "./solver-body.ts";

/** For the whole islands between these ranks. It follows each substep, and then the rebounds, when `substepsLeft` is negative. */
export function accountForRebounds(first: i32, end: i32, substepsLeft: i32): void {
  for (let rank = first; rank < end; ) {
    const island = islands.at(bodyOfRank(rank).island);
    const next = rank + island.bodies;
    if (island.rebound === Rebound.Lively) {
      if (substepsLeft >= 0) island.absorbed -= contactWork(rank, next, 0.5, true);
      if (substepsLeft === 0)
        island.workBeforeRebounds = contactWork(rank, next, 1, false) + workOfTrees(islands.indexOf(island));
    }
    if (substepsLeft < 0) keepShare(rank, next, allowedShare(island, rank, next));
    rank = next;
  }
}

/**
 * The sum of the impulses times their speeds, at this share of the way from the last velocities to the present ones. `ofImpacts`
 * leaves out the resting contacts, or a heavy stack that recovers would use up the rebound of a ball on top of it.
 */
function contactWork(first: i32, end: i32, share: f64, ofImpacts: bool): f64 {
  let work: f64 = 0;
  for (let index = firstContactOf(first); index < firstContactOf(end); index++) {
    const entry = solverContacts.at(index);
    const contact = contacts.at(entry.contact);
    if (!ofImpacts || contact.totalForce() === 0 || contact.is(SPECULATIVE)) work += sum(workOf(entry, share));
  }
  return work;
}

/** A share s of the rebounds adds linear x s + square x s². Any share keeps the joints and the momentum. */
function allowedShare(island: Island, first: i32, end: i32): f64 {
  // The passes were for a neighbour in the tile, and must leave no trace.
  if (island.restitution === 0) return 0;
  if (island.rebound !== Rebound.Lively) return 1;
  const linear = contactWork(first, end, 0, false) + workOfTrees(islands.indexOf(island)) - island.workBeforeRebounds;
  let square: f64 = 0;
  for (let rank = first; rank < end; rank++) {
    const solved = solverBodies.at(bodyOfRank(rank).solverBody);
    square += kineticEnergy(bodyOfRank(rank), solved.change, solved.spinChange);
  }
  const allowed = island.restitution * island.restitution * greater(island.absorbed, 0);
  if (linear + square <= allowed || square === 0) return 1;
  return solveQuadratic(linear, square, allowed);
}

function keepShare(first: i32, end: i32, share: f64): void {
  for (let rank = first; share < 1 && rank < end; rank++) {
    const solved = solverBodies.at(bodyOfRank(rank).solverBody);
    solved.velocity = plus(solved.lastVelocity, solved.change, share);
    solved.spin = solved.lastSpin + share * solved.spinChange;
  }
}
