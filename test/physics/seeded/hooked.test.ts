// Bodies that are put inside each other, where no one push would part them.
import { createSimulation } from "carom";
import { expect, test } from "vitest";
import { largest } from "../../../bench/numbers.mjs";
import { chain, dynamic, fixed, material, path, plane, polar, polygon, range } from "../../../bench/scene.mjs";
import { prop } from "../../../bench/workloads/pieces.mjs";
import { dice } from "./families.mjs";
import { namesOf } from "./properties.mjs";

const wood = material({ mu: 0.5, e: 0.1 });
/** An L, a U, a C and a star. */
const CONCAVE = [
  path([0, 0, 1, 0, 1, 0.25, 0.25, 0.25, 0.25, 1, 0, 1]),
  path([0, 0, 1, 0, 1, 1, 0.75, 1, 0.75, 0.25, 0.25, 0.25, 0.25, 1, 0, 1]),
  path([0, 0, 1, 0, 1, 0.2, 0.2, 0.2, 0.2, 0.8, 1, 0.8, 1, 1, 0, 1]),
  range(10).map((i) => polar(i % 2 ? 0.25 : 0.7, (i * Math.PI) / 5)),
];

test.each(range(30))("concave bodies that are hooked into each other come apart, and rest (seed %d)", (seed) => {
  const { between, whole, pick } = dice(seed);
  const bodies = range(whole(2, 5)).map((i) => {
    const place = { x: between(-0.4, 0.4), y: between(1.3, 1.9), angle: between(0, 6) };
    return dynamic(`body${i}`, polygon(pick(CONCAVE)), wood, place);
  });
  const hasWeight = seed % 2 === 1;
  const sim = createSimulation({
    entities: [plane(wood), ...bodies],
    settings: { gravity: { y: hasWeight ? -9.8 : 0 } },
  });
  const names = namesOf(bodies);
  for (let tick = 0; tick < 900; tick++) {
    sim.step();
    if (!hasWeight)
      expect(largest(names.map((name) => Math.hypot(sim.body(name).vx, sim.body(name).vy)))).toBeLessThan(1.5);
  }
  expect(sim.contacts().filter(({ depth }) => depth > 0.03)).toEqual([]);
  if (hasWeight) expect(names.filter((name) => !sim.asleep(name))).toEqual([]);
});

test.each([18, 26, 29, 42])("props that are crammed into a thin bin are not pressed through it (seed %d)", (seed) => {
  const { between, whole } = dice(seed);
  const width = between(1, 3);
  const props = range(whole(20, 120)).map((i) => {
    const shape = prop(seed % 2 ? 0 : i, between(0.1, 0.25));
    return dynamic(`prop${i}`, shape, wood, { x: between(0.05, width - 0.05), y: between(0.05, 0.5) });
  });
  const sim = createSimulation({ entities: [fixed(chain(path([0, 30, 0, 0, width, 0, width, 30])), wood), ...props] });
  sim.step(200);
  const isOutside = ({ x, y }) => x < 0 || x > width || y < 0;
  expect(namesOf(props).filter((name) => isOutside(sim.body(name)))).toEqual([]);
});
