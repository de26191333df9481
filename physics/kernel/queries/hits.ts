// What the query under way may find, and what it has found: at most one hit for each collider.
import { LIST, List } from "../world/list.ts";
import { Collider, colliderOf, Piece } from "./store.ts";

/** The doubles of a `Hit`, for the reader in JavaScript. */
export enum HitField {
  Entity,
  Body,
  Distance,
  X,
  Y,
  NormalX,
  NormalY,
  Order,
  Count,
}

@unmanaged
export class Hit {
  entity: f64;
  body: f64;
  /** Along a cast, as a share of it. From a point, in metres. */
  distance: f64;
  x: f64;
  y: f64;
  normalX: f64;
  normalY: f64;
  order: f64;
}

@unmanaged
class Query {
  /** Counts the queries, from 1, so that marks on colliders need no clearing. */
  number: f64;
  mask: i32;
  wantsSensors: bool;
}

export const query = changetype<Query>(memory.data(16, 16));
query.number = 1;
/** The first row is a header, whose `entity` is the number of hits that follow. */
const hits = changetype<List<Hit>>(memory.data(LIST));

export function beginQuery(mask: i32, wantsSensors: bool): void {
  query.mask = mask;
  query.wantsSensors = wantsSensors;
  hits.resize(1);
}

/** Returns the address of the hits' header. */
export function endQuery(): usize {
  query.number++;
  hits.at(0).entity = hits.length - 1;
  return hits.base;
}

// @inline
export function isWanted(collider: Collider): bool {
  if ((collider.layer & query.mask) === 0 || (collider.isSensor && !query.wantsSensors)) return false;
  return collider.skippedIn !== query.number && colliderOf(collider.body).bodySkippedIn !== query.number;
}

/** The collider's row, or 0. */
function rowOf(entity: i32): i32 {
  const row = colliderOf(entity).hit;
  return row > 0 && row < hits.length && hits.at(row).entity === entity ? row : 0;
}

export function hasHit(entity: i32): bool {
  return rowOf(entity) !== 0;
}

/** Keeps a hit unless a nearer one is known: of the same collider or, with `firstOnly`, of any. */
export function offerHit(
  piece: Piece,
  distance: f64,
  x: f64,
  y: f64,
  normalX: f64,
  normalY: f64,
  firstOnly: bool,
): void {
  let row = firstOnly ? hits.length - 1 : rowOf(piece.entity);
  if (row === 0) {
    row = hits.length;
    hits.push();
  } else if (!isBefore(piece, distance, hits.at(row))) return;
  const hit = hits.at(row);
  colliderOf(piece.entity).hit = row;
  hit.entity = piece.entity;
  hit.body = colliderOf(piece.entity).body;
  hit.distance = distance;
  hit.x = x;
  hit.y = y;
  hit.normalX = normalX;
  hit.normalY = normalY;
  hit.order = piece.order;
}

function isBefore(piece: Piece, distance: f64, other: Hit): bool {
  if (distance !== other.distance) return distance < other.distance;
  return piece.entity !== other.entity ? piece.entity < other.entity : piece.order < other.order;
}
