import type { World } from "../../api/world.ts";
import { Appearance, Collider, Position, Velocity } from "../../components/index.ts";
import { jointEnds } from "../../systems/render/joints.ts";
import { boundsOf, PLANE } from "../../systems/render/outline.ts";

/** How near, in pixels, counts as a hit. */
const REACH = 5;

/** What wins when several things are under the pointer, best first. */
const Rank = { pin: 0, body: 1, nearBody: 2, link: 3, marker: 4, scenery: 5, sensor: 6, plane: 7, hidden: 8 };

/** The entity that a person most likely means by a world point. `pixel` is a pixel's size in the world. */
export function pick(world: World, x: number, y: number, pixel: number): string | undefined {
  const reach = REACH * pixel;
  const hits: { e: number; rank: number; size: number }[] = [];
  const add = (e: number, rank: number, size: number) => {
    const hidden = world.has(e, Appearance) && world.read(Appearance).opacity[e] === 0;
    hits.push({ e, rank: hidden ? Rank.hidden : rank, size });
  };

  const { shape, sensor } = world.read(Collider);
  const inside = new Set(world.queryPoint([x, y]));
  for (const name of world.queryBox([x - reach, y - reach], [x + reach, y + reach], { sensors: true })) {
    const e = world.indexOf(name);
    const { left, right, bottom, top } = boundsOf(world, e);
    const solid = world.has(e, Velocity) ? (inside.has(name) ? Rank.body : Rank.nearBody) : Rank.scenery;
    add(e, sensor[e] ? Rank.sensor : shape[e] === PLANE ? Rank.plane : solid, right - left + top - bottom);
  }

  for (const { e, a, b, length } of jointEnds(world)) {
    const [dx, dy] = Number.isNaN(length) ? [0, 0] : [b[0] - a[0], b[1] - a[1]];
    const share = Math.max(0, Math.min(1, ((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy) || 0));
    const distance = Math.hypot(a[0] + share * dx - x, a[1] + share * dy - y);
    if (distance < reach) add(e, Number.isNaN(length) ? Rank.pin : Rank.link, distance);
  }

  const position = world.read(Position);
  for (const e of world.query(Position)) {
    const distance = Math.hypot(position.x[e] - x, position.y[e] - y);
    if (distance < 2 * reach && !world.has(e, Collider)) add(e, Rank.marker, distance);
  }

  const [best] = hits.sort((one, other) => one.rank - other.rank || one.size - other.size);
  return best && world.nameOf(best.e);
}
