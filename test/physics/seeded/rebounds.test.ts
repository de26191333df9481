// A rebound adds no energy, whatever holds the body and whichever of the two methods gives it.
import { describe, expect, test } from "vitest";
import {
  box,
  circle,
  dynamic,
  floor,
  G,
  material,
  polygon,
  range,
  record,
  ring,
  segment,
  simulate,
  weightless,
} from "../kit.ts";
import { energy } from "../mechanics.ts";
import { randomRoom } from "../scenes.ts";
import { dice } from "./families.mjs";

const elastic = material({ e: 1 });

/** Each holds a body of 1 kg to the height `rest`, with this angular frequency. */
const SPRINGS = {
  spring: (rest, omega) => ({ spring: { a: "ball", anchorB: [0, -5], length: 5 + rest, stiffness: omega ** 2 } }),
  slider: (rest, omega) => ({
    slider: { a: "ball", anchorB: [0, rest], axis: [0, 1], frequency: omega / (2 * Math.PI) },
  }),
};

describe.each(Object.entries(SPRINGS))("an elastic ball on a %s", (_, springOf) => {
  test.each([2, 5, 10, 15])("keeps its energy through ten bounces, at %d rad/s", (omega) => {
    for (const seed of range(20)) {
      const { between } = dice(seed);
      const [rest, y] = [between(-0.1, 0.4), between(0.8, 1.3)];
      const sim = weightless([floor({ e: 1 }), dynamic("ball", circle(0.1), elastic, { y }), springOf(rest, omega)]);
      const impacts = record(sim, "impact");
      while (impacts.length < 10 && sim.time < 60) sim.step();
      sim.step();
      const kept = ((sim.body("ball").vy / omega) ** 2 + (sim.body("ball").y - rest) ** 2) / (y - rest) ** 2;
      expect(kept, `seed ${seed}`).toBeLessThan(1.001);
      // A path is a parabola, which misses the spring's by the square of its phase in a tick.
      expect(kept, `seed ${seed}`).toBeGreaterThan(1 - 2.5 * (omega * sim.dt) ** 2);
    }
  });
});

/** The most by which the energy ever climbs, as a share of its start. */
function climbOf(sim, entities, g, ticks) {
  const start = energy(sim, entities, g);
  let [lowest, climb] = [start, 0];
  for (const _ of range(ticks)) {
    sim.step();
    const now = energy(sim, entities, g);
    [lowest, climb] = [Math.min(lowest, now), Math.max(climb, now - lowest)];
  }
  return climb / start;
}

test.each([307, 347])("a mechanism that is hit as it spins fast gains no energy (seed %d)", (seed) => {
  const entities = randomRoom(seed, { elastic: true });
  expect(climbOf(weightless(entities), entities, 0, 200)).toBeLessThan(0.005);
});

test("a bouncy shape that tumbles in a crowd gains no energy", () => {
  for (const seed of range(300)) {
    const { between, whole, pick } = dice(seed);
    const surface = { e: between(0.5, 1), mu: pick([0, 0.3, 0.8]) };
    const shape = pick([
      box(between(0.1, 0.5), between(0.1, 0.5)),
      polygon(ring(whole(3, 6), between(0.1, 0.3))),
      segment([-0.15, 0], [0.15, 0], 0.06),
    ]);
    const state = { y: 0.6, angle: between(0, 6), vx: between(-2, 2), vy: -between(1, 8), spin: between(-2, 2) };
    const body = dynamic("body", shape, material(surface), state);
    // Slack ropes to far bodies make it part of a crowd, and do nothing else.
    const crowd = range(9).flatMap((i) => [
      dynamic(`far${i}`, box(0.1), elastic, { x: i, y: 50 }),
      { rope: { a: `far${i}`, b: "body", length: 500 } },
    ]);
    expect(climbOf(simulate([floor(surface), body, ...crowd]), [body], G, 30), `seed ${seed}`).toBeLessThan(0.01);
  }
});
