// Takes in edits to bodies and colliders. Being told the same thing twice changes nothing, so the host may tell more than it must.

import { restoreProxies, touchedSleepers, withdraw } from "../broadphase/proxies.ts";
import { detachJoints, outdateJointsOf, rephaseGears } from "../joints/edit.ts";
import { buildMechanisms } from "../joints/mechanism.ts";
import { destroyContact } from "../narrowphase/update.ts";
import { greater, length, lesser } from "../scalar.ts";
import { MAX_SLIGHT_REWEIGHING, SLOP } from "../tolerances.ts";
import {
  Body,
  bodies,
  bodyOfEntity,
  COMPOUND,
  clearPath,
  DAMPED,
  DISC,
  DYNAMIC,
  EDITED,
  entities,
  entityToEdit,
  GROUND,
  HAS_FILTER,
  HAS_HOOK,
  HAS_SENSOR,
  JOINTED,
  KINEMATIC,
  MOVABLE,
  NUDGED,
  OFF_CENTRE,
  POINT,
  rotateTo,
} from "./body.ts";
import { note } from "./changes.ts";
import { Collider, colliders } from "./collider.ts";
import { contactOfEdge, forgetLoad } from "./contact.ts";
import { field, hashOfFields, MotionField, originX, originY, setField, table } from "./exchange.ts";
import { noteBody } from "./footprint.ts";
import { nameNotes } from "./journal.ts";
import { CACHE_LINE, clear } from "./list.ts";
import { isMarked, marks, setWatched } from "./marks.ts";
import { corners, createShape, destroyShapes, ShapeKind, shapes } from "./shape.ts";
import { addAwake, disturb, refilter, removeAwake, sortAwakeIfDue } from "./sleep.ts";
import { NONE, world } from "./world.ts";

export function createBody(entity: i32): i32 {
  assert(offsetof<Body>() % CACHE_LINE === 0, "bodies straddle cache lines");
  const index = bodies.allocate();
  if (index === marks.length) marks.push(0);
  const body = bodies.at(index);
  // A vacant record may still be listed as edited.
  const edited = isMarked(index, <u8>0xff) ? body.flags & EDITED : 0;
  clear<Body>(body);
  body.flags = edited;
  body.entity = entity;
  body.cos = 1;
  body.massSplit = 1;
  body.minExtent = Infinity;
  body.firstShape = body.firstEdge = body.firstEvent = body.firstJoint = body.firstCollider = NONE;
  body.awakeIndex = body.mechanism = body.island = NONE;
  return index;
}

export function reserveEntities(count: i32): void {
  if (bodies.length === GROUND) createBody(NONE);
  const old = entities.length;
  if (count <= old) return;
  entities.resize(count);
  memory.fill(
    changetype<usize>(entities.at(old)),
    <u8>NONE,
    changetype<usize>(entities.at(count)) - changetype<usize>(entities.at(old)),
  );
}

/** Lists that grow in turn move each other again and again, and the memory that they leave is never given back. */
export function reserveBodies(count: i32): void {
  bodies.reserve(count + 1);
  colliders.reserve(count);
  shapes.reserve(count);
}

/** The entity of the body that last took in this entity's collider, or NONE. */
export function ownerOf(entity: i32): i32 {
  return entity < entities.length ? entities.at(entity).owner : NONE;
}

export function isJointed(entity: i32): bool {
  return bodyOfEntity(entity) !== NONE && bodies.at(bodyOfEntity(entity)).is(JOINTED);
}

export function hasBody(entity: i32): bool {
  return bodyOfEntity(entity) !== NONE;
}

/**
 * Leaves a static body with no colliders. If as many shapes follow, they take the same slots, so the contacts may stay. A
 * body that grows in every tick would otherwise carry its load from a cold start in each.
 */
function strip(body: Body, keepsContacts: bool): void {
  disturb(body);
  withdraw(body);
  while (!keepsContacts && body.firstEdge !== NONE) {
    const contact = contactOfEdge(body.firstEdge);
    destroyContact(body.firstEdge >> 1, contact.a + contact.b - body.index);
  }
  nameNotes();
  destroyShapes(body);
  for (let index = body.firstCollider; index !== NONE; index = colliders.at(index).next) colliders.free(index);
  body.firstCollider = NONE;
  if (body.awakeIndex !== NONE) removeAwake(body);
  body.version = ++world.stamps;
  setWatched(body.index, false);
  body.flags &= JOINTED | EDITED;
}

export function removeBody(entity: i32): void {
  const index = bodyOfEntity(entity);
  if (index === NONE) return;
  strip(bodies.at(index), false);
  detachJoints(bodies.at(index));
  bodies.at(index).entity = entityToEdit(entity).body = NONE;
  bodies.free(index);
}

/** A body's record starts with its `MotionField`. */
export enum BodyField {
  Serial = MotionField.Count,
  Dynamic,
  Kinematic,
  /** These differ, all but surely, whenever the body's colliders or their numbers of pieces do, and their outlines. */
  LayoutKey,
  OutlineKey,
  CentreX,
  CentreY,
  InvMass,
  InvInertia,
  LinearDamping,
  SpinDamping,
}

/** The collider that `setCollider` takes next, and the one that `addShape` adds to. */
let nextCollider = NONE;
let lastCollider = NONE;

/**
 * Reads the record. True when the body or its outline is new: the host then calls `addCollider` and `addShape` for each.
 * Either way, it calls `setCollider` for each, in the same order, and then `finishBody`.
 */
export function setBody(entity: i32): bool {
  const outlineHash = hashOfFields(BodyField.Serial, BodyField.CentreY);
  const layoutHash = <u32>hashOfFields(BodyField.Serial, BodyField.LayoutKey);
  const sameLayout = entities.at(entity).body !== NONE && layoutHash === entities.at(entity).layoutHash;
  const isNew = !sameLayout || outlineHash !== entities.at(entity).outlineHash;
  if (isNew) {
    entityToEdit(entity).outlineHash = outlineHash;
    entityToEdit(entity).layoutHash = layoutHash;
  }
  if (entities.at(entity).body === NONE) {
    const created = createBody(entity);
    entityToEdit(entity).body = created;
  }
  const body = bodies.at(entities.at(entity).body);
  noteBody(body.index);
  if (isNew) resetBody(body, sameLayout);
  setMotion(body, isNew);
  const reweighed = body.invMass !== field(BodyField.InvMass);
  if (abs(body.invMass - field(BodyField.InvMass)) > MAX_SLIGHT_REWEIGHING * body.invMass) forgetLoad(body);
  const invInertia = field(BodyField.InvInertia);
  const newInertia = reweighed || isNew || (body.is(POINT) ? Infinity : body.invInertia) !== invInertia;
  if (newInertia) outdateJointsOf(body);
  if (
    newInertia ||
    body.linearDamping !== field(BodyField.LinearDamping) ||
    body.spinDamping !== field(BodyField.SpinDamping)
  ) {
    body.invMass = field(BodyField.InvMass);
    if (newInertia) body.invInertia = invInertia < Infinity ? invInertia : 0;
    body.linearDamping = field(BodyField.LinearDamping);
    body.spinDamping = field(BodyField.SpinDamping);
    body.flags &= ~(DAMPED | POINT);
    body.flags |= (body.linearDamping + body.spinDamping > 0 ? DAMPED : 0) | (invInertia < Infinity ? 0 : POINT);
    disturb(body);
  }
  nextCollider = body.firstCollider;
  lastCollider = NONE;
  return isNew;
}

function resetBody(body: Body, sameLayout: bool): void {
  strip(body, sameLayout);
  body.centreX = field(BodyField.CentreX);
  body.centreY = field(BodyField.CentreY);
  body.flags |= field(BodyField.Dynamic) ? DYNAMIC : field(BodyField.Kinematic) ? KINEMATIC : 0;
  if (body.centreX !== 0 || body.centreY !== 0) body.flags |= OFF_CENTRE;
  body.externalX = body.externalY = body.externalAlpha = 0;
  body.maxExtent = body.sweepRadius = 0;
  body.minExtent = Infinity;
  body.loadedContacts = 0;
  body.impactCost = 0;
  if (body.is(MOVABLE)) addAwake(body);
}

export function addCollider(bodyEntity: i32, entity: i32, sensor: bool, minExtent: f64): void {
  const body = bodies.at(entities.at(bodyEntity).body);
  const index = colliders.allocate();
  const collider = colliders.at(index);
  clear<Collider>(collider);
  collider.entity = entity;
  collider.sensor = sensor;
  collider.next = NONE;
  if (lastCollider === NONE) body.firstCollider = nextCollider = index;
  else colliders.at(lastCollider).next = index;
  lastCollider = index;
  entityToEdit(entity).owner = bodyEntity;
  if (sensor) body.flags |= HAS_SENSOR;
  if (body.is(DYNAMIC) && (!sensor || entity === bodyEntity)) body.minExtent = lesser(body.minExtent, minExtent);
}

/**
 * Makes a shape of the last `count` corners added. A circle with none is the body's only shape, at its centre.
 * A plane is given as a face, of which it keeps the first corner and the normal.
 */
export function addShape(bodyEntity: i32, kind: ShapeKind, radius: f64, count: i32, internalFaces: u32): void {
  const body = bodies.at(entities.at(bodyEntity).body);
  body.flags |= body.firstShape !== NONE ? COMPOUND : count === 0 ? DISC : 0;
  const shape = createShape(body, lastCollider, kind, radius, count);
  shape.internalFaces = internalFaces;
  if (kind === ShapeKind.Plane) corners.length -= --shape.count;
  let farthest: f64 = 0;
  for (let i = 0; i < <i32>shape.count; i++)
    farthest = greater(farthest, length(shape.corner(i).localX, shape.corner(i).localY));
  if (kind === ShapeKind.Plane) farthest = Infinity;
  body.sweepRadius = greater(body.sweepRadius, farthest);
  body.maxExtent = greater(body.maxExtent, farthest + radius);
}

export enum ColliderField {
  Layer,
  Mask,
  Group,
  Hooked,
  HasMaterial,
  Restitution,
  StaticFriction,
  KineticFriction,
  RollingFriction,
  RestitutionRule,
  FrictionRule,
}

export function setCollider(bodyEntity: i32): void {
  const body = bodies.at(entities.at(bodyEntity).body);
  note(colliders, nextCollider);
  const collider = colliders.at(nextCollider);
  nextCollider = collider.next;
  const layer = <u32>field(ColliderField.Layer);
  const mask = <u32>field(ColliderField.Mask);
  if (layer !== collider.layer || mask !== collider.mask || field(ColliderField.Group) !== collider.group) {
    refilter(body);
    collider.layer = layer;
    collider.mask = mask;
    collider.group = field(ColliderField.Group);
  }
  const materialHash = hashOfFields(ColliderField.Hooked, ColliderField.FrictionRule);
  if (materialHash === collider.materialHash) return;
  collider.materialHash = materialHash;
  collider.hooked = field(ColliderField.Hooked) !== 0;
  collider.hasMaterial = field(ColliderField.HasMaterial) !== 0;
  collider.restitution = field(ColliderField.Restitution);
  collider.staticFriction = field(ColliderField.StaticFriction);
  collider.kineticFriction = field(ColliderField.KineticFriction);
  collider.rollingFriction = field(ColliderField.RollingFriction);
  collider.restitutionRule = <u8>field(ColliderField.RestitutionRule);
  collider.frictionRule = <u8>field(ColliderField.FrictionRule);
  disturb(body);
}

export function finishBody(entity: i32): void {
  const body = bodies.at(entities.at(entity).body);
  assert(nextCollider === NONE, "the host left a collider out");
  let flags: u32 = 0;
  for (let index = body.firstCollider; index !== NONE; index = colliders.at(index).next) {
    const collider = colliders.at(index);
    if (collider.hooked) flags |= HAS_HOOK;
    if ((collider.layer & collider.mask & 1) === 0 || collider.group !== 0) flags |= HAS_FILTER;
  }
  body.flags = (body.flags & ~(HAS_HOOK | HAS_FILTER)) | flags;
  if (body.is(DYNAMIC) && body.minExtent === Infinity) body.minExtent = body.maxExtent;
  setWatched(body.index, body.is(HAS_HOOK));
}

/** Takes the record's pose and velocity where they differ from the body's. */
function setMotion(body: Body, isNew: bool): void {
  const x = field(MotionField.X);
  const y = field(MotionField.Y);
  const angle = field(MotionField.Angle);
  const teleported = isNew || x !== originX(body) || y !== originY(body) || angle !== body.angle;
  const vx = body.is(MOVABLE) ? field(MotionField.VelocityX) : 0;
  const vy = body.is(MOVABLE) ? field(MotionField.VelocityY) : 0;
  const spin = body.is(MOVABLE) ? field(MotionField.Spin) : 0;
  if (!teleported && vx === body.vx && vy === body.vy && spin === body.spin) return;
  disturb(body);
  if (teleported) setTransform(body, x, y, angle, isNew);
  body.vx = vx;
  body.vy = vy;
  body.spin = spin;
  clearPath(body);
}

function setTransform(body: Body, x: f64, y: f64, angle: f64, isNew: bool): void {
  refilter(body);
  const distance = length(x - originX(body), y - originY(body));
  if (distance > SLOP * body.minExtent) forgetLoad(body);
  if (distance < body.minExtent && !isNew) body.flags |= NUDGED;
  body.x = body.originX = x;
  body.y = body.originY = y;
  body.angle = body.startAngle = angle;
  if (body.is(OFF_CENTRE)) {
    rotateTo(body, angle);
    body.x += body.cos * body.centreX - body.sin * body.centreY;
    body.y += body.sin * body.centreX + body.cos * body.centreY;
  }
  body.startX = body.x;
  body.startY = body.y;
  if (body.is(JOINTED)) rephaseGears(body);
}

/** The table has a column for each `MotionField`, and then the entities. Returns one whose values are not finite, or NONE. */
export function setMotions(rows: i32): i32 {
  for (let row = 0; row < rows; row++) {
    const entity = <i32>table.get(MotionField.Count * rows + row);
    if (bodyOfEntity(entity) === NONE) continue;
    let sum: f64 = 0;
    for (let column = 0; column < MotionField.Count; column++) {
      setField(column, table.get(column * rows + row));
      sum += field(column);
    }
    if (!isFinite(sum)) return entity;
    setMotion(bodies.at(bodyOfEntity(entity)), false);
  }
  return NONE;
}

export function finishEdits(): void {
  buildMechanisms();
  restoreProxies();
  for (let index = 0; index < touchedSleepers.length; index++) disturb(bodies.at(touchedSleepers.get(index)));
  touchedSleepers.length = 0;
  sortAwakeIfDue();
}
