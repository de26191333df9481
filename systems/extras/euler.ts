// The loop that most tutorials teach. It takes over the whole motion phase, as a user's own plugin could.

import { math } from "../../api/math.ts";
import { MIX, type PairRule } from "../../api/mixing.ts";
import { definePlugin } from "../../api/plugin.ts";
import type { World } from "../../api/world.ts";
import { Collider, Force, Mass, Material, Position, Velocity } from "../../components/index.ts";
import { PAIR_RULES } from "../../components/material.ts";

function restitutionOf(world: World, a: number, b: number): number {
  const [first, second] = [a, b].map((e) => world.get(world.nameOf(e), Material));
  if (!first || !second) return (first ?? second)?.restitution ?? Material.fields.restitution.default;
  const own = PAIR_RULES.find((rule) => rule === first.restitutionRule || rule === second.restitutionRule);
  const scene = world.settings("contacts")?.restitutionRule as PairRule | undefined;
  return MIX[own ?? scene ?? "min"](first.restitution, second.restitution);
}

/** How deep a ball is in another shape, and the way out. Undefined for the shapes that this loop does not know. */
function overlap(world: World, ball: number, other: number): { depth: number; nx: number; ny: number } | undefined {
  const { shape, radius, from, to } = world.read(Collider);
  const { x, y, angle } = world.read(Position);
  const kind = Collider.fields.shape.choices[shape[other]];
  let dx = x[ball] - x[other];
  let dy = y[ball] - y[other];
  if (kind !== "circle") {
    const cos = math.cos(angle[other]);
    const sin = math.sin(angle[other]);
    if (kind === "plane") return { depth: radius[ball] + dx * sin - dy * cos, nx: -sin, ny: cos };
    if (kind !== "segment") return undefined;
    const [[ax, ay], [bx, by]] = [from[other], to[other]].map(([u, v]) => [u * cos - v * sin, u * sin + v * cos]);
    const along = ((dx - ax) * (bx - ax) + (dy - ay) * (by - ay)) / ((bx - ax) * (bx - ax) + (by - ay) * (by - ay));
    const nearest = Math.max(0, Math.min(1, along || 0));
    dx -= ax + nearest * (bx - ax);
    dy -= ay + nearest * (by - ay);
  }
  const distance = math.hypot(dx, dy);
  const depth = radius[ball] + radius[other] - distance;
  return distance > 0 ? { depth, nx: dx / distance, ny: dy / distance } : { depth, nx: 0, ny: 1 };
}

/** Semi-implicit Euler: the velocity first, and then the position with the new velocity. */
function advance(world: World, dt: number): void {
  const position = world.columns(Position);
  const velocity = world.columns(Velocity);
  const force = world.read(Force);
  const { kg } = world.read(Mass);
  for (const e of world.query(Mass)) {
    velocity.x[e] += (force.x[e] / kg[e]) * dt;
    velocity.y[e] += (force.y[e] / kg[e]) * dt;
  }
  for (const e of world.query(Velocity)) {
    position.x[e] += velocity.x[e] * dt;
    position.y[e] += velocity.y[e] * dt;
    position.angle[e] += velocity.spin[e] * dt;
  }
}

/** Push apart by inverse mass, then one impulse. Against a wall that comes to "clamp and reflect". */
function collide(world: World): void {
  const position = world.columns(Position);
  const velocity = world.columns(Velocity);
  const { kg } = world.read(Mass);
  const { shape, sensor, layer, mask } = world.read(Collider);
  const isBall = (e: number) => world.has(e, Mass) && Collider.fields.shape.choices[shape[e]] === "circle";
  const solids = [...world.query(Collider)].filter((e) => !sensor[e]);
  for (const a of solids.filter(isBall)) {
    for (const b of solids) {
      if ((b <= a && isBall(b)) || !(mask[a] & layer[b] && mask[b] & layer[a])) continue;
      const hit = overlap(world, a, b);
      if (!hit || hit.depth <= 0) continue;
      const { depth, nx, ny } = hit;
      const share = world.has(b, Mass) ? kg[b] / (kg[a] + kg[b]) : 1;
      const [vx, vy] = world.has(b, Velocity) ? [velocity.x[b], velocity.y[b]] : [0, 0];
      const closing = (vx - velocity.x[a]) * nx + (vy - velocity.y[a]) * ny;
      const change = closing > 0 ? (1 + restitutionOf(world, a, b)) * closing : 0;
      for (const [e, part] of [
        [a, share],
        [b, share - 1],
      ]) {
        if (part === 0) continue;
        position.x[e] += part * depth * nx;
        position.y[e] += part * depth * ny;
        velocity.x[e] += part * change * nx;
        velocity.y[e] += part * change * ny;
      }
    }
  }
}

export const euler = definePlugin({
  name: "euler",
  doc: "The classroom loop, for circles, planes and segments. It has no friction, joints or impact events.",
  replaces: ["integrate", "collision", "impulse"],
  systems: [
    {
      phase: "motion",
      run(world, { dt }) {
        advance(world, dt);
        collide(world);
      },
    },
  ],
});
