// The Minkowski difference of a piece and a piece of the probe: the shifts of the probe at which the two overlap.
// It turns an overlap into a test of a point, and a shape cast into a ray.

import { greater, lesser } from "../scalar.ts";
import { F64_ROUNDING } from "../tolerances.ts";
import { LIST, List } from "../world/list.ts";
import { Corner, normal, Ring, support, supportSpan } from "./rings.ts";
import { colliderOf, Piece, ringOf } from "./store.ts";

/** The two pieces in the world, the probe's negated, and their sum. */
const target = changetype<Ring>(memory.data(16, 16));
export const negatedProbe = changetype<Ring>(memory.data(16, 16));
export const difference = changetype<Ring>(memory.data(16, 16));
const storage = changetype<List<Corner>>(memory.data(LIST));

function place(ring: Ring, first: i32, piece: Piece, sign: f64): void {
  const collider = colliderOf(piece.entity);
  const local = ringOf(piece);
  ring.base = changetype<usize>(storage.at(first));
  ring.count = local.count;
  ring.radius = local.radius;
  for (let i = 0; i < local.count; i++) {
    const corner = local.at(i);
    ring.at(i).x = sign * (collider.x + collider.worldX(corner.x, corner.y));
    ring.at(i).y = sign * (collider.y + collider.worldY(corner.x, corner.y));
  }
}

/** The corner from which the edges' angles rise from 0. */
function lowestCorner(ring: Ring): i32 {
  let lowest = 0;
  for (let i = 1; i < ring.count; i++) {
    const corner = ring.at(i);
    const best = ring.at(lowest);
    if (corner.y < best.y || (corner.y === best.y && corner.x < best.x)) lowest = i;
  }
  return lowest;
}

/** Whether edge i of one ring has no greater an angle, from 0 up to a full turn, than edge j of the other. */
function comesFirst(one: Ring, i: i32, other: Ring, j: i32): bool {
  const ax = one.after(i).x - one.at(i).x;
  const ay = one.after(i).y - one.at(i).y;
  const bx = other.after(j).x - other.at(j).x;
  const by = other.after(j).y - other.at(j).y;
  const aRises = ay > 0 || (ay === 0 && ax >= 0);
  const bRises = by > 0 || (by === 0 && bx >= 0);
  return aRises !== bRises ? aRises : ax * by >= ay * bx;
}

/** Sets all three rings. With a plane, which has no corners, `difference` is of no use. */
export function subtract(piece: Piece, probe: Piece): void {
  storage.reserve(2 * (piece.cornerCount + probe.cornerCount));
  place(target, 0, piece, 1);
  place(negatedProbe, target.count, probe, -1);
  difference.base = changetype<usize>(storage.at(target.count + negatedProbe.count));
  difference.radius = target.radius + negatedProbe.radius;
  difference.count = 0;
  if (target.count === 0 || negatedProbe.count === 0) return;
  // The sum's edges are those of both rings, merged by angle.
  let i = lowestCorner(target);
  let j = lowestCorner(negatedProbe);
  let targetEdges = target.count > 1 ? target.count : 0;
  let probeEdges = negatedProbe.count > 1 ? negatedProbe.count : 0;
  do {
    const corner = difference.at(difference.count++);
    corner.x = target.at(i).x + negatedProbe.at(j).x;
    corner.y = target.at(i).y + negatedProbe.at(j).y;
    if (probeEdges === 0 || (targetEdges > 0 && comesFirst(target, i, negatedProbe, j))) {
      i = (i + 1) % target.count;
      targetEdges--;
    } else {
      j = (j + 1) % negatedProbe.count;
      probeEdges--;
    }
  } while (targetEdges + probeEdges > 0);
}

/** After `subtract`, when either is a plane: how far apart they are. The normal is that of the piece's surface. */
export function planeSeparation(piece: Piece, probe: Piece): f64 {
  const plane = colliderOf(target.count === 0 ? piece.entity : probe.entity);
  const upX = -plane.sin;
  const upY = plane.cos;
  const level = plane.x * upX + plane.y * upY;
  normal.x = upX;
  normal.y = upY;
  if (negatedProbe.count > 0) return -support(negatedProbe, upX, upY) - negatedProbe.radius - level;
  if (target.count > 0) return -support(target, -upX, -upY) - target.radius - level;
  // Two planes meet somewhere, unless they face each other.
  const other = colliderOf(probe.entity);
  const areFacing = abs(plane.cos + other.cos) + abs(plane.sin + other.sin) < F64_ROUNDING;
  return areFacing ? other.x * upX + other.y * upY - level : -Infinity;
}

/** After `subtract`: the point of the piece's surface that the shifted probe touches, or the middle of a shared face. */
export function touchPoint(piece: Piece, shiftX: f64, shiftY: f64): v128 {
  const x = normal.x;
  const y = normal.y;
  const probeSpan = supportSpan(negatedProbe, x, y);
  const shift = shiftY * x - shiftX * y;
  let low = shift - f64x2.extract_lane(probeSpan, 1);
  let high = shift - f64x2.extract_lane(probeSpan, 0);
  let level = colliderOf(piece.entity).x * x + colliderOf(piece.entity).y * y;
  if (target.count > 0) {
    const span = supportSpan(target, x, y);
    low = greater(low, f64x2.extract_lane(span, 0));
    high = lesser(high, f64x2.extract_lane(span, 1));
    level = support(target, x, y) + target.radius;
  }
  const across = 0.5 * (low + high);
  return f64x2(level * x - across * y, level * y + across * x);
}
