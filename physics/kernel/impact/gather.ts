// Builds the rows of an impact that is more than a simple bounce: its strikes, and then, spreading outwards, the joints
// and loaded contacts of the bodies involved. So a flipper hits like a flipper, and a ball bounces on a resting box.
import { collide, setEnds } from "../geometry/collide.ts";
import { hasSlot, isMotor, isOneSided, isSlack, measure, poseJoint } from "../hold/joint-rows.ts";
import { addMover, bodyOfMover, Mover, moverOf, movers } from "../hold/mover.ts";
import { addRow, aim, rows, weigh } from "../hold/rows.ts";
import { greater } from "../scalar.ts";
import { Body, bodies, DYNAMIC, MOVABLE, sizeOf } from "../state/body.ts";
import { Contact, contacts, INERT } from "../state/contact.ts";
import { endBody, JointKind, joints, MOST_ROWS } from "../state/joint.ts";
import { NONE, world } from "../state/world.ts";
import { BEARING, DEAD_ZONE, FLUSH, SLOP, STILL, TICK } from "../tolerances.ts";
import { LIST, List } from "../world/list.ts";
import { bounceOf, closingSpeed, strikes } from "./strike.ts";

/** Which joint a row belongs to. */
@unmanaged
class JointRow {
  row: i32;
  joint: i32;
  slot: i32;
  error: f64;
}

export const jointRows = changetype<List<JointRow>>(memory.data(LIST));
const support = changetype<Contact>(memory.data(offsetof<Contact>()));

/** A body's mover as it is at this moment. */
function enlist(body: Body, left: f64): Mover {
  if (body.mover !== 0 || !body.is(MOVABLE)) return moverOf(body);
  const mover = addMover(body);
  mover.vx = mover.lastVx = body.vxAt(left);
  mover.vy = mover.lastVy = body.vyAt(left);
  mover.spin = mover.lastSpin = body.spinAt(left);
  mover.dx = body.xAt(left) - body.x;
  mover.dy = body.yAt(left) - body.y;
  mover.turn = body.angleAt(left) - body.angle;
  return mover;
}

/** Beyond these numbers of bodies, only what is not dynamic still joins through a contact, or through a joint. */
export function gatherRows(left: f64, mostBodies: i32, mostJointed: i32): void {
  jointRows.length = 0;
  for (let index = 0; index < strikes.length; index++) {
    const strike = strikes.at(index);
    strike.lane = rows.length;
    addContactRows(strike, strike, bounceOf(strike, bodies.at(strike.a), bodies.at(strike.b)), FLUSH, left);
    strike.nextA = rows.length;
  }
  const batch = ++world.stamps;
  for (let index = 1; index < movers.length; index++) {
    const body = bodyOfMover(index);
    if (!body.is(DYNAMIC)) continue;
    for (let joint = body.firstJoint; joint !== NONE; joint = joints.at(joint).nextOf(body.index)) {
      if (joints.at(joint).batch !== batch) addJointRows(joint, body, left, mostJointed);
      joints.at(joint).batch = batch;
    }
    addSupports(body, left, mostBodies);
  }
}

function mayJoin(body: Body, mostBodies: i32): bool {
  return body.mover !== 0 || !body.is(DYNAMIC) || movers.length <= mostBodies;
}

function addSupports(body: Body, left: f64, mostBodies: i32): void {
  for (let index = body.firstContact; index !== NONE; index = contacts.at(index).nextOf(body.index)) {
    const contact = contacts.at(index);
    // Unloaded neighbours wait their turn, as in a cradle. Dead ones would only pass the blow back and forth.
    if (contact.is(INERT) || (!bearsWeight(contact) && contact.restitution > 0) || isStruck(contact)) continue;
    const other = bodies.at(contact.a + contact.b - body.index);
    if (other.is(DYNAMIC) && other.mover !== 0 && other.mover < body.mover) continue;
    if (!mayJoin(other, mostBodies)) continue;
    const a = bodies.at(contact.a);
    const b = bodies.at(contact.b);
    setEnds(support, contact.shapeA, contact.shapeB, contact.a, contact.b);
    const reach = bearsWeight(contact) ? SLOP : DEAD_ZONE;
    if (collide(support, a, b, left, reach * sizeOf(a, b))) addContactRows(support, contact, 0, reach, left);
  }
}

/** Balls that hang side by side may press on each other faintly, which does not make them one block. */
function bearsWeight(contact: Contact): bool {
  const a = bodies.at(contact.a);
  const b = bodies.at(contact.b);
  const pull = greater(abs(a.pullX) + abs(a.pullY), abs(b.pullX) + abs(b.pullY));
  return contact.totalForce() * (a.invMass + b.invMass) > BEARING * pull + (STILL * sizeOf(a, b)) / (TICK * TICK);
}

function isStruck(contact: Contact): bool {
  for (let index = 0; index < strikes.length; index++) {
    if (strikes.at(index).joins(contact.shapeA, contact.shapeB)) return true;
  }
  return false;
}

/** A row for each point within `reach` sizes, and one for friction. */
function addContactRows(geometry: Contact, surface: Contact, restitution: f64, reach: f64, left: f64): void {
  const bodyA = bodies.at(geometry.a);
  const bodyB = bodies.at(geometry.b);
  const a = enlist(bodyA, left);
  const b = enlist(bodyB, left);
  const first = rows.length;
  for (let point = 0; point < <i32>geometry.count; point++) {
    const second = point === 1;
    const gap = second ? geometry.secondGap : geometry.gap;
    if (gap > reach * sizeOf(bodyA, bodyB)) continue;
    const row = addRow(a, b);
    const leverA = second ? geometry.secondLeverA : geometry.leverA;
    aim(row, geometry.nx, geometry.ny, leverA, second ? geometry.secondLeverB : geometry.leverB);
    weigh(row);
    row.lower = 0;
    row.correction = greater(gap, 0);
    row.bounce = restitution > 0 && closingSpeed(geometry, bodyA, bodyB, second, left) > 0 ? restitution : 0;
  }
  if (surface.friction === 0 || rows.length === first) return;
  const row = addRow(a, b);
  aim(row, -geometry.ny, geometry.nx, geometry.armA, geometry.armB);
  weigh(row);
  row.normals = rows.length - 1 - first;
  row.friction = surface.friction;
  row.target = surface.surfaceSpeed;
}

/** Springs and motors have finite forces, so they pass on nothing in an instant. */
function addJointRows(index: i32, from: Body, left: f64, mostBodies: i32): void {
  const joint = joints.at(index);
  const end = endBody(joint.a);
  const base = endBody(joint.b);
  if (joint.kind === JointKind.Spring || !mayJoin(end === from ? base : end, mostBodies)) return;
  const a = enlist(base, left);
  const b = enlist(end, left);
  poseJoint(joint, 0);
  for (let slot = 0; slot < MOST_ROWS; slot++) {
    if (!hasSlot(joint, slot) || isMotor(joint, slot)) continue;
    const row = addRow(a, b);
    const error = measure(joint, slot, row);
    weigh(row);
    if (isOneSided(joint, slot)) {
      row.lower = 0;
      if (isSlack(joint, row, error)) row.mass = 0;
    }
    const entry = jointRows.push();
    entry.slot = slot;
    entry.row = rows.length - 1;
    entry.joint = index;
  }
}
