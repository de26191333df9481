// The colliders as queries see them: convex pieces with a pose, each a leaf of the tree. A kernel memory holds either
// this store or a simulation, never both, so that asking cannot change what happens.

import { insertLeaf, moveLeaf, removeLeaf } from "../broadphase/tree.ts";
import { direction, greater, length, lesser } from "../scalar.ts";
import { F32_ROUNDING } from "../tolerances.ts";
import { clear, LIST, List, Numbers } from "../world/list.ts";
import { Corner, Ring } from "./rings.ts";

/** In place of an entity: the shape that a query asks about. It is in no tree. */
export const PROBE = -1;
export const NONE = -1;

@unmanaged
export class Collider {
  x: f64;
  y: f64;
  cos: f64;
  sin: f64;
  radius: f64;
  layer: i32;
  isSensor: bool;
  body: i32;
  pieceCount: i32;
  /** The head of a list through `Piece.next`. */
  firstPiece: i32;
  /** Its row in `hits`, if that row is still its own. */
  hit: i32;
  /** The number of the last query that was to pass over it, and over all the colliders of the body with its index. */
  skippedIn: f64;
  bodySkippedIn: f64;
  angle: f64;
  /** From its origin to the farthest corner. */
  maxExtent: f64;
  /** The sum of its pieces' half sizes. */
  sizeSum: f64;
  /** The pose for which its leaves were made, and how far any point may move from there before they are made again. */
  boxedX: f64;
  boxedY: f64;
  boxedCos: f64;
  boxedSin: f64;
  margin: f64;

  @inline localX(x: f64, y: f64): f64 {
    return this.cos * x + this.sin * y;
  }
  @inline localY(x: f64, y: f64): f64 {
    return this.cos * y - this.sin * x;
  }
  @inline worldX(x: f64, y: f64): f64 {
    return this.cos * x - this.sin * y;
  }
  @inline worldY(x: f64, y: f64): f64 {
    return this.sin * x + this.cos * y;
  }
}

@unmanaged
export class Piece {
  entity: i32;
  firstCorner: i32;
  cornerCount: i32;
  /** Its place among the collider's pieces. It settles ties, as the order of a search depends on the tree's history. */
  order: i32;
  leaf: i32;
  next: i32;
}

const colliders = changetype<List<Collider>>(memory.data(LIST));
export const pieces = changetype<List<Piece>>(memory.data(LIST));
const freePieces = changetype<Numbers<i32>>(memory.data(LIST));
/** In their colliders' frames. */
const corners = changetype<List<Corner>>(memory.data(LIST));
/** How many of `corners` belong to no piece. */
const deadCorners = memory.data(4, 4);
const scratchRing = changetype<Ring>(memory.data(16, 16));

/** A moving collider's boxes have room for this many more moves like its last, up to its pieces' half size. */
const MARGIN_MOVES: f64 = 16;

export function colliderOf(entity: i32): Collider {
  return colliders.at(entity - PROBE);
}

/** Makes sure that the entity has a record. */
export function reserveCollider(entity: i32): Collider {
  while (colliders.length <= entity - PROBE) {
    const collider = colliders.push();
    clear(collider);
    collider.cos = 1;
    collider.firstPiece = NONE;
  }
  return colliderOf(entity);
}

/** In its collider's frame, and good until the next call. */
// @inline
export function ringOf(piece: Piece): Ring {
  scratchRing.base = changetype<usize>(corners.at(piece.firstCorner));
  scratchRing.count = piece.cornerCount;
  scratchRing.radius = colliderOf(piece.entity).radius;
  return scratchRing;
}

/** Leaves the collider with no pieces. */
export function resetShape(entity: i32, radius: f64): void {
  const collider = reserveCollider(entity);
  for (let index = collider.firstPiece; index !== NONE; index = pieces.at(index).next) {
    const piece = pieces.at(index);
    if (piece.leaf !== NONE) removeLeaf(piece.leaf);
    store<i32>(deadCorners, load<i32>(deadCorners) + piece.cornerCount);
    piece.cornerCount = 0;
    freePieces.push(index);
  }
  collider.firstPiece = NONE;
  collider.pieceCount = 0;
  collider.radius = radius;
  collider.maxExtent = collider.sizeSum = 0;
  collider.margin = -1;
}

/** `source` is the address of its corners. The piece is found once the collider has been given a pose. */
export function addPiece(entity: i32, source: usize, count: i32): void {
  let index = pieces.length;
  if (freePieces.length > 0) {
    index = freePieces.get(freePieces.length - 1);
    freePieces.length--;
  } else pieces.push();
  const collider = colliderOf(entity);
  const piece = pieces.at(index);
  piece.entity = entity;
  piece.firstCorner = corners.length;
  piece.cornerCount = count;
  piece.order = collider.pieceCount++;
  piece.leaf = NONE;
  piece.next = collider.firstPiece;
  collider.firstPiece = index;
  const first = changetype<Corner>(source);
  let size: f64 = 0;
  for (let i = 0; i < count; i++) {
    const given = changetype<Corner>(source + 16 * i);
    const corner = corners.push();
    corner.x = given.x;
    corner.y = given.y;
    collider.maxExtent = greater(collider.maxExtent, length(given.x, given.y));
    size = greater(size, length(given.x - first.x, given.y - first.y));
  }
  collider.sizeSum += 0.5 * size + collider.radius;
}

/** Closes the gaps in `corners`, once they outnumber both the corners in use and the pieces to be looked through. */
export function compactCorners(): void {
  const end = corners.length;
  if (2 * load<i32>(deadCorners) <= end + pieces.length) return;
  for (let index = 0; index < pieces.length; index++) {
    const piece = pieces.at(index);
    const at = corners.length;
    corners.resize(at + piece.cornerCount);
    if (piece.cornerCount > 0) {
      memory.copy(corners.base + 16 * at, corners.base + 16 * piece.firstCorner, 16 * piece.cornerCount);
    }
    piece.firstCorner = at - end;
  }
  corners.length -= end;
  memory.copy(corners.base, corners.base + 16 * end, 16 * corners.length);
  store<i32>(deadCorners, 0);
}

/** No point of the collider is farther than this, along either axis, from where it was at another pose. */
// @inline
function travelFrom(collider: Collider, x: f64, y: f64, cos: f64, sin: f64): f64 {
  const shift = max(abs(collider.x - x), abs(collider.y - y));
  return shift + collider.maxExtent * (abs(collider.cos - cos) + abs(collider.sin - sin));
}

export function setPose(entity: i32, x: f64, y: f64, angle: f64): void {
  const collider = colliderOf(entity);
  const oldX = collider.x;
  const oldY = collider.y;
  const oldCos = collider.cos;
  const oldSin = collider.sin;
  collider.x = x;
  collider.y = y;
  if (angle !== collider.angle) {
    const turn = direction(angle);
    collider.angle = angle;
    collider.cos = f64x2.extract_lane(turn, 0);
    collider.sin = f64x2.extract_lane(turn, 1);
  }
  if (entity === PROBE) return;
  const travel = travelFrom(collider, collider.boxedX, collider.boxedY, collider.boxedCos, collider.boxedSin);
  if (travel <= collider.margin) return;
  const wanted = MARGIN_MOVES * travelFrom(collider, oldX, oldY, oldCos, oldSin);
  collider.margin = collider.margin < 0 ? 0 : lesser(collider.sizeSum / collider.pieceCount, wanted);
  collider.boxedX = x;
  collider.boxedY = y;
  collider.boxedCos = collider.cos;
  collider.boxedSin = collider.sin;
  for (let index = collider.firstPiece; index !== NONE; index = pieces.at(index).next) {
    const piece = pieces.at(index);
    const box = boxOf(piece, collider.margin);
    if (piece.leaf === NONE) piece.leaf = insertLeaf(box, index);
    else moveLeaf(piece.leaf, box);
  }
}

export function boxAround(low: v128, high: v128, margin: f64): v128 {
  const rounding = f64x2.mul(f64x2.pmax(f64x2.abs(low), f64x2.abs(high)), f64x2.splat(<f64>F32_ROUNDING));
  const padding = f64x2.add(rounding, f64x2.splat(margin * (1 + <f64>F32_ROUNDING)));
  const lowCorner = f32x4.demote_f64x2_zero(f64x2.sub(low, padding));
  return v128.shuffle<f32>(lowCorner, f32x4.demote_f64x2_zero(f64x2.add(high, padding)), 0, 1, 4, 5);
}

/** Around the piece where it is now. */
export function boxOf(piece: Piece, margin: f64): v128 {
  const collider = colliderOf(piece.entity);
  const ring = ringOf(piece);
  if (ring.count === 0) return f32x4(-Infinity, -Infinity, Infinity, Infinity);
  let low = f64x2.splat(Infinity);
  let high = f64x2.splat(-Infinity);
  for (let i = 0; i < ring.count; i++) {
    const corner = ring.at(i);
    const point = f64x2(
      collider.x + collider.worldX(corner.x, corner.y),
      collider.y + collider.worldY(corner.x, corner.y),
    );
    low = f64x2.pmin(low, point);
    high = f64x2.pmax(high, point);
  }
  return boxAround(low, high, ring.radius + margin);
}
