// What each kind of joint constrains. A joint has up to five slots, each one row from b (the row's a) to a (its b).

import { length, lesser } from "../scalar.ts";
import { Body, MOVABLE, sizeOf, turnTo } from "../state/body.ts";
import { endBody, Joint, JointKind } from "../state/joint.ts";
import { FLUSH, JOINT_GIVE } from "../tolerances.ts";
import { moverOf } from "./mover.ts";
import { aim, Row, responseOf } from "./rows.ts";

export enum Slot {
  First,
  Second,
  /** A motor, or a weld's angle. */
  Third,
  Lower,
  Upper,
}

function hasTravel(joint: Joint): bool {
  return joint.kind === JointKind.Hinge || joint.kind === JointKind.Slider;
}

/** At length 0 a distance has no direction, so both coordinates are held. */
function keepsDistance(joint: Joint): bool {
  return joint.kind <= JointKind.Spring && joint.length > 0;
}

export function hasSlot(joint: Joint, slot: Slot): bool {
  if (joint.kind === JointKind.Spring && joint.stiffness + joint.damping === 0) return false;
  if (slot <= Slot.Second) return slot === Slot.First || !keepsDistance(joint);
  if (!hasTravel(joint)) return slot === Slot.Third && joint.kind === JointKind.Weld;
  if (slot === Slot.Third) return joint.motorStrength > 0;
  return slot === Slot.Lower ? joint.lower > -Infinity : joint.upper < Infinity;
}

export function isMotor(joint: Joint, slot: Slot): bool {
  return slot === Slot.Third && hasTravel(joint);
}

/** It may push its error above 0, and never pulls. */
export function isOneSided(joint: Joint, slot: Slot): bool {
  return slot >= Slot.Lower || (joint.kind === JointKind.Rope && keepsDistance(joint));
}

@unmanaged
class Frame {
  /** From each centre of mass to its anchor. */
  armAX: f64;
  armAY: f64;
  armBX: f64;
  armBY: f64;
  /** From b's anchor to a's. */
  dx: f64;
  dy: f64;
  axisX: f64;
  axisY: f64;
  twist: f64;
}

const frame = changetype<Frame>(memory.data(offsetof<Frame>()));

function angleAhead(body: Body, lead: f64): f64 {
  return body.angle + moverOf(body).turn + lead * moverOf(body).spin;
}

/** Takes the joint's pose `lead` seconds ahead of its movers, for `measure`. */
export function poseJoint(joint: Joint, lead: f64): void {
  const a = endBody(joint.a);
  const b = endBody(joint.b);
  const ax = joint.anchorAX - a.centreX;
  const ay = joint.anchorAY - a.centreY;
  const bx = joint.anchorBX - b.centreX;
  const by = joint.anchorBY - b.centreY;
  if (ax !== 0 || ay !== 0) turnTo(a, angleAhead(a, lead));
  if (bx !== 0 || by !== 0 || joint.kind === JointKind.Slider) turnTo(b, angleAhead(b, lead));
  frame.armAX = a.cos * ax - a.sin * ay;
  frame.armAY = a.sin * ax + a.cos * ay;
  frame.armBX = b.cos * bx - b.sin * by;
  frame.armBY = b.sin * bx + b.cos * by;
  frame.axisX = b.cos * joint.axisX - b.sin * joint.axisY;
  frame.axisY = b.sin * joint.axisX + b.cos * joint.axisY;
  const ofA = moverOf(a);
  const ofB = moverOf(b);
  frame.dx = a.x - b.x + (ofA.dx - ofB.dx) + lead * (ofA.vx - ofB.vx) + frame.armAX - frame.armBX;
  frame.dy = a.y - b.y + (ofA.dy - ofB.dy) + lead * (ofA.vy - ofB.vy) + frame.armAY - frame.armBY;
  frame.twist = angleAhead(a, lead) - angleAhead(b, lead) - joint.restAngle;
}

function between(row: Row, nx: f64, ny: f64): f64 {
  aim(row, nx, ny, frame.armBX * ny - frame.armBY * nx, frame.armAX * ny - frame.armAY * nx);
  return nx * frame.dx + ny * frame.dy;
}

/** Along a direction that turns with b, so b is pushed where a's anchor is. */
function alongTrack(row: Row, nx: f64, ny: f64): f64 {
  const distance = between(row, nx, ny);
  row.leverA += frame.dx * ny - frame.dy * nx;
  return distance;
}

function turning(row: Row, sign: f64): f64 {
  aim(row, 0, 0, sign, sign);
  return sign * frame.twist;
}

/** For a measurement whose aim is of no interest. */
export const spareRow = changetype<Row>(memory.data(offsetof<Row>()));

/** Aims the row, and returns the slot's error in the pose last taken. */
export function measure(joint: Joint, slot: Slot, row: Row): f64 {
  const slides = joint.kind === JointKind.Slider;
  if (keepsDistance(joint)) {
    const distance = length(frame.dx, frame.dy);
    const sign: f64 = joint.kind === JointKind.Rope ? -1 : 1;
    if (distance > 0) between(row, (sign * frame.dx) / distance, (sign * frame.dy) / distance);
    else between(row, sign, 0);
    return sign * (distance - joint.length);
  }
  if (slot === Slot.First) return slides ? alongTrack(row, -frame.axisY, frame.axisX) : between(row, 1, 0);
  if (slot === Slot.Second) return slides ? turning(row, 1) : between(row, 0, 1);
  const sign: f64 = slot === Slot.Upper ? -1 : 1;
  const travel = slides ? alongTrack(row, sign * frame.axisX, sign * frame.axisY) : turning(row, sign);
  return slot === Slot.Third ? travel : travel - sign * (slot === Slot.Upper ? joint.upper : joint.lower);
}

/** How far a turn of one radian moves each anchor. */
export function endArmOf(joint: Joint): f64 {
  const body = endBody(joint.a);
  return length(joint.anchorAX - body.centreX, joint.anchorAY - body.centreY);
}

export function baseArmOf(joint: Joint): f64 {
  const body = endBody(joint.b);
  if (!body.is(MOVABLE)) return 0;
  const track = joint.kind === JointKind.Slider ? body.reach : 0;
  return track + length(joint.anchorBX - body.centreX, joint.anchorBY - body.centreY);
}

export function spanOf(joint: Joint): f64 {
  return joint.length + endArmOf(joint) + baseArmOf(joint) + sizeOf(endBody(joint.a), endBody(joint.b));
}

/** What a row's errors are measured against: the joint's span, or a radian. */
export function scaleOf(joint: Joint, row: Row): f64 {
  return row.nx === 0 && row.ny === 0 ? 1 : joint.span;
}

/** Whether a one-sided row is clear of its limit. */
export function isSlack(joint: Joint, row: Row, error: f64): bool {
  return error > FLUSH * scaleOf(joint, row);
}

/** A joint gives the more, the further off it is. Joints that cannot all be met then strain, and do not explode. */
export function giveFor(joint: Joint, row: Row, error: f64): f64 {
  const strain = error === 0 ? 0 : lesser((0.5 * abs(error)) / scaleOf(joint, row), 0.2);
  return (JOINT_GIVE + strain) * responseOf(row);
}

/** Adds an impulse along one of its rows to what the joint has carried in this tick. */
export function bear(joint: Joint, row: Row, impulse: f64): void {
  joint.loadX += impulse * row.nx;
  joint.loadY += impulse * row.ny;
}
