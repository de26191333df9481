// A collider as convex parts, with the area, centre and inertia that follow from them.

import { math } from "../api/math.ts";
import { turn } from "../components/outline.ts";
import type { Point } from "../components/schema.ts";
import { convexPieces } from "./convex.ts";

export interface Outline {
  readonly shape: "circle" | "plane" | "segment" | "box" | "polygon" | "chain";
  readonly radius: number;
  readonly width: number;
  readonly height: number;
  readonly from: Point;
  readonly to: Point;
  readonly points: readonly Point[];
  readonly loop: boolean;
}

/** All in the entity's frame. */
export interface Geometry {
  readonly outline: Outline;
  /** Each is one, two or more corners, counter-clockwise, rounded by `radius`. A plane has none. */
  readonly parts: readonly (readonly Point[])[];
  readonly radius: number;
  readonly area: number;
  readonly centre: Point;
  /** The moment of inertia about the centre, per kilogram. */
  readonly gyration: number;
  /** The inner radius, to which tolerances are relative. */
  readonly size: number;
  /** From the centre to the farthest corner. */
  readonly swing: number;
  /** Differs, all but surely, between any two outlines. Negative, as a circle's is its radius. */
  readonly key: number;
}

/** A bare line has no inner radius, so it takes this share of its half length. */
const LEAST_SIZE = 0.02;

const distance = (a: Point, b: Point): number => math.hypot(b[0] - a[0], b[1] - a[1]);

function partsOf({ shape, width, height, from, to, points, loop }: Outline): (readonly Point[])[] {
  const [x, y] = [width / 2, height / 2];
  if (shape === "plane") return [];
  if (shape === "circle") return [[[0, 0]]];
  if (shape === "segment") return [distance(from, to) > 0 ? [from, to] : [from]];
  if (shape === "polygon") return convexPieces(points);
  if (shape === "box")
    return convexPieces([
      [-x, -y],
      [x, -y],
      [x, y],
      [-x, y],
    ]);
  const links = points.slice(loop ? 0 : 1).map((end, i): Point[] => [points.at(loop ? i - 1 : i) as Point, end]);
  return links.filter(([start, end]) => distance(start, end) > 0);
}

/** A uniform piece of a body: how much it weighs, where, and its own gyration. */
interface Lump {
  weight: number;
  centre: Point;
  gyration: number;
}

function lumpsOf(part: readonly Point[], radius: number): Lump[] {
  const [a] = part;
  if (part.length > 2) {
    return part.slice(2).map((c, i) => {
      const b = part[i + 1];
      const sides = [distance(a, b), distance(b, c), distance(c, a)];
      const centre: Point = [(a[0] + b[0] + c[0]) / 3, (a[1] + b[1] + c[1]) / 3];
      return { weight: turn(a, b, c) / 2, centre, gyration: sides.reduce((sum, side) => sum + side * side, 0) / 36 };
    });
  }
  const b = part.at(-1) as Point;
  const length = distance(a, b);
  const centre: Point = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
  if (radius === 0) return [{ weight: length, centre, gyration: (length * length) / 12 }];
  // The two caps are half discs, whose centres lie 4r / 3pi beyond the ends.
  const caps = (radius * radius) / 2 + (length * length) / 4 + (4 * length * radius) / (3 * Math.PI);
  return [
    { weight: 2 * radius * length, centre, gyration: (length * length + 4 * radius * radius) / 12 },
    { weight: Math.PI * radius * radius, centre, gyration: caps },
  ];
}

function farthestCorner(parts: readonly (readonly Point[])[], from: Point): number {
  return parts.flat().reduce((most, corner) => Math.max(most, distance(from, corner)), 0);
}

function innerRadius(parts: readonly (readonly Point[])[], centre: Point, area: number): number {
  const edges = parts.flatMap((part) => part.map((corner, i) => [corner, part[(i + 1) % part.length]]));
  if (parts.length > 1) return area / edges.reduce((sum, [a, b]) => sum + distance(a, b), 0);
  return edges.reduce((least, [a, b]) => Math.min(least, turn(a, b, centre) / distance(a, b)), Infinity);
}

const bits = new Float64Array(1);
const halves = new Int32Array(bits.buffer);

function keyOf(parts: readonly (readonly Point[])[], radius: number): number {
  let [low, high] = [1, 2];
  for (const value of [radius, ...parts.flatMap((part) => [part.length, ...part.flat()])]) {
    bits[0] = value;
    low = Math.imul(low ^ halves[0] ^ (high >>> 15), 0x9e3779b1) + halves[1];
    high = Math.imul(high ^ halves[1] ^ (low >>> 13), 0x85ebca6b) + low;
  }
  return -1 - (low >>> 0) - (high >>> 12) * 0x100000000;
}

export function measureOutline(outline: Outline): Geometry {
  const parts = partsOf(outline);
  const solid = outline.shape === "box" || outline.shape === "polygon";
  const radius = solid || outline.shape === "plane" ? 0 : outline.radius;
  const key = keyOf(parts, radius);
  if (parts.length === 0) {
    return { outline, parts, radius, key, area: 0, centre: [0, 0], gyration: 0, size: Infinity, swing: Infinity };
  }
  const lumps = parts.flatMap((part) => lumpsOf(part, radius));
  const weight = lumps.reduce((sum, lump) => sum + lump.weight, 0);
  const mean = (value: (lump: Lump) => number) =>
    lumps.reduce((sum, lump) => sum + lump.weight * value(lump), 0) / weight;
  let centre: Point =
    parts[0].length === 1 ? parts[0][0] : [mean((lump) => lump.centre[0]), mean((lump) => lump.centre[1])];
  // Rounding must not make a symmetric shape off-centre.
  if (distance(centre, [0, 0]) < 1e-13 * farthestCorner(parts, centre)) centre = [0, 0];
  const offset = (lump: Lump) => distance(lump.centre, centre);
  const gyration = mean((lump) => lump.gyration + offset(lump) * offset(lump));
  const area = solid || radius > 0 ? weight : 0;
  const swing = farthestCorner(parts, centre);
  const size = Math.max(solid ? innerRadius(parts, centre, area) : radius, (LEAST_SIZE * swing) / parts.length);
  return { outline, parts, radius, key, area, centre, gyration, size, swing };
}

/** A kinematic body has no mass to have a centre of, so it turns about its origin. */
export function aboutOrigin(geometry: Geometry): Geometry {
  if (!(geometry.swing > 0 && geometry.swing < Infinity)) return geometry;
  return { ...geometry, centre: [0, 0], swing: farthestCorner(geometry.parts, [0, 0]) };
}
