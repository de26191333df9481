// A hinge or a weld in a tree. Most joints are, so the pin is one 2 x 2 block and not two general rows. The turn, if it
// has a row, is eliminated after it. Impulses are those on the parent, and velocities the parent's against the child's.
import { greater } from "../scalar.ts";
import { StepContext } from "../solver/softness.ts";
import { MAX_CURVE, MAX_DRIFT_SPEED, MAX_JOINT_DRIFT } from "../tolerances.ts";
import {
  add,
  both,
  dot,
  negated,
  perpendicular,
  plus,
  rotated,
  scaled,
  sub,
  times,
  within,
  xOf,
  yOf,
} from "../vector.ts";
import { LIST, List } from "../world/list.ts";
import { Link, stiffen } from "./link.ts";
import { JointRow, setPivot } from "./row.ts";

@unmanaged
export class TreePin {
  /** From each centre of mass to its anchor, turned left: in the body's frame, and in the world's. */
  parentLocal: v128;
  childLocal: v128;
  parentLever: v128;
  childLever: v128;
  error: v128;
  target: v128;
  impulse: v128;
  totalImpulse: v128;
  /** The columns of the pin's mass, and of the parent's velocity for a unit impulse. `spinGain` is the same for its spin. */
  massX: v128;
  massY: v128;
  gainX: v128;
  gainY: v128;
  spinGain: v128;
  /** For a unit torque across it: the velocity at the pin, and the impulse that cancels that. */
  coupling: v128;
  relief: v128;
  span: f64;
  reach: f64;
  /** 1 if the parent is the joint's a, else -1. */
  sign: f64;
  parent!: Link;
  child!: Link;
}

export const treePins = changetype<List<TreePin>>(memory.data(LIST));

/** How far an anchor's way bends from its tangent in the coming substep, turned left. */
// @inline
function curveOf(link: Link, local: v128, lever: v128): v128 {
  return plus(sub(rotated(local, link.rotationAhead), lever), perpendicular(lever), -link.turn);
}

/** Sets the target. Returns the error in spans if it is too large for that to correct, and otherwise 0. */
// @inline
export function measureTreePin(pin: TreePin, driftRate: f64, step: StepContext): f64 {
  const parent = pin.parent;
  const child = pin.child;
  const parentLever = rotated(pin.parentLocal, parent.rotation);
  const childLever = rotated(pin.childLocal, child.rotation);
  const error = sub(sub(parent.centre, child.centre), perpendicular(sub(parentLever, childLever)));
  const curve = perpendicular(
    sub(curveOf(child, pin.childLocal, childLever), curveOf(parent, pin.parentLocal, parentLever)),
  );
  const size = greater(abs(xOf(error)), abs(yOf(error)));
  const drifts = size <= MAX_JOINT_DRIFT * pin.span;
  pin.parentLever = parentLever;
  pin.childLever = childLever;
  pin.error = error;
  const most = both(drifts ? MAX_DRIFT_SPEED * pin.span : 0);
  const correction = within(scaled(error, -driftRate), most);
  pin.target = plus(correction, within(curve, both(MAX_CURVE * pin.reach)), -step.rate);
  return drifts ? 0 : size / pin.span;
}

/** `turn` is null if the joint's turn has no force. */
// @inline
export function factorPin(pin: TreePin, turn: JointRow | null, compliance: f64): void {
  const parent = pin.parent;
  const child = pin.child;
  const lever = pin.parentLever;
  const childLever = pin.childLever;
  const gainX = plus(parent.byX, parent.byTorque, xOf(lever));
  const gainY = plus(parent.byY, parent.byTorque, yOf(lever));
  const spinGain = plus(parent.byTorque, lever, parent.spinByTorque);
  const childSpinGain = plus(child.byTorque, childLever, child.spinByTorque);
  const give = compliance * (parent.body.invMass + child.body.invMass);
  const childX = plus(plus(child.byX, child.byTorque, xOf(childLever)), childLever, xOf(childSpinGain));
  const childY = plus(plus(child.byY, child.byTorque, yOf(childLever)), childLever, yOf(childSpinGain));
  const responseX = add(plus(gainX, lever, xOf(spinGain)), childX);
  const responseY = add(plus(gainY, lever, yOf(spinGain)), childY);
  const xx = xOf(responseX) + give;
  const yy = yOf(responseY) + give;
  const xy = yOf(responseX);
  const determinant = xx * yy - xy * xy;
  const inverse = determinant > 0 ? 1 / determinant : 0;
  const massX = scaled(f64x2(yy, -xy), inverse);
  const massY = scaled(f64x2(-xy, xx), inverse);
  pin.massX = massX;
  pin.massY = massY;
  pin.gainX = gainX;
  pin.gainY = gainY;
  pin.spinGain = spinGain;

  if (turn) {
    const coupling = add(spinGain, childSpinGain);
    const relief = times(massX, massY, coupling);
    const gain = sub(parent.byTorque, times(gainX, gainY, relief));
    const turnGain = parent.spinByTorque - dot(spinGain, relief);
    pin.coupling = coupling;
    pin.relief = relief;
    turn.gainA = gain;
    turn.angularGain = both(turnGain);
    const response = parent.spinByTorque + child.spinByTorque - dot(coupling, relief);
    setPivot(turn, response, compliance * (parent.body.invInertia + child.body.invInertia));
    stiffen(parent, gain, turnGain, turn.invPivot);
  }
  const heldX = times(gainX, gainY, massX);
  const heldY = times(gainX, gainY, massY);
  parent.byX = sub(parent.byX, plus(scaled(heldX, xOf(gainX)), heldY, xOf(gainY)));
  parent.byY = sub(parent.byY, plus(scaled(heldX, yOf(gainX)), heldY, yOf(gainY)));
  parent.byTorque = sub(parent.byTorque, times(heldX, heldY, spinGain));
  parent.spinByTorque -= dot(spinGain, times(massX, massY, spinGain));
}

// @inline
export function passPinInwards(pin: TreePin, turn: JointRow | null): void {
  const parent = pin.parent;
  const child = pin.child;
  const velocity = plus(
    plus(sub(parent.velocity, child.velocity), pin.parentLever, parent.spin),
    pin.childLever,
    -child.spin,
  );
  let impulse = times(pin.massX, pin.massY, sub(pin.target, velocity));
  let parentVelocity = add(parent.velocity, times(pin.gainX, pin.gainY, impulse));
  let parentSpin = parent.spin + dot(pin.spinGain, impulse);
  if (turn) {
    const speed = parent.spin - child.spin + dot(pin.coupling, impulse);
    const torque = pin.sign * turn.target * turn.targetScale - turn.invPivot * speed;
    turn.impulse = torque;
    impulse = plus(impulse, pin.relief, -torque);
    parentVelocity = plus(parentVelocity, turn.gainA, torque);
    parentSpin += xOf(turn.angularGain) * torque;
  }
  pin.impulse = impulse;
  parent.velocity = parentVelocity;
  parent.spin = parentSpin;
}

/** No later joint acts on the child, so only the parent's impulses disturb it. */
// @inline
export function passPinOutwards(pin: TreePin, turn: JointRow | null): void {
  const parent = pin.parent;
  const child = pin.child;
  const disturbance = plus(
    f64x2(dot(pin.gainX, parent.impulse), dot(pin.gainY, parent.impulse)),
    pin.spinGain,
    parent.torque,
  );
  let impulse = sub(pin.impulse, times(pin.massX, pin.massY, disturbance));
  let torque: f64 = 0;
  if (turn) {
    const change = turn.invPivot * (dot(turn.gainA, parent.impulse) + xOf(turn.angularGain) * parent.torque);
    torque = turn.impulse - change;
    turn.impulse = pin.sign * torque;
    impulse = plus(impulse, pin.relief, change);
  }
  pin.impulse = impulse;
  parent.impulse = add(parent.impulse, impulse);
  parent.torque += torque + dot(pin.parentLever, impulse);
  child.impulse = negated(impulse);
  child.torque = -torque - dot(pin.childLever, impulse);
}
