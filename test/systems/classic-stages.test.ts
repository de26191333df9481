// Each stage of the classic pipeline against its formula.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createSimulation } from "../../src/index.ts";
import { isStill, record } from "./play.ts";

const G = 9.8;
const near = (value, digits = 9) => expect.closeTo(value, digits);
const ball = (more = {}) => ({ name: "ball", mass: {}, collider: { radius: 0.1 }, ...more });
const floor = (more = {}) => ({ name: "floor", collider: { shape: "plane" }, ...more });
const between = (min, max) => fc.double({ min, max, noNaN: true });
const holds = (property) => fc.assert(property, { seed: 1, numRuns: 40 });

const classic = (entities, settings = {}, tickRate = 60) =>
  createSimulation({ tickRate, settings: { classic: {}, ...settings }, entities });
const weightless = (entities, settings = {}) => classic(entities, { gravity: { y: 0 }, ...settings });
const seconds = (sim, time) => sim.step(Math.round(time / sim.dt));
/** A slope, made by tilting gravity. */
const tilted = (angle) => ({ gravity: { x: G * Math.sin(angle), y: -G * Math.cos(angle) } });

describe("classic-integrate", () => {
  test.each([30, 60, 240])("is semi-implicit Euler at %i Hz", (rate) => {
    const sim = classic([ball({ velocity: { x: 2, spin: 3 } })], {}, rate);
    sim.step(rate);
    const y = (-G / 2) * (1 + 1 / rate);
    expect(sim.body("ball")).toEqual({ x: near(2), y: near(y), angle: near(3), vx: 2, vy: near(-G), spin: 3 });
  });

  test("turns a ball by torque / k m r², and damps by exp(-k t)", () => {
    const mass = { kg: 2, inertiaFactor: 0.4, linearDamping: 0.5 };
    const sim = weightless([ball({ mass, velocity: { x: 1 }, force: { torque: 0.48 } })]);
    sim.step(60);
    expect(sim.body("ball")).toMatchObject({ spin: near(1), vx: near(Math.exp(-0.5)) });
  });
});

describe("classic-collision", () => {
  const walls = [
    [{ shape: "plane" }, 0],
    [{ shape: "segment", from: [-3, 0], to: [3, 0], radius: 0.05 }, 0.05],
    [{ shape: "box", width: 6, height: 2 }, 1],
  ];

  test.each(walls)("a ball leaves %o at e times its speed, at any angle", (collider, top) =>
    holds(
      fc.property(between(-3, 3), between(0, 1.2), between(0.5, 5), (angle, restitution, speed) => {
        const [x, y] = [-Math.sin(angle), Math.cos(angle)];
        const start = { position: [(top + 0.3) * x, (top + 0.3) * y], velocity: [-speed * x, -speed * y] };
        const sim = weightless([
          floor({ position: { angle }, collider }),
          ball({ ...start, material: { restitution } }),
        ]);
        const impacts = record(sim, "impact");
        while (impacts.length === 0) sim.step();
        expect(sim.body("ball")).toMatchObject({
          x: near((top + 0.1) * x),
          y: near((top + 0.1) * y),
          vx: near(restitution * speed * x),
          vy: near(restitution * speed * y),
        });
        expect(impacts[0]).toMatchObject({ a: "ball", b: "floor", speed: near(speed), normalY: near(-y), restitution });
        expect(impacts[0].energyLost).toBeCloseTo(0.5 * speed * speed * (1 - restitution * restitution), 9);
      }),
    ),
  );

  test.each([
    ["min", {}, 0.4],
    ["max", {}, 0.9],
    ["multiply", {}, 0.36],
    ["average", {}, 0.65],
    ["geometric", {}, 0.6],
    ["min", { restitutionRule: "max" }, 0.9],
  ])("the scene's rule %s and the material's %o give %f", (restitutionRule, own, e) => {
    const falling = ball({ position: [0, 0.11], velocity: [0, -1], material: { restitution: 0.4, ...own } });
    const sim = weightless([floor({ material: { restitution: 0.9 } }), falling], { contacts: { restitutionRule } });
    sim.step();
    expect(sim.body("ball").vy).toBeCloseTo(e, 12);
  });

  test("a moving or turning wall bats a ball at twice its own speed there", () => {
    const resting = ball({ position: [2, 0.1], material: "elastic" });
    for (const velocity of [{ y: 0.02 }, { spin: 0.01 }]) {
      const sim = weightless([floor({ velocity }), resting]);
      sim.step();
      expect(sim.body("ball").vy).toBeCloseTo(0.04, 5);
    }
  });

  test("a corner bounces a ball along its diagonal, and a seam between tiles straight up", () => {
    const box = (x) => ({ position: [x, -0.5], collider: { shape: "box" } });
    const corner = weightless([box(-0.5), ball({ position: [0.2, 0.2], velocity: [-1, -1], material: "elastic" })]);
    const landing = ball({ position: [0.03, 0.2], velocity: [0, -5], material: "elastic" });
    const seam = weightless([box(-0.5), box(0.5), landing]);
    for (const sim of [corner, seam]) sim.step(30);
    expect(corner.body("ball")).toMatchObject({ vx: near(1), vy: near(1) });
    expect(seam.body("ball")).toMatchObject({ vx: 0, vy: 5 });
  });

  test.each([{ sensor: true }, { mask: 2 }, { group: "us" }])("%o lets a ball through", (filter) => {
    const falling = ball({ position: [0, 0.2], collider: { radius: 0.1, group: "us" } });
    const sim = classic([floor({ collider: { shape: "plane", ...filter } }), falling]);
    sim.step(60);
    expect(sim.body("ball").vy).toBeCloseTo(-G, 9);
  });
});

describe("classic-impulse", () => {
  test("keeps momentum, and parts two balls at e times their closing speed", () =>
    holds(
      fc.property(between(0.1, 20), between(0, 1), between(-0.15, 0.15), (kg, restitution, y) => {
        const material = { restitution, friction: 0 };
        const other = ball({ name: "other", position: [0.5, y], mass: { kg }, material });
        const sim = weightless([ball({ velocity: [2, 0], material }), other]);
        const impacts = record(sim, "impact");
        while (impacts.length === 0) sim.step();
        const [a, b, { normalX, normalY, speed, impulse }] = [sim.body("ball"), sim.body("other"), impacts[0]];
        expect([a.vx + kg * b.vx, a.vy + kg * b.vy]).toEqual([near(2), near(0)]);
        expect((b.vx - a.vx) * normalX + (b.vy - a.vy) * normalY).toBeCloseTo(restitution * 2 * normalX, 9);
        expect(impulse).toBeCloseTo(((1 + restitution) * speed) / (1 + 1 / kg), 9);
      }),
    ));

  test("a peg stays put, and two balls in one place come apart", () => {
    const peg = { name: "peg", position: [1, 0], collider: { radius: 0.2 } };
    const twins = [ball({ name: "one", position: [0, 5] }), ball({ name: "two", position: [0, 5] })];
    const sim = weightless([peg, ball({ velocity: [2, 0] }), ...twins]);
    sim.step(60);
    expect([sim.body("ball").vx, sim.body("peg").x]).toEqual([-1, 1]);
    expect(Math.abs(sim.body("one").y - sim.body("two").y)).toBeCloseTo(0.2, 2);
  });
});

describe("classic-friction", () => {
  const material = { staticFriction: 0.6, kineticFriction: 0.3, rollingFriction: 0 };
  const onFloor = (more, ...rest) => classic([floor(), ball({ position: [0, 0.1], material, ...more })], ...rest);
  const block = { mass: { kg: 3, fixedRotation: true } };

  test.each([
    [60, true],
    [240, true],
    [60, false],
  ])("sliding slows at μk g, at %i Hz with rest %s", (rate, enabled) => {
    const sim = onFloor({ ...block, velocity: [4, 0] }, { "classic-rest": { enabled } }, rate);
    seconds(sim, 1);
    expect(sim.body("ball").vx).toBeCloseTo(4 - 0.3 * G, 9);
  });

  test("a slope holds up to tan θ = μs without creeping, and above it gives g (sin θ - μk cos θ)", () => {
    const [gentle, steep] = [Math.atan(0.59), Math.atan(0.61)];
    const [held, sliding] = [gentle, steep].map((angle) => onFloor(block, tilted(angle)));
    for (const sim of [held, sliding]) sim.step(60);
    expect(held.body("ball")).toMatchObject({ x: near(0), vx: 0 });
    expect(sliding.body("ball").vx).toBeCloseTo(G * (Math.sin(steep) - 0.3 * Math.cos(steep)), 9);
  });

  test.each([0.4, 0.5, 1])("with k = %f a skid ends rolling at v / (1 + k)", (inertiaFactor) => {
    const sim = onFloor({ mass: { inertiaFactor }, velocity: [3, 0] });
    sim.step(60);
    const vx = 3 / (1 + inertiaFactor);
    expect(sim.body("ball")).toMatchObject({ vx: near(vx), spin: near(-vx / 0.1) });
  });

  test("rolling gains g (sin θ - μr cos θ) / (1 + k), and nothing below tan θ = μr", () => {
    const rolling = (angle) => onFloor({ material: { ...material, rollingFriction: 0.05 } }, tilted(angle));
    const [held, free] = [rolling(0.049), rolling(0.3)];
    for (const sim of [held, free]) sim.step(60);
    expect(held.body("ball")).toMatchObject({ x: near(0), vx: 0, spin: 0 });
    expect(free.body("ball").vx).toBeCloseTo((G * (Math.sin(0.3) - 0.05 * Math.cos(0.3))) / 1.5, 9);
  });

  test("an impact trades at most μk (1 + e) v of sideways speed for spin", () => {
    const sim = weightless([floor(), ball({ position: [0, 0.11], velocity: [5, -2], material })]);
    sim.step();
    expect(sim.body("ball")).toMatchObject({ vx: near(5 - 0.9), vy: 1, spin: near(-0.9 / 0.05) });
  });

  test("a spinning ball throws the one that it hits, and angular momentum is kept", () => {
    const spinning = ball({ velocity: { x: 1, spin: 20 }, material });
    const sim = weightless([spinning, ball({ name: "other", position: [0.5, 0], material })]);
    sim.step(60);
    const about = ({ x, y, vx, vy, spin }) => x * vy - y * vx + 0.005 * spin;
    expect(sim.body("other").vy).toBeCloseTo(0.3 * 0.75, 9);
    expect(about(sim.body("ball")) + about(sim.body("other"))).toBeCloseTo(0.1, 2);
  });
});

describe("classic-rest", () => {
  test.each([
    [2.4, 0],
    [2.6, 0.5],
  ])("a landing at %f g dt keeps %f of its speed", (ticks, kept) => {
    const sim = classic([floor(), ball({ position: [0, 0.1], velocity: [0, (-(ticks - 1) * G) / 60] })]);
    sim.step();
    expect(sim.body("ball").vy).toBeCloseTo((kept * ticks * G) / 60, 12);
  });

  test.each([1, 100])("a dropped ball ends exactly still and reports no more impacts, in units of 1/%i m", (unit) => {
    const dropped = ball({
      position: [0, unit],
      velocity: [unit, 0],
      material: "rubber",
      collider: { radius: unit / 10 },
    });
    const sim = classic([floor(), dropped], { gravity: { y: -G * unit } });
    seconds(sim, 15);
    const impacts = record(sim, "impact");
    sim.step(10);
    expect([isStill(sim, "ball"), impacts, sim.body("ball").y]).toEqual([true, [], near(unit / 10)]);
  });

  test("a pile of 1,000 balls settles in its box at its proper height", () => {
    const wall = (x, angle) => ({ position: { x, angle }, collider: { shape: "plane" } });
    const place = (i) => [0.125 + 0.25 * (i % 64) + 0.02 * Math.sin(i), 0.2 + 0.22 * Math.floor(i / 64)];
    const balls = Array.from({ length: 1000 }, (_, i) => ball({ name: `${i}`, position: place(i) }));
    const sim = classic([floor(), wall(0, -Math.PI / 2), wall(16, Math.PI / 2), ...balls]);
    seconds(sim, 4);
    const states = balls.map(({ name }) => sim.body(name));
    const mean = (of) => states.reduce((sum, state) => sum + of(state), 0) / 1000;
    expect(states.filter(({ x, y }) => y < 0.08 || Math.abs(x - 8) > 7.92)).toEqual([]);
    expect(mean(({ vx, vy }) => Math.hypot(vx, vy))).toBeLessThan(0.05);
    const packing = (1000 * Math.PI * 0.01) / (16 * 2 * mean(({ y }) => y));
    expect(packing).toBeGreaterThan(0.78);
    expect(packing).toBeLessThan(Math.PI / Math.sqrt(12));
  });
});
