// Takes in edits to joints.

import { mixed } from "../scalar.ts";
import { Body, bodies, entities, entityToEdit, GROUND, JOINTED, POINT } from "../world/body.ts";
import { note } from "../world/changes.ts";
import { field, hashOfFields } from "../world/exchange.ts";
import { clear } from "../world/list.ts";
import { disturb, refilter } from "../world/sleep.ts";
import { NONE } from "../world/world.ts";
import { canLend } from "./apparent-mass.ts";
import { gearAngle } from "./gear.ts";
import {
  deriveJoint,
  JOINT_ENDS,
  Joint,
  JointKind,
  jointOfEdge,
  joints,
  nextEdgeAddress,
  nextJointEdge,
} from "./joint.ts";
import { outdateMechanisms } from "./mechanism.ts";

export enum JointField {
  Serial,
  Kind,
  /** Entities that have bodies, or NONE for the world. */
  A,
  B,
  Carrier,
  Collide,
  RowCount,
  AnchorAX,
  AnchorAY,
  AnchorBX,
  AnchorBY,
  Length,
  RestAngle,
  Lower,
  Upper,
  Frequency,
  DampingRatio,
  MaxForce,
  MaxTorque,
  BreakForce,
  BreakTorque,
  MotorSpeed,
  Stiffness,
  Damping,
  AxisX,
  AxisY,
  Ratio,
  GroundAX,
  GroundAY,
  GroundBX,
  GroundBY,
  /** Changes with a custom joint's own fields. */
  Key,
}

function bodyIn(name: JointField): i32 {
  return field(name) === NONE ? GROUND : entities.at(<i32>field(name)).body;
}

/** Reads the record. */
export function setJoint(entity: i32): void {
  const identityHash = hashOfFields(JointField.Serial, JointField.RowCount);
  if (entities.at(entity).joint === NONE || joints.at(entities.at(entity).joint).identityHash !== identityHash) {
    removeJoint(entity);
    createJoint(entity, identityHash);
  }
  const joint = joints.at(entities.at(entity).joint);
  const tuningHash = hashOfFields(JointField.AnchorAX, JointField.Key);
  if (tuningHash === joint.tuningHash) return;
  note(joints, entities.at(entity).joint);
  joint.tuningHash = tuningHash;
  const structure = structureOf(joint);
  if (joint.length > 0) joint.lengthChange += <f32>(field(JointField.Length) - joint.length);
  for (let index: i32 = JointField.AnchorAX; index < JointField.Key; index++) {
    store<f64>(changetype<usize>(joint) + 8 * (index - JointField.AnchorAX), field(index), offsetof<Joint>("anchorAX"));
  }
  deriveJoint(joint);
  // A point mass takes its size from its joints.
  const hasPoint = ((bodies.at(joint.a).flags | bodies.at(joint.b).flags) & POINT) !== 0;
  if (hasPoint || structureOf(joint) !== structure) outdateMechanisms(joint);
  rephase(joint);
  for (let end = 0; end < JOINT_ENDS; end++) if (joint.body(end) !== GROUND) disturb(bodies.at(joint.body(end)));
}

/** A hash of the tuning that a mechanism is built from. */
function structureOf(joint: Joint): u64 {
  let hash = u64(joint.canBreak);
  if (!canLend(joint)) return hash;
  for (let index: i32 = JointField.AnchorAX; index <= JointField.RestAngle; index++)
    hash = mixed(hash, joint.tuning(index - JointField.AnchorAX));
  return mixed(hash, f64(joint.frequency > 0));
}

function createJoint(entity: i32, identityHash: u64): void {
  const index = joints.allocate();
  const joint = joints.at(index);
  clear<Joint>(joint);
  entityToEdit(entity).joint = index;
  joint.identityHash = identityHash;
  joint.entity = entity;
  joint.kind = <i32>field(JointField.Kind);
  joint.a = bodyIn(JointField.A);
  joint.b = bodyIn(JointField.B);
  joint.carrier = bodyIn(JointField.Carrier);
  joint.collide = field(JointField.Collide) !== 0;
  joint.rowCount = <u8>field(JointField.RowCount);
  for (let end = 0; end < JOINT_ENDS; end++) {
    if (joint.body(end) === GROUND) continue;
    const body = bodies.at(joint.body(end));
    refilter(body);
    store<i32>(nextEdgeAddress(4 * index + end), body.firstJoint);
    body.firstJoint = 4 * index + end;
    body.flags |= JOINTED;
  }
  outdateMechanisms(joint);
}

export function removeJoint(entity: i32): void {
  const index = entities.at(entity).joint;
  if (index === NONE) return;
  note(joints, index);
  const joint = joints.at(index);
  for (let end = 0; end < JOINT_ENDS; end++) {
    if (joint.body(end) === GROUND) continue;
    const body = bodies.at(joint.body(end));
    refilter(body);
    let link = changetype<usize>(body) + offsetof<Body>("firstJoint");
    while (load<i32>(link) !== 4 * index + end) link = nextEdgeAddress(load<i32>(link));
    store<i32>(link, nextJointEdge(4 * index + end));
    if (body.firstJoint === NONE) body.flags &= ~JOINTED;
    if (body.is(POINT)) body.invInertia = 0;
  }
  joint.entity = entityToEdit(entity).joint = NONE;
  joints.free(index);
  outdateMechanisms(joint);
}

/** For a body whose mass, shape or kind has changed. */
export function outdateJointsOf(body: Body): void {
  for (let edge = body.firstJoint; edge !== NONE; edge = nextJointEdge(edge)) outdateMechanisms(jointOfEdge(edge));
}

export function detachJoints(body: Body): void {
  while (body.firstJoint !== NONE) removeJoint(jointOfEdge(body.firstJoint).entity);
}

function rephase(joint: Joint): void {
  if (joint.kind !== JointKind.Gear) return;
  joint.phase = gearAngle(joint, bodies.at(joint.a).angle, bodies.at(joint.b).angle, bodies.at(joint.carrier).angle);
}

/** A gear that is turned by an edit meshes anew where it is put. */
export function rephaseGears(body: Body): void {
  for (let edge = body.firstJoint; edge !== NONE; edge = nextJointEdge(edge)) rephase(jointOfEdge(edge));
}
