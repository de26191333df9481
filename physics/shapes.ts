// The geometry of a world's entities.

import { math } from "../api/math.ts";
import type { World } from "../api/world.ts";
import { SHAPES } from "../components/collider.ts";
import { Collider, Position } from "../components/index.ts";
import type { Columns, Point } from "../components/schema.ts";
import { type Geometry, measureOutline, type Outline } from "./geometry.ts";

export type ColliderColumns = Columns<typeof Collider.fields>;

export const CIRCLE = SHAPES.indexOf("circle");
const POLYGON = SHAPES.indexOf("polygon");
const CHAIN = SHAPES.indexOf("chain");

export const hasFaces = (shape: number): boolean => shape === POLYGON || SHAPES[shape] === "box";

/** By entity, and checked against the columns at each use. Circles are mostly handled without one. */
const geometries = new WeakMap<World, Map<number, Geometry>>();
/** Neighbours in a scene are often alike, and then share one. */
let latest: Geometry | undefined;
/** Polygons and chains are slow to measure, and copies and forks share their list of points. */
const byPoints = new WeakMap<readonly Point[], Geometry>();

const samePoint = (a: Point, b: Point): boolean => a[0] === b[0] && a[1] === b[1];

function describes(outline: Outline, collider: ColliderColumns, e: number): boolean {
  return (
    outline.shape === SHAPES[collider.shape[e]] &&
    outline.radius === collider.radius[e] &&
    outline.width === collider.width[e] &&
    outline.height === collider.height[e] &&
    samePoint(outline.from, collider.from[e]) &&
    samePoint(outline.to, collider.to[e]) &&
    outline.points === collider.points[e] &&
    outline.loop === (collider.loop[e] === 1)
  );
}

/** For an entity with a collider. */
export function geometryOf(world: World, e: number, collider: ColliderColumns = world.read(Collider)): Geometry {
  let known = geometries.get(world);
  if (!known) {
    known = new Map();
    geometries.set(world, known);
  }
  const cached = known.get(e);
  if (cached && describes(cached.outline, collider, e)) return cached;
  const hasPoints = collider.shape[e] === POLYGON || collider.shape[e] === CHAIN;
  if (hasPoints) latest = byPoints.get(collider.points[e]);
  if (!(latest && describes(latest.outline, collider, e))) {
    latest = measureOutline({
      shape: SHAPES[collider.shape[e]],
      radius: collider.radius[e],
      width: collider.width[e],
      height: collider.height[e],
      from: collider.from[e],
      to: collider.to[e],
      points: collider.points[e],
      loop: collider.loop[e] === 1,
    });
    if (hasPoints) byPoints.set(collider.points[e], latest);
  }
  if (collider.shape[e] !== CIRCLE) known.set(e, latest);
  return latest;
}

/** From the centre of mass to the farthest point. */
export function reachOf(world: World, e: number, collider: ColliderColumns): number {
  if (collider.shape[e] === CIRCLE) return collider.radius[e];
  const { swing, radius } = geometryOf(world, e, collider);
  return swing + radius;
}

/** The moment of inertia per kilogram. `factor` is the entity's inertiaFactor, or NaN. */
export function gyrationOf(world: World, e: number, collider: ColliderColumns, factor: number): number {
  const uniform = Number.isNaN(factor);
  if (uniform && collider.shape[e] !== CIRCLE) return geometryOf(world, e, collider).gyration;
  const reach = reachOf(world, e, collider);
  return (uniform ? 0.5 : factor) * reach * reach;
}

export function rotated([x, y]: Point, angle: number): Point {
  const [cos, sin] = [math.cos(angle), math.sin(angle)];
  return [cos * x - sin * y, sin * x + cos * y];
}

export function toWorld(world: World, e: number, local: Point): Point {
  const position = world.read(Position);
  const [x, y] = rotated(local, position.angle[e]);
  return [position.x[e] + x, position.y[e] + y];
}

export function toLocal(world: World, e: number, [x, y]: Point): Point {
  const position = world.read(Position);
  return rotated([x - position.x[e], y - position.y[e]], -position.angle[e]);
}
