// Wheels, pulleys and gears.
import { describe, expect, test } from "vitest";
import { box, circle, dynamic, expectFields, expectNear, expectWithin, floor, G, material, range } from "../kit.ts";
import { advance, atEveryRate, expectOscillation, NO_GRAVITY } from "./tools.ts";

const disc = (name, radius, state, surface = {}) => dynamic(name, circle(radius), material(surface), state);
const sagOf = (frequency) => G / (2 * Math.PI * frequency) ** 2;

atEveryRate((world) => {
  describe("a wheel", () => {
    test.each([{}, { frequency: 1.3, dampingRatio: 0 }])(
      "on the world, with %o, has its own frequency, and spins freely",
      (spring) => {
        const sim = world([disc("tyre", 0.3, { kg: 7, spin: 4 }), { wheel: { a: "tyre", ...spring } }]);
        const actual = { frequency: 2, dampingRatio: 0.7, ...spring };
        expectOscillation(sim, actual, () => sim.body("tyre").y + sagOf(actual.frequency));
        expectFields(sim.body("tyre"), { x: 0, spin: 4 });
      },
    );

    test("bounces its chassis at the stated frequency", () => {
      const spring = { frequency: 1.5, dampingRatio: 0.2 };
      const chassis = dynamic("chassis", box(1, 0.2), material(), { y: 1, kg: 80, fixedRotation: true });
      const sim = world([
        floor(),
        disc("tyre", 0.3, { y: 0.3, kg: 10 }),
        chassis,
        { wheel: { a: "tyre", b: "chassis", at: [0, 0.3], ...spring } },
      ]);
      expectOscillation(sim, spring, () => sim.body("chassis").y - sim.body("tyre").y - 0.7 + sagOf(1.5));
    });

    test("without a spring runs down a tilted axis at g sin(a), as far as its limit", () => {
      const sim = world([
        disc("tyre", 0.3),
        { name: "axle", wheel: { a: "tyre", axis: [4, 3], frequency: 0, lower: -1, upper: 1 } },
      ]);
      expectFields(advance(sim, 0.5).joint("axle"), { position: (-0.6 * G) / 8, speed: -0.3 * G }, 1e-3);
      expectFields(advance(sim, 2).body("tyre"), { x: -0.8, y: -0.6 }, 1e-3);
    });

    const GRIP = { mu: 1 };
    const car = (drive) => [
      floor(GRIP),
      dynamic("chassis", box(3, 0.3), material(), { y: 0.9, kg: 100 }),
      ...[-1, 1].flatMap((x) => [
        disc(`tyre${x}`, 0.4, { x, y: 0.4, kg: 10 }, GRIP),
        { wheel: { a: `tyre${x}`, b: "chassis", at: [x, 0.4], ...drive } },
      ]),
    ];

    test("shares a parked car with another, which halves the sag, and the car sleeps", () => {
      const sim = advance(world(car()), 5);
      expectNear(0.5 - sim.body("chassis").y + sim.body("tyre1").y, sagOf(2) / 2, 0.01);
      expect(sim.asleep("chassis")).toBe(true);
    });

    test("drives a car at a = (2 T / r) / (M + 3 m), up to its rim speed", () => {
      const sim = world(car({ motorSpeed: -10, maxTorque: 26 }));
      const before = advance(sim, 2).body("chassis").vx;
      expectNear(advance(sim, 1).body("chassis").vx - before, 1);
      expectNear(advance(sim, 4).body("chassis").vx, 4);
    });
  });

  describe("a pulley", () => {
    const hoist = (kgA, kgB, fields = {}, vy = 0) => [
      disc("a", 0.1, { x: -1, y: -10, kg: kgA, vy }),
      disc("b", 0.1, { x: 1, y: -10, kg: kgB }),
      { name: "rope", pulley: { a: "a", b: "b", groundA: [-1, 0], groundB: [1, 0], ...fields } },
    ];

    test.each([
      [3, 2, 1],
      [1, 1000, 1],
      [2, 1, 3],
    ])("is Atwood's machine for %d kg and %d kg at a ratio of %d", (kgA, kgB, ratio) => {
      // With tension T on a and ratio x T on b, a sinks ratio times as fast as b rises.
      const rise = (G * (ratio * kgA - kgB)) / (ratio * ratio * kgA + kgB);
      const sim = advance(world(hoist(kgA, kgB, { ratio })), 1);
      expectNear(sim.body("b").vy, rise, 1e-3);
      expectNear(sim.body("a").y + 10, (-ratio * rise) / 2, 1e-3);
      expectNear(sim.joint("rope").force, kgA * (G - ratio * rise));
    });

    test("balances twice the weight at a ratio of 2", () => {
      expectFields(advance(world(hoist(1, 2, { ratio: 2 })), 5).body("a"), { y: -10, vy: 0 }, 1e-3);
    });

    test("does not push, and shares the momentum when it comes taut", () => {
      const sim = advance(world(hoist(1, 3, { length: 21.03 }, -2), NO_GRAVITY), 0.4);
      expectFields({ a: sim.body("a").vy, b: sim.body("b").vy }, { a: -2, b: 0 });
      advance(sim, 0.6);
      expectFields({ a: sim.body("a").vy, b: sim.body("b").vy }, { a: -0.5, b: 0.5 }, 1e-3);
    });

    test("keeps its length when a light body is pulled right up to its wheel", () => {
      const sim = world(hoist(1, 5));
      advance(sim, 6, () => {
        const [a, b] = [sim.body("a"), sim.body("b")];
        expect(Math.hypot(a.x + 1, a.y) + Math.hypot(b.x - 1, b.y)).toBeLessThan(20.2);
      });
    });
  });

  describe("a gear", () => {
    const cog = (name, x, radius, state = {}, hinge = {}) => [
      disc(name, radius, { x, ...state }),
      { hinge: { a: name, at: [x, 0], ...hinge } },
    ];

    test("train multiplies its ratios, and does not slip in many turns", () => {
      const ratios = [2, 0.25, -3];
      const cogs = range(4).flatMap((i) => cog(`cog${i}`, 2 * i, 0.5, {}, i ? {} : { motorSpeed: 20, maxTorque: 500 }));
      const sim = advance(
        world([...cogs, ...ratios.map((ratio, i) => ({ gear: { a: `cog${i + 1}`, b: `cog${i}`, ratio } }))]),
        10,
      );
      expectNear(sim.body("cog3").spin, 1.5 * 20, 1e-4);
      expectWithin(sim.body("cog3").angle, 1.5 * sim.body("cog0").angle, 1e-3);
    });

    test("adds ratio² times the inertia of what it drives", () => {
      const sim = world([
        ...cog("driver", 0, 1, { kg: 2 }, { motorSpeed: 100, maxTorque: 4 }),
        ...cog("driven", 3, 0.5, { kg: 8 }),
        { name: "mesh", gear: { a: "driven", b: "driver", ratio: 3 } },
      ]);
      expectNear(advance(sim, 1).body("driver").spin, 4 / (1 + 9), 1e-3);
      expectNear(sim.joint("mesh").torque, 3 * 0.4);
    });

    test("keeps the energy of a free pair", () => {
      const sim = world([
        ...cog("a", 0, 0.2, { spin: -12 }),
        ...cog("b", 2, 0.8, { spin: 3, kg: 16 }),
        { gear: { a: "a", b: "b", ratio: 4 } },
      ]);
      expectNear(advance(sim, 10).body("a").spin, -12, 1e-4);
    });

    test("on a carrier turns a planet round a fixed sun at (1 + ratio) times the arm's speed", () => {
      const sim = world(
        [
          { name: "sun", collider: { ...circle(0.6), mask: 0 } },
          dynamic("arm", box(1.8, 0.05), material()),
          disc("planet", 0.3, { x: 0.9 }),
          { hinge: { a: "arm", motorSpeed: 2, maxTorque: 100 } },
          { hinge: { a: "planet", b: "arm", at: [0.9, 0] } },
          { gear: { a: "planet", b: "sun", carrier: "arm", ratio: 2 } },
        ],
        NO_GRAVITY,
      );
      expectNear(advance(sim, 2).body("planet").spin, 6, 1e-3);
    });
  });
});
