// The memory through which the host and the kernel pass values. None of it outlasts the call that it is for.
import { mixed } from "../scalar.ts";
import { awakeBodies, awakeEntities, Body, bodies, bodyOfEntity, OFF_CENTRE, rotateTo } from "./body.ts";
import { LIST, Numbers } from "./list.ts";
import { NONE } from "./world.ts";

/** One record of numbers, laid out by one of the `Field` enums. */
const record = memory.data(8 * 48, 8);

export function recordAddress(): usize {
  return record;
}

export function field(index: i32): f64 {
  return load<f64>(record + 8 * index);
}

export function setField(index: i32, value: f64): void {
  store<f64>(record + 8 * index, value);
}

/** Columns or rows of numbers, too many for the record. */
export const table = changetype<Numbers<f64>>(memory.data(LIST));

export function reserveTable(count: i32): usize {
  table.reserve(count);
  return table.base;
}

export function tableAddress(): usize {
  return table.base;
}

/** Appends a number to the table. Whoever fills it so ends with `takeRows`. */
export function put(value: f64): void {
  table.push(value);
}

export function takeRows(width: i32): i32 {
  const count = table.length / width;
  table.length = 0;
  return count;
}

export enum MotionField {
  X,
  Y,
  Angle,
  VelocityX,
  VelocityY,
  Spin,
  Count,
}

/** The bodies that have moved since the host last fetched them, each with a row of `MotionField`. */
const movedEntities = changetype<Numbers<i32>>(memory.data(LIST));
const motion = changetype<Numbers<f64>>(memory.data(LIST));

/** Room for this many more rows. Growing in mid-solve would leave holes. */
export function reserveMotion(count: i32): void {
  movedEntities.reserve(movedEntities.length + count);
  motion.reserve(motion.length + MotionField.Count * count);
}

/** Tells the host where the body's path ends. */
export function publish(body: Body): void {
  reserveMotion(1);
  publishReserved(body);
}

/** The same, into room that has been reserved. */
// @inline
export function publishReserved(body: Body): void {
  movedEntities.set(movedEntities.length++, body.entity);
  if (body.is(OFF_CENTRE)) placeOrigin(body);
  const row = motion.address(motion.length);
  motion.length += MotionField.Count;
  v128.store(row, body.is(OFF_CENTRE) ? f64x2(body.originX, body.originY) : body.position, 8 * MotionField.X);
  store<f64>(row, body.angle, 8 * MotionField.Angle);
  v128.store(row, body.velocity, 8 * MotionField.VelocityX);
  store<f64>(row, body.spin, 8 * MotionField.Spin);
}

function placeOrigin(body: Body): void {
  rotateTo(body, body.angle);
  body.originX = body.x - (body.cos * body.centreX - body.sin * body.centreY);
  body.originY = body.y - (body.sin * body.centreX + body.cos * body.centreY);
}

export function originX(body: Body): f64 {
  return body.is(OFF_CENTRE) ? body.originX : body.x;
}

export function originY(body: Body): f64 {
  return body.is(OFF_CENTRE) ? body.originY : body.y;
}

/** Where a call leaves the addresses of the lists that it offers. */
export enum ListField {
  Entities,
  Values,
}

/** Offers the moved bodies, returns their number, and forgets them. */
export function takeMotion(): i32 {
  const count = movedEntities.length;
  setField(ListField.Entities, movedEntities.base);
  setField(ListField.Values, motion.base);
  movedEntities.length = motion.length = 0;
  return count;
}

/** Offers the awake bodies' entities, and returns their number. */
export function listAwake(): i32 {
  setField(ListField.Entities, awakeEntities.base);
  return awakeBodies.length;
}

export enum PathField {
  /** How far the centre of mass moved and the body turned in the last tick. */
  MovedX = MotionField.Count,
  MovedY,
  Turned,
  CentreX,
  CentreY,
}

/** Puts a body's pose and its last move in the record. False if the entity has no body. */
export function readPath(entity: i32): bool {
  if (bodyOfEntity(entity) === NONE) return false;
  const body = bodies.at(bodyOfEntity(entity));
  setField(MotionField.X, originX(body));
  setField(MotionField.Y, originY(body));
  setField(MotionField.Angle, body.angle);
  setField(PathField.MovedX, body.x - body.startX);
  setField(PathField.MovedY, body.y - body.startY);
  setField(PathField.Turned, body.angle - body.startAngle);
  setField(PathField.CentreX, body.centreX);
  setField(PathField.CentreY, body.centreY);
  return true;
}

export function hashOfFields(first: i32, last: i32): u64 {
  let hash: u64 = 1;
  for (let index = first; index <= last; index++) hash = mixed(hash, field(index));
  return hash;
}
