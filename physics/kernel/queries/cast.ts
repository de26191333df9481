// Ray casts and shape casts.

import { greater, length, lesser } from "../scalar.ts";
import { CAST_TOLERANCE, GRAZE } from "../tolerances.ts";
import { difference, negatedProbe, touchPoint } from "./difference.ts";
import { beginQuery, endQuery, isWanted, offerHit } from "./hits.ts";
import { distanceTo, separation, skipCollidersAt } from "./overlap.ts";
import { entryShare, normal, support } from "./rings.ts";
import { boxAround, boxOf, colliderOf, NONE, Piece, PROBE, pieces, ringOf } from "./store.ts";
import { beginSweep, nextLeaf } from "./sweep.ts";

/** Where a ray enters each collider, or only the first. One that contains its start is passed over. */
export function queryRay(x: f64, y: f64, rayX: f64, rayY: f64, firstOnly: bool, mask: i32, wantsSensors: bool): usize {
  beginQuery(mask, wantsSensors);
  beginSweep(boxAround(f64x2(x, y), f64x2(x, y), 0), rayX, rayY);
  let limit: f64 = 1;
  let hasSkipped = false;
  while (true) {
    const index = nextLeaf(limit);
    if (index === NONE) return endQuery();
    const piece = pieces.at(index);
    const collider = colliderOf(piece.entity);
    const startX = collider.localX(x - collider.x, y - collider.y);
    const startY = collider.localY(x - collider.x, y - collider.y);
    const share = entryShare(
      ringOf(piece),
      startX,
      startY,
      collider.localX(rayX, rayY),
      collider.localY(rayX, rayY),
      limit,
    );
    if (share < 0) continue;
    const normalX = collider.worldX(normal.x, normal.y);
    const normalY = collider.worldY(normal.x, normal.y);
    // Another piece may hold the start. That takes a search, which most rays are spared.
    if (collider.pieceCount > 1 && !hasSkipped) {
      skipCollidersAt(x, y);
      hasSkipped = true;
    }
    if (!isWanted(collider) || distanceTo(piece, x, y) <= 0) continue;
    offerHit(piece, share, x + share * rayX, y + share * rayY, normalX, normalY, firstOnly);
    if (firstOnly) limit = share;
  }
}

/** After `separation`: whether the probe's path only brushes the piece, as a box that slides over flush tiles does. */
function onlyBrushes(pathX: f64, pathY: f64): bool {
  const sideX = -pathY / length(pathX, pathY);
  const sideY = pathX / length(pathX, pathY);
  const depth = lesser(support(difference, sideX, sideY), support(difference, -sideX, -sideY)) + difference.radius;
  const width = support(negatedProbe, sideX, sideY) + support(negatedProbe, -sideX, -sideY) + 2 * negatedProbe.radius;
  return greater(depth, 0) < GRAZE * width;
}

/** The share of the path at which a piece of the probe meets this one, or -1. Sets the normal. */
function impactShare(piece: Piece, probe: Piece, pathX: f64, pathY: f64, limit: f64): f64 {
  const startSeparation = separation(piece, probe);
  const closing = -(pathX * normal.x + pathY * normal.y);
  // Convex shapes that are not closing now never will.
  if (!(closing > GRAZE * length(pathX, pathY))) return -1;
  if (difference.count > 0 && onlyBrushes(pathX, pathY)) return -1;
  if (difference.count === 0)
    return greater(startSeparation, 0) / closing <= limit ? greater(startSeparation, 0) / closing : -1;
  // A ray from so near the surface could be rounded to the inside, and miss it.
  if (startSeparation <= CAST_TOLERANCE * (abs(difference.at(0).x) + abs(difference.at(0).y) + difference.radius))
    return 0;
  return entryShare(difference, 0, 0, pathX, pathY, limit);
}

/** The probe's middle is the mean corner of one of its pieces, since a concave shape's centre may lie outside it. */
function skipCollidersAtProbe(): void {
  const probe = colliderOf(PROBE);
  const ring = ringOf(pieces.at(probe.firstPiece));
  let x: f64 = 0;
  let y: f64 = 0;
  for (let i = 0; i < ring.count; i++) {
    x += ring.at(i).x / ring.count;
    y += ring.at(i).y / ring.count;
  }
  skipCollidersAt(probe.x + probe.worldX(x, y), probe.y + probe.worldY(x, y));
}

/**
 * The first collider that the probe meets on its way. One that contains the probe's middle is passed over, as it is for
 * a ray. Any other that it starts out touching stops it only if it moves further in.
 */
export function querySweep(pathX: f64, pathY: f64, mask: i32, wantsSensors: bool): usize {
  beginQuery(mask, wantsSensors);
  skipCollidersAtProbe();
  let limit: f64 = 1;
  for (let probeIndex = colliderOf(PROBE).firstPiece; probeIndex !== NONE; probeIndex = pieces.at(probeIndex).next) {
    const probe = pieces.at(probeIndex);
    beginSweep(boxOf(probe, 0), pathX, pathY);
    while (true) {
      const index = nextLeaf(limit);
      if (index === NONE) break;
      const piece = pieces.at(index);
      const share = isWanted(colliderOf(piece.entity)) ? impactShare(piece, probe, pathX, pathY, limit) : -1;
      if (share < 0) continue;
      const point = touchPoint(piece, share * pathX, share * pathY);
      offerHit(piece, share, f64x2.extract_lane(point, 0), f64x2.extract_lane(point, 1), normal.x, normal.y, true);
      limit = share;
    }
  }
  return endQuery();
}
