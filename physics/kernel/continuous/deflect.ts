// Changes to a body's path with some time remaining. Each moves the end of the path too.
import { Body, DYNAMIC } from "../world/body.ts";

export function deflect(body: Body, dvx: f64, dvy: f64, dSpin: f64, remaining: f64): void {
  body.vx += dvx;
  body.vy += dvy;
  body.spin += dSpin;
  body.x += dvx * remaining;
  body.y += dvy * remaining;
  body.angle += dSpin * remaining;
}

/** Changes the acceleration. */
export function bend(body: Body, dax: f64, day: f64, dAlpha: f64, remaining: f64): void {
  body.ax += dax;
  body.ay += day;
  body.alpha += dAlpha;
  deflect(body, dax * remaining, day * remaining, dAlpha * remaining, 0.5 * remaining);
}

/** Changes the pseudo-velocity, which leaves the momentum alone. */
export function steer(body: Body, dvx: f64, dvy: f64, dSpin: f64, remaining: f64): void {
  body.pseudoVx += dvx;
  body.pseudoVy += dvy;
  body.pseudoSpin += dSpin;
  body.x += dvx * remaining;
  body.y += dvy * remaining;
  body.angle += dSpin * remaining;
}

/**
 * A path that the solver has straightened averages speeds which the body no longer has, and fits only its neighbours' old
 * paths. So a body that has sunk into another on it goes on with its velocity alone, which is what impacts can change. So does
 * one that an impact sets free, as its pseudo-velocity went with the forces that no longer act.
 */
export function dropPseudoVelocity(body: Body, remaining: f64): void {
  if (body.is(DYNAMIC)) steer(body, -body.pseudoVx, -body.pseudoVy, -body.pseudoSpin, remaining);
}
