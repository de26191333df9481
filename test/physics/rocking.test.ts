// Bodies that rock: on one point that moves along them, or from one corner to the next.
import { createSimulation } from "carom";
import { describe, expect, test } from "vitest";
import { prop } from "../../bench/workloads/pieces.mjs";
import { box, circle, dynamic, expectNear, fixed, G, largest, material, plane, range, segment } from "./kit.ts";
import { dice } from "./seeded/families.mjs";

const rough = material({ mu: 0.8 });
const capsule = (length, radius) => ({ ...segment([-length / 2, 0], [length / 2, 0]), radius });
const simulate = (entities, tickRate) => createSimulation({ tickRate, settings: { gravity: { y: -G } }, entities });

/** A ball with a weight in its bottom. */
const tumbler = (radius, spin, surface = rough) => [
  {
    name: "rocker",
    position: { x: 0, y: radius },
    velocity: { spin },
    mass: { density: 1 },
    collider: circle(radius),
    material: surface,
  },
  { part: { of: "rocker", y: -0.7 * radius, density: 50 }, collider: circle(0.25 * radius) },
];

const onTop = (collider, radius, spin) => dynamic("rocker", collider, rough, { y: radius + 0.04, spin });

/** Each takes a radius of curvature and a first spin. */
const ROCKERS = {
  "a plank on a log": (radius, spin) => [fixed(circle(radius), rough), onTop(box(0.6, 0.08), radius, spin)],
  "a capsule on a log": (radius, spin) => [fixed(circle(radius), rough), onTop(capsule(0.6, 0.04), radius, spin)],
  "a plank on a round post": (radius, spin) => [
    fixed(capsule(1, radius), rough, { y: -0.5, angle: Math.PI / 2 }),
    onTop(box(0.6, 0.08), radius, spin),
  ],
  "a tumbler on the floor": (radius, spin) => [plane(rough, {}), ...tumbler(radius, spin)],
  "a tumbler on ice": (radius, spin) => [plane(material(), {}), ...tumbler(radius, spin, material())],
  "a tumbler on a loose crate": (radius, spin) => [
    plane(rough, { y: -1 }),
    dynamic("crate", box(3, 1), rough, { y: -0.5, kg: 20 }),
    ...tumbler(radius, spin),
  ],
};

const spinsOver = (sim, seconds) =>
  range(Math.round(seconds / sim.dt)).map(() => {
    sim.step();
    return sim.body("rocker").spin;
  });

describe.each([30, 60, 240])("at %d Hz", (tickRate) => {
  test.each(Object.entries(ROCKERS))("%s keeps its swing", (_, build) => {
    for (const seed of range(4)) {
      const { between } = dice(seed);
      const sim = simulate(build(between(0.25, 0.6), between(0.1, 0.3)), tickRate);
      sim.step(tickRate);
      const [early, , late] = [2, 6, 2].map((seconds) => largest(spinsOver(sim, seconds).map(Math.abs)));
      expect(late / early, `seed ${seed}`).toBeLessThan(1.01);
      expect(late / early, `seed ${seed}`).toBeGreaterThan(0.9);
    }
  });

  test("a plank on a log has the textbook period", () => {
    const [radius, length, thickness] = [0.4, 0.6, 0.08];
    const gyration = (length ** 2 + thickness ** 2) / 12 + (thickness / 2) ** 2;
    const period = 2 * Math.PI * Math.sqrt(gyration / (G * (radius - thickness / 2)));
    const spins = spinsOver(simulate(ROCKERS["a plank on a log"](radius, 0.1), tickRate), 20);
    const turns = range(spins.length - 1).filter((tick) => spins[tick] > 0 && spins[tick + 1] <= 0);
    expectNear((turns.at(-1) - turns[0]) / (turns.length - 1) / tickRate, period, 0.01);
  });

  test("a body on a slack rope rocks from corner to corner, and comes to rest", () => {
    for (const seed of range(100)) {
      const { between, whole, thrown } = dice(seed);
      const state = { y: between(0.4, 1.5), angle: between(-3, 3), ...thrown(1) };
      const rocker = dynamic(
        "rocker",
        prop(whole(0, 1) ? 3 : 2, between(0.1, 0.28)),
        material({ e: between(0, 0.7), mu: 0.6, muRolling: 0.05 }),
        state,
      );
      const sim = simulate(
        [plane(undefined, {}), rocker, { rope: { a: "rocker", anchorB: [0, 3], length: 50 } }],
        tickRate,
      );
      while (sim.time < 15 && !sim.asleep("rocker")) sim.step(10);
      expect(sim.asleep("rocker"), `seed ${seed}`).toBe(true);
    }
  });
});
