// Takes in the world's edits. Being told the same thing twice changes nothing, so the host may tell more than it must.

import { dropVoidPairs, withdraw } from "./broad/pairs.ts";
import { mixed } from "./scalar.ts";
import {
  Body,
  bodies,
  COMPOUND,
  Column,
  CROWDED,
  DISC,
  DYNAMIC,
  EDITED,
  edited,
  HAS_MATERIAL,
  HOOKED,
  holdStill,
  JOINTED,
  KINEMATIC,
  LAYERED,
  MOVABLE,
  mirror,
  mirrored,
  OFF_CENTRE,
  PLACED,
  SENSOR,
  turnTo,
  VOID_CONTACTS,
} from "./state/body.ts";
import { contacts, SWITCHED_OFF } from "./state/contact.ts";
import { islands, isolate, wake } from "./state/island.ts";
import { linkJoints } from "./state/joint.ts";
import { setTouching } from "./state/journal.ts";
import { CALM, isMarked, MOVED, mark, marks, unmark, WATCHED, WITHDRAWN } from "./state/marks.ts";
import { releaseShapes } from "./state/shape.ts";
import { NONE, world } from "./state/world.ts";
import { clear, LIST, Numbers } from "./world/list.ts";

const voided = changetype<Numbers<i32>>(memory.data(LIST));

/** Makes room for more entities. */
export function setCapacity(count: i32): void {
  const old = bodies.length;
  bodies.resize(count);
  islands.resize(count);
  marks.resize(count);
  mirror.resize(Column.Count * count);
  for (let column = Column.Count - 1; column >= 0; column--) {
    memory.copy(mirror.address(column * count), mirror.address(column * old), 8 * old);
    memory.fill(mirror.address(column * count + old), 0, 8 * (count - old));
  }
  for (let index = old; index < count; index++) {
    const body = bodies.at(index);
    clear<Body>(body);
    body.cos = 1;
    body.firstShape = body.firstContact = body.firstMeeting = body.firstJoint = body.joint = NONE;
    marks.set(index, 0);
    isolate(index, body);
    islands.at(index).restless = 0;
  }
}

export function disturb(body: Body): void {
  if (!body.is(EDITED)) edited.push(body.index);
  if (!world.moved) world.onlyEdited = true;
  body.flags |= EDITED;
  mark(body.index, MOVED);
  world.moved = true;
  world.boxesStale = true;
  wake(body);
}

/** The settings of sleep are only compared, as a change to them wakes everything too. */
export function configure(
  restitutionRule: i32,
  frictionRule: i32,
  gainLimit: f64,
  frictionOn: bool,
  contactsOn: bool,
  impactsOn: bool,
  sleepThreshold: f64,
  sleepDelay: f64,
): void {
  world.gainLimit = gainLimit;
  world.impactsOn = impactsOn;
  const switches = 2 * i32(frictionOn) + i32(contactsOn);
  const rules = mixed(mixed(mixed(0, restitutionRule), frictionRule), switches);
  const hash = mixed(mixed(rules, sleepThreshold), sleepDelay);
  if (hash === world.settingsHash) return;
  world.settingsHash = hash;
  world.restitutionRule = restitutionRule;
  world.frictionRule = frictionRule;
  world.frictionOn = frictionOn;
  world.contactsOn = contactsOn;
  for (let index = 0; index < bodies.length; index++) disturb(bodies.at(index));
}

function voidPairs(body: Body): void {
  if (!isMarked(body.index, WITHDRAWN)) voided.push(body.index);
  withdraw(body);
  disturb(body);
  body.flags |= PLACED;
}

/** True when the entity, its kind or its outline is new. The host then adds its shapes and calls `finishShape`. */
export function beginShape(index: i32, serial: f64, dynamic: bool, kinematic: bool, sensor: bool, key: f64): bool {
  const body = bodies.at(index);
  const kind = (dynamic ? DYNAMIC : kinematic ? KINEMATIC : 0) | (sensor ? SENSOR : 0);
  const hash = mixed(mixed(mixed(0, serial), kind), key);
  if (hash === body.shapeHash) return false;
  voidPairs(body);
  releaseShapes(body);
  body.shapeHash = hash;
  body.traitsHash = 0;
  body.flags = (body.flags & (JOINTED | EDITED | PLACED)) | VOID_CONTACTS | kind;
  if (!dynamic) body.flags |= CROWDED;
  if (body.is(JOINTED)) world.jointsChanged = true;
  body.pullX = body.pullY = body.pullSpin = 0;
  body.load = 0;
  body.hits = 0;
  return true;
}

export function finishShape(index: i32, count: i32, x: f64, y: f64, size: f64, reach: f64, swing: f64): void {
  const body = bodies.at(index);
  body.centreX = x;
  body.centreY = y;
  body.size = body.is(MOVABLE) ? size : Infinity;
  if (count > 0) world.leastSize = min(world.leastSize, body.size);
  body.reach = reach;
  body.swing = swing;
  if (count === 1 && swing === 0) body.flags |= DISC;
  if (count > 1) body.flags |= COMPOUND;
  if (x !== 0 || y !== 0) body.flags |= OFF_CENTRE;
  place(index);
}

export function setTraits(
  index: i32,
  invMass: f64,
  invInertia: f64,
  layer: u32,
  mask: u32,
  hooked: bool,
  hasMaterial: bool,
  restitution: f64,
  staticFriction: f64,
  kineticFriction: f64,
  rollingFriction: f64,
  restitutionRule: i32,
  frictionRule: i32,
): void {
  const body = bodies.at(index);
  const flags = (hooked ? HOOKED : 0) | (hasMaterial ? HAS_MATERIAL : 0) | ((layer & mask & 1) === 0 ? LAYERED : 0);
  let hash = mixed(mixed(mixed(mixed(mixed(0, invMass), invInertia), layer), mask), flags);
  hash = mixed(mixed(mixed(mixed(hash, restitution), staticFriction), kineticFriction), rollingFriction);
  hash = mixed(mixed(hash, restitutionRule), frictionRule);
  if (hash === body.traitsHash) return;
  body.traitsHash = hash;
  body.flags = (body.flags & ~(HOOKED | HAS_MATERIAL | LAYERED)) | flags;
  body.invMass = invMass;
  body.invInertia = invInertia;
  body.layer = layer;
  body.mask = mask;
  body.restitution = restitution;
  body.staticFriction = staticFriction;
  body.kineticFriction = kineticFriction;
  body.rollingFriction = rollingFriction;
  body.restitutionRule = restitutionRule;
  body.frictionRule = frictionRule;
  unmark(index, WATCHED | CALM);
  if (hooked) mark(index, WATCHED);
  disturb(body);
}

/** Reads the body's pose and velocity from the mirror. */
export function place(index: i32): void {
  const body = bodies.at(index);
  body.x = mirrored(Column.X, index);
  body.y = mirrored(Column.Y, index);
  body.angle = mirrored(Column.Angle, index);
  if (body.is(OFF_CENTRE)) {
    turnTo(body, body.angle);
    body.x += body.cos * body.centreX - body.sin * body.centreY;
    body.y += body.sin * body.centreX + body.cos * body.centreY;
  }
  voidPairs(body);
  launch(index);
}

/** Reads the body's velocity from the mirror. */
export function launch(index: i32): void {
  const body = bodies.at(index);
  const movable = body.is(MOVABLE);
  body.vx = movable ? mirrored(Column.VelocityX, index) : 0;
  body.vy = movable ? mirrored(Column.VelocityY, index) : 0;
  body.spin = movable ? mirrored(Column.Spin, index) : 0;
  holdStill(body);
  disturb(body);
}

export function finishEdits(): void {
  if (world.jointsChanged) linkJoints();
  if (voided.length === 0) return;
  dropVoidPairs();
  for (let index = 0; index < contacts.length; index++) {
    const contact = contacts.at(index);
    if (((bodies.at(contact.a).flags | bodies.at(contact.b).flags) & VOID_CONTACTS) === 0) continue;
    // It now matches no pair, so the next listing drops it.
    setTouching(contact, false);
    contact.shapeA = NONE;
    contact.flags = SWITCHED_OFF;
  }
  for (let index = 0; index < voided.length; index++) {
    bodies.at(voided.get(index)).flags &= ~VOID_CONTACTS;
    unmark(voided.get(index), WITHDRAWN);
  }
  voided.length = 0;
}
