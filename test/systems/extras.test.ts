import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createSimulation } from "../../src/index.ts";
import { apexes, bodies, draw, record, speedOf } from "./play.ts";

const ball = (more = {}) => ({ name: "ball", mass: {}, material: "elastic", collider: { radius: 0.1 }, ...more });
const floor = (more = {}) => ({ name: "floor", collider: { shape: "plane" }, ...more });
const upright = (entities, settings = {}) => createSimulation({ settings, entities });
const weightless = (entities, settings = {}) => upright(entities, { gravity: { y: 0 }, ...settings });

test.each([2, 1e-6])("wind brings a body of %f kg up to its own speed, and no further", (kg) => {
  const sim = weightless([ball({ mass: { kg } })], { wind: { x: 3, grip: 0.5 } });
  sim.step(240);
  expect(sim.body("ball").vx).toBeCloseTo(3 * (1 - Math.exp(-2 / kg)), 2);
});

describe("magnet", () => {
  test("pulls with the inverse square, on its layers only", () => {
    const other = ball({ name: "other", position: { x: -2 }, collider: { radius: 0.1, layer: 2 } });
    const sim = weightless([{ magnet: { strength: 8, mask: 1 } }, ball({ position: { x: 2 } }), other]);
    sim.step();
    expect([sim.body("ball").vx, sim.body("other").vx]).toEqual([expect.closeTo(-2 / 60, 12), 0]);
  });

  test("keeps momentum when it is free, even with a body at its very centre", () => {
    const ghost = { radius: 0.1, mask: 0 };
    const sim = weightless([
      ball({ name: "magnet", mass: { kg: 3 }, magnet: {} }),
      ball({ position: { x: 1 } }),
      ball({ name: "ghost", collider: ghost }),
    ]);
    sim.step(20);
    expect(sim.body("magnet").vx).toBeGreaterThan(0.1);
    expect(3 * sim.body("magnet").vx + sim.body("ball").vx + sim.body("ghost").vx).toBeCloseTo(0, 9);
  });
});

test.each([
  [2, 5],
  [0.5, 0.5],
])("a bumper with a threshold of 1 turns %f m/s into %f", (speed, rebound) => {
  const sim = weightless([
    floor({ bumper: { kick: 3, threshold: 1 } }),
    ball({ position: { y: 0.3 }, velocity: { y: -speed } }),
  ]);
  sim.step(60);
  expect(sim.body("ball").vy).toBeCloseTo(rebound, 9);
});

test("a conveyor drags a box up to its speed at mu g, and wakes it when started", () => {
  const box = ball({
    position: { y: 0.1 },
    material: { friction: 0.2 },
    collider: { shape: "box", width: 0.4, height: 0.2 },
  });
  const sim = upright([floor({ conveyor: { speed: 0 } }), box]);
  sim.step(180);
  sim.set("floor", { conveyor: { speed: 2 } });
  sim.step(30);
  expect(sim.body("ball").vx).toBeCloseTo(0.98, 2);
  sim.step(90);
  expect(sim.body("ball").vx).toBeCloseTo(2, 6);
});

describe("one-way", () => {
  const shelf = (angle) => ({ position: { angle }, collider: { shape: "box", width: 2, height: 0.1 }, "one-way": {} });

  test.each([
    [5, true],
    [3.2, false],
  ])("thrown up at %f m/s, a ball ends on top: %s", (speed, onTop) => {
    const sim = upright([shelf(0), ball({ position: { y: -0.4 }, velocity: { y: speed }, material: "putty" })]);
    sim.step(120);
    if (onTop) expect(sim.body("ball").y).toBeCloseTo(0.15, 3);
    else expect(sim.body("ball").y).toBeCloseTo(-0.4 + 2 * speed - 19.6, 6);
  });

  test.each([1, -1])("turned, it is a gate, met from side %i", (side) => {
    const sim = weightless([shelf(Math.PI / 2), ball({ position: { x: side }, velocity: { x: -2 * side } })]);
    sim.step(60);
    expect(sim.body("ball").vx).toBeCloseTo(-2, 9);
  });
});

describe("table", () => {
  test("a body stops after exactly v² / 2a, in a straight line, and its spin stops too", () => {
    const part = fc.integer({ min: -2000, max: 2000 }).map((n) => n / 997);
    const slide = fc.property(part, part, part, (x, y, spin) => {
      const sim = weightless([ball({ mass: { kg: 0.3 }, velocity: { x, y, spin } })], {
        table: { deceleration: 1.5 },
        rest: { enabled: false },
      });
      const seconds = Math.hypot(x, y) / 1.5;
      sim.step(Math.max(7, Math.ceil(seconds * 60) + 1));
      const end = sim.body("ball");
      expect([speedOf(sim, "ball"), end.spin]).toEqual([0, 0]);
      expect([end.x, end.y]).toEqual([x, y].map((v) => expect.closeTo((v * seconds) / 2, 11)));
    });
    fc.assert(slide, { seed: 1, numRuns: 30 });
  });

  test.each([
    [0.4, 0],
    [2, 1.5],
  ])("a push of %f m/s² gives %f m/s after a second", (push, speed) => {
    const sim = upright([ball()], { gravity: { x: push, y: 0 }, table: { deceleration: 0.5 } });
    sim.step(60);
    expect(sim.body("ball").vx).toBeCloseTo(speed, 9);
  });

  test("lets a still body sleep", () => {
    const sim = weightless([ball({ velocity: { x: 0.2 } })], { table: {} });
    sim.step(180);
    expect(sim.asleep("ball")).toBe(true);
  });
});

test("arcade-friction slows a body on the ground, stops it under 0.01 m/s, and leaves flight alone", () => {
  const flying = ball({ name: "flying", position: { y: 100 }, velocity: { x: 1 } });
  const sim = upright([floor(), ball({ position: { y: 0.1 }, velocity: { x: 1 } }), flying], {
    "arcade-friction": {},
    rest: { enabled: false },
  });
  sim.step(184);
  expect([sim.body("ball").vx, sim.body("flying").vx]).toEqual([expect.closeTo(Math.exp(-4.6), 9), 1]);
  sim.step();
  expect(sim.body("ball").vx).toBe(0);
});

describe("emitter", () => {
  const hose = (more) =>
    weightless([
      { position: { x: 1, angle: Math.PI / 2 }, emitter: { entity: ball({ collider: undefined }), ...more } },
    ]);

  test("keeps its rate, its aim and its count", () => {
    const sim = hose({ rate: 150, count: 200, speed: 2, spread: 0.1 });
    sim.step(60);
    expect(bodies(sim)).toHaveLength(151);
    sim.step(60);
    expect(bodies(sim)).toHaveLength(200);
    const angles = bodies(sim).map((name) => Math.atan2(sim.body(name).vx, sim.body(name).vy));
    expect([Math.min(...angles), Math.max(...angles)]).toEqual([expect.closeTo(-0.1, 2), expect.closeTo(0.1, 2)]);
  });

  test("with a key, runs only while that is held", () => {
    const sim = hose({ rate: 2, key: "KeyE" });
    sim.step(60);
    expect(bodies(sim)).toHaveLength(0);
    sim.input({ keys: ["KeyE"] });
    sim.step(45);
    expect(bodies(sim)).toHaveLength(2);
  });
});

describe("drain and score", () => {
  const gate = (more) => ({ position: { x: 1 }, collider: { shape: "box", width: 0.01, sensor: true }, ...more });
  const fast = (more) => ball({ velocity: { x: 100 }, ...more });

  test("two drains in one tick take a fast body once, and it still scores", () => {
    const sim = weightless([gate({ drain: {} }), gate({ drain: {} }), fast({ score: { on: "drain", points: 5 } })]);
    const drains = record(sim, "drain");
    sim.step(2);
    expect([bodies(sim).length, drains.length, draw(sim).readout]).toEqual([0, 1, { Score: "5" }]);
  });

  test("a solid drain takes what lands on it", () => {
    const sim = upright([floor({ drain: {} }), ball({ position: { y: 1 } })]);
    sim.step(30);
    expect(bodies(sim)).toEqual([]);
  });

  test("a body that respawns goes back, beside whatever has taken its place", () => {
    const squatter = ball({ name: "squatter", position: { x: -1 } });
    const sim = weightless([gate({ drain: {} }), fast({ respawn: { x: -1, vx: 0 } }), squatter]);
    sim.step(2);
    expect(Math.hypot(sim.body("ball").x + 1, sim.body("ball").y)).toBeCloseTo(0.205, 2);
    expect(speedOf(sim, "ball") + speedOf(sim, "squatter")).toBe(0);
  });

  test("with respawn switched off, a body that has the component is removed like any other", () => {
    const sim = weightless([gate({ drain: {} }), fast({ respawn: {} })], { respawn: { enabled: false } });
    sim.step(2);
    expect(bodies(sim)).toEqual([]);
  });

  test("a body that is drained in the tick of its birth goes back to where it was born", () => {
    const entity = { mass: {}, collider: { radius: 0.1 }, respawn: {} };
    const hopper = { position: { x: 5 }, emitter: { entity, count: 1 } };
    const sim = weightless([gate({ drain: { takes: "outside" } }), hopper]);
    sim.step();
    expect(bodies(sim).map((name) => sim.body(name).x)).toEqual([5]);
  });

  test("entries and impacts add to their own tallies", () => {
    const wall = floor({ position: { x: 2, angle: Math.PI / 2 }, score: { label: "Hits", points: 10 } });
    const sim = weightless([gate({ score: { on: "enter" } }), wall, ball({ velocity: { x: 4 } })]);
    sim.step(60);
    expect(draw(sim).readout).toEqual({ Score: "2", Hits: "10" });
  });
});

describe("euler", () => {
  test("takes over the motion phase, and is semi-implicit", () => {
    const sim = upright([ball()], { euler: {} });
    expect(sim.systems.filter(({ phase, enabled }) => phase === "motion" && enabled).map(({ name }) => name)).toEqual([
      "euler",
    ]);
    sim.step(60);
    expect(sim.body("ball").y).toBeCloseTo((-9.8 * 61) / 120, 9);
  });

  test("gives two balls one impulse, by their masses", () => {
    const heavy = ball({ name: "heavy", position: { x: 1 }, mass: { kg: 3 } });
    const sim = weightless([ball({ velocity: { x: 2 } }), heavy], { euler: {} });
    sim.step(60);
    expect([sim.body("ball").vx, sim.body("heavy").vx]).toEqual([expect.closeTo(-1, 9), expect.closeTo(1, 9)]);
  });

  test.each([{ shape: "plane" }, { shape: "segment" }])(
    "bounces off a $shape by the pair's rule, roughly",
    (collider) => {
      const ground = floor({ collider, material: { restitution: 0.6 } });
      const sim = upright([ground, ball({ position: { y: 1.1 } })], {
        euler: {},
        contacts: { restitutionRule: "average" },
      });
      expect(apexes(sim, "ball", 60)[0] - 0.1).toBeCloseTo(0.64, 1);
    },
  );

  test("can be switched off in mid-flight, and the engine carries on", () => {
    const sim = upright([floor(), ball({ position: { y: 2 } })], { euler: {} });
    sim.step(20);
    sim.configure("euler", { enabled: false });
    const { y, vy } = sim.body("ball");
    expect(apexes(sim, "ball", 90)[0]).toBeCloseTo(y + (vy * vy) / 19.6, 9);
  });
});
