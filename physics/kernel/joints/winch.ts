// A length that is changed tick after tick is a winch or a ram. It changes evenly through the tick, and so gives its load
// that speed. A single change is an edit, and is corrected by position alone. Either stalls if the load is blocked.
import { clamp, greater, lesser } from "../scalar.ts";
import { MAX_WINCH_SPEED } from "../tolerances.ts";
import { world } from "../world/world.ts";
import { Joint } from "./joint.ts";
import { SolverJoint } from "./solver-joint.ts";

/** What is left of the tick at the poses that are being measured. */
let remaining: f64 = 0;

export function setWinchTime(timeRemaining: f64): void {
  remaining = timeRemaining;
}

/** Once a tick. The speed is as much of this tick's change as the last one's bears out. */
export function updateWinch(joint: Joint): void {
  const last = joint.lastLengthChange;
  const steady = clamp(joint.lengthChange, lesser(last, 0), greater(last, 0));
  const most = MAX_WINCH_SPEED * joint.length;
  joint.winchSpeed = <f32>clamp(steady * world.tickRate, -most, most);
  joint.lastLengthChange = joint.lengthChange;
  joint.lengthChange = 0;
}

/** Its first row has been measured against the length of the tick's end. */
export function wind(solved: SolverJoint, lead: f64): void {
  solved.row(0).position += solved.joint.winchSpeed * remaining;
  solved.row(0).curve -= solved.joint.winchSpeed * lead;
}
