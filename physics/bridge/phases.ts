// What the physics does around the phases of a tick.
import type { Engine, Host } from "../../api/host.ts";
import type { System } from "../../api/plugin.ts";
import { kernelFor } from "../instance.ts";
import { shiftBack, shiftToMidpoint } from "../midpoint.ts";
import { returnAwakeColumns } from "./awake-columns.ts";
import { returnContactColumns } from "./contact-columns.ts";

import { beginForces, clearForces, endForces } from "./forces.ts";
import { type Link, linkOf } from "./link.ts";
import { isStage } from "./stages.ts";

/** These never look at Position, so alone they need no midpoint. */
const isPlainForce = (system: System): boolean => isStage(system, "gravity") || isStage(system, "drag");

export const beforePhase: Engine["beforePhase"] = (world, phase, systems) => {
  const link = linkOf(world);
  returnContactColumns(world, link);
  link.phase = phase;
  if (phase === "forces") {
    const isPlain = systems.every(isPlainForce);
    beginForces(world, link, isPlain);
    if (!isPlain) shiftToMidpoint(world);
  } else if (phase === "motion") link.forces.integratesFirst = isStage(systems[0], "integrate");
  else if (phase === "contact") link.decidesFriction = false;
};

export const afterPhase: Engine["afterPhase"] = (world, phase) => {
  const link = linkOf(world);
  if (phase === "forces") {
    shiftBack(world);
    endForces(world, link);
  } else if (phase === "motion") clearForces(world, link);
  if (phase === "contact") finishContacts(world, link);
  else returnContactColumns(world, link);
  link.phase = undefined;
};

function finishContacts(world: Host, link: Link): void {
  try {
    kernelFor(link).setFriction(link.decidesFriction);
    returnContactColumns(world, link);
    returnAwakeColumns(world, link);
  } catch {
    // The next system of the physics meets the same fault, and reports it as its own.
  }
}
