// How long two shapes are sure to stay apart. Along a separating axis the gap never falls below a parabola, so stepping
// to that parabola's root closes in on the time of impact from the safe side, in a few rounds.
import { gapAt, manifold } from "../geometry/manifold.ts";
import { greater, length, lesser } from "../scalar.ts";
import { Body, DISC, fastestTurn, SENSOR, sizeOf } from "../state/body.ts";
import { Contact } from "../state/contact.ts";
import { Kind, shapes } from "../state/shape.ts";
import { SLOP, TICK } from "../tolerances.ts";

/** When gap + speed t + acceleration t²/2 first falls to where it must be looked at again. */
function timeToClose(gap: f64, speed: f64, acceleration: f64, size: f64, touch: f64): f64 {
  let room = gap;
  // A point that already touches, and was no impact, is looked at again when it has sunk a little or comes back.
  if (gap <= touch) room = speed * TICK > SLOP * size ? greater(gap, 0) : SLOP * size - 0.5 * gap;
  const discriminant = speed * speed - 2 * acceleration * room;
  if (discriminant < 0 || (speed >= 0 && acceleration >= 0)) return Infinity;
  return speed < 0 ? (2 * room) / (sqrt(discriminant) - speed) : (sqrt(discriminant) + speed) / -acceleration;
}

/** For the contact and manifold that `collide` just made. A gap up to `touch` is a touch. */
export function safeTime(contact: Contact, a: Body, b: Body, left: f64, touch: f64): f64 {
  const size = sizeOf(a, b);
  const turnA = a.is(DISC) ? 0 : fastestTurn(a, left);
  const turnB = b.is(DISC) ? 0 : fastestTurn(b, left);
  if (turnA + turnB > 0) {
    const incident = manifold.flipped ? contact.shapeA : contact.shapeB;
    return manifold.flipped
      ? whileTurning(b, a, incident, turnB, turnA, left, touch)
      : whileTurning(a, b, incident, turnA, turnB, left, touch);
  }
  const vx = b.vxAt(left) + b.driftX - a.vxAt(left) - a.driftX;
  const vy = b.vyAt(left) + b.driftY - a.vyAt(left) - a.driftY;
  const acceleration = (b.ax - a.ax) * contact.nx + (b.ay - a.ay) * contact.ny;
  // The deepest corner may be off the end of the face, where the contact has no point.
  const gap =
    ((a.flags | b.flags) & DISC) !== 0 ? contact.gap : deepestGap(manifold.flipped ? contact.shapeA : contact.shapeB);
  return timeToClose(gap, vx * contact.nx + vy * contact.ny, acceleration, size, touch);
}

function deepestGap(slot: i32): f64 {
  const incident = shapes.at(slot);
  let least = Infinity;
  for (let i = 0; i < <i32>incident.count; i++)
    least = lesser(least, gapAt(incident, incident.corner(i).x, incident.corner(i).y));
  return least;
}

/**
 * The axis n turns with the reference. For a corner at D from the reference's centre, the gap is n . D less a constant,
 * and its second derivative is n'' . D + 2 n' . D' + n . D''. Each term is taken at its worst over the time left.
 */
function whileTurning(reference: Body, mover: Body, slot: i32, axisTurn: f64, turn: f64, left: f64, touch: f64): f64 {
  const incident = shapes.at(slot);
  const nx = manifold.nx;
  const ny = manifold.ny;
  const vx = mover.vxAt(left) + mover.driftX - reference.vxAt(left) - reference.driftX;
  const vy = mover.vyAt(left) + mover.driftY - reference.vyAt(left) - reference.driftY;
  const ax = mover.ax - reference.ax;
  const ay = mover.ay - reference.ay;
  const pull = abs(ax) + abs(ay);
  const axisSpin = reference.spinAt(left) + reference.driftSpin;
  const spin = mover.spinAt(left) + mover.driftSpin;
  const swing = incident.kind === Kind.Circle ? 0 : mover.swing;
  const fastest = length(vx, vy) + pull * left + turn * swing;
  const axisWhirl = axisTurn * axisTurn + abs(reference.alpha);
  const whirl = (turn * turn + abs(mover.alpha)) * swing + axisTurn * (2 * fastest + pull * left);
  const acceleration = ax * nx + ay * ny - whirl - axisWhirl * fastest * left;

  let soonest = Infinity;
  for (let i = 0; i < max(<i32>incident.count, 1); i++) {
    const x = incident.kind === Kind.Circle ? manifold.x : incident.corner(i).x;
    const y = incident.kind === Kind.Circle ? manifold.y : incident.corner(i).y;
    const dx = x - reference.xAt(left);
    const dy = y - reference.yAt(left);
    const lever = (x - mover.xAt(left)) * ny - (y - mover.yAt(left)) * nx;
    const speed = vx * nx + vy * ny + spin * lever - axisSpin * (dx * ny - dy * nx);
    const worst = acceleration - axisWhirl * (abs(dx) + abs(dy));
    soonest = lesser(soonest, timeToClose(gapAt(incident, x, y), speed, worst, sizeOf(reference, mover), touch));
  }
  return soonest;
}

/**
 * The same steps for two discs, without the detour through a contact. Returns the time left when they are within
 * `exact` (or `touch` at the outset), or a negative time if they stay apart.
 */
// @inline
export function closeIn(a: Body, b: Body, from: f64, touch: f64, exact: f64): f64 {
  const endX = b.x - a.x;
  const endY = b.y - a.y;
  const endVx = b.vx + b.driftX - a.vx - a.driftX;
  const endVy = b.vy + b.driftY - a.vy - a.driftY;
  const ax = b.ax - a.ax;
  const ay = b.ay - a.ay;
  let left = from;
  for (let round = 0; round < 8; round++) {
    const x = endX - (endVx - 0.5 * ax * left) * left;
    const y = endY - (endVy - 0.5 * ay * left) * left;
    const distance = length(x, y);
    const gap = distance - a.reach - b.reach;
    // Speed, acceleration and room are all scaled by the distance, which saves dividing by it.
    const speed = (endVx - ax * left) * x + (endVy - ay * left) * y;
    const acceleration = ax * x + ay * y;
    if (speed > 0 && speed + acceleration * left > 0 && gap > -touch && !a.is(SENSOR) && !b.is(SENSOR)) return -1;
    if (gap <= (round === 0 ? touch : exact)) break;
    const room = 2 * gap * distance;
    left -= room / (sqrt(speed * speed - acceleration * room) - speed);
    if (!(left >= 0 && left <= from)) return -1;
  }
  return left;
}
