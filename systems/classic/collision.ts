// Stage 2 of 5: a ball that has sunk into a floor, wall, segment or box is put back on its surface and reflected.
//
//   x -= depth n    and    v -= (1 + e) (v · n) n
//
// n is the unit normal into the wall, and e the restitution: the ball leaves at e times the speed that it came with.

import { shapeOf } from "../../api/helpers/balls.ts";
import { canCollide } from "../../api/helpers/mixing.ts";
import { reportTouch, touchAt } from "../../api/helpers/touches.ts";
import { math } from "../../api/math.ts";
import { definePlugin } from "../../api/plugin.ts";
import type { World } from "../../api/world.ts";
import { Collider, Mass, Position, Velocity } from "../../components/index.ts";

/** How far a point is from a surface, negative inside it, and the unit vector that leads away. */
type Separation = [distance: number, outX: number, outY: number];

function awayFrom(dx: number, dy: number): Separation {
  const distance = math.hypot(dx, dy);
  return distance > 0 ? [distance, dx / distance, dy / distance] : [0, 0, 1];
}

/** Each shape's separation from the point x, y, all in the wall's own frame. */
const SHAPES: Record<string, (world: World, wall: number, x: number, y: number) => Separation> = {
  plane: (_world, _wall, _x, y) => [y, 0, 1],

  segment(world, wall, x, y) {
    const { from, to, radius } = world.read(Collider);
    const [fromX, fromY] = from[wall];
    const dx = to[wall][0] - fromX;
    const dy = to[wall][1] - fromY;
    const along = Math.max(0, Math.min(1, ((x - fromX) * dx + (y - fromY) * dy) / (dx * dx + dy * dy) || 0));
    const [distance, outX, outY] = awayFrom(x - fromX - along * dx, y - fromY - along * dy);
    return [distance - radius[wall], outX, outY];
  },

  box(world, wall, x, y) {
    const { width, height } = world.read(Collider);
    const pastX = Math.abs(x) - width[wall] / 2;
    const pastY = Math.abs(y) - height[wall] / 2;
    const sideX = x < 0 ? -1 : 1;
    const sideY = y < 0 ? -1 : 1;
    if (pastX > 0 && pastY > 0) return awayFrom(sideX * pastX, sideY * pastY);
    return pastX > pastY ? [pastX, sideX, 0] : [pastY, 0, sideY];
  },
};

/** A function that gives the wall's separation from a point in the world. */
function separationFrom(world: World, wall: number): (x: number, y: number) => Separation {
  const position = world.read(Position);
  const shape = SHAPES[String(shapeOf(world, wall))];
  const cos = math.cos(position.angle[wall]);
  const sin = math.sin(position.angle[wall]);
  return (x, y) => {
    const dx = x - position.x[wall];
    const dy = y - position.y[wall];
    const [distance, outX, outY] = shape(world, wall, cos * dx + sin * dy, cos * dy - sin * dx);
    return [distance, cos * outX - sin * outY, sin * outX + cos * outY];
  };
}

function bounce(world: World, ball: number, wall: number, [distance, outX, outY]: Separation): void {
  const position = world.columns(Position);
  const velocity = world.columns(Velocity);
  const radius = world.read(Collider).radius[ball];
  const depth = radius - distance;
  if (depth <= 0) return;
  position.x[ball] += depth * outX;
  position.y[ball] += depth * outY;

  const x = position.x[ball] - radius * outX;
  const y = position.y[ball] - radius * outY;
  const touch = touchAt(world, ball, wall, x, y, 0 - outX, 0 - outY);

  const change = (1 + touch.surface.restitution) * Math.max(0, touch.speed);

  velocity.x[ball] += change * outX;
  velocity.y[ball] += change * outY;
  reportTouch(world, touch, change / touch.inverseA);
}

export default definePlugin({
  name: "classic-collision",
  doc: "Bounces balls off floors, walls, segments and static boxes.",
  systems: [
    {
      phase: "motion",
      run(world) {
        const { x, y } = world.read(Position);
        const { radius } = world.read(Collider);
        const walls = [...world.query(Collider)]
          .filter((e) => !world.has(e, Mass) && String(shapeOf(world, e)) in SHAPES)
          .map((e) => ({ e, from: separationFrom(world, e) }));

        for (const ball of world.query(Mass, Collider)) {
          if (shapeOf(world, ball) !== "circle") continue;
          const distance = (wall: (typeof walls)[number]) => wall.from(x[ball], y[ball])[0];
          const hit = walls.filter((wall) => distance(wall) < radius[ball] && canCollide(world, ball, wall.e));
          // Deepest first, so that a ball on a floor of tiles is clear before the next tile's corner can catch it.
          hit.sort((first, second) => distance(first) - distance(second));
          for (const wall of hit) bounce(world, ball, wall.e, wall.from(x[ball], y[ball]));
        }
      },
    },
  ],
});
