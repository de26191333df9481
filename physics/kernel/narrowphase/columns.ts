// Shows the contacts to the host: as columns for the rule for friction, and as rows for whoever asks what touches.
import { greater } from "../scalar.ts";
import { MIN_SLIP } from "../tolerances.ts";
import { Body, bodies, bodyOfEntity, sizeOf } from "../world/body.ts";
import { stopTracking } from "../world/changes.ts";
import {
  ACTIVE,
  activeContacts,
  Contact,
  contactOfEdge,
  contacts,
  FrictionState,
  INERT,
  nextEdge,
  offsetX,
  offsetY,
  slipSpeed,
  TOUCHING,
} from "../world/contact.ts";
import { put, table, takeRows } from "../world/exchange.ts";
import { EndsField } from "../world/journal.ts";
import { colliderOf } from "../world/shape.ts";
import { disturbAll } from "../world/sleep.ts";
import { NONE, world } from "../world/world.ts";

export enum ContactColumn {
  /** The host may change these two. */
  State,
  Friction,
  Slip,
  PreviousSlip,
  Spin,
  InverseMass,
  NormalForce,
  FrictionForce,
  StaticFriction,
  KineticFriction,
  /** The rest are filled only on request. */
  RollingFriction,
  A,
  B,
  NormalX,
  NormalY,
  Count,
}

export function frictionVaries(): bool {
  return world.frictionVaries;
}

/** The most rows that the columns can have. */
export function activeContactCount(): i32 {
  return activeContacts.length;
}

/** An edit may have destroyed it since it was listed. */
function isSolid(contact: Contact): bool {
  return (contact.flags & (ACTIVE | INERT)) === ACTIVE;
}

function setCell(column: ContactColumn, stride: i32, row: i32, value: f64): void {
  table.set(column * stride + row, value);
}

/** What is too slow to tell from rest is 0. */
// @inline
function slipOf(contact: Contact, a: Body, b: Body): f64 {
  const slip = slipSpeed(contact, a, b);
  return select<f64>(slip, 0, abs(slip) > MIN_SLIP * sizeOf(a, b));
}

// @inline
function spinOf(a: Body, b: Body): f64 {
  return select<f64>(b.spin - a.spin, 0, abs(b.spin - a.spin) > MIN_SLIP);
}

/** Fills the table with columns of `stride` rows, one for each active contact that is solid, and returns their number. */
export function listContactColumns(stride: i32): i32 {
  table.reserve(stride * ContactColumn.Count);
  let row = 0;
  for (let index = 0; index < activeContacts.length; index++) {
    const contact = contacts.at(activeContacts.at(index).contact);
    if (!isSolid(contact)) continue;
    const a = bodies.at(contact.a);
    const b = bodies.at(contact.b);
    setCell(ContactColumn.State, stride, row, contact.state);
    setCell(ContactColumn.Friction, stride, row, contact.friction);
    setCell(ContactColumn.Slip, stride, row, slipOf(contact, a, b));
    setCell(ContactColumn.PreviousSlip, stride, row, contact.previousSlip);
    setCell(ContactColumn.Spin, stride, row, spinOf(a, b));
    setCell(ContactColumn.InverseMass, stride, row, a.invMass + b.invMass);
    setCell(ContactColumn.NormalForce, stride, row, contact.totalForce());
    setCell(ContactColumn.FrictionForce, stride, row, contact.frictionForce);
    setCell(ContactColumn.StaticFriction, stride, row, contact.staticFriction);
    setCell(ContactColumn.KineticFriction, stride, row++, contact.kineticFriction);
  }
  return row;
}

export function completeContactColumns(stride: i32): void {
  for (let index = 0, row = 0; index < activeContacts.length; index++) {
    const contact = contacts.at(activeContacts.at(index).contact);
    if (!isSolid(contact)) continue;
    setCell(ContactColumn.RollingFriction, stride, row, contact.rollingFriction);
    setCell(ContactColumn.A, stride, row, bodies.at(contact.a).entity);
    setCell(ContactColumn.B, stride, row, bodies.at(contact.b).entity);
    setCell(ContactColumn.NormalX, stride, row, contact.nx);
    setCell(ContactColumn.NormalY, stride, row++, contact.ny);
  }
}

/** Takes the table back. Returns a row whose friction is no number of 0 or more, and was left out, or NONE. */
export function takeContactColumns(stride: i32, rows: i32): i32 {
  let refused = NONE;
  world.statesDecided = true;
  // Switching friction on wakes the sleepers, whose contacts come after those listed.
  for (let index = 0, row = 0; index < activeContacts.length && row < rows; index++) {
    const contact = contacts.at(activeContacts.at(index).contact);
    if (!isSolid(contact)) continue;
    const friction = table.get(ContactColumn.Friction * stride + row);
    if (friction >= 0 && friction < Infinity) contact.friction = friction;
    else refused = row;
    if (contact.friction !== contact.kineticFriction) world.frictionVaries = true;

    contact.state = <u8>min<u32>(<u32>table.get(ContactColumn.State * stride + row), FrictionState.Rolling);
    contact.previousSlip = <f32>table.get(ContactColumn.Slip * stride + row);
    row++;
  }
  return refused;
}

/** For when a rule for friction starts or stops running. */
export function setFriction(on: bool): void {
  if (world.frictionOn === on) return;
  world.frictionOn = on;
  stopTracking();
  for (let index = 0; index < contacts.length; index++)
    contacts.at(index).friction = on ? contacts.at(index).kineticFriction : 0;
  disturbAll();
}

export enum ContactField {
  X = EndsField.Count,
  Y,
  NormalX,
  NormalY,
  Depth,
  NormalForce,
  State,
  Restitution,
  StaticFriction,
  KineticFriction,
  RollingFriction,
  Count,
}

/** Fills the table with a row for each contact that touches: those of one body, or with NONE all. Returns their number. */
export function listContacts(entity: i32): i32 {
  for (let index = 0; entity === NONE && index < contacts.length; index++) putContact(contacts.at(index));
  const body = bodyOfEntity(entity);
  for (let edge = body === NONE ? NONE : bodies.at(body).firstEdge; edge !== NONE; edge = nextEdge(edge))
    putContact(contactOfEdge(edge));
  return takeRows(ContactField.Count);
}

function putContact(contact: Contact): void {
  if (contact.is(INERT) || !contact.is(TOUCHING)) return;
  const a = bodies.at(contact.a);
  const b = bodies.at(contact.b);
  const unruled =
    slipOf(contact, a, b) !== 0
      ? FrictionState.Sliding
      : spinOf(a, b) !== 0
        ? FrictionState.Rolling
        : FrictionState.Stuck;
  put(a.entity);
  put(b.entity);
  put(colliderOf(contact.shapeA).entity);
  put(colliderOf(contact.shapeB).entity);
  put(a.x + offsetX(contact));
  put(a.y + offsetY(contact));
  put(contact.nx);
  put(contact.ny);
  put(greater(0, -contact.minSeparation()));
  put(contact.totalForce());
  put(world.frictionOn && world.statesDecided ? <i32>contact.state : unruled);
  put(contact.restitution);
  put(world.frictionOn ? contact.staticFriction : 0);
  put(world.frictionOn ? contact.kineticFriction : 0);
  put(world.frictionOn ? contact.rollingFriction : 0);
}
