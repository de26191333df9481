// Where two shapes are nearest, as seen from one of them: the reference. The other is the incident shape.
import { Corner, Shape } from "../world/shape.ts";
import { NONE } from "../world/world.ts";

@unmanaged
class Manifold {
  /** Out of the reference. */
  nx: f64;
  ny: f64;
  /** Where the reference's surface lies along the normal. */
  level: f64;
  /** Points of the incident shape's core, which its radius surrounds. Two are in order along the tangent. */
  x: f64;
  y: f64;
  secondX: f64;
  secondY: f64;
  /** When the shapes were too far apart for points: they are at least this far. */
  clearance: f64;
  count: i32;
  /** The reference's face that has the normal, or NONE at a corner. */
  face: i32;
  /** The pair's second shape is the reference. */
  flipped: bool;
}

/** The result of the last `collide`. */
export const manifold = changetype<Manifold>(memory.data(offsetof<Manifold>()));

/** (`x`, `y`) is a point of the reference's core. */
export function setNormal(reference: Shape, nx: f64, ny: f64, x: f64, y: f64): void {
  manifold.nx = nx;
  manifold.ny = ny;
  manifold.level = nx * x + ny * y + reference.radius;
  manifold.face = NONE;
}

// @inline
export function setFace(reference: Shape, index: i32): void {
  const face: Corner = reference.corner(index);
  setNormal(reference, face.nx, face.ny, face.x, face.y);
  manifold.face = index;
}

export function setPoint(x: f64, y: f64): void {
  manifold.count = 1;
  manifold.x = x;
  manifold.y = y;
}

export function addPoint(x: f64, y: f64): void {
  manifold.count = 2;
  manifold.secondX = x;
  manifold.secondY = y;
}

/** Between the reference's surface and the incident surface around a point of its core. */
export function separationAt(incident: Shape, x: f64, y: f64): f64 {
  return manifold.nx * x + manifold.ny * y - manifold.level - incident.radius;
}
