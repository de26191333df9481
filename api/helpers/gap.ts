// The distance between two colliders of any shape.

import type { Collider } from "../../components/collider.ts";
import type { Point, Values } from "../../components/schema.ts";
import { math } from "../math.ts";
import type { Pose } from "../world.ts";
import { frameOf } from "./frames.ts";

type Shape = Values<typeof Collider.fields>;

/** Every shape but the plane is a line through some corners, thickened by a radius and perhaps filled. */
interface Outline {
  readonly corners: readonly Point[];
  readonly radius: number;
  readonly filled: boolean;
}

function localCorners({ shape, width, height, from, to, points, loop }: Shape): readonly Point[] {
  if (shape === "segment") return [from, to];
  if (shape === "chain" && !loop) return points;
  if (shape === "chain" || shape === "polygon") return [...points, points[0]];
  if (shape === "box")
    return [0, 1, 2, 3, 0].map((i) => [(i % 3 ? width : -width) / 2, (i < 2 ? -height : height) / 2]);
  return [0, 1].map(() => [0, 0]);
}

function outlineOf(shape: Shape, pose: Pose): Outline {
  const filled = shape.shape === "box" || shape.shape === "polygon";
  const corners = localCorners(shape).map(frameOf(pose));
  return { corners, filled, radius: filled ? 0 : shape.radius };
}

const side = (a: Point, b: Point, p: Point) => (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]);

function pointToEdge(p: Point, a: Point, b: Point): number {
  const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
  const along = Math.max(0, Math.min(1, ((p[0] - a[0]) * dx + (p[1] - a[1]) * dy) / (dx * dx + dy * dy || 1)));
  return math.hypot(p[0] - a[0] - along * dx, p[1] - a[1] - along * dy);
}

function edgeToEdge(a: Point, b: Point, c: Point, d: Point): number {
  if (side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0) return 0;
  return Math.min(pointToEdge(a, c, d), pointToEdge(b, c, d), pointToEdge(c, a, b), pointToEdge(d, a, b));
}

function contains({ corners, filled }: Outline, p: Point): boolean {
  let inside = false;
  for (let i = 1; filled && i < corners.length; i++) {
    const [a, b] = [corners[i - 1], corners[i]];
    if (a[1] > p[1] !== b[1] > p[1] && side(a, b, p) > 0 === b[1] > a[1]) inside = !inside;
  }
  return inside;
}

function heightAbove(plane: Pose, { corners, radius }: Outline): number {
  const [cos, sin] = [math.cos(plane.angle), math.sin(plane.angle)];
  return corners.reduce((low, [x, y]) => Math.min(low, (y - plane.y) * cos - (x - plane.x) * sin), Infinity) - radius;
}

/** 0 when they touch or overlap. */
export function gapBetween(shapeA: Shape, poseA: Pose, shapeB: Shape, poseB: Pose): number {
  const [a, b] = [outlineOf(shapeA, poseA), outlineOf(shapeB, poseB)];
  if (shapeA.shape === "plane" && shapeB.shape === "plane") {
    // Two planes meet somewhere unless they face each other.
    if (math.cos(poseA.angle - poseB.angle) > -1) return 0;
  }
  if (shapeA.shape === "plane") return Math.max(0, heightAbove(poseA, b));
  if (shapeB.shape === "plane") return Math.max(0, heightAbove(poseB, a));
  if (contains(a, b.corners[0]) || contains(b, a.corners[0])) return 0;
  let least = Infinity;
  for (let i = 1; i < a.corners.length; i++) {
    for (let j = 1; j < b.corners.length; j++) {
      least = Math.min(least, edgeToEdge(a.corners[i - 1], a.corners[i], b.corners[j - 1], b.corners[j]));
    }
  }
  return Math.max(0, least - a.radius - b.radius);
}

type Poses = readonly [Pose, Pose];

const between = (from: Pose, to: Pose, share: number): Pose => ({
  x: from.x + share * (to.x - from.x),
  y: from.y + share * (to.y - from.y),
  angle: from.angle + share * math.atan2(math.sin(to.angle - from.angle), math.cos(to.angle - from.angle)),
});

/** The least gap while two shapes move steadily from one pair of poses to another, and at what share of the way. */
export function closestApproach(a: Shape, b: Shape, from: Poses, to: Poses): { distance: number; share: number } {
  const gapAt = (share: number) => gapBetween(a, between(from[0], to[0], share), b, between(from[1], to[1], share));
  const last = gapAt(1);
  const nudge = 1e-3;
  const passedBy = gapAt(1 - nudge) < last && gapAt(nudge) < gapAt(0);
  if (!passedBy) return { distance: last, share: 1 };
  let [low, high] = [0, 1];
  while (high - low > nudge) {
    const third = (high - low) / 3;
    if (gapAt(low + third) < gapAt(high - third)) high -= third;
    else low += third;
  }
  return { distance: gapAt(low), share: low };
}
