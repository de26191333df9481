// A paddle whose tips move at 100 m/s crushes a heap into a bowl with no thickness. It takes thousands of bodies to press so hard.
import { createSimulation } from "carom";
import { expect, test } from "vitest";
import { workloads } from "../../../bench/workloads/index.mjs";
import { namesOf } from "./properties.mjs";

test("what a heap has pressed deep into a thin wall is not knocked on through it", () => {
  const scene = workloads.find(({ name }) => name === "spinner").build({ count: 6076 });
  const sim = createSimulation(scene);
  sim.step(150);
  const isOutside = (name: string) => Math.hypot(sim.body(name).x, sim.body(name).y - 32) > 40;
  expect(namesOf(scene.entities).filter(isOutside)).toEqual([]);
});
