// What a game moves by setting its position in every tick, as a tween does.
import { expect, test } from "vitest";
import { toLocal } from "../../../bench/geometry.mjs";
import { rectangle } from "../../../bench/scene.mjs";
import { prop } from "../../../bench/workloads/pieces.mjs";
import { box, chain, dynamic, fixed, material, range, simulate, speedOf, TICK } from "../kit.ts";
import { dice } from "./families.mjs";

test.each(range(30))("a lift keeps what lies on it, and throws nothing when it stops (seed %d)", (seed) => {
  const { magnitude, whole } = dice(seed);
  const [speed, radius, count] = [magnitude(0.3, 5), magnitude(0.05, 0.4), whole(1, 4)];
  const surface = material({ e: 0.2, mu: 0.6, muRolling: 0.05 });
  const cargo = range(count).map((i) =>
    dynamic(`cargo${i}`, prop(seed + i, radius), surface, { x: 3 * radius * i, y: 1.1 * radius }),
  );
  const sim = simulate([{ name: "lift", ...fixed(box(12, 0.4), surface, { y: -0.2 }) }, ...cargo]);
  sim.step(180);
  const heights = cargo.map(({ name }) => sim.body(name).y);
  for (const tick of range(90)) {
    const rise = speed * TICK * Math.min(tick, 60);
    sim.set("lift", { position: { y: rise - 0.2 } });
    sim.step();
    for (const [i, { name }] of cargo.entries()) {
      expect(Math.abs(sim.body(name).y - rise - heights[i])).toBeLessThan(0.1 * radius);
      expect(speedOf(sim.body(name))).toBeLessThan(0.1);
    }
  }
});

test.each(range(20))("a maze of one chain keeps its marbles as it is tilted (seed %d)", (seed) => {
  const { between, whole } = dice(seed);
  const [surface, pace] = [material({ e: between(0, 0.5), mu: between(0, 0.6) }), between(1, 3)];
  const marbles = range(whole(1, 8)).map((i) =>
    dynamic(`marble${i}`, prop(seed + i, 0.08), surface, { x: i / 4 - 1, y: -1.8 }),
  );
  const sim = simulate([{ name: "maze", ...fixed(chain(rectangle(-2, -2, 2, 2), true), surface) }, ...marbles]);
  for (const tick of range(400)) {
    sim.set("maze", { position: { angle: 0.4 * Math.sin(pace * tick * TICK) } });
    sim.step();
  }
  const isOut = ({ x, y }) => toLocal(sim.body("maze"), [x, y]).some((value) => Math.abs(value) > 2);
  expect(marbles.filter(({ name }) => isOut(sim.body(name)))).toEqual([]);
});

test.each(range(12))("a player that is moved by position pushes small props along (seed %d)", (seed) => {
  const { between } = dice(seed);
  const [surface, speed, radius] = [material({ mu: 0.5 }), between(1, 2.5), between(0.08, 0.12)];
  const sim = simulate([
    fixed(box(40, 1), surface, { y: -0.5 }),
    dynamic("player", box(0.6, 1.2), surface, { y: 0.6, kg: 70, fixedRotation: true }),
    ...range(3).map((i) => dynamic(`prop${i}`, box(2 * radius), surface, { x: 1 + i / 2, y: radius })),
  ]);
  for (const _ of range(180)) {
    sim.set("player", { position: { x: sim.body("player").x + speed * TICK } });
    sim.step();
  }
  expect(sim.body("player").x).toBeGreaterThan(2.5 * speed);
  expect(sim.body("prop0").x - sim.body("player").x).toBeGreaterThan(0.3);
});

test.each(range(6))("a body that is put deep into its neighbour still eases out (seed %d)", (seed) => {
  const sim = simulate([
    fixed(box(40, 1), material(), { y: -0.5 }),
    dynamic("crate", box(2), material(), { x: 1, y: 1 }),
    dynamic("brick", box(0.4), material(), { x: 1, y: 2.2 }),
  ]);
  sim.step(20);
  sim.set("brick", { position: { y: dice(seed).between(1.5, 1.9) } });
  const before = sim.body("brick").y;
  sim.step();
  // In sizes a second: 12 by position, and 4 by the solver.
  expect((sim.body("brick").y - before) / TICK / 0.2).toBeLessThan(16.1);
});
