// Edits, sensors, outlines and plugins: what can go wrong around the solver.
import { CaromError, createSimulation, defineComponent, definePlugin, encodeSnapshot, Mass, Velocity } from "carom";
import { describe, expect, test } from "vitest";
import { box, circle, expectWithin, path, polygon, range, record, run, speedOf } from "../kit.ts";
import { GROUND, peaks, world } from "./tools.ts";

test.each([8, 100])("a resting crate that is made static ends its one contact, after a world of %d", (earlier) => {
  const crates = (count) =>
    range(count).map((i) => ({ name: `crate${i}`, position: [i / 2, 0.25], mass: {}, collider: box(0.5) }));
  world([GROUND, ...crates(earlier)]).step(10);
  const sim = world([GROUND, ...crates(1)]);
  const ended = record(sim, "contactEnd");
  sim.step(10);
  for (const component of [Mass, Velocity]) sim.remove("crate0", component);
  sim.step(3);
  expect(ended.map(({ a, b }) => [a, b].sort())).toEqual([["crate0", "ground"]]);
});

test.each([
  { width: 1, speeds: [1, 2, 3, 4, 5, 6] },
  { width: 0.5, speeds: [1.5, 7.5, 15, 30, 45, 120] },
])(
  "a pass through a sensor $width m wide is one enter and one exit, also on a tick's boundary",
  ({ width, speeds }) => {
    for (const speed of speeds) {
      for (const radius of [0.1, 0.2, 0.25, 0.5]) {
        const gate = { position: [2, 0], collider: { ...box(width), sensor: true } };
        const sim = world([gate, { velocity: [speed, 0], mass: {}, collider: { radius } }], 0);
        const heard = [];
        for (const type of ["enter", "exit"]) sim.on(type, () => heard.push(type));
        run(sim, 5 / speed);
        expect(heard, `radius ${radius} at ${speed} m/s`).toEqual(["enter", "exit"]);
      }
    }
  },
);

const rowOfBalls = (count) => ({
  name: "ball",
  repeat: { count, step: [0.25, 0] },
  position: [0, 0.5],
  mass: {},
  collider: circle(0.1),
});

test.each([
  { own: 5, others: 20 },
  { own: 60, others: 2 },
])("a contact hook in a world of $own may read one of $others, and disturbs neither", ({ own, others }) => {
  const other = run(world([GROUND, rowOfBalls(others)]), 0.1);
  const before = other.hash();
  const Nosy = defineComponent("nosy", {});
  function hashWith(hook) {
    const plugins = [definePlugin({ name: "nosy", components: [Nosy], contact: { component: Nosy, run: hook } })];
    return run(createSimulation({ entities: [{ ...GROUND, nosy: {} }, rowOfBalls(own)] }, { plugins }), 2).hash();
  }
  const answers = new Set();
  expect(hashWith(() => void answers.add(other.asleep("ball-1")))).toBe(hashWith(() => {}));
  expect([...answers]).toEqual([false]);
  expect(other.hash()).toBe(before);
});

test("a thousand small worlds, stepped in turn, each go as one does alone", () => {
  const scene = (i) => [GROUND, rowOfBalls(1 + (i % 3))];
  const sims = range(1000).map((i) => world(scene(i)));
  for (const _ of range(2)) for (const sim of sims) sim.step(12);
  const alone = range(3).map((i) => run(world(scene(i)), 0.4).hash());
  expect(sims.filter((sim, i) => sim.hash() !== alone[i % 3])).toEqual([]);
});

// The time that these take is in the benchmark's `crowding`. Here, what is kept shows whether pairs were listed.
describe("at one point", () => {
  function crowd(entity, count, step) {
    const sim = world([
      { ...entity, name: "spark", repeat: { count, step } },
      { position: [-5, 3], mass: {}, collider: circle(0.1) },
    ]);
    sim.step();
    return sim;
  }
  const bytesOf = (sim) => encodeSnapshot(sim.snapshot()).length;
  const flying = { mass: {}, velocity: [1, 1] };

  test.each([
    ["static", { collider: circle(0.1) }],
    ["masked", { ...flying, collider: { ...circle(0.1), layer: 2, mask: 1 } }],
    ["of one group", { ...flying, collider: { ...circle(0.1), group: "sparks" } }],
  ])("4,000 shapes that are %s take little more memory than when spread out", (_, spark) => {
    expect(bytesOf(crowd(spark, 4000, [0, 0])) / bytesOf(crowd(spark, 4000, [1, 0]))).toBeLessThan(1.5);
  });

  test("2,000 solid balls are not launched, or are refused with the cause", () => {
    const balls = { name: "ball", repeat: { count: 2000, step: [0, 0] }, mass: {}, collider: circle(0.1) };
    const sim = world([balls]);
    try {
      sim.step();
    } catch (error) {
      expect(error).toBeInstanceOf(CaromError);
      return expect(error.message).toMatch(/overlap/);
    }
    expect(Math.max(...range(2000).map((i) => speedOf(sim.body(`ball-${i + 1}`))))).toBeLessThan(1.5);
  });

  test("500 solid balls keep to a few contacts each while they come apart", () => {
    const sim = world([{ name: "ball", repeat: { count: 500, step: [0, 0] }, mass: {}, collider: circle(0.1) }], 0);
    const counts = () => range(500).map((i) => sim.contacts(`ball-${i + 1}`).length);
    expect(peaks(sim, 0.25, { most: () => Math.max(...counts()) }).most).toBeLessThan(50);
  });
});

test.each([
  {
    outline: "a ring with a keyhole cut",
    points: path([0, 0, 4, 0, 4, 4, 0, 4, 0, 0, 1, 1, 1, 3, 3, 3, 3, 1, 1, 1]),
    solid: path([2, 0.5, 0.5, 2, 0.1, 1, 2, 3.5, 3.5, 2]),
    empty: path([2, 2]),
  },
  {
    outline: "two squares that touch",
    points: path([0, 0, 1, 0, 1, 1, 2, 1, 2, 2, 1, 2, 1, 1, 0, 1]),
    solid: path([0.5, 0.5, 1.5, 1.5]),
    empty: path([0.8, 1.3, 1.3, 0.8]),
  },
])("$outline keeps its shape, though it passes through a corner twice", ({ points, solid, empty }) => {
  const sim = world([{ collider: polygon(points) }]);
  expect([...solid, ...empty].filter((point) => sim.queryPoint(point).length > 0)).toEqual(solid);
});

describe("an empty plugin in place of a built-in one", () => {
  function bodyAfter(name, phase, body) {
    const plugins = [definePlugin({ name, systems: [{ phase, run() {} }] })];
    return run(createSimulation({ entities: [GROUND, { name: "body", mass: {}, ...body }] }, { plugins }), 2).body(
      "body",
    );
  }

  test("named friction leaves no friction", () => {
    expectWithin(
      bodyAfter("friction", "contact", { position: [0, 0.25], velocity: [3, 0], collider: box(0.5) }).vx,
      3,
      0.01,
    );
  });

  test("named impulse lets no ball through the floor", () => {
    expect(bodyAfter("impulse", "motion", { position: [0, 2], collider: circle(0.1) }).y).toBeGreaterThan(0);
  });
});
