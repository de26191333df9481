// Shows the awake bodies to the rule for rest, and puts to sleep the islands whose bodies it has all found sleepy.
import { dropSleepingPairs } from "../broadphase/proxies.ts";
import { JOINT_ENDS, Joint, JointKind, jointOfEdge, nextJointEdge } from "../joints/joint.ts";
import { RowState } from "../joints/row.ts";
import { greater, lesser } from "../scalar.ts";
import { DEAD_ZONE, MIN_SPEED, SHIVER_TIME } from "../tolerances.ts";
import { manhattan } from "../vector.ts";
import { awakeBodies, Body, bodies, bodyOfEntity, DYNAMIC, KINEMATIC, SLEEPY } from "./body.ts";
import {
  ACTIVE,
  ActiveContact,
  activeContacts,
  COVER_ONLY,
  contactOfEdge,
  contacts,
  DISABLED,
  INERT,
  nextEdge,
  otherBodyOf,
  SENSING,
} from "./contact.ts";
import { table } from "./exchange.ts";
import { copy, LIST, Numbers } from "./list.ts";
import { ASLEEP, AWAKE, eitherMarked, isMarked, MOVED, mark, unmark, VISITED } from "./marks.ts";
import { putToSleep } from "./sleep.ts";
import { NONE, world } from "./world.ts";

/** The host may change the columns from `QuietTime` on. */
export enum AwakeColumn {
  Entity,
  Speed,
  QuietTime,
  Sleepy,
  Count,
}

const sleepy = changetype<Numbers<i32>>(memory.data(LIST));
/** By the solver's islands: whether one of its bodies is not sleepy. */
const restless = changetype<Numbers<u8>>(memory.data(LIST));
const visited = changetype<Numbers<i32>>(memory.data(LIST));

/** Its speed, or that of its recent mean motion if that is less: a body that only shivers goes nowhere. */
// @inline
function progressOf(body: Body, share: f64): f64 {
  body.meanVx += <f32>(share * ((body.x - body.startX) * world.tickRate - body.meanVx));
  body.meanVy += <f32>(share * ((body.y - body.startY) * world.tickRate - body.meanVy));
  body.meanSpin += <f32>(share * ((body.angle - body.startAngle) * world.tickRate - body.meanSpin));
  return lesser(
    abs(body.vx + body.pseudoVx) + abs(body.vy + body.pseudoVy) + abs(body.spin + body.pseudoSpin) * body.maxExtent,
    <f64>(abs(body.meanVx) + abs(body.meanVy)) + abs(body.meanSpin) * body.maxExtent,
  );
}

/** Fills the table with columns of `stride` rows, one for each awake dynamic body, and returns their number. */
export function listAwakeBodies(stride: i32): i32 {
  table.reserve(stride * AwakeColumn.Count);
  // An edit anywhere has the rule run once more, which must not count the last move twice.
  const share = world.averaged ? 0 : world.dt / (world.dt + SHIVER_TIME);
  world.averaged = true;
  let row = 0;
  for (let index = 0; index < awakeBodies.length; index++) {
    const body = bodies.at(awakeBodies.get(index));
    if (!body.is(DYNAMIC)) continue;
    const speed = progressOf(body, share);
    table.set(AwakeColumn.Entity * stride + row, body.entity);
    table.set(AwakeColumn.Speed * stride + row, speed > 0 ? speed / body.minExtent : 0);
    table.set(AwakeColumn.QuietTime * stride + row, body.quietTime);
    table.set(AwakeColumn.Sleepy * stride + row++, 0);
  }
  return row;
}

/** Takes the table back. A body that has been edited meanwhile starts afresh. */
export function sleepIslands(stride: i32, rows: i32): void {
  restless.zeros(rows);
  for (let row = 0; row < rows; row++) {
    const index = bodyOfEntity(<i32>table.get(AwakeColumn.Entity * stride + row));
    if (index === NONE || isMarked(index, MOVED)) continue;
    const body = bodies.at(index);
    body.quietTime = <f32>table.get(AwakeColumn.QuietTime * stride + row);
    if (table.get(AwakeColumn.Sleepy * stride + row) !== 0) sleepy.push(body.index);
    else if (<u32>body.island < <u32>restless.length) restless.set(body.island, 1);
  }
  // An island in which all are sleepy is followed afresh, as it may have gained contacts since the solve.
  let kept = 0;
  for (let index = 0; index < sleepy.length; index++) {
    const body = bodies.at(sleepy.get(index));
    if (<u32>body.island < <u32>restless.length && restless.get(body.island) !== 0) continue;
    body.flags |= SLEEPY;
    sleepy.set(kept++, body.index);
  }
  let slept = false;
  for (let index = 0; index < kept; index++)
    if (bodies.at(sleepy.get(index)).is(SLEEPY) && trySleep(sleepy.get(index))) slept = true;
  sleepy.length = restless.length = 0;
  if (!slept) return;
  dropSleepingPairs();
  dropSleepingContacts();
}

/** What the search of one island has found. */
let supported = false;
let blocked = false;

/** Whether it would go further than the dead zone if it were left alone. With no damping, any speed takes it there. */
function isGoingOn(body: Body): bool {
  const isPushed = body.externalX !== 0 || body.externalY !== 0 || body.externalAlpha !== 0;
  const room = isPushed ? 0 : DEAD_ZONE * body.minExtent;
  const sliding = manhattan(body.velocity) - body.linearDamping * room;
  const turning = abs(body.spin) * body.maxExtent - body.spinDamping * room;
  return greater(sliding, turning) > MIN_SPEED * body.minExtent;
}

/** An island may be stilled if the ground holds it, or if it would go nowhere by itself. */
function trySleep(first: i32): bool {
  supported = blocked = false;
  let moving = false;
  visitBody(bodies.at(first));
  for (let index = 0; index < visited.length; index++) {
    const body = bodies.at(visited.get(index));
    if (isGoingOn(body)) moving = true;
    followContacts(body);
    followJoints(body);
  }
  const sleeps = !blocked && (supported || !moving);
  for (let index = 0; index < visited.length; index++) {
    const body = bodies.at(visited.get(index));
    unmark(body.index, VISITED);
    body.nextAsleep = visited.get((index + 1) % visited.length);
    if (sleeps) putToSleep(body);
  }
  visited.length = 0;
  return sleeps;
}

function visitBody(body: Body): void {
  if (body.is(KINEMATIC) && (body.vx !== 0 || body.vy !== 0 || body.spin !== 0)) blocked = true;
  if (!body.is(DYNAMIC) || isMarked(body.index, VISITED)) return;
  if (!body.is(SLEEPY)) {
    blocked = true;
    return;
  }
  body.flags &= ~SLEEPY;
  mark(body.index, VISITED);
  visited.push(body.index);
}

function followContacts(body: Body): void {
  for (let edge = body.firstEdge; edge !== NONE; edge = nextEdge(edge)) {
    const contact = contactOfEdge(edge);
    if (contact.is(SENSING | DISABLED | COVER_ONLY)) continue;
    const other = otherBodyOf(contact, body);
    if (contact.surfaceSpeed !== 0) blocked = true;
    if (!other.is(DYNAMIC) && contact.totalForce() > 0) supported = true;
    visitBody(other);
  }
}

function followJoints(body: Body): void {
  for (let edge = body.firstJoint; edge !== NONE; edge = nextJointEdge(edge)) {
    const joint = jointOfEdge(edge);
    if (joint.motorSpeed !== 0 && joint.state2 === RowState.Driving) blocked = true;
    if (isTiedToGround(joint)) supported = true;
    for (let end = 0; end < JOINT_ENDS; end++) visitBody(bodies.at(joint.body(end)));
  }
}

/** A slack rope holds nothing. */
function isTiedToGround(joint: Joint): bool {
  const holds = joint.state0 === RowState.Locked || joint.force0 !== 0 || joint.force1 !== 0;
  return (
    holds && ((bodies.at(joint.a).flags & bodies.at(joint.b).flags & DYNAMIC) === 0 || joint.kind === JointKind.Pulley)
  );
}

function dropSleepingContacts(): void {
  let kept = 0;
  for (let index = 0; index < activeContacts.length; index++) {
    const contact = contacts.at(activeContacts.at(index).contact);
    const stays = contact.is(INERT | COVER_ONLY)
      ? eitherMarked(contact.a, contact.b, AWAKE)
      : !eitherMarked(contact.a, contact.b, ASLEEP);
    if (stays) copy<ActiveContact>(activeContacts.at(kept++), activeContacts.at(index));
    else contact.flags &= ~ACTIVE;
  }
  activeContacts.length = kept;
}

export function isAsleep(entity: i32): bool {
  return bodyOfEntity(entity) !== NONE && isMarked(bodyOfEntity(entity), ASLEEP);
}
