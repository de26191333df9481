// From what was drawn to an entity.
import type { SHAPES } from "../../../components/collider.ts";
import type { EntityInput, Point } from "../../../components/schema.ts";
import type { Pose } from "../../../systems/render/outline.ts";
import { distance, heading, middle, poseAt, tidy, toLocal } from "./geometry.ts";

export type Shape = (typeof SHAPES)[number];
export const BODY_KINDS = ["moving", "fixed", "sensor"] as const;
export type BodyKind = (typeof BODY_KINDS)[number];

export interface Figure {
  readonly position: Pose;
  readonly collider: { readonly shape: Shape } & Readonly<Record<string, unknown>>;
}

/**
 * A circle goes from its centre to its edge, a box from corner to corner, a segment from end to end, and a plane
 * along its surface with the solid side on the right hand. A polygon or chain goes through all the points.
 */
export function figureThrough(shape: Shape, points: readonly Point[], radius = 0): Figure {
  const [first, last] = points;
  if (shape === "circle") return { position: poseAt(first), collider: { shape, radius: tidy(distance(first, last)) } };
  if (shape === "plane") return { position: poseAt(first, heading(first, last)), collider: { shape } };
  if (shape === "segment") {
    const half = tidy(distance(first, last) / 2);
    const position = poseAt(middle(points), heading(first, last));
    return { position, collider: { shape, from: [-half, 0], to: [half, 0], radius } };
  }
  const position = poseAt(middle(points));
  if (shape !== "box")
    return { position, collider: { shape, points: points.map((point) => toLocal(position, point)) } };
  const [width, height] = [0, 1].map((axis) => tidy(Math.abs(last[axis] - first[axis])));
  return { position, collider: { shape, width, height } };
}

export function bodyOf({ position, collider }: Figure, kind: BodyKind, material: string): EntityInput {
  if (kind === "sensor") return { position, collider: { ...collider, sensor: true } };
  return { position, collider, material, ...(kind === "moving" && { mass: { kg: 1 } }) };
}
