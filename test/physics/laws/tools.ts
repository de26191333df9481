// Shared by the closed-form laws that run at several tick rates.
import { createSimulation } from "carom";
import { describe } from "vitest";
import { expectWithin, G } from "../kit.ts";

/** Declares `tests(world)` once for each rate. `world(entities, options)` has gravity G unless `g` is given. */
export const atEveryRate = (tests) =>
  describe.each([30, 60, 240])("at %d Hz", (tickRate) =>
    tests((entities, { g = G, plugins = [], ...settings } = {}) =>
      createSimulation({ tickRate, settings: { gravity: { y: 0 - g }, ...settings }, entities }, { plugins }),
    ),
  );

export const NO_GRAVITY = { g: 0 };

export function advance(sim, seconds, eachTick?) {
  for (let tick = Math.round(seconds / sim.dt); tick > 0; tick--) {
    sim.step();
    eachTick?.();
  }
  return sim;
}

/** Where a damped oscillator is at time t, as a share of where it was let go. The ratio is at most 1. */
function released({ frequency, dampingRatio }, t) {
  const phase = 2 * Math.PI * frequency * t;
  const slowing = Math.sqrt(1 - dampingRatio ** 2);
  const sine = slowing ? Math.sin(slowing * phase) / slowing : phase;
  return Math.exp(-dampingRatio * phase) * (Math.cos(slowing * phase) + dampingRatio * sine);
}

/** `offset()` from equilibrium follows the closed form for two periods, within 1% of its start. */
export function expectOscillation(sim, spring, offset) {
  const [start, amplitude] = [sim.time, offset()];
  if (!amplitude) throw new Error("It starts in equilibrium, which tests nothing.");
  advance(sim, 2 / spring.frequency, () => {
    const time = sim.time - start;
    expectWithin(offset() / amplitude, released(spring, time), 0.01, `the offset at ${time.toFixed(3)} s`);
  });
}
