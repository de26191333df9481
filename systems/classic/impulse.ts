// Stage 3 of 5: two circles that overlap are moved apart, and given equal and opposite impulses along their normal.
//
//   j = (1 + e) speed / (1/ma + 1/mb)    and then    va -= (j / ma) n,  vb += (j / mb) n
//
// That keeps their momentum, and parts them at e times the speed at which they met.

import { inverseMass, shapeOf } from "../../api/helpers/balls.ts";
import { canCollide } from "../../api/helpers/mixing.ts";
import { reportTouch, touchAt } from "../../api/helpers/touches.ts";
import { math } from "../../api/math.ts";
import { definePlugin } from "../../api/plugin.ts";
import type { World } from "../../api/world.ts";
import { Collider, Position, Velocity } from "../../components/index.ts";

/** The share of their radii by which two circles are left overlapping, so that those at rest still touch next tick. */
const SLOP = 0.005;

function collide(world: World, a: number, b: number): void {
  const position = world.columns(Position);
  const velocity = world.columns(Velocity);
  const { radius } = world.read(Collider);
  const inverseA = inverseMass(world, a);
  const inverseB = inverseMass(world, b);
  if (inverseA + inverseB === 0) return;

  const dx = position.x[b] - position.x[a];
  const dy = position.y[b] - position.y[a];
  const distance = math.hypot(dx, dy);
  const normalX = distance > 0 ? dx / distance : 0;
  const normalY = distance > 0 ? dy / distance : 1;

  // The lighter one gives way more.
  const push = Math.max(0, (1 - SLOP) * (radius[a] + radius[b]) - distance) / (inverseA + inverseB);
  position.x[a] -= push * inverseA * normalX;
  position.y[a] -= push * inverseA * normalY;
  position.x[b] += push * inverseB * normalX;
  position.y[b] += push * inverseB * normalY;

  const x = position.x[a] + radius[a] * normalX;
  const y = position.y[a] + radius[a] * normalY;
  const touch = touchAt(world, a, b, x, y, normalX, normalY);
  const speed = Math.max(0, touch.speed);
  const { restitution } = touch.surface;

  const impulse = ((1 + restitution) * speed) / (inverseA + inverseB);

  velocity.x[a] -= impulse * inverseA * normalX;
  velocity.y[a] -= impulse * inverseA * normalY;
  velocity.x[b] += impulse * inverseB * normalX;
  velocity.y[b] += impulse * inverseB * normalY;
  reportTouch(world, touch, impulse);
}

export default definePlugin({
  name: "classic-impulse",
  doc: "Bounces circles off each other, with one impulse a pair.",
  systems: [
    {
      phase: "motion",
      run(world) {
        const { x, y } = world.read(Position);
        const { radius } = world.read(Collider);
        // Sort and sweep: in order of their left edges, a circle can meet only those that start before it ends.
        const circles = [...world.query(Collider)].filter((e) => shapeOf(world, e) === "circle");
        circles.sort((a, b) => x[a] - radius[a] - (x[b] - radius[b]));
        const lefts = circles.map((e) => x[e] - radius[e]);

        for (let i = 0; i < circles.length; i++) {
          const a = circles[i];
          for (let next = i + 1; next < circles.length && lefts[next] < x[a] + radius[a]; next++) {
            const b = circles[next];
            const dx = x[b] - x[a];
            const dy = y[b] - y[a];
            const reach = radius[a] + radius[b];
            if (dx * dx + dy * dy < reach * reach && canCollide(world, a, b)) collide(world, a, b);
          }
        }
      },
    },
  ],
});
