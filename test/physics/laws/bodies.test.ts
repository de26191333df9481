// Gravity scale, damping, wind, groups and masks.
import { describe, expect, test } from "vitest";
import {
  ball,
  box,
  circle,
  dynamic,
  expectFields,
  expectNear,
  expectWithin,
  floor,
  G,
  material,
  radians,
} from "../kit.ts";
import { advance, atEveryRate, NO_GRAVITY } from "./tools.ts";

atEveryRate((world) => {
  describe("gravityScale", () => {
    test.each([0, 0.3, -1.5])("of %d gives y = -s g t²/2", (gravityScale) => {
      const sim = advance(world([ball({ vx: 1, gravityScale })]), 2);
      expectFields(sim.body("ball"), { x: 2, y: -2 * gravityScale * G, vy: -2 * gravityScale * G }, 1e-9);
    });

    test("scales the weight on the floor, and a change of it wakes the body", () => {
      const sim = advance(world([floor(), ball({ y: 0.1, kg: 3, gravityScale: 2 })]), 3);
      expectNear(sim.contacts("ball")[0].normalForce, 6 * G);
      expect(sim.asleep("ball")).toBe(true);
      sim.set("ball", { mass: { gravityScale: -1 } });
      expectNear(advance(sim, 1).body("ball").vy, G);
    });

    test("lets a balloon on a rope lift its load at (m1 s1 + m2) g / (m1 + m2)", () => {
      const load = dynamic("load", circle(0.1), material(), { y: -1, kg: 2 });
      const sim = advance(world([ball({ gravityScale: -5 }), load, { rope: { a: "ball", b: "load" } }]), 1);
      expectNear(sim.body("load").vy, G, 1e-3);
    });
  });

  describe("damping", () => {
    test.each([0.4, 5])("of %d a second gives v = v0 e^(-k t), and leaves the other kind of motion alone", (k) => {
      const [start, left] = [{ vx: 8, spin: 3 }, Math.exp(-k)];
      const slowed = advance(world([ball({ ...start, linearDamping: k })], NO_GRAVITY), 1).body("ball");
      expectFields(slowed, { vx: 8 * left, spin: 3 }, 1e-5);
      expectNear(slowed.x, (8 * (1 - left)) / k);
      const braked = advance(world([ball({ ...start, spinDamping: k })], NO_GRAVITY), 1).body("ball");
      expectFields(braked, { vx: 8, spin: 3 * left }, 1e-5);
      expectNear(braked.angle, (3 * (1 - left)) / k);
    });

    test("brings a fall to g / k, whatever the mass", () => {
      const sim = world([ball({ kg: 40, linearDamping: 2 })]);
      advance(sim, 3, () => expectNear(-sim.body("ball").vy, (G / 2) * (1 - Math.exp(-2 * sim.time)), 1e-5));
    });

    test("of 10,000 a second stops a body without turning it back", () => {
      const sim = world([ball({ vx: 5, spin: 5, linearDamping: 1e4, spinDamping: 1e4 })], NO_GRAVITY);
      const { x, vx, spin } = advance(sim, 0.1, () => expect(sim.body("ball").vx).toBeGreaterThanOrEqual(-1e-12)).body(
        "ball",
      );
      expectFields({ vx, spin }, { vx: 0, spin: 0 });
      expect(x).toBeGreaterThan(0);
    });

    test("acts the same on a smooth floor and on an axle", () => {
      const sliding = advance(world([floor(), ball({ y: 0.1, vx: 4, linearDamping: 1 })]), 1);
      expectNear(sliding.body("ball").vx, 4 / Math.E, 1e-3);
      const turning = advance(world([ball({ spin: 9, spinDamping: 1 }), { hinge: { a: "ball" } }]), 1);
      expectNear(turning.body("ball").spin, 9 / Math.E, 1e-3);
    });

    test("adds to the scene's linear drag", () => {
      const sim = world([ball({ vx: 4, linearDamping: 0.7 })], { g: 0, drag: { linear: 0.3 } });
      expectNear(advance(sim, 1).body("ball").vx, 4 / Math.E, 1e-3);
    });
  });

  describe("wind", () => {
    const wind = { windX: 6 * Math.cos(radians(30)), windY: 3 };

    test("with linear drag gives v = w (1 - e^(-k t))", () => {
      const sim = advance(world([ball()], { g: 0, drag: { linear: 1.5, ...wind } }), 1);
      const share = 1 - Math.exp(-1.5);
      expectFields(sim.body("ball"), { vx: share * wind.windX, vy: share * wind.windY }, 1e-4);
    });

    test("with quadratic drag gives v = w - w / (1 + c w t), c = rho Cd pi r² / 2m", () => {
      const sim = advance(world([ball({ kg: 0.05 })], { g: 0, drag: { airDensity: 1.2, ...wind } }), 2);
      const c = (1.2 * 0.47 * Math.PI * 0.01) / 0.1;
      expectNear(sim.body("ball").vy, 3 * (1 - 1 / (1 + c * 6 * 2)));
    });

    test("that starts wakes a sleeper", () => {
      const sim = advance(world([floor(), ball({ y: 0.1 })], { drag: { linear: 1 } }), 3);
      sim.configure("drag", { windX: 2 });
      expectNear(advance(sim, 1).body("ball").vx, 2 * (1 - 1 / Math.E));
    });
  });

  test.each([
    [{ group: "crew" }, { group: "crew" }, false],
    [{ group: "crew" }, { group: "cargo" }, true],
    [{ group: "" }, { group: "" }, true],
    [{ mask: ~2 }, { layer: 2 }, false],
    [{ mask: ~2 }, { layer: 6 }, true],
    [{ mask: 1 << 31 }, { layer: 1 << 31 }, true],
  ])("a ball with %o and a crate with %o collide: %s", (first, second, collide) => {
    const thrown = dynamic("ball", { ...circle(0.1), ...first }, material({ e: 1 }), { x: -1.03, vx: 2 });
    const crate = dynamic("crate", { ...box(0.4), ...second }, material({ e: 1 }));
    expectWithin(advance(world([thrown, crate], NO_GRAVITY), 1).body("crate").vx, collide ? 2 : 0, 1e-6);
  });
});
