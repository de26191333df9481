// A free hinge in a wide mesh. Nets have thousands, so it is one small record and one 2 x 2 block, and not general
// rows. It is the same soft constraint as those of soft.ts.
import { greater, lesser } from "../scalar.ts";
import { impulseScaleOf, StepContext } from "../solver/softness.ts";
import { SolverBody } from "../solver/solver-body.ts";
import { MAX_CURVE, MESH_DAMPING_RATIO, MESH_PHASE } from "../tolerances.ts";
import { add, both, cross, dot, mul, perpendicular, plus, rotated, scaled, sub, times, xOf, yOf } from "../vector.ts";
import { bodies } from "../world/body.ts";
import { LIST, List } from "../world/list.ts";
import { Joint } from "./joint.ts";
import { Link, linkOf } from "./link.ts";
import { checkLoad, keepPin } from "./loads.ts";
import { gapToMeet, meetingOf } from "./soften.ts";
import { pinCorrectionOf } from "./targets.ts";

@unmanaged
export class SoftPin {
  /** From each centre of mass to its anchor, in the world's frame and in the body's. */
  armA: v128;
  armB: v128;
  localA: v128;
  localB: v128;
  /** On a, in this substep and over those so far. */
  impulse: v128;
  totalImpulse: v128;
  /** The columns of the pin's mass, which turns a velocity into an impulse. */
  massX: v128;
  massY: v128;
  /** The velocity of a's anchor against b's that makes up for the curves of their ways. */
  curveSpeed: v128;
  /** From `meetingOf`. */
  meeting: f64;
  padding: f64;
  span: f32;
  /** One over its joint's `massSplit`. */
  massShare: f32;
  a!: SolverBody;
  b!: SolverBody;
  linkA!: Link;
  linkB!: Link;
  joint!: Joint;
  firmness: f32;
}

export const softPins = changetype<List<SoftPin>>(memory.data(LIST));

// @inline
export function addSoftPin(joint: Joint, step: StepContext): void {
  const a = bodies.at(joint.a);
  const b = bodies.at(joint.b);
  const pin = softPins.push();
  pin.joint = joint;
  pin.firmness = joint.firmness;
  pin.massShare = 1 / joint.massSplit;
  pin.linkA = linkOf(a);
  pin.linkB = linkOf(b);
  pin.linkA.swings = pin.linkB.swings = true;
  pin.a = pin.linkA.body;
  pin.b = pin.linkB.body;
  pin.localA = joint.localA;
  pin.localB = joint.localB;
  pin.span = joint.span;
  pin.meeting = meetingOf(joint, a, b);
  pin.impulse = scaled(f64x2(joint.force0, joint.force1), step.substep);
  pin.totalImpulse = both(0);
}

// @inline
function push(pin: SoftPin, impulse: v128): void {
  const a = pin.a;
  const b = pin.b;
  a.velocity = plus(a.velocity, impulse, a.invMass);
  a.spin += a.invInertia * cross(pin.armA, impulse);
  b.velocity = plus(b.velocity, impulse, -b.invMass);
  b.spin -= b.invInertia * cross(pin.armB, impulse);
}

// @inline
function errorOf(pin: SoftPin, toAnchorA: v128, toAnchorB: v128): v128 {
  return sub(add(pin.linkA.centre, toAnchorA), add(pin.linkB.centre, toAnchorB));
}

/** Its links have been posed. */
export function warmStartPin(pin: SoftPin): void {
  const toAnchorA = rotated(pin.localA, pin.linkA.rotation);
  const toAnchorB = rotated(pin.localB, pin.linkB.rotation);
  const gap = gapToMeet(errorOf(pin, toAnchorA, toAnchorB), pin.span);
  pin.armA = plus(toAnchorA, gap, -pin.meeting);
  pin.armB = plus(toAnchorB, gap, 1 - pin.meeting);
  push(pin, pin.impulse);
}

/** Half the square of the substep's turn: the share of its arm by which an anchor falls short of its tangent. */
// @inline
function sagOf(body: SolverBody, substep: f64): f64 {
  return lesser(0.5 * substep * substep * body.lastSpin * body.lastSpin, MAX_CURVE);
}

/** Takes back each pin's last impulse, moves its arms on, and gives it the impulse of the coming substep. */
export function solvePins(first: i32, end: i32, biasRate: f64, step: StepContext): void {
  const firmness = 1 - impulseScaleOf(MESH_PHASE, MESH_DAMPING_RATIO);
  for (let index = first; index < end; index++) {
    const pin = softPins.at(index);
    const a = pin.a;
    const b = pin.b;
    const toAnchorA = rotated(pin.localA, pin.linkA.rotation);
    const toAnchorB = rotated(pin.localB, pin.linkB.rotation);
    const error = errorOf(pin, toAnchorA, toAnchorB);
    const gap = gapToMeet(error, pin.span);
    const armA = plus(toAnchorA, gap, -pin.meeting);
    const armB = plus(toAnchorB, gap, 1 - pin.meeting);
    const acrossA = perpendicular(armA);
    const acrossB = perpendicular(armB);
    const invMass = a.invMass + b.invMass;
    const turningA = scaled(acrossA, a.invInertia);
    const turningB = scaled(acrossB, b.invInertia);
    const diagonal = add(both(invMass), add(mul(turningA, acrossA), mul(turningB, acrossB)));
    const coupling = xOf(turningA) * yOf(acrossA) + xOf(turningB) * yOf(acrossB);
    const inverse = <f64>pin.massShare / (xOf(diagonal) * yOf(diagonal) - coupling * coupling);
    pin.massX = scaled(f64x2(yOf(diagonal), -coupling), inverse);
    pin.massY = scaled(f64x2(-coupling, xOf(diagonal)), inverse);
    pin.curveSpeed = scaled(sub(scaled(armA, sagOf(a, step.substep)), scaled(armB, sagOf(b, step.substep))), step.rate);
    const target = add(pin.curveSpeed, pinCorrectionOf(pin.span, error, biasRate * pin.firmness));

    const spinA = a.spin - a.invInertia * cross(pin.armA, pin.impulse);
    const spinB = b.spin + b.invInertia * cross(pin.armB, pin.impulse);
    const linear = plus(sub(a.velocity, b.velocity), pin.impulse, -invMass);
    const shortfall = sub(target, plus(plus(linear, acrossA, spinA), acrossB, -spinB));
    // With its mass split, it goes only part of the way from its last impulse.
    const impulse = scaled(plus(times(pin.massX, pin.massY, shortfall), pin.impulse, 1 - pin.massShare), firmness);
    const change = sub(impulse, pin.impulse);
    a.velocity = plus(a.velocity, change, a.invMass);
    b.velocity = plus(b.velocity, change, -b.invMass);
    a.spin = spinA + dot(turningA, impulse);
    b.spin = spinB - dot(turningB, impulse);
    pin.armA = armA;
    pin.armB = armB;
    pin.impulse = impulse;
  }
}

/** The velocity that a's anchor lacks against b's, to stay with it. */
// @inline
function shortfallOf(pin: SoftPin): v128 {
  const turning = perpendicular(sub(scaled(pin.armA, pin.a.spin), scaled(pin.armB, pin.b.spin)));
  return sub(pin.curveSpeed, add(sub(pin.a.velocity, pin.b.velocity), turning));
}

export function recoilOfPin(pin: SoftPin): f64 {
  return -dot(pin.impulse, shortfallOf(pin));
}

/** Each pin is rigid and corrects nothing, which takes back the speed that correcting left. */
export function relaxPins(first: i32, end: i32): void {
  for (let index = first; index < end; index++) {
    const pin = softPins.at(index);
    const change = times(pin.massX, pin.massY, shortfallOf(pin));
    push(pin, change);
    pin.impulse = add(pin.impulse, change);
    pin.totalImpulse = add(pin.totalImpulse, pin.impulse);
  }
}

/** Keeps its force and its load. Returns how hard that stretches it: an acceleration over a span. */
// @inline
export function storePin(pin: SoftPin, step: StepContext): f64 {
  const joint = pin.joint;
  const force = scaled(pin.impulse, step.rate);
  keepPin(joint, force, pin.totalImpulse);
  joint.loadTorque = 0;
  checkLoad(joint);
  const mass = f64x2(xOf(pin.massX), yOf(pin.massY));
  const acceleration = f64x2.abs(f64x2.div(force, mass));
  return greater(xOf(acceleration), yOf(acceleration)) / pin.span;
}
