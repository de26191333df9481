// The tick. Each stage is called by the system of the same purpose, in this order:
//
//   beginTick
//   applyForces, integrate   gives every awake body its path, under its contacts and joints (solver/, joints/)
//   sweepPaths               finds the times of impact on those paths that no contact guards (CCD, continuous/sweep.ts)
//   resolveImpacts           bounces at each, in time order (continuous/resolve.ts)
//   updateContacts           finds what touches now, or will in the coming tick (broadphase/, narrowphase/)
//   the rules for friction and rest, which the host runs on columns

import { clearEvents } from "./continuous/queue.ts";
import { beginJoints } from "./joints/solve.ts";
import { forgetPasses } from "./narrowphase/material.ts";
import { updateContacts } from "./narrowphase/update.ts";
import { depenetrate } from "./solver/depenetrate.ts";
import { buildIslands, clearIslands, isConstrained } from "./solver/island.ts";
import { clearOrder, orderIslands } from "./solver/order.ts";
import { moveFreely } from "./solver/paths.ts";
import { chooseSubsteps } from "./solver/stiffness.ts";
import { solveIslands } from "./solver/substeps.ts";
import { awakeBodies, bodies } from "./world/body.ts";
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
  buildIslands();
  chooseSubsteps();
  orderIslands();
  solveIslands();
  if (world.depenetrating) depenetrate();
  moveFreeBodies();
  forgetScratch();
  world.pathsReady = world.moved;
}

function moveFreeBodies(): void {
  for (let index = 0; index < awakeBodies.length; index++) {
    if (!isConstrained(awakeBodies.get(index))) moveFreely(bodies.at(awakeBodies.get(index)));
  }
}

/** A list with no length is in no snapshot. */
function forgetScratch(): void {
  clearIslands();
  clearOrder();
  beginJoints(0);
}
