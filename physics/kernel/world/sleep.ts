// Waking and sleeping. A sleeper is in none of the lists that a tick goes through, and its shapes are in the tree.
import { hasSleepers, moveToGrid, moveToTree, withdraw } from "../broadphase/proxies.ts";
import { JOINT_ENDS, jointOfEdge, nextJointEdge } from "../joints/joint.ts";
import { activateContact } from "../narrowphase/roles.ts";
import {
  awakeBodies,
  awakeEntities,
  Body,
  bodies,
  clearPath,
  DYNAMIC,
  EDITED,
  forgetJointForces,
  GROUND,
  MOVABLE,
  TELEPORTED,
} from "./body.ts";
import { ACTIVE, contactOfEdge, nextEdge, otherBodyOf } from "./contact.ts";
import { publish } from "./exchange.ts";
import { noteBody } from "./footprint.ts";
import { LIST, Numbers } from "./list.ts";
import { ASLEEP, AWAKE, isMarked, MOVED, mark, unmark } from "./marks.ts";
import { NONE, world } from "./world.ts";

/** The bodies that are EDITED. */
export const editedBodies = changetype<Numbers<i32>>(memory.data(LIST));

/** How many bodies have left `awakeBodies` since it was in order. */
const displaced = memory.data(4, 4);

export function addAwake(body: Body): void {
  assert(<u32>body.awakeIndex >= <u32>awakeBodies.length || awakeBodies.get(body.awakeIndex) !== body.index);
  body.awakeIndex = awakeBodies.length;
  awakeBodies.push(body.index);
  awakeEntities.push(body.is(DYNAMIC) ? body.entity : NONE);
  mark(body.index, AWAKE);
}

export function removeAwake(body: Body): void {
  assert(awakeBodies.get(body.awakeIndex) === body.index);
  const last = awakeBodies.get(--awakeBodies.length);
  awakeBodies.set(body.awakeIndex, last);
  awakeEntities.set(body.awakeIndex, awakeEntities.get(--awakeEntities.length));
  bodies.at(last).awakeIndex = body.awakeIndex;
  body.awakeIndex = body.island = NONE;
  unmark(body.index, AWAKE);
  store<i32>(displaced, load<i32>(displaced) + 1);
}

/** Every pass over the awake bodies is several times as fast when it reads memory in order. */
export function sortAwakeIfDue(): void {
  if (24 * load<i32>(displaced) < awakeBodies.length + (bodies.length >> 3) + 2048) return;
  store<i32>(displaced, 0);
  awakeBodies.length = awakeEntities.length = 0;
  for (let index = 0; index < bodies.length; index++) if (isMarked(index, AWAKE)) addAwake(bodies.at(index));
}

/** Wakes the body's island, if it sleeps. This adds pairs and active contacts. */
// @inline
export function wakeIfAsleep(index: i32): void {
  if (isMarked(index, ASLEEP)) wakeIsland(index);
}

function wakeIsland(first: i32): void {
  let index = first;
  do {
    const body = bodies.at(index);
    noteBody(index);
    unmark(index, ASLEEP);
    addAwake(body);
    body.quietTime = 0;
    for (let edge = body.firstEdge; edge !== NONE; edge = nextEdge(edge)) {
      if (!contactOfEdge(edge).is(ACTIVE)) activateContact(edge >> 1);
    }
    index = body.nextAsleep;
  } while (index !== first);
  moveToGrid(first);
}

/** Also starts the body's wait for sleep again. */
export function wake(body: Body): void {
  wakeIfAsleep(body.index);
  body.quietTime = 0;
}

/** Something about the body has changed, so its contacts are worked out afresh, and what it touches wakes. */
export function disturb(body: Body): void {
  wake(body);
  if (body.is(EDITED)) return;
  noteBody(body.index);
  body.flags |= EDITED;
  editedBodies.push(body.index);
  mark(body.index, MOVED);
  world.moved = true;
  if (body.is(DYNAMIC)) return;
  for (let edge = body.firstEdge; edge !== NONE; edge = nextEdge(edge)) {
    const contact = contactOfEdge(edge);
    wake(otherBodyOf(contact, body));
    if (!contact.is(ACTIVE)) activateContact(edge >> 1);
  }
  for (let edge = body.firstJoint; edge !== NONE; edge = nextJointEdge(edge)) {
    for (let end = 0; end < JOINT_ENDS; end++) wake(bodies.at(jointOfEdge(edge).body(end)));
  }
}

/** The caller has linked the island into a ring, and goes on to drop its pairs and contacts from their lists. */
export function putToSleep(body: Body): void {
  assert(body.is(DYNAMIC) && !isMarked(body.index, MOVED), "a body falls asleep with its contacts out of date");
  removeAwake(body);
  mark(body.index, ASLEEP);
  body.vx = body.vy = body.spin = 0;
  body.startX = body.x;
  body.startY = body.y;
  body.startAngle = body.angle;
  clearPath(body);
  publish(body);
  moveToTree(body);
}

/** What the body may collide with has changed, so its pairs are found again. */
export function refilter(body: Body): void {
  disturb(body);
  withdraw(body);
  body.flags |= TELEPORTED;
  forgetJointForces(body);
}

export function wakeAll(): void {
  for (let index = GROUND + 1; hasSleepers() && index < bodies.length; index++) {
    if (isMarked(index, ASLEEP)) wake(bodies.at(index));
  }
}

export function disturbAll(): void {
  for (let index = GROUND + 1; index < bodies.length; index++) {
    if (bodies.at(index).is(MOVABLE)) disturb(bodies.at(index));
  }
}
