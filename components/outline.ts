// What makes a list of points a usable outline.
import type { Point } from "./schema.ts";

/** Checking and splitting a polygon take quadratic time. Longer ground is a chain. */
const MAX_CORNERS = 1000;

/** Positive when a, b, c turn left. */
export const turn = (a: Point, b: Point, c: Point): number =>
  (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

const keyOf = (point: Point): string => `${point[0]} ${point[1]}`;

/** The points in their order, each one once. */
export function distinct(points: readonly Point[]): Point[] {
  return [...new Map(points.map((point) => [keyOf(point), point])).values()];
}

/** Positive for a counter-clockwise outline. */
export const signedArea = (corners: readonly Point[]): number =>
  corners.reduce((sum, corner, i) => sum + turn(corners[0], corner, corners[(i + 1) % corners.length]), 0) / 2;

function crossesItself(corners: readonly Point[]): boolean {
  const after = (i: number) => corners[(i + 1) % corners.length];
  const straddles = (i: number, j: number) =>
    turn(corners[i], after(i), corners[j]) * turn(corners[i], after(i), after(j)) < 0;
  const lows = corners.map((corner, i) => Math.min(corner[1], after(i)[1]));
  const highs = corners.map((corner, i) => Math.max(corner[1], after(i)[1]));
  for (let i = 0; i < corners.length; i++) {
    for (let j = i + 2; j < corners.length; j++) {
      if (lows[i] < highs[j] && lows[j] < highs[i] && straddles(i, j) && straddles(j, i)) return true;
    }
  }
  return false;
}

/**
 * A polygon's corners in order. It may come back to one, as it does to reach a hole, and that is then the same object.
 * Where coming back would make it cross itself, only the first visit counts.
 */
export function cornersOf(points: readonly Point[]): Point[] {
  const once = distinct(points);
  if (once.length === points.length) return once;
  const byKey = new Map(once.map((point) => [keyOf(point), point]));
  const visits = points.map((point) => byKey.get(keyOf(point)) as Point);
  const corners = visits.filter((corner, i) => corner !== visits[(i + 1) % visits.length]);
  return corners.length === once.length || corners.length > 2 * MAX_CORNERS || crossesItself(corners) ? once : corners;
}

/** What was expected of the points, if they will not do. */
export function outlineFault(points: readonly Point[], shape: "polygon" | "chain"): string | undefined {
  if (shape === "chain") {
    const hasLength = points.some((point) => point[0] !== points[0][0] || point[1] !== points[0][1]);
    return hasLength ? undefined : "at least 2 different points";
  }
  const once = distinct(points);
  if (once.length < 3) return "at least 3 different points";
  if (once.length > MAX_CORNERS) return `at most ${MAX_CORNERS} points (use a chain for long ground)`;
  const corners = cornersOf(points);
  if (corners.length > once.length && signedArea(corners) !== 0) return undefined;
  if (crossesItself(once)) return "an outline that does not cross itself";
  return signedArea(once) === 0 ? "points that are not all on one line" : undefined;
}
