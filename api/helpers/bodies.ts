// Whole bodies, with their parts.
import { Collider, Mass, Part } from "../../components/index.ts";
import type { Point } from "../../components/schema.ts";
import type { RayHit, World } from "../world.ts";
import { frameOf } from "./frames.ts";
import { canCollide } from "./mixing.ts";

/** The entities that hold a body's colliders: the body itself, and its parts. */
function collidersOf(world: World, body: number): number[] {
  const name = world.nameOf(body);
  const { of } = world.read(Part);
  const parts = Array.from(world.query(Part, Collider)).filter((e) => of[e] === name);
  return world.has(body, Collider) ? [body, ...parts] : parts;
}

/**
 * What a body would hit first if it were shifted by `offset` and then moved by `path`. It passes whatever its filters
 * pass, and the hits that `isSolid` refuses.
 */
export function castBody(
  world: World,
  body: number,
  offset: Point,
  path: Point,
  isSolid: (hit: RayHit) => boolean = () => true,
): RayHit | undefined {
  const name = world.nameOf(body);
  const pose = world.body(name);
  const part = world.read(Part);
  let nearest: RayHit | undefined;
  for (const e of collidersOf(world, body)) {
    const collider = world.get(world.nameOf(e), Collider);
    if (!collider || collider.sensor) continue;
    const [x, y] = e === body ? [pose.x, pose.y] : frameOf(pose)([part.x[e], part.y[e]]);
    const from = { x: x + offset[0], y: y + offset[1], angle: pose.angle + (e === body ? 0 : part.angle[e]) };
    const filter = { mask: collider.mask, ignore: [name] };
    for (;;) {
      const hit = world.shapecast(collider, from, [from.x + path[0], from.y + path[1]], filter);
      if (!hit || (nearest && nearest.distance <= hit.distance)) break;
      const other = hit.collider ?? hit.name;
      if (canCollide(world, e, world.indexOf(other)) && isSolid(hit)) {
        nearest = hit;
        break;
      }
      filter.ignore.push(other);
    }
  }
  return nearest;
}

/** The mean velocity of a body's point over the coming tick. On a turning body that is along the chord, not the tangent. */
export function velocityAt(world: World, name: string, [x, y]: Point): Point {
  const { vx, vy, spin, ...origin } = world.body(name);
  if (spin === 0) return [vx, vy];
  const centre = world.has(world.indexOf(name), Mass) ? world.massOf(name) : origin;
  const [toX, toY] = frameOf({ x: centre.x, y: centre.y, angle: spin * world.dt })([x - centre.x, y - centre.y]);
  return [vx + (toX - x) / world.dt, vy + (toY - y) / world.dt];
}
