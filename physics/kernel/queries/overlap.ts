// What is near a point, and what a shape overlaps.
import { findLeaves, foundLeaves } from "../broadphase/tree.ts";
import { greater } from "../scalar.ts";
import { difference, planeSeparation, subtract } from "./difference.ts";
import { beginQuery, endQuery, hasHit, isWanted, offerHit, query } from "./hits.ts";
import { normal, signedDistance } from "./rings.ts";
import { boxAround, boxOf, colliderOf, NONE, Piece, PROBE, pieces, ringOf } from "./store.ts";

/** From the piece's surface to a world point. Sets the normal, in the collider's frame. */
export function distanceTo(piece: Piece, x: f64, y: f64): f64 {
  const collider = colliderOf(piece.entity);
  const dx = x - collider.x;
  const dy = y - collider.y;
  return signedDistance(ringOf(piece), collider.localX(dx, dy), collider.localY(dx, dy));
}

/** Makes the query under way pass over every collider that contains the point. */
export function skipCollidersAt(x: f64, y: f64): void {
  findLeaves(boxAround(f64x2(x, y), f64x2(x, y), 0));
  for (let i = 0; i < foundLeaves.length; i++) {
    const piece = pieces.at(foundLeaves.get(i));
    if (distanceTo(piece, x, y) <= 0) colliderOf(piece.entity).skippedIn = query.number;
  }
}

/** The colliders within `radius` of a point, each with its nearest point. That is the point itself if it is inside. */
export function queryNear(x: f64, y: f64, radius: f64, mask: i32, wantsSensors: bool): usize {
  beginQuery(mask, wantsSensors);
  findLeaves(boxAround(f64x2(x, y), f64x2(x, y), radius));
  for (let i = 0; i < foundLeaves.length; i++) {
    const piece = pieces.at(foundLeaves.get(i));
    const collider = colliderOf(piece.entity);
    if (!isWanted(collider)) continue;
    const distance = greater(distanceTo(piece, x, y), 0);
    if (!(distance <= radius)) continue;
    const normalX = collider.worldX(normal.x, normal.y);
    const normalY = collider.worldY(normal.x, normal.y);
    offerHit(piece, distance, x - distance * normalX, y - distance * normalY, normalX, normalY, false);
  }
  return endQuery();
}

/** How far apart a piece and one of the probe's are: negative when they overlap. Sets the normal of the piece's surface. */
export function separation(piece: Piece, probe: Piece): f64 {
  subtract(piece, probe);
  return difference.count === 0 ? planeSeparation(piece, probe) : signedDistance(difference, 0, 0);
}

/** The colliders that the probe overlaps or touches. */
export function queryOverlap(mask: i32, wantsSensors: bool): usize {
  beginQuery(mask, wantsSensors);
  for (let index = colliderOf(PROBE).firstPiece; index !== NONE; index = pieces.at(index).next) {
    const probe = pieces.at(index);
    findLeaves(boxOf(probe, 0));
    for (let i = 0; i < foundLeaves.length; i++) {
      const piece = pieces.at(foundLeaves.get(i));
      if (!isWanted(colliderOf(piece.entity)) || hasHit(piece.entity)) continue;
      if (separation(piece, probe) <= 0) offerHit(piece, 0, 0, 0, 0, 0, false);
    }
  }
  return endQuery();
}
