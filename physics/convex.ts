// Splits a polygon into convex pieces, by the method of Hertel and Mehlhorn: it triangulates, and then removes every
// diagonal that it can. The longest go first, which leaves fat pieces.
import { cornersOf, distinct, signedArea, turn } from "../components/outline.ts";
import type { Point } from "../components/schema.ts";
import { isBetween, triangulate } from "./triangulate.ts";

export interface ConvexPieces {
  /** Counter-clockwise, with a left turn at every corner. */
  readonly pieces: readonly (readonly Point[])[];
  /** By piece and edge, from corner i to the next: whether another piece has the same edge. Empty for a single piece. */
  readonly internal: readonly (readonly boolean[])[];
}

/** A corner is flat when the triangle with its neighbours is below this share of the polygon's area. */
const FLAT = 1e-12;

const around = <T>(ring: readonly T[], index: number): T => ring[(index + ring.length) % ring.length];

const turnAt = (ring: readonly Point[], index: number): number =>
  turn(around(ring, index - 1), ring[index], around(ring, index + 1));

/** Counter-clockwise, with no corner that only continues a line, unless the outline touches itself there. */
function tidy(corners: readonly Point[]): Point[] {
  const area = signedArea(corners);
  const ring = area < 0 ? corners.toReversed() : [...corners];
  for (let index = ring.length - 1; index >= 0 && ring.length > 3; index--) {
    if (Math.abs(turnAt(ring, index)) > FLAT * Math.abs(area)) continue;
    const corner = ring[index];
    const isTouched = ring.some((a, i) => (a === corner && i !== index) || isBetween(corner, a, around(ring, i + 1)));
    if (!isTouched) ring.splice(index, 1);
  }
  return ring;
}

function mergeTriangles(corners: readonly Point[], triangles: readonly number[][], flatTurn: number): ConvexPieces {
  const keyOf = (from: number, to: number) => from * corners.length + to;
  const pieceLeftOf = new Map<number, number[]>();
  const register = (piece: number[]) => {
    for (let i = 0; i < piece.length; i++) pieceLeftOf.set(keyOf(piece[i], around(piece, i + 1)), piece);
  };
  triangles.forEach(register);

  const squaredLength = ([from, to]: number[]) => {
    const [x, y] = [corners[to][0] - corners[from][0], corners[to][1] - corners[from][1]];
    return x * x + y * y;
  };
  const diagonals = triangles
    .flatMap((triangle) => triangle.map((from, i) => [from, around(triangle, i + 1)]))
    .filter(([from, to]) => from < to && pieceLeftOf.has(keyOf(to, from)))
    .sort((one, other) => squaredLength(other) - squaredLength(one));
  /** The piece on the left of an edge, from that edge's end to just before its start. */
  const restOf = (from: number, to: number) => {
    const piece = pieceLeftOf.get(keyOf(from, to)) as number[];
    const start = piece.indexOf(to);
    return piece.slice(1).map((_, i) => around(piece, start + i));
  };
  for (const [from, to] of diagonals) {
    const merged = [...restOf(from, to), ...restOf(to, from)];
    const ring = merged.map((corner) => corners[corner]);
    // A flat corner is not merged away, since its edge would be internal for only part of its length.
    if (!(turnAt(ring, 0) > flatTurn && turnAt(ring, merged.indexOf(from)) > flatTurn)) continue;
    pieceLeftOf.delete(keyOf(from, to));
    pieceLeftOf.delete(keyOf(to, from));
    register(merged);
  }

  const pieces = [...new Set(pieceLeftOf.values())];
  return {
    pieces: pieces.map((piece) => piece.map((corner) => corners[corner])),
    internal: pieces.map((piece) => piece.map((from, i) => pieceLeftOf.has(keyOf(around(piece, i + 1), from)))),
  };
}

/** It turns left at every corner, and goes round only once. */
function isConvex(ring: readonly Point[]): boolean {
  const leftmost = ring.filter(([x], i) => around(ring, i - 1)[0] >= x && around(ring, i + 1)[0] > x);
  return leftmost.length === 1 && ring.every((_, i) => turnAt(ring, i) > 0);
}

function split(outline: readonly Point[]): ConvexPieces | undefined {
  const ring = tidy(outline);
  if (isConvex(ring)) return { pieces: [ring], internal: [] };
  const corners = [...new Set(ring)];
  const indices = ring.map((corner) => corners.indexOf(corner));
  const triangles = triangulate(corners, indices);
  return triangles.length > 0 ? mergeTriangles(corners, triangles, FLAT * Math.abs(signedArea(ring))) : undefined;
}

export function convexPieces(points: readonly Point[]): ConvexPieces {
  // An outline that is drawn twice over encloses nothing by the even-odd rule, so each of its corners then counts once.
  return split(cornersOf(points)) ?? split(distinct(points)) ?? { pieces: [tidy(distinct(points))], internal: [] };
}
