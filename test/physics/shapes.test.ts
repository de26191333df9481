// Each is symmetric about the x axis, and its side facing the other shape is 0.2 from its origin.
import { describe, expect, test } from "vitest";
import {
  box,
  circle,
  dynamic,
  expectFields,
  expectNear,
  fixed,
  floor,
  material,
  onSlope,
  polygon,
  radians,
  random,
  range,
  record,
  run,
  runUntilAsleep,
  segment,
  simulate,
  speedOf,
  wall,
  weightless,
} from "./kit.ts";
import { energy, momentum, turned } from "./mechanics.ts";

const H_SHAPE = [
  [-2, -3],
  [-1, -3],
  [-1, -1],
  [1, -1],
  [1, -3],
  [2, -3],
  [2, 3],
  [1, 3],
  [1, 1],
  [-1, 1],
  [-1, 3],
  [-2, 3],
];
const MOVING = {
  circle: circle(0.2),
  box: box(0.4, 0.5),
  capsule: segment([0, -0.15], [0, 0.15], 0.2),
  hexagon: polygon([
    [0.2, -0.2],
    [0.2, 0.2],
    [0, 0.35],
    [-0.2, 0.2],
    [-0.2, -0.2],
    [0, -0.35],
  ]),
  "concave polygon": polygon(H_SHAPE.map(([x, y]) => [x / 10, y / 10])),
};
const STATIC = {
  ...MOVING,
  "bare segment": segment([-0.2, -2], [-0.2, 2]),
  chain: {
    shape: "chain",
    points: [
      [1, -3],
      [-0.2, -2],
      [-0.2, 0],
      [-0.2, 2],
      [1, 3],
    ],
  },
  "thick chain": {
    shape: "chain",
    points: [
      [-0.1, 2],
      [-0.1, 0.1],
      [-0.1, -2],
    ],
    radius: 0.1,
  },
};

describe.each(Object.entries(MOVING))("a %s", (_, collider) => {
  const thrown = (surface, state) => dynamic("thrown", collider, material(surface), { x: -1.43, ...state });

  test.each([...Object.keys(STATIC), "plane"])("rebounds from a static %s at the exact time, slow or fast", (kind) => {
    const target = kind === "plane" ? wall(-0.2, { e: 0.6 }) : fixed(STATIC[kind], material({ e: 0.6 }));
    for (const vx of [2, 400]) {
      const sim = run(weightless([target, thrown({ e: 0.6 }, { vx })]), 1);
      expectFields(sim.body("thrown"), { vx: -0.6 * vx, vy: 0, spin: 0, x: -0.4 - 0.6 * (vx - 1.03) }, 1e-4 * vx);
    }
  });

  test.each(Object.entries(MOVING))("meets a moving %s head on, slow or fast", (_, other) => {
    for (const vx of [2, 400]) {
      const sim = run(
        weightless([thrown({ e: 0.6 }, { vx }), dynamic("target", other, material({ e: 0.6 }), { kg: 3 })]),
        1,
      );
      expectFields(sim.body("thrown"), { vx: -0.2 * vx, vy: 0, spin: 0 }, 1e-4 * vx);
      expectFields(sim.body("target"), { vx: 0.4 * vx, vy: 0, spin: 0, x: 0.4 * (vx - 1.03) }, 1e-4 * vx);
    }
  });

  test.each(Object.entries(MOVING))("keeps energy and momentum in a glancing, spinning blow to a %s", (_, other) => {
    const between = random(11);
    for (const _ of range(5)) {
      const entities = [
        thrown({ e: 1 }, { y: between(-0.3, 0.3), angle: between(0, 6), vx: 3, spin: between(-8, 8) }),
        dynamic("target", other, material({ e: 1 }), { angle: between(0, 6), spin: between(-8, 8), kg: 2 }),
      ];
      const sim = weightless(entities);
      const [startEnergy, startMomentum] = [energy(sim, entities), momentum(sim, entities)];
      run(sim, 1.5);
      expect(speedOf(sim.body("target"))).toBeGreaterThan(0.01);
      expectNear(energy(sim, entities), startEnergy, 0.001);
      expectFields(momentum(sim, entities), startMomentum, 0.003);
    }
  });

  test.each(Object.keys(STATIC).filter((kind) => kind !== "circle"))(
    "lands on a static %s and sleeps there",
    (kind) => {
      const [surface, angle] = [{ e: 0.3, mu: 0.5, muRolling: 0.02 }, -Math.PI / 2];
      const sim = simulate([fixed(STATIC[kind], material(surface), { angle }), thrown(surface, { x: 0, y: 1, angle })]);
      expectFields(runUntilAsleep(sim, "thrown").body("thrown"), { x: 0, y: 0.4, angle }, 0.002);
    },
  );
});

test("a corner's impulse follows from its lever", () => {
  const [angle, e, gyration] = [0.4, 0.7, (1 + 0.2 ** 2) / 12];
  const [lever] = turned([-0.5, -0.1], angle);
  const sim = weightless([floor({ e }), dynamic("box", box(1, 0.2), material({ e }), { y: 1, angle, vy: -2 })]);
  const impacts = record(sim, "impact");
  while (!impacts.length && sim.time < 1) sim.step();
  const impulse = ((1 + e) * 2) / (1 + lever ** 2 / gyration);
  expectFields(sim.body("box"), { vx: 0, vy: impulse - 2, spin: (impulse * lever) / gyration }, 1e-4);
  expectFields(impacts[0], { impulse, speed: 2, x: lever, y: 0 }, 1e-3);
});

test.each([
  [20, false],
  [30, true],
])("a box twice as tall as wide, on %d°, topples: %s", (degrees, topples) => {
  const sim = run(simulate(onSlope(degrees, box(0.2, 0.4), 0.2, { mu: 1 })), 2);
  expect(Math.abs(sim.body("body").angle + radians(degrees)) > 0.01).toBe(topples);
});
