// Points, quadrilaterals and rays against one geometry, all in its own frame.

import { math } from "../api/math.ts";
import { turn } from "../components/outline.ts";
import type { Point } from "../components/schema.ts";
import type { Geometry } from "./geometry.ts";

type Ring = readonly Point[];

const edgesOf = (ring: Ring): [Point, Point][] => ring.map((corner, i) => [corner, ring[(i + 1) % ring.length]]);

function distanceToEdge([x, y]: Point, [from, to]: [Point, Point]): number {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const share = Math.max(0, Math.min(1, ((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy || 1)));
  return math.hypot(x - from[0] - share * dx, y - from[1] - share * dy);
}

function isNear(point: Point, ring: Ring, radius: number): boolean {
  const edges = edgesOf(ring);
  return edges.every(([a, b]) => turn(a, b, point) > 0) || edges.some((edge) => distanceToEdge(point, edge) <= radius);
}

export function containsPoint({ pieces, radius }: Geometry, point: Point): boolean {
  return pieces.length === 0 ? point[1] <= 0 : pieces.some((part) => isNear(point, part, radius));
}

const cross = ([a, b]: [Point, Point], [c, d]: [Point, Point]): boolean =>
  turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;

/** `ring` is convex and counter-clockwise. */
export function overlapsRing(geometry: Geometry, ring: Ring): boolean {
  if (ring.some((corner) => containsPoint(geometry, corner))) return true;
  return geometry.pieces.some(
    (part) =>
      part.some((corner) => isNear(corner, ring, geometry.radius)) ||
      edgesOf(part).some((edge) => edgesOf(ring).some((side) => cross(edge, side))),
  );
}

export interface Crossing {
  /** How far along the ray, from 0 to 1. */
  readonly share: number;
  readonly normal: Point;
}

function crossFace(from: Point, [dx, dy]: Point, [a, b]: [Point, Point], radius: number): Crossing | undefined {
  const length = math.hypot(b[0] - a[0], b[1] - a[1]);
  const [nx, ny] = [(b[1] - a[1]) / length, (a[0] - b[0]) / length];
  const closing = -(dx * nx + dy * ny);
  const share = ((from[0] - a[0]) * nx + (from[1] - a[1]) * ny - radius) / closing;
  const along = ((from[1] + share * dy - a[1]) * nx - (from[0] + share * dx - a[0]) * ny) / length;
  // A hair beyond the ends, so that no ray slips between two faces.
  return closing > 0 && Math.abs(along - 0.5) <= 0.5 + 1e-12 ? { share, normal: [nx, ny] } : undefined;
}

function crossCorner(from: Point, [dx, dy]: Point, corner: Point, radius: number): Crossing | undefined {
  const [x, y] = [from[0] - corner[0], from[1] - corner[1]];
  const squared = dx * dx + dy * dy;
  const miss = x * dy - y * dx;
  const share = (-(x * dx + y * dy) - Math.sqrt(radius * radius * squared - miss * miss)) / squared;
  return radius > 0 ? { share, normal: [(x + share * dx) / radius, (y + share * dy) / radius] } : undefined;
}

/** Where a ray first enters. One that starts inside does not. */
export function firstCrossing(geometry: Geometry, from: Point, to: Point): Crossing | undefined {
  if (containsPoint(geometry, from)) return undefined;
  if (geometry.pieces.length === 0)
    return to[1] > 0 ? undefined : { share: from[1] / (from[1] - to[1]), normal: [0, 1] };
  const ray: Point = [to[0] - from[0], to[1] - from[1]];
  let first: Crossing | undefined;
  for (const edge of geometry.pieces.flatMap(edgesOf)) {
    for (const crossing of [
      crossFace(from, ray, edge, geometry.radius),
      crossCorner(from, ray, edge[0], geometry.radius),
    ]) {
      if (crossing && crossing.share >= 0 && crossing.share <= (first?.share ?? 1)) first = crossing;
    }
  }
  return first;
}
