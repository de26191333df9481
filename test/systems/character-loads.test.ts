// Up to its traction, a character neither slows nor gives way under a load.
import { describe, expect, test } from "vitest";
import { Character } from "../../src/extras.ts";
import { createSimulation, defineComponent, definePlugin } from "../../src/index.ts";

const hero = (position, moveX) => ({
  name: "hero",
  position,
  mass: { kg: 70 },
  collider: { shape: "segment", from: [0, -0.5], to: [0, 0.5], radius: 0.3 },
  character: { moveX },
});

describe.each([30, 60, 240])("at %i ticks a second", (tickRate) => {
  function travel(sim, name) {
    sim.step(4 * tickRate);
    const { x } = sim.body(name);
    sim.step(tickRate);
    return sim.body(name).x - x;
  }
  const pushing = (kg, moveX) =>
    createSimulation({
      tickRate,
      entities: [
        { collider: { shape: "plane" }, material: { friction: 0.6 } },
        hero([-1.4, 0.8], moveX),
        { name: "crate", position: [0, 0.5], mass: { kg }, collider: { shape: "box", width: 2, height: 1 } },
      ],
    });

  test.each([
    [100, 0.3],
    [400, 0.5],
    [550, 2],
  ])("it pushes a crate of %i kg at its full %d m/s, and stops when it is told to", (kg, moveX) => {
    const sim = pushing(kg, moveX);
    expect(travel(sim, "crate")).toBeCloseTo(moveX, 2);
    const { x } = sim.body("hero");
    sim.set("hero", { character: { moveX: 0 } });
    sim.step(tickRate);
    expect(Math.abs(sim.body("hero").x - x)).toBeLessThan(0.2 * moveX);
  });

  test("it cannot push a crate that needs more than its traction", () => {
    expect(travel(pushing(900, 2), "crate")).toBeCloseTo(0, 3);
  });

  test("it holds a boulder on a slope", () => {
    const [angle, cos, sin] = [0.5, Math.cos(0.5), Math.sin(0.5)];
    const entities = [
      { collider: { shape: "plane" }, position: { angle } },
      hero([0, 0.5 + 0.3 / cos], 0),
      { position: [1.2 * cos - 0.6 * sin, 1.2 * sin + 0.6 * cos], mass: { kg: 100 }, collider: { radius: 0.6 } },
    ];
    expect(travel(createSimulation({ tickRate, entities }), "hero")).toBeCloseTo(0, 3);
  });
});

describe("a rope that is reeled in", () => {
  function heightAfterReeling(moveX, speed) {
    const rope = { name: "rope", rope: { a: "hero", anchorB: [3, 6], length: 6 } };
    const entities = [{ collider: { shape: "plane" } }, hero([0, 0.8], moveX), rope];
    const sim = createSimulation({ entities });
    for (let length = 6; length > 2; length -= speed / 60) {
      sim.set("rope", { rope: { length } });
      sim.step();
    }
    return sim.body("hero").y;
  }

  test.each([
    [2, 1],
    [5, 1],
    [2, 4],
    [-3, 0.5],
  ])("lifts a character that walks at %d m/s, at %d m/s", (moveX, speed) => {
    expect(heightAfterReeling(moveX, speed)).toBeGreaterThan(3.8);
  });
});

test("a character walks down steps beside a user's own component named rope", () => {
  const Own = defineComponent("rope", { knots: { default: 0 } });
  const steps = [0, 1, 2].map((i) => ({
    position: [2 * i, -0.5 - 0.2 * i],
    collider: { shape: "box", width: 2, height: 1 },
  }));
  const entities = [...steps, { ...hero([0, 0.8], 2), rope: { knots: 3 } }];
  const sim = createSimulation({ entities }, { plugins: [definePlugin({ name: "knots", components: [Own] })] });
  sim.step(120);
  expect(sim.body("hero").y).toBeCloseTo(0.4, 1);
});

test.each([10, 30])("a character that tows a crate of %i kg down steps stays on them", (kg) => {
  const steps = Array.from({ length: 12 }, (_, i) => ({
    position: [i - 4, -0.5 - 0.15 * Math.max(i - 4, 0)],
    collider: { shape: "box", width: 1, height: 1 },
  }));
  const crate = {
    name: "crate",
    position: [-3, 0.25],
    mass: { kg },
    collider: { shape: "box", width: 0.5, height: 0.5 },
  };
  const sim = createSimulation({ entities: [...steps, hero([0, 0.8], 3), crate, { rope: { a: "hero", b: "crate" } }] });
  for (let tick = 0; tick < 120; tick++) {
    sim.step();
    expect(sim.get("hero", Character).grounded, `at tick ${tick}`).toBe(true);
  }
});
