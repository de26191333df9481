// Spatial queries. They read the columns, not the kernel, so they see every edit at once and change nothing.

import { math } from "../api/math.ts";
import type { QueryFilter, RayHit, World } from "../api/world.ts";
import { Collider, Position } from "../components/index.ts";
import type { Point, PointInput } from "../components/schema.ts";
import { containsPoint, firstCrossing, overlapsRing } from "./probes.ts";
import { CIRCLE, geometryOf, rotated, toLocal } from "./shapes.ts";

const pointOf = (point: PointInput): Point => ("x" in point ? [point.x, point.y] : [point[0], point[1]]);

/** The colliders that pass the filter and may reach into the box with these corners. */
function candidates(
  world: World,
  [x0, y0]: Point,
  [x1, y1]: Point,
  { mask = -1, sensors }: QueryFilter = {},
): number[] {
  const [collider, position] = [world.read(Collider), world.read(Position)];
  const [x, y] = [(x0 + x1) / 2, (y0 + y1) / 2];
  const [halfWidth, halfHeight] = [Math.abs(x1 - x), Math.abs(y1 - y)];
  const all = world.query(Collider);
  const near: number[] = [];
  for (let i = 0; i < all.length; i++) {
    const e = all[i];
    let reach = collider.radius[e];
    if (collider.shape[e] !== CIRCLE) {
      const { swing, radius, centre } = geometryOf(world, e, collider);
      reach = swing + radius + Math.abs(centre[0]) + Math.abs(centre[1]);
    }
    reach *= 1 + 1e-9;
    if (Math.abs(position.x[e] - x) > halfWidth + reach || Math.abs(position.y[e] - y) > halfHeight + reach) continue;
    if ((collider.layer[e] & mask) !== 0 && (sensors || !collider.sensor[e])) near.push(e);
  }
  return near;
}

export function queryPoint(world: World, input: PointInput, filter?: QueryFilter): string[] {
  const point = pointOf(input);
  return candidates(world, point, point, filter)
    .filter((e) => containsPoint(geometryOf(world, e), toLocal(world, e, point)))
    .map((e) => world.nameOf(e));
}

export function queryBox(world: World, corner: PointInput, opposite: PointInput, filter?: QueryFilter): string[] {
  const [[x0, y0], [x1, y1]] = [pointOf(corner), pointOf(opposite)];
  const [left, right, bottom, top] = [Math.min(x0, x1), Math.max(x0, x1), Math.min(y0, y1), Math.max(y0, y1)];
  const ring: Point[] = [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ];
  return candidates(world, ring[0], ring[2], filter)
    .filter((e) =>
      overlapsRing(
        geometryOf(world, e),
        ring.map((point) => toLocal(world, e, point)),
      ),
    )
    .map((e) => world.nameOf(e));
}

export function raycast(world: World, start: PointInput, end: PointInput, filter?: QueryFilter): RayHit | undefined {
  const [from, to] = [pointOf(start), pointOf(end)];
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  let first: RayHit | undefined;
  for (const e of candidates(world, from, to, filter)) {
    const crossing = firstCrossing(geometryOf(world, e), toLocal(world, e, from), toLocal(world, e, to));
    if (!crossing) continue;
    const distance = crossing.share * math.hypot(dx, dy);
    if (first && first.distance <= distance) continue;
    const [normalX, normalY] = rotated(crossing.normal, world.read(Position).angle[e]);
    const [x, y] = [from[0] + crossing.share * dx, from[1] + crossing.share * dy];
    first = { name: world.nameOf(e), x, y, normalX, normalY, distance };
  }
  return first;
}
