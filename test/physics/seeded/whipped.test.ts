// Short chains that are shot at, or that start with a velocity which their hinges do not allow.
import { expect, test } from "vitest";
import { span } from "../../../bench/geometry.mjs";
import { sum } from "../../../bench/numbers.mjs";
import { circle, dynamic, G, largest, material, range, run, segment, simulate } from "../kit.ts";
import { dice } from "./families.mjs";
import { energyMeter, namesOf } from "./properties.mjs";

const chainOf = (count, limits, stateOf = () => ({})) =>
  range(count).flatMap((i) => [
    dynamic(`link${i}`, { ...segment([-0.15, 0], [0.15, 0], 0.04), group: "chain" }, material({ mu: 0.8 }), {
      x: 0.3 * i + 0.15,
      ...stateOf(i),
    }),
    {
      hinge: { a: `link${i}`, anchorA: [-0.15, 0], ...(i > 0 && { b: `link${i - 1}`, anchorB: [0.15, 0] }), ...limits },
    },
  ]);

/** The widest hinge, and the greatest gain of energy over what it starts with and what a metre's fall would give it. */
function worstOf(entities) {
  const sim = simulate(entities);
  const hinges = entities.flatMap(({ hinge }) => hinge ?? []);
  const energy = energyMeter(sim, namesOf(entities), G);
  const start = energy();
  const worst = { gap: 0, gain: 0 };
  run(sim, 0.5, () => {
    worst.gap = largest([worst.gap, ...hinges.map((hinge) => span(sim, hinge))]);
    worst.gain = Math.max(worst.gain, (energy() - start) / (start + G * hinges.length));
  });
  return worst;
}

const meanGap = (runs) => sum(runs.map(({ gap }) => gap)) / runs.length;

test("a chain that a heavy shot hits stays shut, and gains no energy", () => {
  const runs = range(200).map((seed) => {
    const { whole, between, magnitude, pick } = dice(seed);
    const count = whole(3, 12);
    const state = {
      x: between(0.3, 0.3 * count - 0.1),
      y: between(0.5, 0.8),
      vy: -magnitude(5, 150),
      kg: pick([3, 100]),
    };
    const shot = dynamic("shot", circle(0.12), material({ e: pick([0, 0.5]), mu: 0.3 }), state);
    return worstOf([...chainOf(count, pick([{}, { lower: -0.4, upper: 0.4 }])), shot]);
  });
  expect(meanGap(runs)).toBeLessThan(0.002);
  expect(largest(runs.map(({ gain }) => gain))).toBeLessThan(0.01);
});

test("a taut chain with limits gains no energy from a shot", () => {
  for (const seed of range(150)) {
    const { whole, between, magnitude } = dice(seed);
    const count = whole(3, 12);
    const state = {
      x: between(0.3, 0.3 * count - 0.1),
      y: between(0.5, 0.8),
      vy: -magnitude(30, 150),
      kg: magnitude(0.1, 3),
    };
    const farEnd = { hinge: { a: `link${count - 1}`, anchorA: [0.15, 0], anchorB: [0.3 * count, 0] } };
    const shot = dynamic("shot", circle(0.12), material({ e: 0.5, mu: 0.3 }), state);
    const { gain } = worstOf([...chainOf(count, { lower: -0.4, upper: 0.4 }), farEnd, shot]);
    expect(gain, `seed ${seed}`).toBeLessThan(0.01);
  }
});

test("a chain with a heavy end stays shut when one link starts fast", () => {
  const runs = range(100).map((seed) => {
    const { whole, magnitude, thrown } = dice(seed);
    const count = whole(2, 12);
    const [kicked, { vx, vy }] = [whole(0, count - 1), thrown(magnitude(2, 30))];
    return worstOf(chainOf(count, {}, (i) => ({ kg: i === count - 1 ? 1000 : 1, ...(i === kicked && { vx, vy }) })));
  });
  expect(meanGap(runs)).toBeLessThan(0.0005);
});
