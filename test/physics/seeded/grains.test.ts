// Bodies so small, or gravity so strong, that they fall by their own size in a tick or two.
import { expect, test } from "vitest";
import { prop } from "../../../bench/workloads/pieces.mjs";
import { dynamic, floor, material, range, run, simulate, TICK } from "../kit.ts";
import { dice } from "./families.mjs";

const RADIUS = 0.003;

test.each([0.3, 1, 2])("grains fall asleep where g dt² is %d of their size", (share) => {
  const restless = range(60).filter((seed) => {
    const { between } = dice(seed);
    const surface = { e: between(0, 0.6), mu: between(0.3, 0.9), muRolling: 0.05 };
    const state = { y: 4 * RADIUS, angle: between(0, 6), spin: between(-5, 5) };
    const grain = dynamic("grain", prop(2 + (seed % 2), RADIUS), material(surface), state);
    return !run(simulate([floor(surface), grain], { g: (share * 0.7 * RADIUS) / TICK ** 2 }), 5).asleep("grain");
  });
  expect(restless).toEqual([]);
});
