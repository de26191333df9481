// From a reader's shapes to a scene's colliders, with numbers rounded so that the file can be read.
import { turn } from "../../components/outline.ts";
import type { Point } from "../../components/schema.ts";
import type { Bag } from "../scene/fault.ts";
import type { Pose } from "./geometry/matrix.ts";
import { polygonsOf } from "./geometry/polygons.ts";
import type { Shape } from "./geometry/shapes.ts";
import type { Budget } from "./limits.ts";

export interface PlacedCollider {
  readonly collider: Bag;
  /** In the body's frame, without its zeros. */
  readonly offset: Partial<Pose>;
}

export function rounded(value: number, decimals: number): number {
  const scale = Number(`1e${decimals}`);
  return Math.round(value * scale) / scale;
}

export const withoutZeros = <Key extends string>(values: Record<Key, number>): Partial<Record<Key, number>> =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== 0)) as Record<Key, number>;

export const isEmpty = (bag: object): boolean => Object.keys(bag).length === 0;

const isSame = (a: Point, b: Point) => a[0] === b[0] && a[1] === b[1];

const isOnTheWay = (a: Point, b: Point, c: Point) =>
  turn(a, b, c) === 0 && (b[0] - a[0]) * (c[0] - b[0]) + (b[1] - a[1]) * (c[1] - b[1]) > 0;

function lineOf(given: readonly Point[], loop: boolean): Bag | undefined {
  const points = given
    .filter((point, i) => i === 0 || !isSame(point, given[i - 1]))
    .filter((point, i, all) => i === 0 || i === all.length - 1 || !isOnTheWay(all[i - 1], point, all[i + 1]));
  if (points.length < 2) return undefined;
  const isClosed = isSame(points[0], points[points.length - 1]);
  if (isClosed) points.pop();
  return { shape: "chain", points, loop: ((loop || isClosed) && points.length > 2) || undefined };
}

/** None if the shape has no size. */
export function collidersOf(shape: Shape, decimals: number, budget: Budget): PlacedCollider[] {
  const round = (value: number) => rounded(value, decimals);
  const point = ([x, y]: Point): Point => [round(x), round(y)];
  const one = (collider: Bag | undefined | false, offset = {}) => (collider ? [{ collider, offset }] : []);
  if (shape.kind === "area") {
    const polygons = polygonsOf(shape.rings, shape.evenOdd === true, decimals, budget);
    return polygons.map((points) => ({ collider: { shape: "polygon", points }, offset: {} }));
  }
  if (shape.kind === "line") return one(lineOf(shape.points.map(point), shape.loop === true));
  if (shape.kind === "box") {
    const [width, height] = point([shape.width, shape.height]);
    const offset = withoutZeros({ x: round(shape.x), y: round(shape.y), angle: round(shape.angle) && shape.angle });
    return one(width > 0 && height > 0 && { shape: "box", width, height }, offset);
  }
  const [from, to, radius] = [point(shape.from), point(shape.to), round(shape.radius)];
  if (!isSame(from, to)) return one({ shape: "segment", from, to, radius: radius || undefined });
  return one(radius > 0 && { shape: "circle", radius }, withoutZeros({ x: from[0], y: from[1] }));
}
