// Joints that start far from being met, as when `at` is forgotten, draw their bodies in through each other.
import { createSimulation } from "carom";
import { expect, test } from "vitest";
import { box, circle, dynamic, material, plane, range } from "../../../bench/scene.mjs";
import { dice } from "./families.mjs";
import { namesOf } from "./properties.mjs";

test.each(range(40))("bodies that are drawn onto their sliders never leap along them (seed %d)", (seed) => {
  const { between, whole, pick, magnitude } = dice(seed);
  const surface = material({ mu: between(0, 0.7), e: pick([0, 0.3, 0.6]) });
  const count = whole(4, 10);
  const entities = range(count).flatMap((i) => {
    const place = { x: i - count / 2, y: between(0.5, 1.2), kg: magnitude(0.5, 5) };
    return [
      dynamic(`body${i}`, pick([box(0.95, between(0.2, 0.9)), circle(0.45)]), surface, place),
      { slider: { a: `body${i}`, axis: [0, 1] } },
    ];
  });
  const sim = createSimulation({ entities: [plane(surface), ...entities] });
  const heights = () => namesOf(entities).map((name) => sim.body(name).y);
  for (let tick = 0; tick < 60; tick++) {
    const before = heights();
    sim.step();
    expect(Math.max(...heights().map((y, i) => Math.abs(y - before[i])))).toBeLessThan(1.5);
  }
});

// In seed 807 the chain jams against itself, and each of a tick's impacts could multiply the accelerations that the last had left.
test.each([...range(20), 807])("bodies that are drawn onto their hinges are not launched (seed %d)", (seed) => {
  const { between, whole, pick, magnitude } = dice(seed);
  const surface = material({ mu: between(0, 0.7), e: pick([0, 0.3, 0.6]) });
  const [count, isLoose] = [whole(2, 10), between() < 0.6];
  const entities = range(count).flatMap((i) => {
    const shape = pick([box(0.95, between(0.2, 0.9)), circle(0.45)]);
    const body = dynamic(`body${i}`, shape, surface, { x: i - count / 2, y: between(0.5, 1.2), kg: magnitude(0.5, 5) });
    const end =
      isLoose || i === 0
        ? { anchorB: [between(-1, 1), between(0.5, 3)] }
        : { b: `body${i - 1}`, anchorB: [between(-1, 1), between(-1, 1)] };
    return [body, { hinge: { a: body.name, ...end } }];
  });
  const sim = createSimulation({ entities: [plane(surface), ...entities] });
  for (let tick = 0; tick < 60; tick++) {
    sim.step();
    const speeds = namesOf(entities).map((name) => Math.hypot(sim.body(name).vx, sim.body(name).vy));
    expect(Math.max(...speeds)).toBeLessThan(40);
  }
});
