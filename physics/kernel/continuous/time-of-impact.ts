// The time of impact (TOI), by conservative advancement. Along a separating axis the separation never falls below a parabola, so
// stepping to that parabola's root closes in on it from the safe side, in a few rounds.
import { manifold, separationAt } from "../narrowphase/manifold.ts";
import { greater, lesser } from "../scalar.ts";
import { MAX_DISC_ROUNDS, SLOP } from "../tolerances.ts";
import { add, cross, dot, manhattan, norm, plus, scaled, sub } from "../vector.ts";
import { Body, DISC, HAS_SENSOR, maxSpin, relativeVelocity, sizeOf } from "../world/body.ts";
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
  const round = shapes.at(incident).kind === ShapeKind.Circle;
  const normal = round ? contact.normal : scaled(manifold.normal, manifold.flipped ? -1 : 1);
  const acceleration = dot(sub(b.acceleration, a.acceleration), normal);
  // The deepest corner may be off the end of the face, where the contact has no point.
  const separation = round ? contact.separation : deepestSeparation(incident);
  return timeToClose(separation, dot(velocityAt(a, b, remaining), normal), acceleration, size, touch);
}

/** Of b's centre against a's, along their paths. */
// @inline
function velocityAt(a: Body, b: Body, remaining: f64): v128 {
  return sub(sub(add(b.velocityAt(remaining), b.pseudoVelocity), a.velocityAt(remaining)), a.pseudoVelocity);
}

function deepestSeparation(slot: i32): f64 {
  const incident = shapes.at(slot);
  let least = Infinity;
  for (let i = 0; i < <i32>incident.count; i++) least = lesser(least, separationAt(incident, incident.corner(i).point));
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
  const normal = manifold.normal;
  const velocity = velocityAt(reference, moving, remaining);
  const gain = sub(moving.acceleration, reference.acceleration);
  const relativeAcceleration = manhattan(gain);
  const axisSpin = reference.spinAt(remaining) + reference.pseudoSpin;
  const spin = moving.spinAt(remaining) + moving.pseudoSpin;
  const swing = moving.sweepRadius;
  const fastest = norm(velocity) + relativeAcceleration * remaining + turn * swing;
  const axisCentripetal = axisTurn * axisTurn + abs(reference.alpha);
  const centripetal =
    (turn * turn + abs(moving.alpha)) * swing + axisTurn * (2 * fastest + relativeAcceleration * remaining);
  const acceleration = dot(gain, normal) - centripetal - axisCentripetal * fastest * remaining;

  const size = sizeOf(reference, moving);
  const centre = reference.positionAt(remaining);
  // A corner's speed along the axis is this plus the relative spin times its lever about the reference's centre.
  const offset = sub(moving.positionAt(remaining), centre);
  const drift = dot(velocity, normal) - spin * cross(offset, normal);

  let soonest = Infinity;
  for (let i = 0; i < max(<i32>incident.count, 1); i++) {
    const point = incident.kind === ShapeKind.Circle ? manifold.point : incident.corner(i).point;
    const arm = sub(point, centre);
    const speed = drift + (spin - axisSpin) * cross(arm, normal);
    const worst = acceleration - axisCentripetal * manhattan(arm);
    const separation = separationAt(incident, point);
    const until = lesser(soonest, remaining);
    // Most corners stay clear for longer than matters, which takes no root to see.
    if (separation > touch && separation + (speed + 0.5 * lesser(worst, 0) * until) * until > 0) continue;
    soonest = lesser(soonest, timeToClose(separation, speed, worst, size, touch));
  }
  return soonest;
}

/**
 * Such steps for the circles around two bodies, which for discs is the whole search. Returns the time remaining when
 * they are within `exact` (or `touch` at the outset), or a negative time if they stay apart.
 */
// @inline
export function advanceDiscs(a: Body, b: Body, from: f64, touch: f64, exact: f64, graze: f64): f64 {
  const end = sub(b.position, a.position);
  const endVelocity = relativeVelocity(a, b);
  const gain = sub(b.acceleration, a.acceleration);
  const reach = a.maxExtent + b.maxExtent - graze;
  let remaining = from;
  for (let round = 0; round < MAX_DISC_ROUNDS; round++) {
    const offset = sub(end, scaled(plus(endVelocity, gain, -0.5 * remaining), remaining));
    const velocity = sub(endVelocity, scaled(gain, remaining));
    const squared = dot(offset, offset);
    // Speed and acceleration are scaled by the distance.
    const speed = dot(velocity, offset);
    const acceleration = dot(gain, offset);
    const parts = speed > 0 && speed + acceleration * remaining > 0;
    if (parts && squared > (reach - touch) * (reach - touch) && ((a.flags | b.flags) & HAS_SENSOR) === 0) return -1;
    const near = reach + (round === 0 ? touch : exact);
    if (squared <= near * near) break;
    // The squared distance never falls below this parabola, and follows it if both have the same acceleration.
    const room = squared - reach * reach;
    const curvature = dot(velocity, velocity) + acceleration + lesser(dot(velocity, gain), 0) * remaining;
    const time = room / (sqrt(speed * speed - curvature * room) - speed);
    if (!(time > 0 && time <= remaining)) return -1;
    remaining -= time;
  }
  return remaining;
}
