// A heavy weight draws a light one right up to its pulley.
import { expect, test } from "vitest";
import { box, dynamic, expectWithin, G, material, range, run, simulate } from "../kit.ts";
import { energy } from "../mechanics.ts";
import { dice } from "./families.mjs";

const SIDE = 0.3;

function hoist(seed, swings) {
  const { between, magnitude } = dice(seed);
  const [kg, ratio, anchor] = [magnitude(3, 50), between(0.5, 2), [0, (seed % 2) * (SIDE / 2)]];
  const entities = [
    dynamic("light", box(SIDE), material(), { x: swings ? between(0, 1) : 0, y: -between(1, 3) }),
    dynamic("heavy", box(SIDE), material(), { x: 5, y: -between(1, 3), kg }),
    { name: "pulley", pulley: { a: "light", b: "heavy", anchorA: anchor, anchorB: anchor, groundB: [5, 0], ratio } },
  ];
  return { entities, sim: simulate(entities), weight: (1 + kg) * G, arm: anchor[1], ratio };
}

test.each(range(10))("it stops just short of the pulley (seed %d)", (seed) => {
  const { sim, arm, ratio } = hoist(seed, false);
  const sideOf = (name) => -sim.body(name).y - arm;
  const clearance = Math.min(SIDE / 2, 0.03 * (sideOf("light") + ratio * sideOf("heavy")));
  run(sim, 4);
  expectWithin(sideOf("light"), clearance, 1e-3);
});

test.each(range(20))("it whirls round the pulley, and gains no energy (seed %d)", (seed) => {
  const { entities, sim, weight } = hoist(seed, true);
  const start = energy(sim, entities, G);
  let most = start;
  run(sim, 8, () => {
    most = Math.max(most, energy(sim, entities, G));
  });
  expect((most - start) / weight, "the gain, as a height").toBeLessThan(0.002);
});

test.each(range(4))("held at the stop, the rope still carries the heavy weight (seed %d)", (seed) => {
  const { entities, sim, ratio } = hoist(seed, false);
  run(sim, 4);
  expectWithin(sim.joint("pulley").force / ((entities[1].mass.kg * G) / ratio), 1, 1e-3);
});
