// What the kernel does differently in a large world, or for a very fast body, must not show in the results.
import { describe, expect, test } from "vitest";
import {
  ball,
  box,
  circle,
  container,
  dynamic,
  expectFields,
  expectNear,
  fixed,
  floor,
  G,
  kinematic,
  material,
  random,
  range,
  record,
  run,
  runUntilAsleep,
  SLEEPLESS,
  simulate,
  smallest,
  TICK,
  wall,
  weightless,
} from "./kit.ts";

const ELASTIC = material({ e: 1 });

/** One disc to each cell of a lattice, so that none overlap. */
function lattice(columns, rows, pitch, make) {
  return range(columns * rows).map((i) =>
    make(`b${i}`, { x: ((i % columns) + 0.5) * pitch, y: (Math.floor(i / columns) + 0.5) * pitch }),
  );
}

function leastGap(sim, discs) {
  const states = discs.map(({ name, collider }) => ({ ...sim.body(name), radius: collider.radius }));
  let least = Infinity;
  for (const [i, a] of states.entries()) {
    for (const b of states.slice(0, i)) least = Math.min(least, Math.hypot(a.x - b.x, a.y - b.y) - a.radius - b.radius);
  }
  return least;
}

describe("an elastic gas misses no impact", () => {
  test.each([
    ["square", 24, 24, 0],
    ["wide", 96, 6, 0],
    ["tall", 6, 96, 0],
    ["square, with a few light discs at 300 m/s", 24, 24, 300],
  ])("%s", (_, columns, rows, fast) => {
    const between = random(columns + fast);
    const discs = lattice(columns, rows, 0.5, (name, place) => {
      const hurries = fast > 0 && between() < 0.01;
      const [speed, radius] = [hurries ? fast : 4, between() < 0.1 ? 0.22 : between(0.03, 0.08)];
      const state = { ...place, vx: speed * between(-1, 1), vy: speed * between(-1, 1), kg: hurries ? 1e-4 : 1 };
      return dynamic(name, circle(radius), ELASTIC, state);
    });
    const sim = weightless([...container(ELASTIC, columns / 2, rows / 2), ...discs]);
    const impacts = record(sim, "impact");
    run(sim, 0.5, () => expect(leastGap(sim, discs)).toBeGreaterThan(-1e-4));
    expect(impacts.length).toBeGreaterThan(300);
  });
});

describe("in the tick of its bounce, a fast ball", () => {
  const speed = 6000;
  const bouncing = [wall(0.2, { e: 1 }), ball({ vx: speed }, { e: 1 })];

  test.each([0.5, 2, 7, 30, 90])("meets a body that crosses its way %d m on", (distance) => {
    const time = distance / speed;
    const target = dynamic("target", circle(0.1), ELASTIC, { x: -distance, y: -500 * time, vy: 500 });
    const sim = weightless([...bouncing, target]);
    sim.step();
    expectFields(sim.body("ball"), { x: 0.2 - distance, y: 0, vx: 0, vy: 0 }, 1e-3);
    expectFields(sim.body("target"), { vx: -speed, vy: 500 }, 1e-3);
  });

  test("enters each sensor on its way once, and flies its whole way", () => {
    const sensors = [1, 5, 20, 80].map((x) => ({
      name: `at${x}`,
      ...fixed({ ...box(x), sensor: true }, ELASTIC, { x: -x }),
    }));
    const sim = weightless([...bouncing, ...sensors]);
    const entries = record(sim, "enter");
    sim.step();
    expect(entries.map(({ sensor }) => sensor)).toEqual(sensors.map(({ name }) => name));
    expectFields(sim.body("ball"), { x: 0.2 - speed * TICK, vx: -speed });
  });
});

describe("a heap that is solved in strips", () => {
  const grip = material({ mu: 0.4 });
  const heap = (surface, columns, rows) => {
    const between = random(columns);
    const discs = lattice(columns, rows, 0.2, (name, { x, y }) =>
      dynamic(name, circle(between(0.08, 0.095)), surface, { x: x + between(-0.004, 0.004), y }),
    );
    const [ground, ...sides] = container(surface, 0.2 * columns);
    return { discs, entities: [{ name: "floor", ...ground }, ...sides, ...discs] };
  };

  test.each([
    ["wide", 120, 6],
    ["tall", 14, 40],
  ])("puts its whole weight on the floor, with a plank across it: %s", (_, columns, rows) => {
    const { discs, entities } = heap(material(), columns, rows);
    const plank = dynamic("plank", box(0.18 * columns, 0.2), material(), {
      x: 0.1 * columns,
      y: 0.2 * rows + 0.2,
      kg: 20,
    });
    const sim = run(simulate([...entities, plank], { ...SLEEPLESS, drag: { linear: 2 } }), 16);
    sim.configure("drag", { linear: 0 });
    run(sim, 1);
    const carried = sim.contacts("floor").reduce((sum, { normalForce }) => sum + normalForce, 0);
    expectNear(carried, (discs.length + 20) * G);
    expect(leastGap(sim, discs)).toBeGreaterThan(-0.04);
  });

  test("goes on the same from a snapshot while a paddle stirs it", () => {
    const { discs, entities } = heap(grip, 100, 6);
    const paddle = kinematic("paddle", box(2, 0.1), grip, { x: 10, y: 1.4, spin: 1 });
    const [live, copy] = [0, 1].map(() => simulate([...entities, paddle]));
    for (const _ of range(6)) {
      copy.restore(live.snapshot());
      live.step(25);
      copy.step(25);
      expect(copy.hash()).toBe(live.hash());
    }
    expect(smallest(discs.map(({ name }) => live.body(name).y))).toBeGreaterThan(0.04);
  });
});

test("beside many sleepers, one ball's contacts start and end, however long they have slept", () => {
  const sleepers = lattice(200, 1, 0.5, (name, { x }) => dynamic(name, box(0.2), material({ mu: 0.5 }), { x, y: 0.1 }));
  const sim = simulate([floor(), ...sleepers, ball({ x: -1, y: 0.1, vx: -1 })]);
  runUntilAsleep(sim, ...sleepers.map(({ name }) => name));
  const [starts, ends] = [record(sim, "contactStart"), record(sim, "contactEnd")];
  for (const hop of range(9)) {
    sim.set("ball", { velocity: { y: 2 } });
    sim.step(5);
    expect([sim.contacts("ball").length, ends.length]).toEqual([0, hop + 1]);
    sim.step(35);
    expect([sim.contacts("ball").length, starts.length]).toEqual([1, hop + 1]);
  }
  expect(sim.contacts("floor")).toHaveLength(sleepers.length + 1);
  expect(sleepers.every(({ name }) => sim.asleep(name))).toBe(true);
});

test.each([
  ["set moving elsewhere", (sim) => sim.set("shelf", { position: { x: 20 }, velocity: { x: 0 } })],
  ["swapped for a kinematic body", (sim) => [sim.remove("shelf"), sim.spawn(kinematic("new", box(1), {}, { x: 20 }))]],
  ["swapped for a ball in the air", (sim) => [sim.remove("shelf"), sim.spawn(ball({ x: 20, y: 50 }))]],
])("in a sleeping world, a crate falls when its static shelf is %s", (_, edit) => {
  const shelf = { name: "shelf", ...fixed(box(2, 1), material(), { y: 4.5 }) };
  const sim = runUntilAsleep(simulate([shelf, dynamic("crate", box(1), material(), { y: 5.5 })]), "crate");
  edit(sim);
  sim.step(30);
  expectNear(sim.body("crate").vy, -G / 2);
});

test.each([1e39, -1e39])("a body at x = %d does not take the floor from under the others", (x) => {
  const discs = lattice(4, 1, 1, (name, place) => dynamic(name, circle(0.5), material(), place));
  const sim = run(simulate([floor(), ...discs, ball({ x, y: 1 })]), 1);
  for (const { name } of discs) expectNear(sim.body(name).y, 0.5);
});
