// A length that is changed tick after tick is a winch or a ram. It changes evenly through the tick, and so gives its load
// that speed. A single change is an edit, and is corrected by position alone. Either stalls if the load is blocked.
import { clamp, greater, lesser } from "../scalar.ts";
import { MAX_DRIFT_SPEED, MAX_JOINT_DRIFT, MAX_LOOP_GIVE, MAX_WINCH_SPEED } from "../tolerances.ts";
import { world } from "../world/world.ts";
import { Articulation } from "./articulation.ts";
import { Joint, JointKind } from "./joint.ts";
import { drive, kinematicSpeedOf, limit, RowState } from "./row.ts";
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

/**
 * For a row under a great load. A winch, a kinematic end or a length that is not met would draw its load into what is in
 * the way with no bound on its force. So for the rest of the tick it is a motor, which can stall.
 */
export function stallIfBlocked(tree: Articulation, solved: SolverJoint, at: i32): void {
  if (solved.kind > JointKind.Rope && solved.kind !== JointKind.Pulley) return;
  const row = solved.row(at);
  // With nothing but joints in the way, the projection finds a compromise. A loop gives a little under any blow.
  const isOpen =
    tree.disturbed && abs(row.error()) > (solved.joint.isFrontal ? MAX_LOOP_GIVE : MAX_JOINT_DRIFT) * row.span;
  const winchSpeed = at === 0 ? solved.joint.winchSpeed : 0;
  const speed = isOpen ? copysign(MAX_DRIFT_SPEED * row.span, -row.error()) : winchSpeed;
  const drawing = isOpen ? speed : speed - kinematicSpeedOf(row, solved.a.body, solved.b.body);
  if (drawing * row.impulse <= 0 || (!row.isLocked() && row.maxMotorImpulse > 0)) return;
  limit(row, -Infinity, Infinity);
  drive(row, speed, tree.stallImpulse);
  row.nextState = <u8>(drawing > 0 ? RowState.PushingUp : RowState.PushingDown);
  tree.bounded = true;
}
