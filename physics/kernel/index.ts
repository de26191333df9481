// The kernel's exports. The build gives their types to TypeScript.
import { clearAgenda } from "./impact/agenda.ts";
import { mirror } from "./state/body.ts";
import { endBody } from "./state/joint.ts";
import { clearJournal } from "./state/journal.ts";
import { NONE, world } from "./state/world.ts";
import { forgetPasses } from "./touch/passing.ts";
import { closeHoles } from "./world/list.ts";

export { beginShape, configure, finishEdits, finishShape, launch, place, setCapacity, setTraits } from "./edit.ts";
export { removeJoint, reportBrokenJoints, setJoint, tuneJoint } from "./edit-joints.ts";
// For the test that compares it with plain arithmetic.
export { solveLanes } from "./hold/solve-lanes.ts";
export { resolveImpacts } from "./impact/resolve.ts";
export { sweepPaths } from "./impact/sweep.ts";
export { integrate } from "./integrate.ts";
export {
  HitField,
  QueryCommand,
  queryCommandsAddress,
  queryNear,
  queryOverlap,
  queryRay,
  queryRunCommands,
  querySweep,
} from "./queries/index.ts";
export { countTouches, readJournal, sumImpacts } from "./state/journal.ts";
export { addCorner, addShape, Kind } from "./state/shape.ts";
export { decideFriction, reportContacts } from "./touch/friction.ts";
export { listContacts } from "./touch/listing.ts";
export { isAsleep, sleepQuietIslands } from "./touch/rest.ts";
export { adjustPair } from "./touch/surface.ts";
export { layOutLists, listAddress, listBytes, listCount, staticBytes } from "./world/list.ts";

world.leastSize = Infinity;
endBody(NONE).cos = 1;
endBody(NONE).size = Infinity;

export function beginTick(): void {
  clearAgenda();
  clearJournal();
  forgetPasses();
  closeHoles();
}

export function mirrorAddress(): usize {
  return mirror.base;
}
export { Column } from "./state/body.ts";
