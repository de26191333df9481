// Contact constraints, packed in twos for the vector solver. Every v128 is two f64: a lane for each contact.
import { gather, scatter } from "../vector.ts";
import { Form } from "../world/contact.ts";

@unmanaged
export class WideContact {
  /** The addresses of the first contact's solver bodies, then the second's. No dynamic body occurs twice. */
  a0: usize;
  b0: usize;
  a1: usize;
  b1: usize;
  nx: v128;
  ny: v128;
  armA: v128;
  armB: v128;
  /** At the start of the tick, and after the latest move. */
  startSeparation: v128;
  separation: v128;
  normalMass: v128;
  normalImpulse: v128;
  /** Of both points, over the substeps so far. */
  totalImpulse: v128;
  biasRate: v128;
  /** The fastest push-out, as a negative speed. */
  minBias: v128;
  tangentMass: v128;
  tangentImpulse: v128;
  friction: v128;
  surfaceSpeed: v128;
  rollingMass: v128;
  rollingFriction: v128;
  rollingImpulse: v128;
  /** What the turning of its normal and levers adds to the speed at which it opens. */
  curveSpeed: v128;
}

@unmanaged
class WidePoint extends WideContact {
  leverA: v128;
  leverB: v128;
  /** Half of how far the touching corner lies from the centre along the normal. Turning shortens that by this x angle². */
  bendA: v128;
  bendB: v128;
}

@unmanaged
export class WideFace extends WidePoint {
  secondLeverA: v128;
  secondLeverB: v128;
  secondStartSeparation: v128;
  secondSeparation: v128;
  secondMass: v128;
  secondImpulse: v128;
  /** The speed that a unit impulse at one point gives the other. */
  coupling: v128;
}

export function bytesOf(form: Form): usize {
  const ofOthers = select(offsetof<WidePoint>(), offsetof<WideFace>(), form === Form.Point);
  return select(offsetof<WideContact>(), ofOthers, form === Form.Round);
}

/** A lane is the address of a wide constraint, plus 8 for its second contact. */
export function setLane(lane: usize, field: usize, value: f64): void {
  store<f64>(lane + field, value);
}

export function getLane(lane: usize, field: usize): f64 {
  return load<f64>(lane + field);
}

export function addToLane(lane: usize, field: usize, amount: f64): void {
  setLane(lane, field, getLane(lane, field) + amount);
}

/** From its next measurement on, each point of the contact is this much further apart. */
export function openLane(lane: usize, form: Form, amount: f64): void {
  addToLane(lane, offsetof<WideFace>("startSeparation"), amount);
  if (form === Form.Face) addToLane(lane, offsetof<WideFace>("secondStartSeparation"), amount);
}

/** A field and the next one: an x and a y, or a's and b's. */
// @inline
export function getPair(lane: usize, field: usize): v128 {
  return gather(lane + field, lane + field + 16);
}

// @inline
export function setPair(lane: usize, field: usize, pair: v128): void {
  scatter(lane + field, lane + field + 16, pair);
}
