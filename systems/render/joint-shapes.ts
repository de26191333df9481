// What the drawings of the joints share.
import { math } from "../../api/math.ts";
import type { Pen } from "../../api/pen.ts";
import type { World } from "../../api/world.ts";
import type { Point } from "../../components/schema.ts";
import type { Pose } from "./outline.ts";
import { BACKGROUND } from "./palette.ts";

/** A joint as it stands: its two anchors in world coordinates. */
export interface JointEnds {
  e: number;
  kind: string;
  a: Point;
  b: Point;
  /** The pose of body b, or undefined when that end is the world. */
  base: Pose | undefined;
  /** NaN for the joints that have none. */
  length: number;
}

export interface Line {
  readonly stroke: number;
  readonly width: number;
  readonly opacity: number;
}

export type DrawJoint = (world: World, pen: Pen, joint: JointEnds, line: Line) => void;

export const distance = (a: Point, b: Point): number => math.hypot(b[0] - a[0], b[1] - a[1]);

export const polar = ([x, y]: Point, radius: number, angle: number): Point => [
  x + radius * math.cos(angle),
  y + radius * math.sin(angle),
];

/** The point `share` of the way from a to b, moved `aside` to the left. */
export function between(a: Point, b: Point, share: number, aside = 0): Point {
  const dx = b[0] - a[0];
  const dy = b[1] - a[1];
  const across = aside / (distance(a, b) || 1);
  return [a[0] + dx * share - dy * across, a[1] + dy * share + dx * across];
}

/** Its width goes by its length at rest, so that it does not swell as it stretches. */
export function coil(a: Point, b: Point, restLength: number, pixel: number, bends = 14): Point[] {
  const width = Math.max(3 * pixel, Math.min(9 * pixel, (1.1 / bends) * (restLength || distance(a, b))));
  const turns = Array.from({ length: bends }, (_, i) =>
    between(a, b, 0.12 + (0.76 * (i + 0.5)) / bends, i % 2 ? width : -width),
  );
  return [a, between(a, b, 0.12), ...turns, between(a, b, 0.88), b];
}

export function drawPin(pen: Pen, at: Point, line: Line): void {
  pen.circle(...at, 4 * pen.pixel, { ...line, fill: BACKGROUND });
  pen.disc(...at, 1.25 * pen.pixel, line.stroke, line.opacity);
}

/** A dot on a body, and an eye where the end is the world. */
export function drawEnds(pen: Pen, { a, b, base }: JointEnds, line: Line): void {
  pen.disc(...a, 2 * pen.pixel, line.stroke, line.opacity);
  if (base) pen.disc(...b, 2 * pen.pixel, line.stroke, line.opacity);
  else pen.circle(...b, 3 * pen.pixel, { ...line, fill: BACKGROUND });
}
