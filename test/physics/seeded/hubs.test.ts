// A body with many joints in loops, as the hub of a wheel, a blob or a web has, whatever it weighs.
import { describe, expect, test } from "vitest";
import { polar } from "../../../bench/scene.mjs";
import { box, circle, dynamic, floor, G, material, range, simulate, weightless } from "../kit.ts";
import { dice } from "./families.mjs";
import { energyMeter, namesOf } from "./properties.mjs";
import { LOOPS } from "./soft-loops.ts";

const rough = material({ mu: 0.9 });
const part = (name, shape, state) => dynamic(name, { ...shape, group: "wheel" }, rough, state);

/** Each ties `node`, which is 1 m away at this angle, to the hub. `stateAt` gives the state of a body on the way. */
const SPOKES = {
  rods: (node) => [{ rod: { a: node, b: "hub" } }],
  ropes: (node) => [{ rope: { a: node, b: "hub" } }],
  "hinged bars": (node, _, stateAt) => [
    part(`${node}-bar`, box(1, 0.05), { ...stateAt(0.5), kg: 0.3 }),
    { hinge: { a: `${node}-bar`, b: "hub", anchorA: [-0.5, 0] } },
    { hinge: { a: `${node}-bar`, b: node, anchorA: [0.5, 0] } },
  ],
  sliders: (node, angle) => [
    { slider: { a: node, b: "hub", anchorB: polar(1, angle), axis: polar(1, angle), lower: -0.05, upper: 0 } },
  ],
};

/** It moves as one rigid body, with its centre at this height. */
function wheel(spoke, { count, kg, spin, vx, y }) {
  const rim = range(count).flatMap((i) => {
    const angle = (2 * Math.PI * i) / count;
    function stateAt(radius) {
      const [dx, dy] = polar(radius, angle);
      return { x: dx, y: y + dy, angle, vx: vx - spin * dy, vy: spin * dx, spin };
    }
    return [
      part(`node${i}`, circle(0.12), { ...stateAt(1), kg: 1 }),
      ...spoke(`node${i}`, angle, stateAt),
      { rod: { a: `node${i}`, b: `node${(i + 1) % count}` } },
    ];
  });
  return [part("hub", circle(0.1), { y, vx, spin, kg }), ...rim];
}

function mostEnergy(sim, entities, g) {
  const energy = energyMeter(sim, namesOf(entities), g);
  const start = energy();
  let most = 0;
  for (const _ of range(8)) {
    sim.step(15);
    most = Math.max(most, energy() / start);
  }
  return most;
}

describe.each(LOOPS)("in %s loops", (_, meshOn) => {
  test.each(Object.keys(SPOKES))("a free wheel with spokes of %s gains no energy", (kind) => {
    for (const seed of range(20)) {
      const { whole, magnitude, between } = dice(seed);
      const numbers = { count: whole(6, 48), kg: magnitude(0.02, 20), spin: between(0.2, 3), vx: 0.3, y: 0 };
      const entities = wheel(SPOKES[kind], numbers);
      expect(mostEnergy(weightless([...entities, ...meshOn("hub")]), entities, 0), `seed ${seed}`).toBeLessThan(1.01);
    }
  });

  test("a wheel with a light hub rolls, and keeps the hub in its middle", () => {
    for (const seed of range(10)) {
      const { whole, magnitude, between } = dice(seed);
      const vx = between(2, 8);
      const entities = wheel(SPOKES.rods, {
        count: whole(16, 32),
        kg: magnitude(0.3, 3),
        spin: -vx / 1.12,
        vx,
        y: 1.12,
      });
      const sim = simulate([floor({ mu: 0.9 }), ...entities, ...meshOn("hub")]);
      expect(mostEnergy(sim, entities, G), `seed ${seed}`).toBeLessThan(1.001);
      expect(sim.body("hub").y, `seed ${seed}`).toBeCloseTo(1.12, 1);
      expect(sim.body("hub").x, `seed ${seed}`).toBeGreaterThan(1.4 * vx);
    }
  });
});
