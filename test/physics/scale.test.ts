// The same scene in other units of length and mass behaves the same.
import { describe, test } from "vitest";
import {
  box,
  circle,
  dynamic,
  expectFields,
  expectWithin,
  floor,
  G,
  material,
  runUntilAsleep,
  simulate,
} from "./kit.ts";

const SURFACE = { e: 0.5, mu: 0.3, muStatic: 0.5, muRolling: 0.05 };

/** Each takes the length of a metre and the mass of a kilogram, and names one entity "body". */
const SCENES = {
  "a ball that bounces, rolls and sleeps": (m, kg) => [
    dynamic("body", circle(0.1 * m), material(SURFACE), { y: m, vx: m, kg }),
  ],
  "a box that lands on a corner": (m, kg) => [
    dynamic("body", box(0.4 * m, 0.2 * m), material(SURFACE), { y: 0.5 * m, angle: 0.3, kg }),
  ],
  "a stack": (m, kg) =>
    ["low", "middle", "body"].map((name, i) =>
      dynamic(name, box(0.2 * m), material(SURFACE), { x: 0.02 * i * m, y: (0.1 + 0.21 * i) * m, kg }),
    ),
  "a hinged plank that falls on the floor": (m, kg) => [
    dynamic("body", box(m, 0.1 * m), material(SURFACE), { x: 0.5 * m, y: 0.5 * m, kg }),
    { hinge: { a: "body", anchorA: [-0.5 * m, 0], anchorB: [0, 0.5 * m] } },
  ],
  "a ball that starts in the floor": (m, kg) => [
    dynamic("body", circle(0.1 * m), material(SURFACE), { y: 0.02 * m, kg }),
  ],
};

function outcome(build, m, kg) {
  const sim = runUntilAsleep(simulate([floor(SURFACE), ...build(m, kg)], { g: G * m }), "body");
  const { x, y, angle } = sim.body("body");
  return { place: { x: x / m, y: y / m, angle }, asleepAt: sim.tick };
}

describe.each(Object.entries(SCENES))("%s", (_, build) => {
  test.each([
    [100, 1],
    [1000, 1000],
    [0.001, 1e-6],
    [1, 1e6],
  ])("with lengths times %d and masses times %d", (m, kg) => {
    const [plain, scaled] = [outcome(build, 1, 1), outcome(build, m, kg)];
    expectFields(scaled.place, plain.place, 1e-4);
    expectWithin(scaled.asleepAt, plain.asleepAt, 1, "the tick of sleep");
  });
});

test("a scene 100 km from the origin behaves the same", () => {
  const build = SCENES["a box that lands on a corner"];
  const moved = (m, kg) => build(m, kg).map((entity) => ({ ...entity, position: { ...entity.position, x: 1e5 } }));
  const { x, ...rest } = outcome(moved, 1, 1).place;
  expectFields({ x: x - 1e5, ...rest }, outcome(build, 1, 1).place, 1e-4);
});
