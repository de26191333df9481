// Changes to a body's path with some time remaining. Each moves the end of the path too.
import { add, negated, plus, scaled } from "../vector.ts";
import { Body, DYNAMIC } from "../world/body.ts";

export function deflect(body: Body, change: v128, spinChange: f64, remaining: f64): void {
  body.velocity = add(body.velocity, change);
  body.spin += spinChange;
  body.position = plus(body.position, change, remaining);
  body.angle += spinChange * remaining;
}

/** Changes the acceleration. */
export function bend(body: Body, change: v128, alphaChange: f64, remaining: f64): void {
  body.acceleration = add(body.acceleration, change);
  body.alpha += alphaChange;
  deflect(body, scaled(change, remaining), alphaChange * remaining, 0.5 * remaining);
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
