// Faults that users of physics engines report about bounces, each with the right answer.
import { Mass } from "carom";
import { describe, expect, test } from "vitest";
import {
  ball,
  box,
  circle,
  container,
  dynamic,
  expectFields,
  expectNear,
  expectWithin,
  fixed,
  floor,
  G,
  largest,
  material,
  plane,
  radians,
  random,
  range,
  reboundApex,
  record,
  run,
  SLEEPLESS,
  simulate,
  smallest,
  speedOf,
  track,
  wall,
  weightless,
} from "./kit.ts";
import { bodiesOf, energy } from "./mechanics.ts";

test.each([
  ["a disc of radius 0.01", circle(0.01), 0.01],
  ["a disc of radius 0.1", circle(0.1), 0.1],
  ["a disc of radius 1", circle(1), 1],
  ["a flat box", box(1, 0.2), 0.1],
])("bounce does not depend on size or shape: %s", (_, collider, half) => {
  const sim = simulate([floor({ e: 0.8 }), dynamic("body", collider, material({ e: 0.8 }), { y: 2 + half })]);
  expectNear(reboundApex(sim, "body") - half, 1.28);
});

test("a level box rebounds level", () => {
  const sim = simulate([floor({ e: 0.3 }), dynamic("box", box(1, 0.2), material({ e: 0.3 }), { y: 1.1 })]);
  expectNear(reboundApex(sim, "box") - 0.1, 0.09);
  const path = track(sim, "box", 2);
  for (const state of path) expectFields(state, { x: 0, vx: 0, spin: 0 });
  expectFields(path.at(-1), { angle: 0 });
});

test.each([0.005, 0.02, 0.1, 1, 10])("a ball at %d m/s leaves the cushion", (speed) => {
  const each = speed / Math.SQRT2;
  const sim = weightless([wall(0.1 + 2.03 * each, { e: 0.8 }), ball({ vx: each, vy: each }, { e: 0.8 })]);
  const { vx, vy } = run(sim, 4).body("ball");
  expectNear(vx, -0.8 * each);
  expectNear(vy, each);
});

test.each([
  [0.8, 5.747],
  [0.6, 2.554],
  [0.1, 0.78],
])("with e %d, bouncing goes on until %d s", (e, end) => {
  const sim = simulate([floor({ e }), ball({ y: 2.1 }, { e })]);
  const impacts = record(sim, "impact");
  run(sim, 8);
  expectWithin(impacts.at(-1).time, end, 0.2);
});

test("a bouncy heap gains no energy and stops trembling", () => {
  const between = random(5);
  const surface = material({ e: 0.9, mu: 0.3, muRolling: 0.01 });
  const balls = range(200).map((i) => {
    const place = { x: ((i % 8) + 0.5) / 8 + between(-0.01, 0.01), y: 0.1 + Math.floor(i / 8) * 0.12 };
    return dynamic(`b${i}`, circle(0.05), surface, place);
  });
  const sim = simulate([...container(surface, 1), ...balls], SLEEPLESS);
  const start = energy(sim, balls, G);
  run(sim, 30, () => expect(energy(sim, balls, G)).toBeLessThanOrEqual(start * (1 + 1e-9)));
  expect(largest(bodiesOf(sim, balls).map(speedOf))).toBeLessThan(0.001);
});

test("a dead box lands once", () => {
  const sim = simulate([floor(), dynamic("box", box(0.5), material(), { y: 5.25 })]);
  const starts = record(sim, "contactStart");
  const heights = track(sim, "box", 3).map(({ y }) => y);
  expect(starts).toHaveLength(1);
  expect(largest(heights.map((y, i) => y - smallest(heights.slice(0, i + 1))))).toBeLessThan(1e-4);
  expectNear(heights.at(-1), 0.25);
});

describe("a slow cradle sends one ball out for one in", () => {
  const steel = (i, state) => dynamic(`b${i}`, circle(0.1), material({ e: 1 }), state);
  function expectLastOnly(speeds) {
    for (const [i, speed] of speeds.entries()) expectWithin(speed, i === 4 ? 0.05 : 0, 0.005 * 0.05, `ball ${i}`);
  }

  test.each([0, 0.001])("with gaps of %d m", (gap) => {
    const sim = weightless(range(5).map((i) => steel(i, i ? { x: i * (0.2 + gap) } : { x: -0.051, vx: 0.05 })));
    run(sim, 3);
    expectLastOnly(range(5).map((i) => sim.body(`b${i}`).vx));
  });

  test("hanging on rods", () => {
    const drop = 0.05 ** 2 / (2 * G);
    const raised = { x: -Math.sqrt(1 - (1 - drop) ** 2), y: drop };
    const balls = range(5).map((i) => steel(i, i ? { x: 0.2 * i } : raised));
    const sim = simulate([
      ...balls,
      ...range(5).map((i) => ({ rod: { a: `b${i}`, anchorB: [0.2 * i, 1], length: 1 } })),
    ]);
    run(sim, 0.75);
    // The speed that each would have at the bottom of its swing.
    expectLastOnly(bodiesOf(sim, balls).map(({ x, vx }, i) => Math.hypot(vx, Math.sqrt(G) * (x - 0.2 * i))));
  });
});

test.each([false, true])("a static body's material counts (having had a mass: %s)", (hadMass) => {
  const peg = { name: "peg", ...fixed(circle(0.1), { ...material({ e: 1.5 }), restitutionRule: "max" }, { x: 1.03 }) };
  const sim = weightless([peg, ball({ vx: 2 }, { e: 0.2 })]);
  if (hadMass) {
    sim.set("peg", { mass: { kg: 1 } });
    sim.step(5);
    sim.remove("peg", Mass);
  }
  expectNear(run(sim, 1).body("ball").vx, -3);
  expect(sim.body("peg").x).toBe(1.03);
});

test.each([
  ["min", 0.01],
  ["multiply", 0.0064],
  ["average", 0.2025],
  ["max", 0.64],
  ["geometric", 0.08],
])("the rule %s mixes e 0.8 and 0.1 into a rise of %d m", (restitutionRule, rise) => {
  for (const [lower, upper] of [
    [0.8, 0.1],
    [0.1, 0.8],
  ]) {
    const pair = [floor({ e: lower }), ball({ y: 1.1 }, { e: upper })];
    for (const entities of [pair, pair.toReversed()]) {
      expectNear(reboundApex(simulate(entities, { contacts: { restitutionRule } }), "ball") - 0.1, rise);
    }
  }
});

test("an impact reports its strength", () => {
  const sim = weightless([wall(1.03, { e: 0.5 }), ball({ vx: 3, kg: 2 }, { e: 0.5 })]);
  const impacts = record(sim, "impact");
  run(sim, 1);
  expect(impacts).toHaveLength(1);
  expectFields(impacts[0], { speed: 3, impulse: 9, energyLost: 6.75 });
});

describe.each([1, 0.7])("a corner adds no energy, with e %d", (e) => {
  test.each([
    [0, 0],
    [0.03, 0.2],
    [-0.2, 1],
  ])("entered from x %d at vx %d", (x, vx) => {
    const sides = [80, -80].map((degrees) => plane(material({ e }), { angle: radians(degrees) }));
    const entities = [...sides, ball({ x, y: 3, vx, vy: -3 }, { e })];
    const sim = weightless(entities);
    const impacts = record(sim, "impact");
    let before = energy(sim, entities);
    run(sim, 4, () => {
      const now = energy(sim, entities);
      expect(now).toBeLessThanOrEqual(before * (1 + 1e-9));
      before = now;
    });
    expect(impacts.length).toBeGreaterThan(1);
  });
});

test("restitution above 1 in a closed box stays inside, at a bounded speed", () => {
  const sim = simulate([...container(material({ e: 1.2 }), 2, 2), ball({ x: 1, y: 1, vx: 2, vy: 1 }, { e: 1.2 })]);
  const path = track(sim, "ball", 60);
  expect(largest(path.map(({ x, y }) => Math.max(Math.abs(x - 1), Math.abs(y - 1))))).toBeLessThan(0.9 * 1.005);
  // The gain ends at 10 radii a tick, 60 m/s. Each axis can pass that by one bounce, and by what gravity adds.
  expect(largest(path.map(speedOf))).toBeLessThan(Math.SQRT2 * (1.2 * 60 + 1));
  expect(speedOf(path.at(-1))).toBeGreaterThan(50);
});
