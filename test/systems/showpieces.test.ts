import { describe, expect, test } from "vitest";
import { Collider, Mass } from "../../src/index.ts";
import { bodies, drag, draw, open, speedOf, tap, use } from "./play.ts";

describe("cradle", () => {
  /** The greatest height of each ball over the next so many ticks. */
  function heights(sim, ticks) {
    const tops = [0, 0, 0, 0, 0];
    for (let tick = 0; tick < ticks; tick++) {
      sim.step();
      for (const i of tops.keys()) tops[i] = Math.max(tops[i], sim.body(`ball-${i + 1}`).y);
    }
    return tops;
  }

  test.each([
    ["One", [0, 0, 0, 0, 0.2]],
    ["Two", [0, 0, 0, 0.2, 0.2]],
    ["Three", [0, 0, 0.2, 0.2, 0.2]],
  ])("%s in, as many out", (label, expected) => {
    const sim = open("cradle");
    use(sim, label);
    sim.step(40);
    expect(heights(sim, 45)).toEqual(expected.map((height) => expect.closeTo(height, 3)));
  });

  test("half a minute on, the end balls still swing as high and the rest hang still", () => {
    const sim = open("cradle");
    sim.step(30 * 60);
    expect(heights(sim, 130)).toEqual([0.2, 0, 0, 0, 0.2].map((height) => expect.closeTo(height, 2)));
  });

  test("nothing is rigged: a heavier first ball follows through", () => {
    const sim = open("cradle");
    sim.set("ball-1", { mass: { kg: 3 } });
    sim.step(33);
    expect(sim.body("ball-1").vx).toBeGreaterThan(0);
    expect(sim.body("ball-5").vx).toBeCloseTo(1.5 * Math.sqrt(2 * 9.8 * 0.2), 1);
  });
});

describe("rolling-race", () => {
  const textbook = (k) => Math.sqrt((2 * 5 * (1 + k)) / (9.8 * Math.sin(0.12)));

  test("each takes the time that the formula and its label give", () => {
    const sim = open("rolling-race");
    sim.step(300);
    const { readout, calls } = draw(sim);
    for (const [name, k] of Object.entries({ hoop: 1, disc: 0.5, sphere: 0.4 })) {
      expect(Number.parseFloat(readout[name])).toBeCloseTo(textbook(k), 2);
      expect(calls.map((call) => call[3])).toContain(`${name}: k = ${k} gives ${textbook(k).toFixed(3)} s`);
      expect(calls.filter((call) => call[0] === "circle").map((call) => call[3])).toContain(0.25 * Math.sqrt(k));
    }
  });

  test("raced again without friction, they tie", () => {
    const sim = open("rolling-race");
    sim.step(100);
    sim.configure("friction", { enabled: false });
    tap(sim, "KeyR");
    sim.step(300);
    for (const time of Object.values(draw(sim).readout)) expect(Number.parseFloat(time)).toBeCloseTo(textbook(0), 2);
  });
});

test("galton: every ball reaches a bin, the bars count them, and they make a bell", () => {
  const sim = open("galton");
  sim.step(60 * 60);
  const { readout, calls } = draw(sim);
  expect(readout.Counted).toBe("600");
  const places = bodies(sim).map((name) => sim.body(name).x);
  const counts = Array.from({ length: 15 }, (_, bin) => places.filter((x) => Math.round(x / 0.2) + 7 === bin).length);
  expect(calls.filter((call) => call[0] === "text").map((call) => Number(call[3]))).toEqual(counts);

  // Each bound is three standard errors for 600 draws from a normal distribution.
  const moment = (power) => places.reduce((sum, x) => sum + x ** power, 0) / 600;
  expect(Math.abs(moment(1)) / Math.sqrt(moment(2))).toBeLessThan(3 / Math.sqrt(600));
  expect(Math.abs(moment(4) / moment(2) ** 2 - 3)).toBeLessThan(3 * Math.sqrt(24 / 600));
}, 60_000);

describe("orbits", () => {
  const apart = (sim, a, b) => Math.hypot(sim.body(a).x - sim.body(b).x, sim.body(a).y - sim.body(b).y);

  test("for five minutes the planets keep their orbits, the moon its planet, and the whole its energy", () => {
    const sim = open("orbits");
    const names = bodies(sim);
    const kg = (name) => sim.get(name, Mass).kg;
    const energy = () =>
      names.reduce(
        (sum, a, i) =>
          names.slice(0, i).reduce((sum, b) => sum - (kg(a) * kg(b)) / apart(sim, a, b), sum) +
          0.5 * kg(a) * speedOf(sim, a) ** 2,
        0,
      );
    const start = energy();
    const bounds = [
      ["inner", "sun", 0.76, 0.84],
      ["eccentric", "sun", 1.1, 2.4],
      ["giant", "sun", 3.6, 3.8],
      ["moon", "giant", 0.14, 0.3],
    ];
    for (let second = 0; second < 300; second++) {
      sim.step(60);
      for (const [a, b, least, most] of bounds) {
        expect(apart(sim, a, b), a).toBeGreaterThan(least);
        expect(apart(sim, a, b), a).toBeLessThan(most);
      }
    }
    expect(energy() / start).toBeCloseTo(1, 4);
  }, 60_000);
});

test("ten-thousand: 10,000 discs, which the pointer stirs and the box holds", () => {
  const sim = open("ten-thousand");
  expect(draw(sim).readout.Discs).toBe("10000");
  drag(sim, ...Array.from({ length: 30 }, (_, tick) => [1 + 0.05 * tick, 1.5]));
  const near = sim.queryBox([2.2, 1.3], [2.6, 1.7]);
  expect(near.reduce((sum, name) => sum + sim.body(name).vx, 0) / near.length).toBeGreaterThan(1);
  sim.step(60);
  const radius = sim.get(near[0], Collider).radius;
  const outside = (name) =>
    Math.abs(sim.body(name).x - 6.3) > 6.3 - radius / 2 || Math.abs(sim.body(name).y - 4.15) > 4.15 - radius / 2;
  expect(bodies(sim).filter(outside)).toEqual([]);
}, 60_000);
