// A length that is changed in every tick moves its load, and one that is changed once throws nothing.
import { expect, test } from "vitest";
import { box, circle, dynamic, material, range, simulate, weightless } from "./kit.ts";

const wood = material({ mu: 0.8 });

/** Sets the lengths for this many ticks, at a steady speed from `from`. */
function wind(sim, names, kind, from, speed, ticks) {
  for (let tick = 1; tick <= ticks; tick++) {
    for (const name of names) sim.set(name, { [kind]: { length: from + (speed * tick) / 60 } });
    sim.step();
  }
}

test.each([
  ["rope", -0.5],
  ["rope", -2],
  ["rope", 1],
  ["rod", -1],
  ["rod", 0.3],
])("two of %s at %d m/s carry a platform, and its crates stay put", (kind, speed) => {
  const cables = [-2, 2].map((x) => ({ name: `cable${x}`, [kind]: { a: "deck", anchorA: [x, 0], anchorB: [x, 20] } }));
  const crates = range(4).map((i) => dynamic(`crate${i}`, box(0.5), wood, { x: i - 1.5, y: 0.3, kg: 20 }));
  const sim = simulate([dynamic("deck", box(4.4, 0.1), wood, { kg: 5 }), ...cables, ...crates]);
  sim.step(30);
  wind(sim, ["cable-2", "cable2"], kind, 20, speed, 120);
  const deck = sim.body("deck");
  expect(deck.y).toBeCloseTo(-2 * speed, 2);
  expect(deck.vy).toBeCloseTo(-speed, 2);
  for (const { name, position } of crates) {
    expect(sim.body(name).y - deck.y).toBeCloseTo(0.3, 2);
    // A rope that is paid out at once lets the platform drop, and the jerk jolts the crates.
    expect(Math.abs(sim.body(name).x - deck.x - position.x)).toBeLessThan(0.1);
  }
});

test("a ball that is reeled in keeps its angular momentum", () => {
  const sim = weightless([dynamic("ball", circle(0.1), wood, { x: 6, vy: 2 }), { name: "line", rope: { a: "ball" } }]);
  wind(sim, ["line"], "rope", 6, -2, 120);
  const { x, y, vx, vy } = sim.body("ball");
  expect(Math.hypot(x, y)).toBeCloseTo(2, 2);
  expect((x * vx + y * vy) / 2).toBeCloseTo(-2, 1);
  // The first tick's change is still an edit.
  expect((x * vy - y * vx) / 12).toBeCloseTo(1, 1);
});

test("a pulley that is wound in lifts at that speed", () => {
  const weights = [0, 3].map((x) => dynamic(`weight${x}`, box(0.5), wood, { x }));
  const pulley = { a: "weight0", b: "weight3", groundA: [0, 5], groundB: [3, 5] };
  const sim = simulate([...weights, { name: "hoist", pulley }]);
  wind(sim, ["hoist"], "pulley", 10, -1, 60);
  for (const { name } of weights) expect(sim.body(name).vy).toBeCloseTo(0.5, 2);
});

test("a rope that is shortened once lifts its load, and does not throw it", () => {
  const sim = simulate([dynamic("ball", circle(0.1), wood, { y: -3 }), { name: "line", rope: { a: "ball" } }]);
  sim.step(10);
  sim.set("line", { rope: { length: 2.5 } });
  for (let tick = 0; tick < 60; tick++) {
    sim.step();
    expect(sim.body("ball").y).toBeLessThan(-2.49);
  }
  expect(sim.body("ball").y).toBeCloseTo(-2.5, 3);
});

test("crates that land on a light platform as it is let down do not bounce", () => {
  const rises = range(20).map((i) => {
    const speed = 0.5 + 0.05 * i;
    const cables = [-2, 2].map((x) => ({ name: `cable${x}`, rope: { a: "deck", anchorA: [x, 0], anchorB: [x, 20] } }));
    const crates = range(4).map((j) => dynamic(`crate${j}`, box(0.5), wood, { x: j - 1.5, y: 0.3, kg: 20 }));
    const sim = simulate([dynamic("deck", box(4.4, 0.1), wood, { kg: 5 }), ...cables, ...crates]);
    sim.step(30);
    let rise = 0;
    for (const tick of range(60)) {
      wind(sim, ["cable-2", "cable2"], "rope", 20 + (speed * tick) / 60, speed, 1);
      if (tick > 10) rise = Math.max(rise, ...crates.map(({ name }) => sim.body(name).vy / speed + 1));
    }
    return rise;
  });
  expect(rises.toSorted((a, b) => a - b)[10]).toBeLessThan(0.4);
});
