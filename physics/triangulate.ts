// The constrained Delaunay triangulation of an outline, which of all its triangulations has the fattest triangles.
// It works on a set of edges and not on a ring, so the outline may touch itself, or reach a hole along a doubled edge.
import { turn } from "../components/outline.ts";
import type { Point } from "../components/schema.ts";

/** Two indices of corners. The solid is on its left. */
type Edge = readonly [from: number, to: number];

/** Of the vectors from `origin` to `a` and to `b`. */
const dot = (origin: Point, a: Point, b: Point): number =>
  (a[0] - origin[0]) * (b[0] - origin[0]) + (a[1] - origin[1]) * (b[1] - origin[1]);

export const isBetween = (point: Point, a: Point, b: Point): boolean => turn(a, b, point) === 0 && dot(point, a, b) < 0;

/** Edges that are added twice, in either direction, cancel. */
class Boundary {
  readonly edges = new Map<number, Edge>();
  readonly #cornerCount: number;

  constructor(cornerCount: number) {
    this.#cornerCount = cornerCount;
  }

  toggle(from: number, to: number): void {
    const key = Math.min(from, to) * this.#cornerCount + Math.max(from, to);
    if (from !== to && !this.edges.delete(key)) this.edges.set(key, [from, to]);
  }
}

/** The outline's edges, cut wherever a corner lies on one, and turned so that the even-odd inside is on their left. */
function boundaryOf(corners: readonly Point[], ring: readonly number[]): Boundary {
  const boundary = new Boundary(corners.length);
  ring.forEach((from, i) => {
    const to = ring[(i + 1) % ring.length];
    const [a, b] = [corners[from], corners[to]];
    const stops = [to];
    for (let c = 0; c < corners.length; c++) if (isBetween(corners[c], a, b)) stops.push(c);
    stops.sort((p, q) => dot(a, b, corners[p]) - dot(a, b, corners[q]));
    for (let k = 0; k < stops.length; k++) boundary.toggle(k === 0 ? from : stops[k - 1], stops[k]);
  });
  const edges = [...boundary.edges.values()];
  for (const [key, edge] of boundary.edges) {
    if (!isSolidOnLeft(corners, edges, edge)) boundary.edges.set(key, [edge[1], edge[0]]);
  }
  return boundary;
}

/** Counts the edges that cross a ray to the left from this one's middle. */
function isSolidOnLeft(corners: readonly Point[], edges: readonly Edge[], edge: Edge): boolean {
  const [a, b] = [corners[edge[0]], corners[edge[1]]];
  const middle: Point = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
  let isSolid = false;
  for (const other of edges) {
    const p = corners[other[0]];
    const q = corners[other[1]];
    const isAhead = dot(middle, b, p) > 0;
    if (other !== edge && isAhead !== dot(middle, b, q) > 0 && isAhead === turn(p, q, middle) > 0) isSolid = !isSolid;
  }
  return isSolid;
}

const isOnRight = (from: Point, to: Point, p: Point, q: Point): boolean =>
  turn(from, to, p) <= 0 && turn(from, to, q) <= 0;

/** Whether the segment from p to q reaches inside the counter-clockwise triangle, by the separating axis test. */
function enters(p: Point, q: Point, a: Point, b: Point, c: Point): boolean {
  if (isOnRight(a, b, p, q) || isOnRight(b, c, p, q) || isOnRight(c, a, p, q)) return false;
  const sides = [turn(p, q, a), turn(p, q, b), turn(p, q, c)];
  return Math.min(...sides) < 0 && Math.max(...sides) > 0;
}

/** Of the corners that make a clear triangle with the edge, the one that sees it under the widest angle. */
function apexOf(corners: readonly Point[], edges: readonly Edge[], [from, to]: Edge): number | undefined {
  const [a, b] = [corners[from], corners[to]];
  const cotangent = (c: number) => dot(corners[c], a, b) / turn(a, b, corners[c]);
  let candidates = edges.map((edge) => edge[0]).filter((c) => turn(a, b, corners[c]) > 0);
  while (candidates.length > 0) {
    const cotangents = candidates.map(cotangent);
    const best = candidates[cotangents.indexOf(Math.min(...cotangents))];
    const hides = (edge: Edge, c: number) => enters(corners[edge[0]], corners[edge[1]], a, b, corners[c]);
    const blocker = edges.find((edge) => hides(edge, best));
    if (!blocker) return best;
    candidates = candidates.filter((c) => !hides(blocker, c));
  }
  return undefined;
}

/** `ring` lists the outline's corners by index, in either winding. The triangles are counter-clockwise. */
export function triangulate(corners: readonly Point[], ring: readonly number[]): number[][] {
  const boundary = boundaryOf(corners, ring);
  const triangles: number[][] = [];
  // Euler's formula bounds the count, so that rounding cannot make this endless.
  while (boundary.edges.size > 0 && triangles.length < 2 * corners.length) {
    const edges = [...boundary.edges.values()];
    const [from, to] = edges[edges.length - 1];
    const apex = apexOf(corners, edges, [from, to]);
    boundary.toggle(from, to);
    if (apex === undefined) continue;
    triangles.push([from, to, apex]);
    boundary.toggle(from, apex);
    boundary.toggle(apex, to);
  }
  return triangles;
}
