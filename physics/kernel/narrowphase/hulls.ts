// Manifolds of posed hulls, by separating axes and clipping.

import { clamp, greater, lesser } from "../scalar.ts";
import { MIN_CORNER_DISTANCE_SQUARED } from "../tolerances.ts";
import {
  both,
  cross,
  divided,
  dot,
  firsts,
  mul,
  negated,
  norm,
  plus,
  scaled,
  seconds,
  sub,
  xOf,
  yOf,
} from "../vector.ts";
import { bodies } from "../world/body.ts";
import { Corner, Shape, support } from "../world/shape.ts";
import { NONE } from "../world/world.ts";
import { manifold, setFace, setNormal, setPoint, setPoints } from "./manifold.ts";

export function heightAbove(face: Corner, point: v128): f64 {
  return dot(sub(point, face.point), face.normal);
}

// @inline
export function distanceAlong(face: Corner, point: v128): f64 {
  return cross(face.normal, sub(point, face.point));
}

/** How far a face clears another shape's core. */
export function separationFrom(face: Corner, other: Shape, remaining: f64): f64 {
  return -support(other, bodies.at(other.body), negated(face.normal), remaining) - face.nx * face.x - face.ny * face.y;
}

export function hullAndCircle(hull: Shape, centre: v128): void {
  let best = 0;
  let height = -Infinity;
  for (let i = 0; i < <i32>hull.count; i++) {
    const candidate = heightAbove(hull.corner(i), centre);
    best = select(i, best, candidate > height);
    height = greater(height, candidate);
  }
  const face = hull.corner(best);
  const end = hull.cornerAfter(best);
  const along = distanceAlong(face, centre);
  setPoint(centre);
  setFace(hull, best);
  // A segment has no inside, though rounding can put a point on its line behind both its faces.
  if ((height < 0 && hull.count > 2) || (along >= 0 && along <= distanceAlong(face, end.point))) return;
  const corner = (along < 0 ? face : end).point;
  const distance = norm(sub(centre, corner));
  if (distance > 0) setNormal(hull, divided(sub(centre, corner), distance), corner);
}

/** The face that most directly opposes a normal. */
export function opposingFace(hull: Shape, normal: v128): i32 {
  let best = 0;
  let least = Infinity;
  for (let i = 0; i < <i32>hull.count; i++) {
    const facing = dot(hull.corner(i).normal, normal);
    best = select(i, best, facing < least);
    least = lesser(least, facing);
  }
  return best;
}

/** Takes the reference's face, already set, for an endless plane. */
export function planeAndHull(hull: Shape): void {
  const face = opposingFace(hull, manifold.normal);
  setPoints(hull.cornerAfter(face).point, hull.corner(face).point);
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
    const nx = firsts(first.normal, second.normal);
    const ny = seconds(first.normal, second.normal);
    let least = both(Infinity);
    for (let k = 0; k < <i32>other.count; k++)
      least = f64x2.pmin(least, plus(scaled(nx, other.corner(k).x), ny, other.corner(k).y));
    const gaps = sub(
      sub(least, mul(nx, firsts(first.point, second.point))),
      mul(ny, seconds(first.point, second.point)),
    );
    const firstClears = xOf(gaps);
    const secondClears = yOf(gaps);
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
  const faceEnd = reference.cornerAfter(faceIndex).point;
  const opposing = opposingFace(incident, face.normal);
  const from = incident.cornerAfter(opposing).point;
  const to = incident.corner(opposing).point;
  const span = distanceAlong(face, faceEnd);
  const start = distanceAlong(face, from);
  const end = distanceAlong(face, to);
  const perLength = end > start ? 1 / (end - start) : 0;
  const first = clamp(-start * perLength, 0, 1);
  const second = end > span ? clamp((span - start) * perLength, 0, 1) : 1;
  setFace(reference, faceIndex);
  setPoints(plus(from, sub(to, from), first), plus(from, sub(to, from), second));

  const beside = end < 0 || start > span;
  if (clearance < -tie && !beside) return;
  const height = lesser(heightAbove(face, manifold.point), heightAbove(face, manifold.secondPoint));
  if (!beside && height <= clearance + tie) return;
  // The nearest part of the incident face is off the reference face's end, so a corner may be the nearest feature.
  nearest = beside ? Infinity : height - tie;
  tryCorner(reference, face.point, from, to, true);
  tryCorner(reference, faceEnd, from, to, true);
  tryCorner(reference, from, face.point, faceEnd, false);
  tryCorner(reference, to, face.point, faceEnd, false);
}

/** The distance that `tryCorner` has to beat. */
let nearest: f64 = 0;

/** Takes a corner and the nearest point of the other hull's edge as the manifold, if they are the nearest so far. */
function tryCorner(reference: Shape, corner: v128, from: v128, to: v128, onReference: bool): void {
  const edge = sub(to, from);
  const point = plus(from, edge, clamp(dot(sub(corner, from), edge) / dot(edge, edge), 0, 1));
  const distance = norm(sub(point, corner));
  if (!(distance < nearest)) return;
  nearest = distance;
  // Between corners that all but coincide the direction is noise, and the face's normal serves better.
  if (distance * distance < MIN_CORNER_DISTANCE_SQUARED * dot(edge, edge)) setPoint(point);
  else if (onReference) {
    setNormal(reference, divided(sub(point, corner), distance), corner);
    setPoint(point);
  } else {
    setNormal(reference, divided(sub(corner, point), distance), point);
    setPoint(corner);
  }
}
