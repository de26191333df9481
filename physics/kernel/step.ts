// The tick. Each stage is called by the system of the same purpose, in this order:
//
//   beginTick
//   applyForces, integrate   gives every awake body its path, under its contacts and joints (solver/, joints/)
//   sweepPaths               finds the times of impact on those paths that no contact guards (CCD, continuous/sweep.ts)
//   resolveImpacts           bounces at each, in time order (continuous/resolve.ts)
//   updateContacts           finds what touches now, or will in the coming tick (broadphase/, narrowphase/)
//   systems/friction.ts and systems/rest.ts then decide, in TypeScript, which contacts stick and which bodies may sleep

import { clearEvents } from "./continuous/queue.ts";
import { clearJoints } from "./joints/solve.ts";
import { forgetPasses } from "./narrowphase/material.ts";
import { updateContacts } from "./narrowphase/update.ts";
import { depenetrate } from "./solver/depenetrate.ts";
import { buildIslands, clearIslands, isConstrained, members } from "./solver/island.ts";
import { clearOrder, orderIslands } from "./solver/order.ts";
import { moveFreely } from "./solver/paths.ts";
import { chooseSubsteps } from "./solver/stiffness.ts";
import { solveIslands } from "./solver/substeps.ts";
import { awakeBodies, bodies } from "./world/body.ts";
import { reserveMotion } from "./world/exchange.ts";
import { clearJournal } from "./world/journal.ts";
import { closeHoles } from "./world/list.ts";
import { world } from "./world/world.ts";

export function beginTick(): void {
  clearEvents();
  clearJournal();
  forgetPasses();
  closeHoles();
}

export function integrate(): void {
  if (world.moved) updateContacts();
  reserveMotion(awakeBodies.length);
  buildIslands();
  chooseSubsteps();
  orderIslands();
  solveIslands();
  if (world.depenetrating) depenetrate();
  moveFreeBodies();
  forgetScratch();
  world.pathsReady = world.moved;
  world.averaged = false;
  world.integratedAt = world.stamps;
}

function moveFreeBodies(): void {
  reserveMotion(awakeBodies.length - members.length);
  for (let index = 0; index < awakeBodies.length; index++) {
    if (!isConstrained(awakeBodies.get(index))) moveFreely(bodies.at(awakeBodies.get(index)));
  }
}

/** Empties the lists that last one tick, so that a snapshot need not copy them. */
function forgetScratch(): void {
  clearIslands();
  clearOrder();
  clearJoints();
}
