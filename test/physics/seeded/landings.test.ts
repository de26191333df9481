// The forces that stopped a landing must not throw it back in the next tick, and guarding against that must not soften a heap.
import { expect, test } from "vitest";
import { mean } from "../../../bench/numbers.mjs";
import { ragdoll } from "../../../bench/workloads/pieces.mjs";
import { box, circle, container, lattice, material, range, run, simulate, solid } from "../kit.ts";
import { dice } from "./families.mjs";
import { energyMeter, namesOf } from "./properties.mjs";

test("ragdolls that land on each other get no energy back in a later tick", () => {
  for (const seed of range(60)) {
    const { between } = dice(seed);
    const dolls = range(3).flatMap((i) => ragdoll(`doll${i}`, [3 + between(0, 0.6), 0.5 + 2 * i + between(0, 0.2)], i));
    const sim = simulate([...container(material({ mu: 0.6 }), 8), ...dolls], { g: 9.8 });
    const energy = energyMeter(sim, namesOf(dolls));
    const start = energy();
    let before = start;
    run(sim, 1.5, () => {
      const now = energy();
      expect((now - before) / start, `seed ${seed}, tick ${sim.tick}`).toBeLessThan(1e-3);
      before = now;
    });
  }
});

test("a heap that a motor stirs stays firm", () => {
  const [surface, radius] = [material({ mu: 0.1 }), 0.1];
  const balls = lattice(30, 24, (i, j) =>
    solid(`ball${i}.${j}`, circle(radius), surface, { x: 0.12 + 0.205 * i + 0.01 * (j % 2), y: 3.2 + 0.21 * j }),
  );
  const paddle = solid("paddle", box(0.2, 2.8), surface, { x: 3.1, y: 1.5 });
  const motor = { hinge: { a: "paddle", at: [3.1, 1.5], motorSpeed: 8, maxTorque: 1e9 } };
  const sim = simulate([...container(surface, 6.2, 9), ...balls, paddle, motor], { g: 9.8 });
  sim.step(80);
  const depths = range(15).flatMap(() => {
    sim.step(10);
    return balls.flatMap(({ name }) => sim.contacts(name).map(({ depth }) => Math.max(depth, 0)));
  });
  expect(mean(depths) / radius).toBeLessThan(0.042);
});
