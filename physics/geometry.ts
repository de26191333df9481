// A collider as convex pieces, with the area, centre and inertia that follow from them.

import { math } from "../api/math.ts";
import { turn } from "../components/outline.ts";
import type { Point } from "../components/schema.ts";
import { type ConvexPieces, convexPieces } from "./convex.ts";
import { Key } from "./key.ts";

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

type Pieces = ConvexPieces["pieces"];

/** All in the entity's frame. */
export interface Geometry extends ConvexPieces {
  readonly outline: Outline;
  /** Each is one, two or more corners, counter-clockwise, rounded by `radius`. A plane has none. */
  readonly pieces: Pieces;
  readonly radius: number;
  readonly area: number;
  /** Of a segment or chain with no radius, which has no area to spread a mass over. Otherwise 0. */
  readonly lineLength: number;
  readonly centre: Point;
  /** The moment of inertia about the centre, per kilogram. */
  readonly gyration: number;
  /** The inner radius, to which tolerances are relative. */
  readonly minExtent: number;
  /** From the centre to the farthest corner. */
  readonly swing: number;
  /** Differs, all but surely, between any two outlines. Negative, as a circle's is its radius. */
  readonly key: number;
}

/** A bare line has no inner radius, so it takes this share of its half length. */
const LINE_EXTENT_SHARE = 0.02;
const ORIGIN: Point = [0, 0];

const distance = (a: Point, b: Point): number => math.hypot(b[0] - a[0], b[1] - a[1]);

function linksOf(points: readonly Point[], loop: boolean): Pieces {
  const links: Point[][] = [];
  for (let i = loop ? 0 : 1; i < points.length; i++) {
    const start = points.at(i - 1) as Point;
    if (distance(start, points[i]) > 0) links.push([start, points[i]]);
  }
  return links;
}

function cornersOfBox(x: number, y: number): Point[] {
  return [
    [-x, -y],
    [x, -y],
    [x, y],
    [-x, y],
  ];
}

/** The radius field counts only for the shapes that it rounds. */
export const radiusOf = ({ shape, radius }: Outline): number =>
  shape === "circle" || shape === "segment" || shape === "chain" ? radius : 0;

export function piecesOf({ shape, width, height, from, to, points, loop }: Outline): ConvexPieces {
  if (shape === "polygon") return convexPieces(points);
  let pieces: Pieces = [];
  if (shape === "circle") pieces = [[ORIGIN]];
  else if (shape === "segment") pieces = [distance(from, to) > 0 ? [from, to] : [from]];
  else if (shape === "box") pieces = [cornersOfBox(width / 2, height / 2)];
  else if (shape === "chain") pieces = linksOf(points, loop);
  return { pieces, internal: [] };
}

/** Gets a uniform triangle, bar or pair of caps: its area or length, its centre, and its gyration about that. */
type LumpVisitor = (weight: number, x: number, y: number, gyration: number) => void;

/** The lumps are visited and not listed, as a chain may have millions. */
function forEachLump(pieces: Pieces, radius: number, visit: LumpVisitor): void {
  for (const piece of pieces) {
    const a = piece[0];
    for (let i = 2; i < piece.length; i++) {
      const [b, c] = [piece[i - 1], piece[i]];
      const [ab, bc, ca] = [distance(a, b), distance(b, c), distance(c, a)];
      const gyration = (ab * ab + bc * bc + ca * ca) / 36;
      visit(turn(a, b, c) / 2, (a[0] + b[0] + c[0]) / 3, (a[1] + b[1] + c[1]) / 3, gyration);
    }
    if (piece.length > 2) continue;
    const b = piece[piece.length - 1];
    const length = distance(a, b);
    const x = (a[0] + b[0]) / 2;
    const y = (a[1] + b[1]) / 2;
    visit(radius === 0 ? length : 2 * radius * length, x, y, (length * length + 4 * radius * radius) / 12);
    // The two caps are half discs, whose centres lie 4r / 3pi beyond the ends.
    const caps = (radius * radius) / 2 + (length * length) / 4 + (4 * length * radius) / (3 * Math.PI);
    if (radius > 0) visit(Math.PI * radius * radius, x, y, caps);
  }
}

export function farthestCorner(pieces: Pieces, from: Point): number {
  let farthest = 0;
  for (const piece of pieces) for (const corner of piece) farthest = Math.max(farthest, distance(from, corner));
  return farthest;
}

function innerRadius(pieces: Pieces, centre: Point, area: number): number {
  const edges = pieces.flatMap((piece) => piece.map((corner, i) => [corner, piece[(i + 1) % piece.length]]));
  if (pieces.length > 1) return area / edges.reduce((sum, [a, b]) => sum + distance(a, b), 0);
  return edges.reduce((least, [a, b]) => Math.min(least, turn(a, b, centre) / distance(a, b)), Infinity);
}

function keyOf(pieces: Pieces, radius: number): number {
  const key = new Key().add(radius);
  for (const piece of pieces) {
    key.add(piece.length);
    for (const corner of piece) key.add(corner[0]).add(corner[1]);
  }
  return -key.value;
}

/** The pieces' area or length, their centre, and their gyration about it. */
function distributionOf(pieces: Pieces, radius: number): { weight: number; centre: Point; gyration: number } {
  const sum = { weight: 0, x: 0, y: 0, moment: 0 };
  forEachLump(pieces, radius, (weight, x, y) => {
    sum.weight += weight;
    sum.x += weight * x;
    sum.y += weight * y;
  });
  let centre: Point = pieces[0].length === 1 ? pieces[0][0] : [sum.x / sum.weight, sum.y / sum.weight];
  // Rounding must not make a symmetric shape off-centre.
  if (distance(centre, ORIGIN) < 1e-13 * farthestCorner(pieces, centre)) centre = ORIGIN;
  forEachLump(pieces, radius, (weight, x, y, gyration) => {
    const offset = math.hypot(centre[0] - x, centre[1] - y);
    sum.moment += weight * (gyration + offset * offset);
  });
  return { weight: sum.weight, centre, gyration: sum.moment / sum.weight };
}

export function measureOutline(outline: Outline): Geometry {
  const { pieces, internal } = piecesOf(outline);
  const solid = outline.shape === "box" || outline.shape === "polygon";
  const radius = radiusOf(outline);
  const key = keyOf(pieces, radius);
  const isPlane = pieces.length === 0;
  const { weight, centre, gyration } = isPlane
    ? { weight: 0, centre: ORIGIN, gyration: 0 }
    : distributionOf(pieces, radius);
  const area = solid || radius > 0 ? weight : 0;
  const swing = isPlane ? Infinity : farthestCorner(pieces, centre);
  const inner = solid ? innerRadius(pieces, centre, area) : radius;
  const minExtent = Math.max(inner, (LINE_EXTENT_SHARE * swing) / pieces.length);
  return {
    outline,
    pieces,
    internal,
    radius,
    key,
    area,
    lineLength: weight - area,
    centre,
    gyration,
    minExtent,
    swing,
  };
}

/** A kinematic body has no mass to have a centre of, so it turns about its origin. */
export function aboutOrigin(geometry: Geometry): Geometry {
  if (!(geometry.swing > 0 && geometry.swing < Infinity)) return geometry;
  return { ...geometry, centre: ORIGIN, swing: farthestCorner(geometry.pieces, ORIGIN) };
}
