// A soft constraint is a damped spring, stepped implicitly. Its phase is its angular frequency times the substep.

/** What every stage of one group's solve shares. */
@unmanaged
export class StepContext {
  substep: f64;
  /** Substeps a second. */
  rate: f64;
  substeps: i32;
  /** Restitution passes may follow the substeps. */
  bounces: bool;
  /** One of the bodies so far has damping. */
  damped: bool;
  /** The tile being solved, and the last one that needs those passes, as it is within their reach of a rebound. */
  tile: i32;
  lastReboundTile: i32;
}

/** The share of its impulse that a constraint gives up in one substep, which is what makes it soft. */
// @inline
export function impulseScaleOf(phase: f64, dampingRatio: f64): f64 {
  return 1 / (1 + phase * (2 * dampingRatio + phase));
}

/**
 * The speed at which a unit of error is corrected. Substeps come in whole numbers, so this is turned down to give just
 * the stiffness that `stiffnessRate` would, and a change in their number changes no stiffness.
 */
// @inline
export function biasRateOf(phase: f64, dampingRatio: f64, stiffnessRate: f64, step: StepContext): f64 {
  return (phase / (2 * dampingRatio + phase)) * stiffnessRate * stiffnessRate * step.substep;
}
