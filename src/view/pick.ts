import type { World } from "../../api/world.ts";
import { Appearance, Collider, Part, Position, Velocity } from "../../components/index.ts";
import { drawJoint, jointEnds } from "../../systems/render/joints.ts";
import { boundsOf, drawOutline, PLANE } from "../../systems/render/outline.ts";
import { Ruler } from "./ruler.ts";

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
  const ruler = new Ruler(x, y, pixel);
  const addCollider = (e: number, body: number, isInside: boolean) => {
    const { left, right, bottom, top } = boundsOf(world, e);
    const solid = world.has(body, Velocity) ? (isInside ? Rank.body : Rank.nearBody) : Rank.scenery;
    add(e, sensor[e] ? Rank.sensor : shape[e] === PLANE ? Rank.plane : solid, right - left + top - bottom);
  };
  const inside = new Set(world.queryPoint([x, y]));
  const { of } = world.read(Part);
  const parts = Array.from(world.query(Part, Collider));
  for (const name of world.queryBox([x - reach, y - reach], [x + reach, y + reach], { sensors: true })) {
    const body = world.indexOf(name);
    const own = parts.filter((e) => of[e] === name);
    if (own.length === 0) {
      addCollider(body, body, inside.has(name));
      continue;
    }
    // A query names the body, so its colliders are told apart by their outlines.
    for (const e of world.has(body, Collider) ? [body, ...own] : own) {
      const distance = ruler.distanceTo((pen) => drawOutline(world, pen, e, { fill: 0 }));
      if (distance < reach || shape[e] === PLANE) addCollider(e, body, distance === 0);
    }
  }

  for (const joint of jointEnds(world)) {
    const distance = ruler.distanceTo((pen) => drawJoint(world, pen, joint, 0));
    if (distance < reach) add(joint.e, Number.isNaN(joint.length) ? Rank.pin : Rank.link, distance);
  }

  const position = world.read(Position);
  for (const e of world.query(Position)) {
    const distance = Math.hypot(position.x[e] - x, position.y[e] - y);
    if (distance < 2 * reach && !world.has(e, Collider)) add(e, Rank.marker, distance);
  }

  const [best] = hits.sort((one, other) => one.rank - other.rank || one.size - other.size);
  return best && world.nameOf(best.e);
}
