// Dampers and brakes keep their force through the impacts of the light bodies that they hold.
import { describe, expect, test } from "vitest";
import {
  box,
  circle,
  dynamic,
  expectNear,
  expectWithin,
  G,
  material,
  range,
  run,
  simulate,
  wall,
  weightless,
} from "../kit.ts";
import { dice } from "./families.mjs";

const SEEDS = range(30);

describe.each([0.5, 0.8])("at a restitution of %d", (e) => {
  const surface = material({ e });

  test("a crate that is dropped on a light, damped pad comes to rest at the spring's sag", () => {
    for (const seed of SEEDS) {
      const { between } = dice(seed);
      const [kg, stiffness, damping] = [between(8, 20), between(400, 560), between(60, 120)];
      const sim = simulate([
        dynamic("pad", box(2, 0.2), surface, { fixedRotation: true }),
        dynamic("crate", box(0.8), surface, { y: between(0.6, 2.5), kg }),
        { spring: { a: "pad", anchorB: [0, -20], stiffness, damping } },
      ]);
      run(sim, 8);
      expectNear(0.5 - sim.body("crate").y, ((kg + 1) * G) / stiffness, 0.02);
    }
  });

  test.each(["spring", "slider", "target"])("a ball that a damped %s pulls into a wall comes to rest", (kind) => {
    for (const seed of SEEDS) {
      const { between, pick } = dice(seed);
      const dampingRatio = pick([between(0.2, 0.4), between(0.8, 1)]);
      const joint = { a: "ball", anchorB: [between(1.5, 2), 0], frequency: between(3.2, 3.8), dampingRatio };
      const ball = dynamic("ball", circle(0.25), surface, { x: -between(0.3, 0.8) });
      const sim = weightless([
        wall(0.25, { e }),
        ball,
        { [kind]: kind === "spring" ? { ...joint, length: 0 } : joint },
      ]);
      expect(run(sim, 5).asleep("ball"), `seed ${seed}`).toBe(true);
    }
  });
});

test("a light buffer with a brake stops a heavy crate in the textbook distance", () => {
  for (const seed of SEEDS) {
    const { between } = dice(seed);
    const [kg, vx] = [between(50, 100), between(1, 6)];
    const maxForce = kg * between(5, 40);
    const sim = weightless([
      dynamic("buffer", box(0.2, 1), material()),
      dynamic("crate", box(0.6), material(), { x: -between(0.41, 1), vx, kg }),
      { slider: { a: "buffer", maxForce } },
    ]);
    const distance = (kg * vx) ** 2 / (2 * maxForce * (kg + 1));
    expectWithin(run(sim, 3).body("buffer").x, distance, 0.05 + 0.05 * distance, `the travel with seed ${seed}`);
  }
});
