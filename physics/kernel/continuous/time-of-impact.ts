// The time of impact (TOI), by conservative advancement. Along a separating axis the separation never falls below a parabola, so
// stepping to that parabola's root closes in on it from the safe side, in a few rounds.
import { manifold, separationAt } from "../narrowphase/manifold.ts";
import { greater, length, lesser } from "../scalar.ts";
import { MAX_DISC_ROUNDS, SLOP } from "../tolerances.ts";
import { cross, sub, sum } from "../vector.ts";
import { Body, DISC, HAS_SENSOR, maxSpin, sizeOf } from "../world/body.ts";
import { Contact } from "../world/contact.ts";
import { ShapeKind, shapes } from "../world/shape.ts";
import { world } from "../world/world.ts";

/** When separation + speed t + acceleration t²/2 first falls to where it must be looked at again. */
function timeToClose(separation: f64, speed: f64, acceleration: f64, size: f64, touch: f64): f64 {
  let room = separation;
  // A point that already touches, and was no impact, is looked at again when it has sunk a little or comes back.
  if (separation <= touch)
    room = speed * world.dt > SLOP * size ? greater(separation, 0) : SLOP * size - 0.5 * separation;
  const discriminant = speed * speed - 2 * acceleration * room;
  if (discriminant < 0 || (speed >= 0 && acceleration >= 0)) return Infinity;
  return speed < 0 ? (2 * room) / (sqrt(discriminant) - speed) : (sqrt(discriminant) + speed) / -acceleration;
}

/** For the contact and manifold that `collide` just made. A separation up to `touch` is a touch. */
export function safeTime(contact: Contact, a: Body, b: Body, remaining: f64, touch: f64): f64 {
  const size = sizeOf(a, b);
  const turnA = a.is(DISC) ? 0 : maxSpin(a, remaining);
  const turnB = b.is(DISC) ? 0 : maxSpin(b, remaining);
  const incident = manifold.flipped ? contact.shapeA : contact.shapeB;
  if (turnA + turnB > 0) {
    return manifold.flipped
      ? whileTurning(b, a, incident, turnB, turnA, remaining, touch)
      : whileTurning(a, b, incident, turnA, turnB, remaining, touch);
  }
  const vx = b.vxAt(remaining) + b.pseudoVx - a.vxAt(remaining) - a.pseudoVx;
  const vy = b.vyAt(remaining) + b.pseudoVy - a.vyAt(remaining) - a.pseudoVy;
  const round = shapes.at(incident).kind === ShapeKind.Circle;
  const sign: f64 = manifold.flipped ? -1 : 1;
  const nx = round ? contact.nx : sign * manifold.nx;
  const ny = round ? contact.ny : sign * manifold.ny;
  const acceleration = (b.ax - a.ax) * nx + (b.ay - a.ay) * ny;
  // The deepest corner may be off the end of the face, where the contact has no point.
  const separation = round ? contact.separation : deepestSeparation(incident);
  return timeToClose(separation, vx * nx + vy * ny, acceleration, size, touch);
}

function deepestSeparation(slot: i32): f64 {
  const incident = shapes.at(slot);
  let least = Infinity;
  for (let i = 0; i < <i32>incident.count; i++)
    least = lesser(least, separationAt(incident, incident.corner(i).x, incident.corner(i).y));
  return least;
}

/**
 * The axis n turns with the reference. For a corner at D from the reference's centre, the separation is n . D less a constant,
 * and its second derivative is n'' . D + 2 n' . D' + n . D''. Each term is taken at its worst over the time remaining.
 */
function whileTurning(
  reference: Body,
  moving: Body,
  slot: i32,
  axisTurn: f64,
  turn: f64,
  remaining: f64,
  touch: f64,
): f64 {
  const incident = shapes.at(slot);
  const nx = manifold.nx;
  const ny = manifold.ny;
  const vx = moving.vxAt(remaining) + moving.pseudoVx - reference.vxAt(remaining) - reference.pseudoVx;
  const vy = moving.vyAt(remaining) + moving.pseudoVy - reference.vyAt(remaining) - reference.pseudoVy;
  const ax = moving.ax - reference.ax;
  const ay = moving.ay - reference.ay;
  const relativeAcceleration = abs(ax) + abs(ay);
  const axisSpin = reference.spinAt(remaining) + reference.pseudoSpin;
  const spin = moving.spinAt(remaining) + moving.pseudoSpin;
  const swing = moving.sweepRadius;
  const fastest = length(vx, vy) + relativeAcceleration * remaining + turn * swing;
  const axisCentripetal = axisTurn * axisTurn + abs(reference.alpha);
  const centripetal =
    (turn * turn + abs(moving.alpha)) * swing + axisTurn * (2 * fastest + relativeAcceleration * remaining);
  const acceleration = ax * nx + ay * ny - centripetal - axisCentripetal * fastest * remaining;

  const size = sizeOf(reference, moving);
  const centre = f64x2(reference.xAt(remaining), reference.yAt(remaining));
  const normal = f64x2(nx, ny);
  // A corner's speed along the axis is this plus the relative spin times its lever about the reference's centre.
  const offset = sub(f64x2(moving.xAt(remaining), moving.yAt(remaining)), centre);
  const drift = vx * nx + vy * ny - spin * cross(offset, normal);

  let soonest = Infinity;
  for (let i = 0; i < max(<i32>incident.count, 1); i++) {
    const x = incident.kind === ShapeKind.Circle ? manifold.x : incident.corner(i).x;
    const y = incident.kind === ShapeKind.Circle ? manifold.y : incident.corner(i).y;
    const arm = sub(f64x2(x, y), centre);
    const speed = drift + (spin - axisSpin) * cross(arm, normal);
    const worst = acceleration - axisCentripetal * sum(f64x2.abs(arm));
    const separation = separationAt(incident, x, y);
    const until = lesser(soonest, remaining);
    // Most corners stay clear for longer than matters, which takes no root to see.
    if (separation > touch && separation + (speed + 0.5 * lesser(worst, 0) * until) * until > 0) continue;
    soonest = lesser(soonest, timeToClose(separation, speed, worst, size, touch));
  }
  return soonest;
}

/**
 * The same steps for the circles around two bodies, which for discs is the whole search. Returns the time remaining when
 * they are within `exact` (or `touch` at the outset), or a negative time if they stay apart.
 */
// @inline
export function advanceDiscs(a: Body, b: Body, from: f64, touch: f64, exact: f64, graze: f64): f64 {
  const endX = b.x - a.x;
  const endY = b.y - a.y;
  const endVx = b.vx + b.pseudoVx - a.vx - a.pseudoVx;
  const endVy = b.vy + b.pseudoVy - a.vy - a.pseudoVy;
  const ax = b.ax - a.ax;
  const ay = b.ay - a.ay;
  let remaining = from;
  for (let round = 0; round < MAX_DISC_ROUNDS; round++) {
    const x = endX - (endVx - 0.5 * ax * remaining) * remaining;
    const y = endY - (endVy - 0.5 * ay * remaining) * remaining;
    const distance = length(x, y);
    const separation = distance - a.maxExtent - b.maxExtent + graze;
    // Speed, acceleration and room are all scaled by the distance, which saves dividing by it.
    const speed = (endVx - ax * remaining) * x + (endVy - ay * remaining) * y;
    const acceleration = ax * x + ay * y;
    if (
      speed > 0 &&
      speed + acceleration * remaining > 0 &&
      separation > -touch &&
      ((a.flags | b.flags) & HAS_SENSOR) === 0
    )
      return -1;
    if (separation <= (round === 0 ? touch : exact)) break;
    const room = 2 * separation * distance;
    remaining -= room / (sqrt(speed * speed - acceleration * room) - speed);
    if (!(remaining >= 0 && remaining <= from)) return -1;
  }
  return remaining;
}
