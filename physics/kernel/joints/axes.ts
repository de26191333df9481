// The measurements that the kinds of joint are made of. Each aims a row, and sets its position and its curve. A joint is
// solved against where the substep will take it, and not against its tangent (SHAKE), so a pendulum keeps its energy.
import { clamp } from "../scalar.ts";
import { MAX_CURVE } from "../tolerances.ts";
import { add, cross, dot, negated, rotated, slightDirection, sub, xOf, yOf } from "../vector.ts";
import { along, JointRow } from "./row.ts";
import { SolverJoint } from "./solver-joint.ts";

@unmanaged
class Anchors {
  /** In the world, now and a substep ahead. */
  a: v128;
  b: v128;
  aheadA: v128;
  aheadB: v128;

  @inline get offset(): v128 {
    return sub(this.a, this.b);
  }
  @inline get offsetAhead(): v128 {
    return sub(this.aheadA, this.aheadB);
  }
}

/** Those of the joint being measured. */
export const anchors = changetype<Anchors>(memory.data(offsetof<Anchors>(), 16));

// @inline
export function placeAnchors(joint: SolverJoint): void {
  const a = joint.a;
  const b = joint.b;
  joint.armA = rotated(joint.localA, a.rotation);
  joint.armB = rotated(joint.localB, b.rotation);
  anchors.a = add(a.centre, joint.armA);
  anchors.b = add(b.centre, joint.armB);
  anchors.aheadA = add(add(a.centre, a.move), rotated(joint.localA, a.rotationAhead));
  anchors.aheadB = add(add(b.centre, b.move), rotated(joint.localB, b.rotationAhead));
}

/** The row pushes each anchor along a vector. */
// @inline
export function aim(row: JointRow, joint: SolverJoint, onA: v128, onB: v128): void {
  row.linearA = onA;
  row.linearB = onB;
  row.angular = f64x2(cross(joint.armA, onA), cross(joint.armB, onB));
}

/** For a row that has been aimed. */
export function setPosition(row: JointRow, joint: SolverJoint, now: f64, ahead: f64): void {
  const straight = along(row, joint.a.move, joint.b.move, f64x2(joint.a.turn, joint.b.turn));
  row.position = now;
  const most = MAX_CURVE * joint.joint.reach;
  row.curve = clamp(ahead - now - straight, -most, most);
}

/** Both of those, for one of the joint's rows. */
export function measureRow(joint: SolverJoint, index: i32, onA: v128, onB: v128, now: f64, ahead: f64): void {
  aim(joint.row(index), joint, onA, onB);
  inline.always(setPosition(joint.row(index), joint, now, ahead));
}

/** How far a's anchor is from b's, in a direction that is fixed in the world. */
export function measureAlong(joint: SolverJoint, index: i32, axis: v128): void {
  measureRow(joint, index, axis, negated(axis), dot(axis, anchors.offset), dot(axis, anchors.offsetAhead));
}

/** The first two rows, along x and y. */
export function measurePin(joint: SolverJoint): void {
  measureAlong(joint, 0, f64x2(1, 0));
  measureAlong(joint, 1, f64x2(0, 1));
  if (!joint.joint.isFrontal) return;
  // The stretch of a loop turns with it. Its damper would otherwise brake the turning.
  const turn = abs(joint.a.turn) < abs(joint.b.turn) ? joint.a.turn : joint.b.turn;
  const turned = sub(rotated(anchors.offset, slightDirection(clamp(turn, -1, 1))), anchors.offset);
  joint.row(0).curve -= xOf(turned);
  joint.row(1).curve -= yOf(turned);
}

/** The same along an axis of b, which is therefore pushed where a's anchor is. */
export function measureOnTrack(row: JointRow, joint: SolverJoint, localAxis: v128): void {
  const axis = rotated(localAxis, joint.b.rotation);
  aim(row, joint, axis, negated(axis));
  row.angular = f64x2(xOf(row.angular), yOf(row.angular) - cross(anchors.offset, axis));
  setPosition(
    row,
    joint,
    dot(axis, anchors.offset),
    dot(rotated(localAxis, joint.b.rotationAhead), anchors.offsetAhead),
  );
}

/** How far a has turned against b from the rest angle. */
// @inline
export function measureAngle(row: JointRow, joint: SolverJoint): void {
  row.linearA = row.linearB = f64x2.splat(0);
  row.angular = f64x2(1, -1);
  row.position = joint.a.angle - joint.b.angle - joint.joint.restAngle;
  row.curve = 0;
}
