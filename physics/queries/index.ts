// Spatial queries. They see every edit at once, and change nothing in the simulation.

import type { Host, PhysicsVerbs } from "../../api/host.ts";
import { math } from "../../api/math.ts";
import type { Pose, QueryFilter, RayHit } from "../../api/world.ts";
import type { Point } from "../../components/schema.ts";
import { HitField } from "../generated/bindings.ts";
import { type Outline, piecesOf, radiusOf } from "../geometry.ts";
import { type Channel, PROBE } from "./channel.ts";
import { channelOf } from "./store.ts";

/** The sides of a box are kept within this, so that their products are finite. */
const MAX_SIDE = 1e100;

function open(world: Host, filter: QueryFilter | undefined): Channel {
  const channel = channelOf(world);
  if (filter?.ignore) {
    for (const name of filter.ignore) if (world.indexOf(name) >= 0) channel.ignore(world.indexOf(name));
  }
  return channel;
}

const maskOf = (filter: QueryFilter | undefined): number => (filter?.mask ?? -1) | 0;
const wantsSensors = (filter: QueryFilter | undefined): boolean => filter?.sensors === true;

/** Where each hit starts in `doubles`, in no order. The kernel returns the address of a header row that holds their count. */
function rowsOf(doubles: Float64Array, address: number): number[] {
  const header = address >>> 3;
  const rows: number[] = [];
  for (let row = 1; row <= doubles[header]; row++) rows.push(header + row * HitField.Count);
  return rows;
}

/** Each once, by ascending index. */
function bodyNames(world: Host, doubles: Float64Array, address: number): string[] {
  const bodies = rowsOf(doubles, address).map((at) => doubles[at + HitField.Body]);
  bodies.sort((a, b) => a - b);
  return bodies.filter((body, i) => i === 0 || body !== bodies[i - 1]).map((body) => world.nameOf(body));
}

/** `scale` turns the hit's distance into metres. */
function hitAt(world: Host, doubles: Float64Array, at: number, scale: number): Required<RayHit> {
  const body = doubles[at + HitField.Body] | 0;
  const entity = doubles[at + HitField.Entity] | 0;
  const name = world.nameOf(body);
  return {
    name,
    collider: entity === body ? name : world.nameOf(entity),
    x: doubles[at + HitField.X],
    y: doubles[at + HitField.Y],
    normalX: doubles[at + HitField.NormalX],
    normalY: doubles[at + HitField.NormalY],
    distance: doubles[at + HitField.Distance] * scale,
  };
}

function onlyHit(world: Host, doubles: Float64Array, address: number, scale: number): RayHit | undefined {
  const header = address >>> 3;
  return doubles[header] === 0 ? undefined : hitAt(world, doubles, header + HitField.Count, scale);
}

/** The nearest first, and of two as near, the one with the lower index. */
function sortedHits(world: Host, doubles: Float64Array, address: number, scale: number): Required<RayHit>[] {
  const compare = (a: number, b: number, field: number) => doubles[a + field] - doubles[b + field];
  return rowsOf(doubles, address)
    .sort((a, b) => compare(a, b, HitField.Distance) || compare(a, b, HitField.Entity))
    .map((at) => hitAt(world, doubles, at, scale));
}

export const queryPoint: PhysicsVerbs["queryPoint"] = (world, point, filter) => {
  const channel = open(world, filter);
  const kernel = channel.kernel();
  const address = kernel.queryNear(point[0], point[1], 0, maskOf(filter), wantsSensors(filter));
  return bodyNames(world, channel.doubles(kernel), address);
};

/** The nearest point of each collider within `radius`, the nearest first. */
export function queryNear(world: Host, point: Point, radius: number, filter?: QueryFilter): Required<RayHit>[] {
  const channel = open(world, filter);
  const kernel = channel.kernel();
  const address = kernel.queryNear(point[0], point[1], radius, maskOf(filter), wantsSensors(filter));
  return sortedHits(world, channel.doubles(kernel), address, 1);
}

function overlapsOfProbe(world: Host, channel: Channel, filter: QueryFilter | undefined): string[] {
  const kernel = channel.kernel();
  const address = kernel.queryOverlap(maskOf(filter), wantsSensors(filter));
  return bodyNames(world, channel.doubles(kernel), address);
}

/** A box with no width or no height is a segment or a point. */
function boxCorners(corner: Point, opposite: Point): Point[] {
  const limited = (value: number) => Math.max(-MAX_SIDE, Math.min(MAX_SIDE, value));
  const [left, bottom] = [limited(Math.min(corner[0], opposite[0])), limited(Math.min(corner[1], opposite[1]))];
  const [right, top] = [limited(Math.max(corner[0], opposite[0])), limited(Math.max(corner[1], opposite[1]))];
  const low: Point = [left, bottom];
  if (left < right && bottom < top) return [low, [right, bottom], [right, top], [left, top]];
  return left < right || bottom < top ? [low, [right, top]] : [low];
}

export const queryBox: PhysicsVerbs["queryBox"] = (world, corner, opposite, filter) => {
  const channel = open(world, filter);
  channel.setShape(PROBE, [boxCorners(corner, opposite)], 0);
  channel.setPose(PROBE, 0, 0, 0);
  return overlapsOfProbe(world, channel, filter);
};

function setProbe(channel: Channel, collider: Outline, { x, y, angle }: Pose): void {
  channel.setGeometry(PROBE, { pieces: piecesOf(collider).pieces, radius: radiusOf(collider) });
  channel.setPose(PROBE, x, y, angle);
}

export const queryShape: PhysicsVerbs["queryShape"] = (world, collider, pose, filter) => {
  const channel = open(world, filter);
  setProbe(channel, collider, pose);
  return overlapsOfProbe(world, channel, filter);
};

export const raycast: PhysicsVerbs["raycast"] = (world, from, to, filter) => {
  const channel = open(world, filter);
  const kernel = channel.kernel();
  const x = to[0] - from[0];
  const y = to[1] - from[1];
  const address = kernel.queryRay(from[0], from[1], x, y, true, maskOf(filter), wantsSensors(filter));
  return onlyHit(world, channel.doubles(kernel), address, math.hypot(x, y));
};

export const raycastAll: PhysicsVerbs["raycastAll"] = (world, from, to, filter) => {
  const channel = open(world, filter);
  const kernel = channel.kernel();
  const [x, y] = [to[0] - from[0], to[1] - from[1]];
  const address = kernel.queryRay(from[0], from[1], x, y, false, maskOf(filter), wantsSensors(filter));
  return sortedHits(world, channel.doubles(kernel), address, math.hypot(x, y));
};

export const shapecast: PhysicsVerbs["shapecast"] = (world, collider, from, to, filter) => {
  const channel = open(world, filter);
  setProbe(channel, collider, from);
  const kernel = channel.kernel();
  const [x, y] = [to[0] - from.x, to[1] - from.y];
  const address = kernel.querySweep(x, y, maskOf(filter), wantsSensors(filter));
  return onlyHit(world, channel.doubles(kernel), address, math.hypot(x, y));
};
