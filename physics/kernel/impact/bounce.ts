// The commonest impact, in closed form: one point, and no lever for the normal impulse on anything that can move.
import { clamp } from "../scalar.ts";
import { Body } from "../state/body.ts";
import { Contact } from "../state/contact.ts";
import { noteImpact } from "../state/journal.ts";

/** A body that does not `give` is taken to be immovable. */
export function bounce(
  strike: Contact,
  a: Body,
  b: Body,
  givesA: bool,
  givesB: bool,
  restitution: f64,
  left: f64,
): void {
  const speed = strike.force;
  const invMass = (givesA ? a.invMass : 0) + (givesB ? b.invMass : 0);
  const push = ((1 + restitution) * speed) / invMass;
  let energyLost = 0.5 * push * speed * (1 - restitution);
  let drag: f64 = 0;
  if (strike.friction > 0) {
    const sliding = (b.vyAt(left) - a.vyAt(left)) * strike.nx - (b.vxAt(left) - a.vxAt(left)) * strike.ny;
    const slip = sliding + strike.armB * b.spinAt(left) - strike.armA * a.spinAt(left);
    const turnA = givesA ? a.invInertia * strike.armA * strike.armA : 0;
    const response = invMass + turnA + (givesB ? b.invInertia * strike.armB * strike.armB : 0);
    drag = clamp((strike.surfaceSpeed - slip) / response, -strike.friction * push, strike.friction * push);
    energyLost -= drag * (slip + 0.5 * drag * response);
  }
  const note = noteImpact(strike, a, left);
  note.speed = speed;
  note.impulse = push;
  note.energyLost = energyLost;

  const px = push * strike.nx - drag * strike.ny;
  const py = push * strike.ny + drag * strike.nx;
  if (givesA) deflect(a, -px * a.invMass, -py * a.invMass, -drag * strike.armA * a.invInertia, left);
  if (givesB) deflect(b, px * b.invMass, py * b.invMass, drag * strike.armB * b.invInertia, left);
}

/** Changes a body's velocity with some time left, which moves the end of its path too. */
export function deflect(body: Body, dvx: f64, dvy: f64, dSpin: f64, left: f64): void {
  body.vx += dvx;
  body.vy += dvy;
  body.spin += dSpin;
  body.x += dvx * left;
  body.y += dvy * left;
  body.angle += dSpin * left;
}

/** Changes a body's acceleration for the time left. */
export function bend(body: Body, dax: f64, day: f64, dAlpha: f64, left: f64): void {
  body.ax += dax;
  body.ay += day;
  body.alpha += dAlpha;
  deflect(body, dax * left, day * left, dAlpha * left, 0.5 * left);
}

/** Leaves both ends of the path where they are. */
export function changeEndVelocity(body: Body, dvx: f64, dvy: f64, dSpin: f64, left: f64): void {
  const x = body.x;
  const y = body.y;
  const angle = body.angle;
  bend(body, dvx / left, dvy / left, dSpin / left, left);
  body.x = x;
  body.y = y;
  body.angle = angle;
  body.driftX -= 0.5 * dvx;
  body.driftY -= 0.5 * dvy;
  body.driftSpin -= 0.5 * dSpin;
}
