// The convex pieces of a collider. A hull is two or more corners, counter-clockwise, rounded by a radius.
import { greater, length } from "../scalar.ts";
import { add, dot, scaled } from "../vector.ts";
import { Body, bodies, MOVABLE, rotateTo } from "./body.ts";
import { isTracking, note, stopTracking } from "./changes.ts";
import { Collider, colliders } from "./collider.ts";
import { copy, LIST, List } from "./list.ts";
import { POOL, Pool } from "./pool.ts";
import { NONE } from "./world.ts";

export enum ShapeKind {
  Vacant,
  /** One corner, its centre, unless the body is a DISC. */
  Circle,
  Hull,
  /** One corner, whose normal points out of the solid side. */
  Plane,
}

@unmanaged
export class Shape {
  /** The broad phase's box: left, bottom, right, top as f32. */
  box: v128;
  radius: f64;
  /** The moment and path for which the corners' world values hold. */
  posedAt: f64;
  posedVersion: u32;
  body: i32;
  /** The body's next shape. */
  next: i32;
  firstCorner: i32;
  /** Where the grid has it, or NONE. */
  entry: i32;
  cellX: i32;
  cellY: i32;
  count: u16;
  kind: u8;
  level: u8;

  collider: i32;
  /** Where the tree has it, or NONE. */
  leaf: i32;
  /** A bit for each face that another piece of its polygon, or another part of its body, covers. */
  internalFaces: u32;
  padding: u32;

  @inline corner(index: i32): Corner {
    return corners.at(this.firstCorner + index);
  }
  @inline cornerAfter(index: i32): Corner {
    return this.corner(index + 1 === <i32>this.count ? 0 : index + 1);
  }
  @inline isInternal(face: i32): bool {
    return <u32>face < 32 && ((this.internalFaces >> face) & 1) !== 0;
  }
}

/** A corner and the outward normal of the face that starts at it. Local values are about the centre of mass. */
@unmanaged
export class Corner {
  x: f64;
  y: f64;
  nx: f64;
  ny: f64;
  localX: f64;
  localY: f64;
  localNx: f64;
  localNy: f64;

  @inline get point(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Corner>("x"));
  }
  @inline set point(value: v128) {
    v128.store(changetype<usize>(this), value, offsetof<Corner>("x"));
  }
  @inline get normal(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Corner>("nx"));
  }
  @inline set normal(value: v128) {
    v128.store(changetype<usize>(this), value, offsetof<Corner>("nx"));
  }
}

export const shapes = changetype<Pool<Shape>>(memory.data(POOL));
export const corners = changetype<List<Corner>>(memory.data(LIST));

export function colliderOf(shape: i32): Collider {
  return colliders.at(shapes.at(shape).collider);
}

/** Brings the corners' world values to a moment of the tick. */
// @inline
export function pose(shape: Shape, body: Body, remaining: f64): void {
  const moment = body.is(MOVABLE) ? remaining : 0;
  if (shape.posedVersion !== body.version || shape.posedAt !== moment) transformCorners(shape, body, moment);
}

export function noteShape(shape: Shape): void {
  note(shapes, shapes.indexOf(shape));
  if (shape.count > 0) note(corners, shape.firstCorner, shape.count);
}

function transformCorners(shape: Shape, body: Body, moment: f64): void {
  if (isTracking && body.awakeIndex === NONE) {
    note(bodies, shape.body);
    noteShape(shape);
  }
  shape.posedVersion = body.version;
  shape.posedAt = moment;
  if (shape.count === 0) return;
  rotateTo(body, body.angleAt(moment));
  const centre = body.positionAt(moment);
  const xAxis = f64x2(body.cos, body.sin);
  const yAxis = f64x2(-body.sin, body.cos);
  for (let i = 0, count = <i32>shape.count; i < count; i++) {
    const corner = shape.corner(i);
    const offset = f64x2.add(scaled(xAxis, corner.localX), scaled(yAxis, corner.localY));
    const normal = f64x2.add(scaled(xAxis, corner.localNx), scaled(yAxis, corner.localNy));
    corner.point = add(centre, offset);
    corner.normal = normal;
  }
}

/** How far a posed shape's core, without its radius, extends in a direction. */
export function support(shape: Shape, body: Body, axis: v128, remaining: f64): f64 {
  if (shape.count === 0) return dot(body.positionAt(remaining), axis);
  let most = -Infinity;
  for (let i = 0; i < <i32>shape.count; i++) most = greater(most, dot(shape.corner(i).point, axis));
  return most;
}

export function addCorner(x: f64, y: f64): void {
  const corner = corners.push();
  corner.localX = x;
  corner.localY = y;
}

/** Room for one body's shapes, for the same reason as `reserveBodies`. */
export function reserveShapes(shapeCount: i32, cornerCount: i32): void {
  shapes.reserve(shapes.length + shapeCount);
  corners.reserve(corners.length + cornerCount);
}

/** Makes a shape of the last `count` corners added. */
export function createShape(body: Body, collider: i32, kind: ShapeKind, radius: f64, count: i32): Shape {
  const slot = shapes.allocate();
  const shape = shapes.at(slot);
  shape.kind = <u8>kind;
  shape.radius = radius;
  shape.body = body.index;
  shape.collider = collider;
  shape.count = <u16>count;
  shape.firstCorner = corners.length - count;
  shape.posedAt = NaN;
  shape.entry = shape.leaf = NONE;
  shape.next = body.firstShape;
  body.firstShape = slot;
  for (let i = 0; i < count; i++) {
    const from = shape.corner(i);
    const to = shape.cornerAfter(i);
    const span = length(to.localX - from.localX, to.localY - from.localY);
    from.localNx = span > 0 ? (to.localY - from.localY) / span : 0;
    from.localNy = span > 0 ? (from.localX - to.localX) / span : 1;
  }
  return shape;
}

const packedCorners = changetype<List<Corner>>(memory.data(LIST));
const vacantCorners = memory.data(4, 4);

export function destroyShapes(body: Body): void {
  for (let slot = body.firstShape; slot !== NONE; slot = shapes.at(slot).next) {
    const shape = shapes.at(slot);
    assert(shape.entry === NONE && shape.leaf === NONE, "a destroyed shape is still in the broad phase");
    shape.kind = <u8>ShapeKind.Vacant;
    shapes.free(slot);
    store<i32>(vacantCorners, load<i32>(vacantCorners) + shape.count);
  }
  body.firstShape = NONE;
  if (2 * load<i32>(vacantCorners) > corners.length + shapes.length) packCorners();
}

function packCorners(): void {
  stopTracking();
  for (let slot = 0; slot < shapes.length; slot++) {
    const shape = shapes.at(slot);
    if (shape.kind === ShapeKind.Vacant) continue;
    for (let i = 0; i < <i32>shape.count; i++) copy<Corner>(packedCorners.push(), shape.corner(i));
    shape.firstCorner = packedCorners.length - shape.count;
  }
  memory.copy(corners.base, packedCorners.base, packedCorners.length * offsetof<Corner>());
  corners.length = packedCorners.length;
  packedCorners.length = 0;
  store<i32>(vacantCorners, 0);
}
