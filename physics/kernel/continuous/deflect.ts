// Changes to a body's path with some time remaining. Each moves the end of the path too.
import { dampingUntilEnd } from "../solver/damping.ts";
import { add, negated, plus, scaled, sub, xOf, yOf } from "../vector.ts";
import { Body, DAMPED, DYNAMIC } from "../world/body.ts";

/** An impulse. The damping changes with the velocity. */
export function deflect(body: Body, change: v128, spinChange: f64, remaining: f64): void {
  addVelocity(body, change, spinChange, remaining);
  if (body.is(DAMPED)) damp(body, change, spinChange, remaining);
}

/** Adds the damping of this much velocity and spin. */
function damp(body: Body, velocity: v128, spin: f64, remaining: f64): void {
  const rates = dampingUntilEnd(body, remaining);
  bend(body, scaled(velocity, xOf(rates)), spin * yOf(rates), remaining);
}

/** From here on, only the applied force and the damping act. */
export function setFree(body: Body, remaining: f64): void {
  bend(body, sub(body.external, body.acceleration), body.externalAlpha - body.alpha, remaining);
  // Half way through, the applied force has added its mean to the velocity.
  if (body.is(DAMPED)) damp(body, body.velocityAt(0.5 * remaining), body.spinAt(0.5 * remaining), remaining);
}

// @inline
function addVelocity(body: Body, change: v128, spinChange: f64, remaining: f64): void {
  body.velocity = add(body.velocity, change);
  body.spin += spinChange;
  body.position = plus(body.position, change, remaining);
  body.angle += spinChange * remaining;
}

/** Changes the acceleration. */
export function bend(body: Body, change: v128, alphaChange: f64, remaining: f64): void {
  body.acceleration = add(body.acceleration, change);
  body.alpha += alphaChange;
  addVelocity(body, scaled(change, remaining), alphaChange * remaining, 0.5 * remaining);
}

/** Changes the pseudo-velocity, which leaves the momentum alone. */
export function steer(body: Body, change: v128, spinChange: f64, remaining: f64): void {
  body.pseudoVelocity = add(body.pseudoVelocity, change);
  body.pseudoSpin += spinChange;
  body.position = plus(body.position, change, remaining);
  body.angle += spinChange * remaining;
}

/**
 * A path that the solver has straightened averages speeds which the body no longer has, and fits only its neighbours' old
 * paths. So a body that has sunk into another on it goes on with its velocity alone, which is what impacts can change. So does
 * one that an impact sets free, as its pseudo-velocity went with the forces that no longer act.
 */
export function dropPseudoVelocity(body: Body, remaining: f64): void {
  if (body.is(DYNAMIC)) steer(body, negated(body.pseudoVelocity), -body.pseudoSpin, remaining);
}
