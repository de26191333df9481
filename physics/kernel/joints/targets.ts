// Turns a measured row into the speeds and impulses of the coming substep.
import { clamp, greater, lesser } from "../scalar.ts";
import { StepContext } from "../solver/softness.ts";
import { ALIAS_DAMPING, MAX_CORRECTION_RATE, MAX_CORRECTION_SPEED, MAX_SAMPLED_PHASE } from "../tolerances.ts";
import { both, plus, scaled, within } from "../vector.ts";
import { world } from "../world/world.ts";
import { Link } from "./link.ts";
import { along, JointRow } from "./row.ts";
import { SolverJoint } from "./solver-joint.ts";

/** The speed that corrects an error at this rate, within the limit on that. */
// @inline
export function correctionOf(row: JointRow, error: f64, biasRate: f64): f64 {
  const most = MAX_CORRECTION_SPEED * row.span + MAX_CORRECTION_RATE * abs(error);
  return clamp(-biasRate * error, -most, most);
}

/** The same for both coordinates of a pin. */
// @inline
export function pinCorrectionOf(span: f64, error: v128, biasRate: f64): v128 {
  return within(
    scaled(error, -biasRate),
    plus(both(MAX_CORRECTION_SPEED * span), f64x2.abs(error), MAX_CORRECTION_RATE),
  );
}

/** A limit that is still some way off lets the row come just that far. */
// @inline
export function setSpeeds(row: JointRow, correction: f64, step: StepContext): void {
  const curveSpeed = -row.curve * step.rate;
  if (row.isLocked()) row.target = curveSpeed + correction;
  else {
    row.minSpeed = curveSpeed + (row.position > row.lower ? (row.lower - row.position) * step.rate : correction);
    row.maxSpeed = curveSpeed + (row.position < row.upper ? (row.upper - row.position) * step.rate : correction);
  }
}

/**
 * The share of its speed that a vibration loses in a substep, as far as the applied force reacts to it. Drag that is worked
 * out once a tick lags behind a fast one, and would otherwise drive it.
 */
export function aliasDamping(link: Link, omegaSquared: f64, step: StepContext): f64 {
  const excess = omegaSquared * world.dt - MAX_SAMPLED_PHASE * MAX_SAMPLED_PHASE * world.tickRate;
  return ALIAS_DAMPING * link.feedback * step.substep * greater(excess, 0);
}

/** The trapezoid rule, which neither gains nor loses energy. */
export function setSpring(row: JointRow, joint: SolverJoint, stiffness: f64, step: StepContext): void {
  const a = joint.a.body;
  const b = joint.b.body;
  const lastSpeed = along(row, a.lastVelocity, b.lastVelocity, f64x2(a.lastSpin, b.lastSpin));
  const elastic = 0.25 * step.substep * step.substep * stiffness;
  const viscous = step.substep * row.damping;
  // A vibration too fast for the substep cannot be followed, so it is damped away. So is one of a very strong damper.
  const unresolved = 3 * greater(0, elastic - 1 / row.response);
  const earlier = lesser(0.5 * viscous, 0.5 / row.response);
  row.viscosity = elastic + unresolved + viscous - earlier;
  // In a net, the springs of a body add up.
  const shared = row.response * joint.joint.degree;
  if (joint.a.feedback > 0) row.viscosity += aliasDamping(joint.a, stiffness * shared, step) / shared;
  row.bias = (elastic - earlier) * lastSpeed - step.substep * stiffness * (row.position + 0.5 * row.curve);
}
