// Mechanisms that are thrown at walls as fast as an explosion would throw them.
import { expect, test } from "vitest";
import { span } from "../../../bench/geometry.mjs";
import { polar, rectangle } from "../../../bench/scene.mjs";
import { ragdoll } from "../../../bench/workloads/pieces.mjs";
import { box, chain, fixed, largest, material, range, run, simulate } from "../kit.ts";
import { dice } from "./families.mjs";

const wood = material({ e: 0.1, mu: 0.6 });
const room = [fixed(chain(rectangle(0, 0, 12, 6), true), wood), fixed(box(1), wood, { x: 3, y: 0.5 })];

function widestHinge(entities, seconds) {
  const sim = simulate(entities);
  const hinges = entities.flatMap(({ hinge }) => hinge ?? []);
  let widest = 0;
  run(sim, seconds, () => {
    widest = largest([widest, ...hinges.map((hinge) => span(sim, hinge))]);
  });
  return widest;
}

test.each([20, 40, 80])("a ragdoll that hits a wall at %d m/s stays shut in every tick", (speed) => {
  const gaps = range(100).map((seed) => {
    const { between } = dice(seed);
    const [[vx, vy], spin] = [polar(speed, between(0, 2 * Math.PI)), between(-15, 15)];
    const thrown = (part) =>
      part.mass ? { ...part, velocity: { x: vx - spin * (part.position.y - 3), y: vy, spin } } : part;
    return widestHinge([...room, ...ragdoll("doll", [6, 2], 1).map(thrown)], 1);
  });
  expect(largest(gaps)).toBeLessThan(0.012);
});
