// A body that is put between two pieces of ground that leave it no room comes out by a side.
import { expect, test } from "vitest";
import { prop } from "../../../bench/workloads/pieces.mjs";
import { box, dynamic, fixed, largest, material, plane, polygon, range, ring, segment, simulate } from "../kit.ts";
import { dice } from "./families.mjs";

const rough = material({ mu: 0.5 });

const TRAPS = {
  "under a tilted rock": ({ between }, seed) => {
    const rock = seed % 2 ? box(between(0.3, 0.6), between(0.3, 0.6)) : polygon(ring(5, between(0.15, 0.35)));
    return [
      plane(rough, {}),
      fixed(rock, rough, { y: between(0.35, 0.6), angle: between(0, 6.3) }),
      dynamic("body", polygon(ring(5, 0.22)), rough, { x: between(-0.15, 0.15), y: 0.19, angle: Math.PI / 2 }),
    ];
  },
  "into a slope at the foot of a wall": ({ between }, seed) => [
    plane(rough, { angle: between(-0.3, 0.3) }),
    fixed(box(4, 3), rough, { x: between(1.7, 2), y: between(1.4, 1.7) }),
    dynamic("body", prop(seed, 0.2), rough, { x: between(-0.15, 0.3), y: between(-0.15, 0.25), angle: between(0, 6) }),
  ],
};

test.each(Object.entries(TRAPS))("a body that is put %s comes out", (_, build) => {
  for (const seed of range(300)) {
    const sim = simulate(build(dice(seed), seed));
    while (sim.time < 5 && !sim.asleep("body")) sim.step(30);
    expect(largest([0, ...sim.contacts("body").map(({ depth }) => depth)]), `seed ${seed}`).toBeLessThan(0.02);
  }
});

test("a plank that is put through a post does not fall through the thin floor that the post stands on", () => {
  for (const seed of range(100)) {
    const { between } = dice(seed);
    const state = { x: between(-0.5, 0.5), y: between(0.05, 0.45), angle: between(-0.01, 0.01) };
    const sim = simulate([
      fixed(segment([-9, 0], [9, 0]), rough),
      fixed(box(0.2, 1), rough, { y: 0.5 }),
      dynamic("plank", box(2, between(0.03, 0.06)), rough, state),
    ]);
    sim.step(180);
    expect(sim.body("plank").y, `seed ${seed}`).toBeGreaterThan(0);
  }
});
