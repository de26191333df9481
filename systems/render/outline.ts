// A collider's outline in world coordinates, for drawing, highlighting and framing.

import { frameOf as placer } from "../../api/helpers/frames.ts";
import { math } from "../../api/math.ts";
import type { Pen, Style } from "../../api/pen.ts";
import type { Pose as MutablePose, World } from "../../api/world.ts";
import { SHAPES } from "../../components/collider.ts";
import { Collider, Position } from "../../components/index.ts";
import type { Point } from "../../components/schema.ts";

export { placer };

export type Bounds = Pen["bounds"];

export type Pose = Readonly<MutablePose>;

export const PLANE = SHAPES.indexOf("plane");

export function poseOf(world: World, e: number): Pose {
  const { x, y, angle } = world.read(Position);
  return { x: x[e], y: y[e], angle: angle[e] };
}

/** The corners of a box or polygon, or the spine of any other shape, in the entity's frame. */
function skeleton(world: World, e: number): readonly Point[] {
  const collider = world.read(Collider);
  const shape = SHAPES[collider.shape[e]];
  if (shape === "segment") return [collider.from[e], collider.to[e]];
  if (shape === "polygon") return collider.points[e];
  if (shape === "chain") return collider.loop[e] ? [...collider.points[e], collider.points[e][0]] : collider.points[e];
  if (shape !== "box") return [[0, 0]];
  const x = collider.width[e] / 2;
  const y = collider.height[e] / 2;
  return [
    [-x, -y],
    [x, -y],
    [x, y],
    [-x, y],
  ];
}

function thickness(world: World, e: number): number {
  const { shape, radius } = world.read(Collider);
  return ["circle", "segment", "chain"].includes(SHAPES[shape[e]]) ? radius[e] : 0;
}

/** The upright box around an entity. That of a plane, or of an entity with no collider, is its origin. */
export function boundsOf(world: World, e: number): Bounds {
  const solid = world.has(e, Collider);
  const reach = solid ? thickness(world, e) : 0;
  const place = placer(poseOf(world, e));
  const box = { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity };
  for (const [x, y] of solid ? skeleton(world, e).map(place) : [place([0, 0])]) {
    box.left = Math.min(box.left, x - reach);
    box.right = Math.max(box.right, x + reach);
    box.bottom = Math.min(box.bottom, y - reach);
    box.top = Math.max(box.top, y + reach);
  }
  return box;
}

function capsule([x0, y0]: Point, [x1, y1]: Point, radius: number, pixel: number): Point[] {
  const steps = Math.min(64, Math.ceil(2 * Math.sqrt(radius / pixel)) + 2);
  const heading = math.atan2(y1 - y0, x1 - x0);
  const points: Point[] = [];
  for (let i = 0; i <= steps; i++) {
    const angle = heading + Math.PI * (i / steps - 0.5);
    const x = radius * math.cos(angle);
    const y = radius * math.sin(angle);
    points[i] = [x1 + x, y1 + y];
    points[steps + 1 + i] = [x0 - x, y0 - y];
  }
  return points;
}

/** A distance from a point that is sure to reach past everything on show. */
export function reachOf({ left, right, bottom, top }: Bounds, x: number, y: number): number {
  return math.hypot(Math.max(x - left, right - x), Math.max(y - bottom, top - y));
}

/** Draws any collider in one style, where it is or at another pose. */
export function drawOutline(world: World, pen: Pen, e: number, style: Style, pose = poseOf(world, e)): void {
  const shape = SHAPES[world.read(Collider).shape[e]];
  const radius = thickness(world, e);
  const place = placer(pose);
  const points = skeleton(world, e).map(place);
  if (shape === "circle") pen.circle(pose.x, pose.y, radius, style);
  else if (shape === "box" || shape === "polygon") pen.polygon(points, style);
  else if (shape === "plane") {
    const reach = reachOf(pen.bounds, pose.x, pose.y);
    pen.line(...place([-reach, 0]), ...place([reach, 0]), style);
  } else if (radius < pen.pixel) pen.path(points, { ...style, width: Math.max(2, style.width ?? 0) });
  else if (shape === "segment") pen.polygon(capsule(points[0], points[1], radius, pen.pixel), style);
  else {
    // Two wide strokes, one inside the other, outline a thick chain with no seams at its joints.
    const width = (2 * radius) / pen.pixel;
    const edge = style.width ?? 1;
    const hollow = style.fill === undefined;
    const opacity = (style.opacity ?? 1) * (hollow ? 0.4 : 1);
    pen.path(points, { stroke: style.stroke ?? style.fill, width: width + edge, opacity });
    if (!hollow && width > edge) pen.path(points, { stroke: style.fill, width: width - edge, opacity });
  }
}
