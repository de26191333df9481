// Affine transforms, in the order of SVG's matrix(a b c d e f). `math` makes an import the same in every engine.
import { math } from "../../../api/math.ts";
import type { Point } from "../../../components/schema.ts";

export type Matrix = readonly [number, number, number, number, number, number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

export const radians = (degrees: number): number => (degrees / 180) * Math.PI;

export const translation = (x: number, y: number): Matrix => [1, 0, 0, 1, x, y];
export const scaling = (x: number, y = x): Matrix => [x, 0, 0, y, 0, 0];

export function rotation(angle: number): Matrix {
  const [cos, sin] = [math.cos(angle), math.sin(angle)];
  return [cos, sin, -sin, cos, 0, 0];
}

export const apply = (m: Matrix, [x, y]: Point): Point => [m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5]];

/** The last one acts first. */
export const compose = (...matrices: Matrix[]): Matrix =>
  matrices.reduce(
    (m, n) => [
      m[0] * n[0] + m[2] * n[1],
      m[1] * n[0] + m[3] * n[1],
      m[0] * n[2] + m[2] * n[3],
      m[1] * n[2] + m[3] * n[3],
      ...apply(m, [n[4], n[5]]),
    ],
    IDENTITY,
  );

export interface Pose {
  readonly x: number;
  readonly y: number;
  readonly angle: number;
}

export const placing = ({ x, y, angle }: Pose): Matrix => compose(translation(x, y), rotation(angle));
