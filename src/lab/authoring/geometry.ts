// Points and poses for the building tools.
import type { Point } from "../../../components/schema.ts";
import type { Pose } from "../../../systems/render/outline.ts";

export const WORLD: Pose = { x: 0, y: 0, angle: 0 };

/** Without the rounding noise, so that a scene file says 0.3 and not 0.30000000000000004. */
export const tidy = (value: number): number => Number(Number(value.toFixed(12)).toPrecision(12)) + 0;
export const tidyPoint = ([x, y]: Point): Point => [tidy(x), tidy(y)];

export const plus = (a: Point, b: Point): Point => [a[0] + b[0], a[1] + b[1]];
export const minus = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1]];
export const times = ([x, y]: Point, factor: number): Point => [x * factor, y * factor];
export const distance = (a: Point, b: Point): number => Math.hypot(b[0] - a[0], b[1] - a[1]);
export const heading = (from: Point, to: Point): number => Math.atan2(to[1] - from[1], to[0] - from[0]);
export const middle = (points: readonly Point[]): Point => times(points.reduce(plus), 1 / points.length);
export const originOf = ({ x, y }: Pose): Point => [x, y];

export function turned([x, y]: Point, angle: number): Point {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  return [cos * x - sin * y, sin * x + cos * y];
}

export const toWorld = (pose: Pose, point: Point): Point => plus(originOf(pose), turned(point, pose.angle));
export const toLocal = (pose: Pose, point: Point): Point =>
  tidyPoint(turned(minus(point, originOf(pose)), -pose.angle));
export const poseAt = ([x, y]: Point, angle = 0): Pose => ({ x: tidy(x), y: tidy(y), angle: tidy(angle) });

export const snapTo = (value: number, step: number): number => tidy(Math.round(value / step) * step);

/** The first of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least `least`. */
export function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return tidy(power * ([1, 2, 5].find((multiple) => multiple * power >= least) ?? 10));
}
