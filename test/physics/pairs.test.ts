// How two materials mix, and how a plugin can overrule them.
import { defineComponent, definePlugin } from "carom";
import { describe, expect, test } from "vitest";
import {
  acceleration,
  ball,
  box,
  dynamic,
  expectFields,
  expectNear,
  fixed,
  floor,
  G,
  largest,
  material,
  onSlope,
  reboundApex,
  run,
  runUntilAsleep,
  SLEEPLESS,
  simulate,
  track,
  wall,
  weightless,
} from "./kit.ts";

const RULES = { max: 0.8, multiply: 0.16, min: 0.2, geometric: 0.4, average: 0.5 };

/** The pair's restitution, from a rebound. */
function restitutionOf(first, second, contacts = {}) {
  const sim = weightless(
    [
      { ...wall(1.03), material: first },
      { ...ball({ vx: 2 }), material: second },
    ],
    { contacts },
  );
  return -run(sim, 1).body("ball").vx / 2;
}

/** The pair's friction, from a slide. */
function frictionOf(first, second, contacts = {}) {
  const sim = simulate([{ ...floor(), material: first }, dynamic("box", box(1, 0.1), second, { y: 0.05, vx: 12 })], {
    contacts,
  });
  return -acceleration(sim, "box") / G;
}

describe.each([
  ["restitution", "restitutionRule", restitutionOf, "min"],
  ["friction", "frictionRule", frictionOf, "geometric"],
])("%s", (field, rule, measure, usual) => {
  const [high, low] = [{ [field]: 0.8 }, { [field]: 0.2 }];
  const names = Object.keys(RULES);

  test(`mixes by ${usual} unless told`, () => expectNear(measure(high, low), RULES[usual]));

  test.each(names)("follows the scene's rule %s", (name) =>
    expectNear(measure(high, low, { [rule]: name }), RULES[name]),
  );

  test.each(names)("follows either material's own rule %s over the scene's", (name) => {
    const scene = { [rule]: name === "max" ? "min" : "max" };
    expectNear(measure({ ...high, [rule]: name }, low, scene), RULES[name]);
    expectNear(measure(high, { ...low, [rule]: name }, scene), RULES[name]);
  });

  test("takes two own rules in the order max, multiply, min, geometric, average", () => {
    for (const [i, first] of names.entries()) {
      for (const [j, second] of names.entries()) {
        expectNear(measure({ ...high, [rule]: first }, { ...low, [rule]: second }), RULES[names[Math.min(i, j)]]);
      }
    }
  });

  test("is unmixed against a bare collider, and the default between two", () => {
    const scene = { [rule]: "multiply" };
    expectNear(measure(undefined, high, scene), 0.8);
    expectNear(measure(high, undefined, scene), 0.8);
    expectNear(measure(undefined, undefined, scene), 0.5);
  });
});

test("static friction never acts below kinetic", () => {
  const sim = simulate(onSlope(20, box(0.4, 0.2), 0.1, { mu: 0.5, muStatic: 0.1 }), SLEEPLESS);
  const start = sim.body("body");
  expectFields(run(sim, 2).body("body"), { x: start.x }, 1e-4);
});

describe("the contact hook", () => {
  const Special = defineComponent("special", {});
  function hooked(entities, hook, options = {}) {
    const plugin = definePlugin({ name: "hook", components: [Special], contact: { component: Special, run: hook } });
    return simulate(entities, { plugins: [plugin], ...options });
  }
  const special = (entity) => ({ ...entity, special: {} });
  const setting = (values) => (_, pair) => Object.assign(pair, values);
  const crate = (state, surface = {}) => dynamic("box", box(0.4, 0.2), material(surface), { y: 0.1, ...state });

  test("sees only its own pairs, from its own side, in impacts and at rest", () => {
    const seen = [];
    const note = (world, pair) =>
      seen.push({
        self: world.nameOf(pair.self),
        other: world.nameOf(pair.other),
        speed: pair.speed,
        impact: pair.impact,
        normalY: pair.normalY,
      });
    run(hooked([floor(), special(ball({ y: 1.1 })), crate({ x: 3, y: 1 })], note), 1);
    expect(new Set(seen.map(({ self, other, normalY }) => `${self} ${other} ${normalY}`))).toEqual(
      new Set(["ball floor -1"]),
    );
    expectNear(seen.find(({ impact }) => impact).speed, Math.sqrt(2 * G));
    expect(seen.at(-1).impact).toBe(false);
  });

  test.each([0.1, 1])("switches a pair off, for a ball from y %d", (y) => {
    const sim = hooked([special(floor()), ball({ y })], setting({ enabled: false }));
    expectFields(run(sim, 1).body("ball"), { y: y - G / 2 });
  });

  test("sets restitution", () => {
    expectNear(
      reboundApex(hooked([special(floor()), ball({ y: 1.1 })], setting({ restitution: 0.9 })), "ball") - 0.1,
      0.81,
    );
  });

  test("sets friction", () => {
    const sim = hooked([special(floor()), crate({ vx: 3 })], setting({ staticFriction: 0.3, kineticFriction: 0.3 }));
    expectNear(run(sim, 2).body("box").x, 1.529);
  });

  test("adds a kick to the rebound", () => {
    const sim = hooked([special(wall(1.03, { e: 0.5 })), ball({ vx: 2 }, { e: 0.5 })], setting({ kick: 3 }), { g: 0 });
    expectFields(run(sim, 1).body("ball"), { vx: -4 });
  });

  test.each([false, true])("makes a conveyor (listed last: %s)", (last) => {
    const entities = [special(floor({ mu: 0.5 })), crate({}, { mu: 0.5 })];
    const sim = hooked(last ? entities.toReversed() : entities, setting({ surfaceSpeed: 1 }));
    expectFields(run(sim, 3).body("box"), { vx: 1, x: 3 - 1 / G }, 0.002);
  });

  test("wakes a sleeper when its answer changes", () => {
    const belt = definePlugin({
      name: "belt",
      components: [Special],
      params: { speed: { default: 0, doc: "Of the surface." } },
      contact: {
        component: Special,
        run: (_, pair, { params }) => Object.assign(pair, { surfaceSpeed: params.speed }),
      },
    });
    const sim = runUntilAsleep(
      simulate([special(floor({ mu: 0.5 })), crate({}, { mu: 0.5 })], { plugins: [belt] }),
      "box",
    );
    sim.configure("belt", { speed: -1 });
    expectNear(run(sim, 1).body("box").vx, -1);
  });

  test("makes a one-way platform", () => {
    const platform = special(fixed(box(2, 0.2), material(), { y: 1 }));
    const fromAboveOnly = (_, pair) => Object.assign(pair, { enabled: !pair.passing && pair.normalY > 0.5 });
    const path = track(hooked([platform, ball({ vy: 6 })], fromAboveOnly), "ball", 2);
    expectNear(largest(path.map(({ y }) => y)), 36 / (2 * G));
    expectNear(path.at(-1).y, 1.2);
  });
});
