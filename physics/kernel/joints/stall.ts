// A contact is only as stiff as its bodies are heavy. What drives a load with no bound on its force, or with a bound far beyond
// any need, would press it through whatever is in the way, or fire it out of the gap. So it stalls.
import { clamp, lesser } from "../scalar.ts";
import { islands } from "../solver/island.ts";
import { StepContext } from "../solver/softness.ts";
import {
  CONTACT_PHASE,
  ENERGY_ROUNDING,
  F64_ROUNDING,
  MAX_DRIFT_SPEED,
  MAX_JOINT_DRIFT,
  MAX_LOOP_GIVE,
  MAX_MOTOR_GROWTH,
  MOTOR_LOAD,
  SLOP,
  STIFFNESS_STEP,
} from "../tolerances.ts";
import { world } from "../world/world.ts";
import { Articulation } from "./articulation.ts";
import { JointKind } from "./joint.ts";
import { drive, JointRow, kinematicSpeedOf, limit, RowState } from "./row.ts";
import { firstSlotOf, SolverJoint } from "./solver-joint.ts";

/** For a row under a great load. What this decides holds for the rest of the tick. */
export function stallIfBlocked(tree: Articulation, solved: SolverJoint, at: i32, step: StepContext): void {
  if (solved.kind <= JointKind.Rope || solved.kind === JointKind.Pulley) stallLength(tree, solved, at);
  else if (!solved.row(at).isLocked()) stallMotor(tree, solved, at, step);
}

/** A winch, a kinematic end or a length that is not met becomes a motor. */
function stallLength(tree: Articulation, solved: SolverJoint, at: i32): void {
  const row = solved.row(at);
  if (abs(row.impulse) <= 0.5 * tree.stallImpulse) return;
  // With nothing but joints in the way, the projection finds a compromise. A loop gives a little under any blow.
  // A tree that swings fast is loaded and opened by that alone.
  const swing = islands.at(tree.island).swing * world.dt;
  const give = solved.joint.isFrontal ? MAX_LOOP_GIVE : clamp(swing * swing, MAX_JOINT_DRIFT, MAX_LOOP_GIVE);
  const isOpen = tree.disturbed && abs(row.error()) > give * row.span;
  const winchSpeed = at === 0 ? solved.joint.winchSpeed : 0;
  const speed = isOpen ? copysign(MAX_DRIFT_SPEED * row.span, -row.error()) : winchSpeed;
  const drawing = isOpen ? speed : speed - kinematicSpeedOf(row, solved.a.body, solved.b.body);
  if (drawing * row.impulse <= 0 || (!row.isLocked() && row.maxMotorImpulse > 0)) return;
  limit(row, -Infinity, Infinity);
  drive(row, speed, tree.stallImpulse);
  row.nextState = <u8>(drawing > 0 ? RowState.PushingUp : RowState.PushingDown);
  tree.bounded = true;
}

/** Beyond the stall load, a motor's force grows only as fast as the contacts stiffen, and as far as they can bear. */
function stallMotor(tree: Articulation, solved: SolverJoint, at: i32, step: StepContext): void {
  const row = solved.row(at);
  // One that brakes is not blocked, and one at its full strength is getting up to speed.
  if (row.impulse * row.motorSpeed <= 0 || abs(row.impulse) > (1 - ENERGY_ROUNDING) * row.maxMotorImpulse) return;
  const island = islands.at(tree.island);
  // The root of the factor by which its contacts could be loaded, before their compressions add up to SLOP.
  const borne = CONTACT_PHASE * island.stiffnessRate * sqrt(SLOP / island.strain);
  // Within a margin the force stays as it is, so that all can come to rest.
  const growth = clamp(clamp(1, borne / STIFFNESS_STEP, borne), 1 / STIFFNESS_STEP, STIFFNESS_STEP);
  const grown = growth * abs(solved.joint.force(firstSlotOf(solved) + at));
  const ample = ampleForce(solved, row, island.weight, island.mass);
  // A strength such as 1e30 stands for infinity, and asks for a motor that cannot be stopped.
  if (ample * step.substep < F64_ROUNDING * row.maxMotorImpulse) return;
  const most = clamp(tree.disturbed ? grown : Infinity, ample, MAX_MOTOR_GROWTH * ample);
  row.maxMotorImpulse = lesser(row.maxMotorImpulse, most * step.substep);
}

/** What a motor may use at once: far more than lifts its load, and enough to bring that up to speed in a tick. */
export function ampleForce(solved: SolverJoint, row: JointRow, weight: f64, mass: f64): f64 {
  const lever = solved.span / row.span;
  return lever * (MOTOR_LOAD * weight + mass * lever * abs(row.motorSpeed) * world.tickRate);
}
