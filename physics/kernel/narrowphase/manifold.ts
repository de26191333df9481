// Where two shapes are nearest, as seen from one of them: the reference. The other is the incident shape.
import { dot } from "../vector.ts";
import { Corner, Shape } from "../world/shape.ts";
import { NONE } from "../world/world.ts";

@unmanaged
class Manifold {
  /** Out of the reference. */
  normal: v128;
  /** Points of the incident shape's core, which its radius surrounds. Two are in order along the tangent. */
  point: v128;
  secondPoint: v128;
  /** Where the reference's surface lies along the normal. */
  level: f64;
  /** When the shapes were too far apart for points: they are at least this far. */
  clearance: f64;
  count: i32;
  /** The reference's face that has the normal, or NONE at a corner. */
  face: i32;
  /** The pair's second shape is the reference. */
  flipped: bool;
}

/** The result of the last `collide`. */
export const manifold = changetype<Manifold>(memory.data(offsetof<Manifold>(), 16));

/** `point` is one of the reference's core. */
// @inline
export function setNormal(reference: Shape, normal: v128, point: v128): void {
  manifold.normal = normal;
  manifold.level = dot(normal, point) + reference.radius;
  manifold.face = NONE;
}

// @inline
export function setFace(reference: Shape, index: i32): void {
  const face: Corner = reference.corner(index);
  setNormal(reference, face.normal, face.point);
  manifold.face = index;
}

export function setPoint(point: v128): void {
  manifold.count = 1;
  manifold.point = point;
}

export function setPoints(first: v128, second: v128): void {
  manifold.count = 2;
  manifold.point = first;
  manifold.secondPoint = second;
}

/** Between the reference's surface and the incident surface around a point of its core. */
export function separationAt(incident: Shape, point: v128): f64 {
  return dot(manifold.normal, point) - manifold.level - incident.radius;
}
