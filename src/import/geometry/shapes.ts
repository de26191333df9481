// The shapes that readers give. A box or a circle stays one for as long as its transforms let it.
import { math } from "../../../api/math.ts";
import type { Point } from "../../../components/schema.ts";
import { apply, compose, type Matrix, type Pose, placing, scaling, translation } from "./matrix.ts";

export type Ring = readonly Point[];

export type Shape =
  /** Its rings may cross, overlap and make holes. */
  | { readonly kind: "area"; readonly rings: readonly Ring[]; readonly evenOdd?: boolean }
  | { readonly kind: "line"; readonly points: readonly Point[]; readonly loop?: boolean }
  | ({ readonly kind: "box"; readonly width: number; readonly height: number } & Pose)
  /** A capsule, or a circle if its ends are one point. */
  | { readonly kind: "round"; readonly from: Point; readonly to: Point; readonly radius: number };

export interface Rectangle {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** A polygon of this many corners has 99.9% of its circle's area. */
const CIRCLE_CORNERS = 80;
/** Editors write matrices to about six digits. */
const MATRIX_TOLERANCE = 1e-5;

export const cornersOf = ({ x, y, width, height }: Rectangle): Point[] => [
  [x, y],
  [x + width, y],
  [x + width, y + height],
  [x, y + height],
];

export const box = ({ x, y, width, height }: Rectangle): Shape => ({
  kind: "box",
  x: x + width / 2,
  y: y + height / 2,
  angle: 0,
  width: Math.abs(width),
  height: Math.abs(height),
});

export const circle = (centre: Point, radius: number): Shape => ({ kind: "round", from: centre, to: centre, radius });

export const ellipse = ({ x, y, width, height }: Rectangle): Shape =>
  transformed(circle([0.5, 0.5], 0.5), compose(translation(x, y), scaling(width, height)));

export function capsule({ x, y, width, height }: Rectangle): Shape {
  const radius = Math.min(width, height) / 2;
  return { kind: "round", from: [x + radius, y + radius], to: [x + width - radius, y + height - radius], radius };
}

/** The outlines of a shape, or a line's points. */
export function ringsOf(shape: Shape): readonly Ring[] {
  if (shape.kind === "area") return shape.rings;
  if (shape.kind === "line") return [shape.points];
  if (shape.kind === "box") {
    const { width, height } = shape;
    const place = placing(shape);
    return [cornersOf({ x: -width / 2, y: -height / 2, width, height }).map((corner) => apply(place, corner))];
  }
  const { from, to, radius } = shape;
  const heading = math.atan2(to[1] - from[1], to[0] - from[0]);
  const half = ([x, y]: Point, start: number) =>
    Array.from({ length: CIRCLE_CORNERS / 2 + 1 }, (_, i): Point => {
      const angle = start + (2 * Math.PI * i) / CIRCLE_CORNERS;
      return [x + radius * math.cos(angle), y + radius * math.sin(angle)];
    });
  return [[...half(to, heading - Math.PI / 2), ...half(from, heading + Math.PI / 2)]];
}

export const cornerCount = (shape: Shape): number =>
  shape.kind === "box" || shape.kind === "round" ? 4 : ringsOf(shape).reduce((sum, ring) => sum + ring.length, 0);

/** How a matrix stretches its two axes, if they stay at right angles. */
function stretchOf([a, b, c, d]: Matrix): Point | undefined {
  const [x, y] = [math.hypot(a, b), math.hypot(c, d)];
  return Math.abs(a * c + b * d) <= MATRIX_TOLERANCE * x * y ? [x, y] : undefined;
}

export function transformed(shape: Shape, matrix: Matrix): Shape {
  const move = (point: Point) => apply(matrix, point);
  if (shape.kind === "line") return { ...shape, points: shape.points.map(move) };
  if (shape.kind === "box") {
    const frame = compose(matrix, placing(shape));
    const stretch = stretchOf(frame);
    if (stretch) {
      // A box is the same after half a turn, so a mirrored one needs no angle.
      const angle = math.atan2(frame[0] < 0 ? -frame[1] : frame[1], Math.abs(frame[0]));
      const [width, height] = [shape.width * stretch[0], shape.height * stretch[1]];
      return { kind: "box", x: frame[4], y: frame[5], angle, width, height };
    }
  } else if (shape.kind === "round") {
    const stretch = stretchOf(matrix);
    if (stretch && Math.abs(stretch[0] - stretch[1]) <= MATRIX_TOLERANCE * stretch[0]) {
      return { kind: "round", from: move(shape.from), to: move(shape.to), radius: shape.radius * stretch[0] };
    }
  }
  const rings = ringsOf(shape).map((ring) => ring.map(move));
  return { kind: "area", rings, evenOdd: shape.kind === "area" && shape.evenOdd };
}

/** An upright box that grows to hold what it is given. */
export class Extent {
  left = Infinity;
  top = Infinity;
  right = -Infinity;
  bottom = -Infinity;

  add(points: readonly Point[], margin = 0): this {
    for (const [x, y] of points) {
      this.left = Math.min(this.left, x - margin);
      this.top = Math.min(this.top, y - margin);
      this.right = Math.max(this.right, x + margin);
      this.bottom = Math.max(this.bottom, y + margin);
    }
    return this;
  }

  addShape(shape: Shape): this {
    if (shape.kind === "round") return this.add([shape.from, shape.to], shape.radius);
    for (const ring of ringsOf(shape)) this.add(ring);
    return this;
  }

  get isEmpty(): boolean {
    return this.left > this.right;
  }

  get centre(): Point {
    return [(this.left + this.right) / 2, (this.top + this.bottom) / 2];
  }

  get rectangle(): Rectangle {
    return { x: this.left, y: this.top, width: this.right - this.left, height: this.bottom - this.top };
  }

  /** The largest coordinate, which is NaN if any is. */
  get reach(): number {
    return Math.max(-this.left, -this.top, this.right, this.bottom, 0);
  }
}
