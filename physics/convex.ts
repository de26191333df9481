// Splits a simple polygon into convex pieces: clips ears, then merges neighbours wherever the result stays convex.
import { distinct, signedArea, turn } from "../components/outline.ts";
import type { Point } from "../components/schema.ts";

const around = <T>(ring: readonly T[], index: number): T => ring[(index + ring.length) % ring.length];

const turnAt = (ring: readonly Point[], index: number): number =>
  turn(around(ring, index - 1), ring[index], around(ring, index + 1));

/** Counter-clockwise, with no corner that only continues a line. */
function tidy(points: readonly Point[]): Point[] {
  const ring = distinct(points);
  const area = signedArea(ring);
  if (area < 0) ring.reverse();
  for (let index = ring.length - 1; index >= 0 && ring.length > 3; index--) {
    if (Math.abs(turnAt(ring, index)) <= 1e-12 * Math.abs(area)) ring.splice(index, 1);
  }
  return ring;
}

function isEar(ring: readonly Point[], index: number): boolean {
  const [a, b, c] = [around(ring, index - 1), ring[index], around(ring, index + 1)];
  const inside = (p: Point) =>
    p !== a && p !== b && p !== c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
  return turn(a, b, c) > 0 && !ring.some(inside);
}

function triangulate(corners: readonly Point[]): Point[][] {
  const ring = [...corners];
  const triangles: Point[][] = [];
  for (let index = 0, misses = 0; ring.length >= 3; index = (index + 1) % ring.length) {
    // An outline that touches itself can run out of clean ears.
    if (!isEar(ring, index) && misses++ < ring.length) continue;
    if (turnAt(ring, index) > 0) triangles.push([around(ring, index - 1), ring[index], around(ring, index + 1)]);
    ring.splice(index, 1);
    misses = 0;
  }
  return triangles;
}

/** The two as one, if they share an edge and that is convex. */
function merge(one: readonly Point[], other: readonly Point[]): Point[] | undefined {
  for (let i = 0; i < one.length; i++) {
    const j = other.indexOf(around(one, i + 1));
    if (j < 0 || around(other, j + 1) !== one[i]) continue;
    const rest = Array.from({ length: other.length - 2 }, (_, k) => around(other, j + 2 + k));
    const ring = one.toSpliced(i + 1, 0, ...rest);
    return ring.every((_, index) => turnAt(ring, index) >= 0) ? ring : undefined;
  }
  return undefined;
}

export function convexPieces(points: readonly Point[]): Point[][] {
  const ring = tidy(points);
  if (ring.every((_, index) => turnAt(ring, index) > 0)) return [ring];
  const pieces: Point[][] = [];
  for (let piece of triangulate(ring)) {
    for (let index = pieces.length - 1; index >= 0; index--) {
      const merged = merge(piece, pieces[index]);
      if (!merged) continue;
      piece = merged;
      pieces.splice(index, 1);
    }
    pieces.push(piece);
  }
  return pieces.map(tidy);
}
