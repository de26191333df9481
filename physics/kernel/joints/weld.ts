// A weld: a pin, and a turn that is locked, or sprung if it has a frequency. It is measured as a hinge is.
import { addPin } from "./hinge.ts";
import { limit, lock, springBy } from "./row.ts";
import { addRow, reducedInertia, SolverJoint } from "./solver-joint.ts";

export function addWeldRows(joint: SolverJoint): void {
  const weld = joint.joint;
  addPin(joint);
  const turn = addRow(joint, 1);
  if (weld.frequency > 0) {
    limit(turn, -Infinity, Infinity);
    springBy(turn, reducedInertia(joint), weld.frequency, weld.dampingRatio);
  } else lock(turn);
}
