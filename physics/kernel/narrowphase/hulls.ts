// Manifolds of posed hulls, by separating axes and clipping.

import { clamp, greater, length, lesser } from "../scalar.ts";
import { MIN_CORNER_DISTANCE_SQUARED } from "../tolerances.ts";
import { bodies } from "../world/body.ts";
import { Corner, Shape, support } from "../world/shape.ts";
import { NONE } from "../world/world.ts";
import { addPoint, manifold, setFace, setNormal, setPoint } from "./manifold.ts";

export function heightAbove(face: Corner, x: f64, y: f64): f64 {
  return (x - face.x) * face.nx + (y - face.y) * face.ny;
}

export function distanceAlong(face: Corner, x: f64, y: f64): f64 {
  return (y - face.y) * face.nx - (x - face.x) * face.ny;
}

/** How far a face clears another shape's core. */
export function separationFrom(face: Corner, other: Shape, remaining: f64): f64 {
  return -support(other, bodies.at(other.body), -face.nx, -face.ny, remaining) - face.nx * face.x - face.ny * face.y;
}

export function hullAndCircle(hull: Shape, x: f64, y: f64): void {
  let best = 0;
  let height = -Infinity;
  for (let i = 0; i < <i32>hull.count; i++) {
    const candidate = heightAbove(hull.corner(i), x, y);
    best = select(i, best, candidate > height);
    height = greater(height, candidate);
  }
  const face = hull.corner(best);
  const end = hull.cornerAfter(best);
  const along = distanceAlong(face, x, y);
  setPoint(x, y);
  setFace(hull, best);
  // A segment has no inside, though rounding can put a point on its line behind both its faces.
  if ((height < 0 && hull.count > 2) || (along >= 0 && along <= distanceAlong(face, end.x, end.y))) return;
  const corner = along < 0 ? face : end;
  const distance = length(x - corner.x, y - corner.y);
  if (distance > 0) setNormal(hull, (x - corner.x) / distance, (y - corner.y) / distance, corner.x, corner.y);
}

/** The face that most directly opposes a normal. */
export function opposingFace(hull: Shape, nx: f64, ny: f64): i32 {
  let best = 0;
  let least = Infinity;
  for (let i = 0; i < <i32>hull.count; i++) {
    const facing = hull.corner(i).nx * nx + hull.corner(i).ny * ny;
    best = select(i, best, facing < least);
    least = lesser(least, facing);
  }
  return best;
}

/** Takes the reference's face, already set, for an endless plane. */
export function planeAndHull(hull: Shape): void {
  const face = opposingFace(hull, manifold.nx, manifold.ny);
  setPoint(hull.cornerAfter(face).x, hull.cornerAfter(face).y);
  addPoint(hull.corner(face).x, hull.corner(face).y);
}

/** The face that `maxSeparation` last chose. */
let separatingFace = 0;

/** The most by which one of the hull's faces clears all of the other's corners. */
function maxSeparation(hull: Shape, other: Shape): f64 {
  let most = -Infinity;
  let best = 0;
  const last = <i32>hull.count - 1;
  // Two faces at a time.
  for (let i = 0; i <= last; i += 2) {
    const first = hull.corner(i);
    const second = hull.corner(min(i + 1, last));
    const nx = f64x2(first.nx, second.nx);
    const ny = f64x2(first.ny, second.ny);
    let least = f64x2.splat(Infinity);
    for (let k = 0; k < <i32>other.count; k++) {
      const corner = other.corner(k);
      least = f64x2.pmin(least, f64x2.add(f64x2.mul(nx, f64x2.splat(corner.x)), f64x2.mul(ny, f64x2.splat(corner.y))));
    }
    const firstClears = f64x2.extract_lane(least, 0) - first.nx * first.x - first.ny * first.y;
    const secondClears = f64x2.extract_lane(least, 1) - second.nx * second.x - second.ny * second.y;
    const clears = greater(firstClears, secondClears);
    best = select(i + i32(secondClears > firstClears), best, clears > most);
    most = greater(most, clears);
  }
  separatingFace = best;
  return most;
}

/**
 * False, with only a separating face in the manifold, when the hulls are more than `within` apart. `tie` is a distance too
 * small to matter, and b must be `lead` the better to be the reference.
 */
export function hullAndHull(a: Shape, b: Shape, within: f64, tie: f64, lead: f64, sweeping: bool): bool {
  const limit = within + a.radius + b.radius;
  const fromA = maxSeparation(a, b);
  manifold.clearance = fromA - a.radius - b.radius;
  if (fromA > limit && !sweeping) return false;
  const faceA = separatingFace;
  const fromB = maxSeparation(b, a);
  manifold.clearance = greater(fromA, fromB) - a.radius - b.radius;
  manifold.flipped = fromB > fromA + lead;
  if (greater(fromA, fromB) > limit) {
    setFace(manifold.flipped ? b : a, manifold.flipped ? separatingFace : faceA);
    return false;
  }
  while (true) {
    if (manifold.flipped) clip(b, separatingFace, a, fromB, tie);
    else clip(a, faceA, b, fromA, tie);
    // Only the best axis leads to the nearest corners. Others would give a normal that points into a face.
    if (manifold.face !== NONE || manifold.flipped === fromB > fromA) return true;
    manifold.flipped = fromB > fromA;
  }
}

/**
 * Keeps the part of the incident face that lies over the reference face. `clearance` is how far that face clears the
 * incident hull, and with minus infinity no corner is tried instead of it unless the two lie side by side.
 */
export function clip(reference: Shape, faceIndex: i32, incident: Shape, clearance: f64, tie: f64): void {
  const face = reference.corner(faceIndex);
  const faceEnd = reference.cornerAfter(faceIndex);
  const opposing = opposingFace(incident, face.nx, face.ny);
  const from = incident.cornerAfter(opposing);
  const to = incident.corner(opposing);
  const span = distanceAlong(face, faceEnd.x, faceEnd.y);
  const start = distanceAlong(face, from.x, from.y);
  const end = distanceAlong(face, to.x, to.y);
  const perLength = end > start ? 1 / (end - start) : 0;
  const first = clamp(-start * perLength, 0, 1);
  const second = end > span ? clamp((span - start) * perLength, 0, 1) : 1;
  setFace(reference, faceIndex);
  setPoint(from.x + first * (to.x - from.x), from.y + first * (to.y - from.y));
  addPoint(from.x + second * (to.x - from.x), from.y + second * (to.y - from.y));

  const beside = end < 0 || start > span;
  if (clearance < -tie && !beside) return;
  const height = lesser(
    heightAbove(face, manifold.x, manifold.y),
    heightAbove(face, manifold.secondX, manifold.secondY),
  );
  if (!beside && height <= clearance + tie) return;
  // The nearest part of the incident face is off the reference face's end, so a corner may be the nearest feature.
  nearest = beside ? Infinity : height - tie;
  tryCorner(reference, face, from, to, true);
  tryCorner(reference, faceEnd, from, to, true);
  tryCorner(reference, from, face, faceEnd, false);
  tryCorner(reference, to, face, faceEnd, false);
}

/** The distance that `tryCorner` has to beat. */
let nearest: f64 = 0;

/** Takes a corner and the nearest point of the other hull's edge as the manifold, if they are the nearest so far. */
function tryCorner(reference: Shape, corner: Corner, from: Corner, to: Corner, onReference: bool): void {
  const edgeX = to.x - from.x;
  const edgeY = to.y - from.y;
  const share = ((corner.x - from.x) * edgeX + (corner.y - from.y) * edgeY) / (edgeX * edgeX + edgeY * edgeY);
  const x = from.x + clamp(share, 0, 1) * edgeX;
  const y = from.y + clamp(share, 0, 1) * edgeY;
  const distance = length(x - corner.x, y - corner.y);
  if (!(distance < nearest)) return;
  nearest = distance;
  // Between corners that all but coincide the direction is noise, and the face's normal serves better.
  if (distance * distance < MIN_CORNER_DISTANCE_SQUARED * (edgeX * edgeX + edgeY * edgeY)) setPoint(x, y);
  else if (onReference) {
    setNormal(reference, (x - corner.x) / distance, (y - corner.y) / distance, corner.x, corner.y);
    setPoint(x, y);
  } else {
    setNormal(reference, (corner.x - x) / distance, (corner.y - y) / distance, x, y);
    setPoint(corner.x, corner.y);
  }
}
