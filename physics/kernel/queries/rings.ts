// Points and rays against one convex piece. A ring is its corners, counter-clockwise, and a radius that rounds it.
// One corner makes a disc and two a capsule. None makes a plane, solid where y is 0 or less.

import { greater, length, lesser } from "../scalar.ts";
import { EDGE_OVERHANG, F64_ROUNDING, FACE_TOLERANCE } from "../tolerances.ts";

@unmanaged
export class Corner {
  x: f64;
  y: f64;
}

@unmanaged
export class Ring {
  /** The address of the first corner. */
  base: usize;
  count: i32;
  radius: f64;

  @inline at(index: i32): Corner {
    return changetype<Corner>(this.base + 16 * index);
  }
  @inline after(index: i32): Corner {
    return this.at(index + 1 < this.count ? index + 1 : 0);
  }
}

/** The outward normal where the latest test met a ring's surface. */
export const normal = changetype<Corner>(memory.data(16, 16));

export function setNormal(x: f64, y: f64): void {
  normal.x = x;
  normal.y = y;
}

/** From the ring's surface to the point: negative inside. Sets the normal at the nearest point. */
export function signedDistance(ring: Ring, x: f64, y: f64): f64 {
  setNormal(0, 1);
  if (ring.count === 0) return y;
  let nearest: f64 = Infinity;
  let isInside = ring.count > 2;
  for (let i = 0; i < ring.count; i++) {
    const corner = ring.at(i);
    const dx = x - corner.x;
    const dy = y - corner.y;
    const edgeX = ring.after(i).x - corner.x;
    const edgeY = ring.after(i).y - corner.y;
    const squared = edgeX * edgeX + edgeY * edgeY;
    let outwards = dx * edgeY - dy * edgeX;
    // A point on an edge that two pieces share must not be outside both.
    if (abs(outwards) <= F64_ROUNDING * (abs(dx * edgeY) + abs(dy * edgeX))) outwards = 0;
    if (squared > 0 && !(outwards < 0)) isInside = false;
    const along = dx * edgeX + dy * edgeY;
    if (along <= 0) {
      const distance = length(dx, dy);
      if (!(distance < nearest)) continue;
      nearest = distance;
      if (distance > 0) setNormal(dx / distance, dy / distance);
      else if (squared > 0) setNormal(edgeY / sqrt(squared), -edgeX / sqrt(squared));
    } else if (along < squared) {
      const edgeLength = sqrt(squared);
      const distance = abs(outwards) / edgeLength;
      // Behind an edge of a flat ring is in front of the opposite one.
      if (!(distance < nearest) || (outwards < 0 && !isInside)) continue;
      nearest = distance;
      setNormal(edgeY / edgeLength, -edgeX / edgeLength);
    }
  }
  return (isInside ? -nearest : nearest) - ring.radius;
}

/** The share of a ray at which it enters the ring, if that is from 0 to `limit`, or else -1. Sets the normal there. */
export function entryShare(ring: Ring, x: f64, y: f64, rayX: f64, rayY: f64, limit: f64): f64 {
  if (ring.count === 0) {
    setNormal(0, 1);
    return rayY < 0 && y >= 0 && y / -rayY <= limit ? y / -rayY : -1;
  }
  const radius = ring.radius;
  let first: f64 = -1;
  for (let i = 0; i < ring.count; i++) {
    const corner = ring.at(i);
    const dx = x - corner.x;
    const dy = y - corner.y;
    const edgeX = ring.after(i).x - corner.x;
    const edgeY = ring.after(i).y - corner.y;
    const closing = rayY * edgeX - rayX * edgeY;
    if (closing > 0) {
      const squared = edgeX * edgeX + edgeY * edgeY;
      const edgeLength = sqrt(squared);
      const share = (dx * edgeY - dy * edgeX - radius * edgeLength) / closing;
      const along = (dx + share * rayX) * edgeX + (dy + share * rayY) * edgeY;
      if (share >= 0 && share <= limit && abs(along - 0.5 * squared) <= (0.5 + EDGE_OVERHANG) * squared) {
        first = limit = share;
        setNormal(edgeY / edgeLength, -edgeX / edgeLength);
      }
    }
    if (radius === 0) continue;
    const raySquared = rayX * rayX + rayY * rayY;
    const miss = dx * rayY - dy * rayX;
    const discriminant = radius * radius * raySquared - miss * miss;
    if (discriminant < 0) continue;
    const share = (-(dx * rayX + dy * rayY) - sqrt(discriminant)) / raySquared;
    if (share >= 0 && share <= limit) {
      first = limit = share;
      setNormal((dx + share * rayX) / radius, (dy + share * rayY) / radius);
    }
  }
  return first;
}

/** How far the corners reach along a direction. */
export function support(ring: Ring, x: f64, y: f64): f64 {
  let farthest: f64 = -Infinity;
  for (let i = 0; i < ring.count; i++) farthest = greater(farthest, ring.at(i).x * x + ring.at(i).y * y);
  return farthest;
}

/** The span across a unit direction of the corner or face that reaches farthest along it: low end, high end. */
export function supportSpan(ring: Ring, x: f64, y: f64): v128 {
  const farthest = support(ring, x, y);
  let low: f64 = Infinity;
  let high: f64 = -Infinity;
  for (let i = 0; i < ring.count; i++) {
    const corner = ring.at(i);
    if (corner.x * x + corner.y * y < farthest - FACE_TOLERANCE * (abs(corner.x) + abs(corner.y))) continue;
    low = lesser(low, corner.y * x - corner.x * y);
    high = greater(high, corner.y * x - corner.x * y);
  }
  return f64x2(low, high);
}
