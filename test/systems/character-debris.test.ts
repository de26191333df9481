import { createSimulation } from "carom";
import { expect, test } from "vitest";
import { box, circle, dynamic, fixed, material, plane, range, segment } from "../../bench/scene.mjs";
import { dice } from "../physics/seeded/families.mjs";

const rough = material({ mu: 0.6 });

test.each(range(20))("debris that a character runs over does not tow it to twice its speed (seed %d)", (seed) => {
  const { between, magnitude, pick } = dice(seed);
  const kg = magnitude(2, 10);
  const debris = range(60).map((i) => {
    const shape = pick([circle(between(0.05, 0.15)), box(between(0.1, 0.3), between(0.1, 0.3))]);
    return dynamic(`bit${i}`, shape, rough, { x: 0.35 * (i % 20) - 3.5, y: 0.2 + 0.35 * Math.floor(i / 20), kg });
  });
  const walls = [-5, 5].map((x) => fixed(box(1, 100), rough, { x }));
  const hero = dynamic("hero", segment([0, -0.5], [0, 0.5], 0.3), rough, { y: 2.4, kg: 70 });
  const sim = createSimulation({ entities: [plane(rough), ...walls, ...debris, { ...hero, character: {} }] });
  for (let tick = 0; tick < 480; tick++) {
    if (tick % 60 === 0) sim.set("hero", { character: { moveX: tick % 120 ? 4 : -4 } });
    sim.step();
    expect(Math.abs(sim.body("hero").vx), `tick ${tick}`).toBeLessThan(8);
  }
});
