import { describe, expect, test } from "vitest";
import {
  ball,
  box,
  circle,
  dynamic,
  expectFields,
  expectNear,
  fixed,
  floor,
  G,
  kinematic,
  largest,
  material,
  polygon,
  random,
  range,
  record,
  run,
  runUntilAsleep,
  segment,
  simulate,
  TICK,
  track,
  weightless,
} from "./kit.ts";

test("a kinematic body keeps its course through gravity, walls and what it hits", () => {
  const mover = kinematic("mover", box(0.4), material(), { y: 0.2, vx: 1, spin: 0.5 });
  const sim = simulate([floor(), fixed(box(0.5), material(), { x: -0.1 }), mover, ball({ x: 1, y: 0.1, kg: 1000 })]);
  expectFields(run(sim, 2).body("mover"), { x: 2, y: 0.2, angle: 1, vx: 1, vy: 0, spin: 0.5 }, 1e-9);
});

test.each([0, 0.5, 1])("a paddle sends a ball off at (1 + %d) times its own speed", (e) => {
  const sim = weightless([
    kinematic("paddle", box(0.1, 1), material({ e }), { x: -1.03, vx: 2 }),
    ball({ kg: 50 }, { e }),
  ]);
  expectFields(run(sim, 1).body("ball"), { vx: 2 * (1 + e), vy: 0 });
});

test("a paddle shoves a sleeping row of boxes against friction", () => {
  const surface = material({ mu: 0.5 });
  const names = ["b0", "b1", "b2"];
  const sim = simulate([
    floor({ mu: 0.5 }),
    ...names.map((name, i) => dynamic(name, box(0.2), surface, { x: 0.25 * i, y: 0.1 })),
  ]);
  runUntilAsleep(sim, ...names).spawn(kinematic("paddle", box(0.2), material(), { x: -0.5, y: 0.11, vx: 0.5 }));
  run(sim, 3);
  for (const [i, name] of names.entries()) expectFields(sim.body(name), { x: 1.2 + 0.2 * i, y: 0.1, vx: 0.5 }, 0.003);
});

describe("a platform that starts under a sleeping box", () => {
  function started(velocity, seconds) {
    const surface = material({ mu: 0.5 });
    const sim = simulate([
      kinematic("platform", box(4, 0.2), surface, { y: -0.1 }),
      dynamic("box", box(0.4, 0.2), surface, { y: 0.1 }),
    ]);
    runUntilAsleep(sim, "box").set("platform", { velocity });
    return run(sim, seconds).body("box");
  }

  test("carries it, after a slip of v² / (2 mu g)", () =>
    expectFields(started({ x: 1 }, 3), { vx: 1, x: 3 - 1 / G }, 0.002));
  test("carries it however slowly", () => expectFields(started({ x: 0.002 }, 10), { x: 0.02 }, 1e-4));
  test("lifts it", () => expectFields(started({ y: 1 }, 3), { vy: 1, y: 3.1 }, 0.002));
  test("lowers it", () => expectFields(started({ y: -1 }, 3), { vy: -1, y: -2.9 }, 0.002));
  test("tilts it", () => expectFields(started({ spin: 0.1 }, 3), { angle: 0.3, spin: 0.1 }, 0.002));
});

describe("nothing is passed through by", () => {
  test.each([
    ["ball", circle(0.01)],
    ["box", box(0.02)],
  ])("a thin paddle at 300 m/s that meets a small %s", (_, collider) => {
    const paddle = kinematic("paddle", segment([0, -1], [0, 1]), material({ e: 0.5 }), { x: -7.3, vx: 300 });
    const sim = run(weightless([paddle, dynamic("body", collider, material({ e: 0.5 }))]), 0.2);
    expectFields(sim.body("body"), { vx: 450, vy: 0 }, 0.01);
  });

  test.each([20, 150, 700])("a blade at %d rad/s, whichever way it starts", (spin) => {
    for (const i of range(20)) {
      const blade = kinematic("blade", box(2, 0.01), material(), { angle: -0.1 - 0.14 * i, spin });
      const sim = weightless([blade, dynamic("ball", circle(0.02), material(), { x: 0.7, y: 0.025 })]);
      const impacts = record(sim, "impact");
      while (!impacts.length && sim.tick < 20) sim.step();
      expect(sim.tick).toBe(Math.ceil((0.1 + 0.14 * i) / (spin * TICK) - 1e-9));
      expectNear(impacts[0].speed, 0.7 * spin);
    }
  });

  test.each([30, 200])("a free plank at %d rad/s beside a pin", (spin) => {
    const plank = dynamic("plank", box(2, 0.02), material({ e: 1 }), { angle: -1, spin });
    const sim = weightless([plank, fixed(circle(0.01), material({ e: 1 }), { x: 0.9, y: 0.02 })]);
    const impacts = record(sim, "impact");
    run(sim, 0.1);
    expectNear(impacts[0].speed, 0.9 * spin);
  });

  test.each([
    ["box", box(0.3, 0.02)],
    ["capsule", segment([-0.15, 0], [0.15, 0], 0.01)],
    [
      "triangle",
      polygon([
        [0.2, 0],
        [-0.1, 0.03],
        [-0.1, -0.03],
      ]),
    ],
  ])("a thin %s, thrown spinning at a bare segment", (_, collider) => {
    const between = random(3);
    for (const _ of range(30)) {
      const state = { x: -between(1, 3), angle: between(0, 6), vx: between(20, 500), spin: between(-300, 300) };
      const surface = material({ e: between(0, 1), mu: between(0, 0.5) });
      const sim = weightless([{ collider: segment([0, -500], [0, 500]) }, dynamic("body", collider, surface, state)]);
      expect(largest(track(sim, "body", 0.4).map(({ x }) => x)), JSON.stringify({ state, surface })).toBeLessThan(0);
    }
  });
});
