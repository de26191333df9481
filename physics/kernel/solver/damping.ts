// Damping is an acceleration of -k v, integrated exactly. Whatever changes a velocity within the tick changes that too, or a
// ball would be sped on its way by the damping that it had before a bounce.
import { meanDecay } from "../scalar.ts";
import { MIN_TIME_SHARE, SLIGHT_DECAY } from "../tolerances.ts";
import { add, atLeast, both, mul, plus, scaled, xOf, yOf } from "../vector.ts";
import { Body, DAMPED } from "../world/body.ts";
import { world } from "../world/world.ts";
import { SolverBody } from "./solver-body.ts";

/** The share of a steady acceleration that damping leaves over this time, for the velocity and for the spin. */
function sharesOf(body: Body, time: f64): v128 {
  return f64x2(meanDecay(body.linearDamping * time), meanDecay(body.spinDamping * time));
}

/** The mean acceleration over this time that damping gives to a unit of velocity, and to one of spin. */
function dampingOver(body: Body, time: f64): v128 {
  return mul(f64x2(-body.linearDamping, -body.spinDamping), sharesOf(body, time));
}

/** The same for what remains of the tick. A path slows evenly, and at this rate any velocity loses as much as the path's own. */
export function dampingUntilEnd(body: Body, remaining: f64): v128 {
  const ofTick = dampingOver(body, world.dt);
  return f64x2.div(ofTick, atLeast(plus(both(1), ofTick, world.dt - remaining), both(MIN_TIME_SHARE)));
}

/** Sets the path's acceleration to the mean, over this time, of the applied one and the damping. */
// @inline
export function accelerate(body: Body, time: f64): void {
  body.acceleration = body.external;
  body.alpha = body.externalAlpha;
  if (body.is(DAMPED)) addDamping(body, time);
}

function addDamping(body: Body, time: f64): void {
  const shares = sharesOf(body, time);
  body.acceleration = scaled(plus(body.external, body.velocity, -body.linearDamping), xOf(shares));
  body.alpha = (body.alpha - body.spinDamping * body.spin) * yOf(shares);
}

/** A damped velocity changes early in the tick. This is how much further that takes it, as a share of the change. */
export function earliness(damping: f64): f64 {
  const x = damping * world.dt;
  return x < SLIGHT_DECAY ? x / 12 : (1 / meanDecay(x) - 1) / x - 0.5;
}

/** Damping takes the same share of a contact's or a joint's force as of the applied one, so to those the body is heavier. */
export function addDampedMass(body: Body, solved: SolverBody, substep: f64): void {
  const shares = sharesOf(body, substep);
  solved.invMass *= xOf(shares);
  solved.invInertia *= yOf(shares);
}

/** Follows the repeat of the last substep's change, and adds the damping of that change. */
export function updateDamping(body: Body, solved: SolverBody, substep: f64): void {
  const rates = dampingOver(body, substep);
  const gain = scaled(solved.change, xOf(rates));
  const spinGain = solved.spinChange * yOf(rates);
  body.acceleration = add(body.acceleration, gain);
  body.alpha += spinGain;
  solved.velocity = plus(solved.velocity, gain, substep);
  solved.spin += spinGain * substep;
}
