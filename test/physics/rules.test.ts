// The rules for friction and rest, and the forces, as a user's own systems see them.
import { defineJoint, definePlugin, Force, Mass } from "carom";
import { describe, expect, test } from "vitest";
import { ball, box, dynamic, expectNear, fixed, floor, G, material, range, run, simulate, track } from "./kit.ts";

const inContactPhase = (replaces, run) =>
  definePlugin({ name: "mine", replaces, systems: [{ phase: "contact", run }] });
const crate = (name, state, surface = { mu: 0.5 }) => dynamic(name, box(0.4), material(surface), { y: 0.2, ...state });

describe("a replacement for friction", () => {
  const slideWith = (coefficient) => {
    const rule = inContactPhase("friction", (world) => {
      const { count, friction } = world.contactColumns();
      for (let i = 0; i < count; i++) friction[i] = coefficient;
    });
    return simulate([floor({ mu: 0.5 }), crate("crate", { vx: 5 })], { plugins: [rule] });
  };

  test.each([0.1, 0.3])("brakes a crate by its own coefficient of %f", (coefficient) => {
    const sim = run(slideWith(coefficient), 0.25);
    const { vx } = sim.body("crate");
    expectNear(vx - run(sim, 1).body("crate").vx, coefficient * G);
  });

  test("is told of a coefficient that is no number", () => {
    expect(() => run(slideWith(Number.NaN), 0.1)).toThrow(/friction to NaN; expected a number, 0 or more/);
  });
});

test("the contact columns describe the contact", () => {
  let seen = {};
  const reader = inContactPhase(undefined, (world) => {
    const { count, a, b, normalY, slip, normalForce, frictionForce, state } = world.contactColumns();
    const names = [world.nameOf(a[0]), world.nameOf(b[0])];
    seen = {
      count,
      names,
      normalY: normalY[0],
      slip: slip[0],
      normal: normalForce[0],
      friction: frictionForce[0],
      state: state[0],
    };
  });
  const surface = { mu: 0.2, muStatic: 0.4 };
  const sim = run(simulate([floor(surface), crate("crate", { vx: 5 }, surface)], { plugins: [reader] }), 0.5);
  expect(seen).toMatchObject({ count: 1, names: ["floor", "crate"], normalY: 1, state: 1 });
  expectNear(Math.abs(seen.slip), sim.body("crate").vx);
  expectNear(seen.normal, G);
  expectNear(Math.abs(seen.friction), 0.2 * G);
});

test("a replacement for rest chooses who sleeps, and all wake without it", () => {
  const rule = inContactPhase("rest", (world) => {
    const { count, entity, sleepy } = world.awakeColumns();
    for (let i = 0; i < count; i++) sleepy[i] = Number(world.tick > 5 && world.nameOf(entity[i]) !== "restless");
  });
  const entities = [floor(), crate("tired", {}), crate("restless", { x: 2 }), ball({ x: 4, y: 50 })];
  const sim = run(simulate(entities, { plugins: [rule], rest: { enabled: false } }), 0.2);
  expect(["tired", "restless", "ball"].map((name) => sim.asleep(name))).toEqual([true, false, false]);
  sim.configure("mine", { enabled: false });
  expect(run(sim, 0.1).asleep("tired")).toBe(false);
});

test("leaving out the forces that cannot have changed alters no bit", () => {
  const entities = [
    floor({ e: 0.5, mu: 0.5 }),
    ...range(4).map((i) => crate(`c${i}`, { y: 0.2 + 0.4 * i })),
    ball({ y: 30 }, { e: 0.5 }),
  ];
  // Taking the column is enough to make every tick work out every force.
  const meddler = definePlugin({
    name: "meddler",
    systems: [{ phase: "input", run: (world) => void world.columns(Force) }],
  });
  for (const drag of [{}, { linear: 0.1, windX: 0.5 }]) {
    const [plain, meddled] = [[], [meddler]].map((plugins) => run(simulate(entities, { plugins, drag }), 5));
    for (const e of plain.query(Mass)) expect(meddled.body(plain.nameOf(e))).toEqual(plain.body(plain.nameOf(e)));
  }
});

test.each([0.31, 0.52, 0.77])("a ball falls from the moment that it leaves a ledge, %f m away", (distance) => {
  const ledge = fixed(box(2, 1), material(), { x: -1, y: -0.5 });
  const { x, y } = track(simulate([ledge, ball({ x: -distance, y: 0.1, vx: 6 })]), "ball", 0.4).at(-1);
  // A whole tick late would be off by 5 cm.
  expect(Math.abs(0.1 - 0.5 * G * (x / 6) ** 2 - y)).toBeLessThan(0.012);
});

describe("a user's joint", () => {
  const withJoint = (errors, fields = {}) => {
    const Track = defineJoint("track", fields, { errors });
    const plugins = [definePlugin({ name: "tracks", components: [Track] })];
    return simulate([ball({ x: 1 }), { name: "rail", track: { a: "ball" } }], { plugins });
  };

  test.each([1, 1000])("swings like a rod, whatever the unit of its error (x %d)", (unit) => {
    const own = run(
      withJoint((a) => [unit * (a.x * a.x + a.y * a.y - 1)]),
      1,
    ).body("ball");
    const rod = run(simulate([ball({ x: 1 }), { rod: { a: "ball" } }]), 1).body("ball");
    expect(Math.hypot(own.x - rod.x, own.y - rod.y)).toBeLessThan(0.005);
  });

  test("may have a field that a built-in joint has, with its own meaning", () => {
    const sim = run(
      withJoint((a, _b, { length }) => [a.y - length], { length: { default: -0.5 } }),
      2,
    );
    expectNear(sim.body("ball").y, -0.5);
  });

  test.each([[[]], [[Number.NaN]], [[0, 0, 0, 0]], [7]])("that returns %j is named in the error", (errors) => {
    expect(() => withJoint(() => errors).step()).toThrow(/errors of the track "rail".*1 to 3 finite numbers/);
  });
});
