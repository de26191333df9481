// The convex pieces of a collider. A hull is two or more corners, counter-clockwise, rounded by a radius.
import { length } from "../scalar.ts";
import { copy, LIST, List, Numbers } from "../world/list.ts";
import { Body, bodies, MOVABLE, turnTo } from "./body.ts";
import { NONE } from "./world.ts";

export enum Kind {
  Unused,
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
  posedStamp: u32;
  body: i32;
  /** The body's next shape. */
  next: i32;
  firstCorner: i32;
  /** Where the grid has it. */
  entry: i32;
  cellX: i32;
  cellY: i32;
  count: u16;
  kind: u8;
  level: u8;

  @inline corner(index: i32): Corner {
    return corners.at(this.firstCorner + index);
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
}

export const shapes = changetype<List<Shape>>(memory.data(LIST));
const corners = changetype<List<Corner>>(memory.data(LIST));
const unusedShapes = changetype<Numbers<i32>>(memory.data(LIST));

/** Whether it has a box in the grid. */
export function isFiled(shape: Shape): bool {
  return shape.kind === Kind.Circle || shape.kind === Kind.Hull;
}

/** Brings the corners' world values to a moment of the tick. */
export function pose(shape: Shape, body: Body, left: f64): void {
  const moment = body.is(MOVABLE) ? left : 0;
  if (shape.posedStamp === body.stamp && shape.posedAt === moment) return;
  shape.posedStamp = body.stamp;
  shape.posedAt = moment;
  turnTo(body, body.angleAt(moment));
  const centre = f64x2(body.xAt(moment), body.yAt(moment));
  const xAxis = f64x2(body.cos, body.sin);
  const yAxis = f64x2(-body.sin, body.cos);
  for (let i = 0, count = <i32>shape.count; i < count; i++) {
    const corner = shape.corner(i);
    const offset = f64x2.add(scaled(xAxis, corner.localX), scaled(yAxis, corner.localY));
    const normal = f64x2.add(scaled(xAxis, corner.localNx), scaled(yAxis, corner.localNy));
    v128.store(changetype<usize>(corner), f64x2.add(centre, offset), offsetof<Corner>("x"));
    v128.store(changetype<usize>(corner), normal, offsetof<Corner>("nx"));
  }
}

function scaled(vector: v128, factor: f64): v128 {
  return f64x2.mul(vector, f64x2.splat(factor));
}

/** How far a posed hull extends in a direction. */
export function extent(shape: Shape, nx: f64, ny: f64): f64 {
  let most = -Infinity;
  for (let i = 0; i < <i32>shape.count; i++) most = max(most, shape.corner(i).x * nx + shape.corner(i).y * ny);
  return most + shape.radius;
}

export function addCorner(x: f64, y: f64): void {
  const corner = corners.push();
  corner.localX = x;
  corner.localY = y;
}

/** Makes a shape of the last `count` corners added. */
export function addShape(index: i32, kind: i32, radius: f64, count: i32): void {
  const body = bodies.at(index);
  if (unusedShapes.length === 0) {
    unusedShapes.push(shapes.length);
    shapes.push();
  }
  const slot = unusedShapes.get(--unusedShapes.length);
  const shape = shapes.at(slot);
  shape.kind = <u8>kind;
  shape.radius = radius;
  shape.body = index;
  shape.count = <u16>count;
  shape.firstCorner = corners.length - count;
  shape.posedAt = NaN;
  shape.entry = NONE;
  shape.next = body.firstShape;
  body.firstShape = slot;
  for (let i = 0; i < count; i++) {
    const from = shape.corner(i);
    const to = shape.corner((i + 1) % count);
    const span = length(to.localX - from.localX, to.localY - from.localY);
    from.localNx = span > 0 ? (to.localY - from.localY) / span : 0;
    from.localNy = span > 0 ? (from.localX - to.localX) / span : 1;
  }
}

const spareCorners = changetype<List<Corner>>(memory.data(LIST));
const lostCorners = memory.data(4, 4);

export function releaseShapes(body: Body): void {
  for (let slot = body.firstShape; slot !== NONE; slot = shapes.at(slot).next) {
    shapes.at(slot).kind = <u8>Kind.Unused;
    unusedShapes.push(slot);
    store<i32>(lostCorners, load<i32>(lostCorners) + shapes.at(slot).count);
  }
  body.firstShape = NONE;
  if (2 * load<i32>(lostCorners) > corners.length + shapes.length) packCorners();
}

function packCorners(): void {
  for (let slot = 0; slot < shapes.length; slot++) {
    const shape = shapes.at(slot);
    if (shape.kind === Kind.Unused) continue;
    for (let i = 0; i < <i32>shape.count; i++) copy<Corner>(spareCorners.push(), shape.corner(i));
    shape.firstCorner = spareCorners.length - shape.count;
  }
  memory.copy(corners.base, spareCorners.base, spareCorners.length * offsetof<Corner>());
  corners.length = spareCorners.length;
  spareCorners.length = 0;
  store<i32>(lostCorners, 0);
}
