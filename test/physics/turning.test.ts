// Contacts whose normal turns: on what spins, and round what is curved.
import { createSimulation, definePlugin, Force, Position } from "carom";
import { describe, expect, test } from "vitest";
import {
  box,
  boxRows,
  chain,
  circle,
  dynamic,
  expectNear,
  fixed,
  G,
  kinematic,
  material,
  plane,
  polar,
  polygon,
  pyramidRows,
  random,
  range,
  record,
  rectangle,
  ring,
  run,
  runUntilAsleep,
  segment,
  simulate,
  speedOf,
  weightless,
} from "./kit.ts";

const rough = material({ e: 0.1, mu: 0.6 });
const SHAPES = {
  crate: box(0.5),
  plank: box(1, 0.2),
  pentagon: polygon(ring(5, 0.3)),
  capsule: segment([-0.3, 0], [0.3, 0], 0.1),
};

/** Where a body is in the frame of another that turns about the origin. */
function placeOn(sim, name, base) {
  const [{ x, y }, { angle }] = [sim.body(name), sim.body(base)];
  return [x * Math.cos(angle) + y * Math.sin(angle), y * Math.cos(angle) - x * Math.sin(angle)];
}

const distance = ([x0, y0], [x1, y1]) => Math.hypot(x1 - x0, y1 - y0);

describe.each([0.5, 2, 6])("in a weightless drum that turns at %d rad/s", (spin) => {
  test.each(Object.entries(SHAPES))("a %s keeps its place, and reports no impact", (_, collider) => {
    const wall = range(12).map((i) => polar(5, (Math.PI * (i - 3.5)) / 6));
    const y = -4.5;
    const sim = weightless([
      kinematic("drum", chain(wall, true), rough, { spin }),
      dynamic("rider", collider, rough, { y, vx: -spin * y, spin }),
    ]);
    const start = placeOn(run(sim, 4), "rider", "drum");
    const impacts = record(sim, "impact");
    expect(distance(placeOn(run(sim, 10), "rider", "drum"), start)).toBeLessThan(0.001 * spin);
    expect(impacts).toEqual([]);
  });
});

test.each([0.3, 1])("a pyramid of 78 crates stands in a space station that turns at %d rad/s", (spin) => {
  const radius = G / spin ** 2;
  const crates = boxRows(pyramidRows(12), 0.3, rough).map(({ name, collider, position }) => {
    const [x, y] = [1.05 * position.x, position.y - radius];
    return dynamic(name, collider, rough, { x, y, vx: -spin * y, vy: spin * x, spin });
  });
  const sim = weightless([
    kinematic("deck", polygon(rectangle(-3, -radius - 1, 3, -radius)), rough, { spin }),
    ...crates,
  ]);
  const start = placeOn(run(sim, 3), "b11.0", "deck");
  const impacts = record(sim, "impact");
  expect(distance(placeOn(run(sim, 10), "b11.0", "deck"), start)).toBeLessThan(0.001);
  expect(impacts).toEqual([]);
});

test("a crate far out on a tilting platform does not creep", () => {
  const sim = simulate([
    kinematic("deck", box(8, 0.4), rough, {}),
    dynamic("crate", box(0.8, 0.4), rough, { x: 2, y: 0.4 }),
  ]);
  const tilt = (time) => 0.3 * Math.sin(time) * Math.min(time / 3, 1);
  const start = placeOn(sim, "crate", "deck");
  run(sim, 60, () => sim.set("deck", { velocity: { spin: (tilt(sim.time + sim.dt) - tilt(sim.time)) / sim.dt } }));
  expect(distance(placeOn(sim, "crate", "deck"), start)).toBeLessThan(0.001);
});

/** Pulls a body of 1 kg towards the origin. */
const pull = definePlugin({
  name: "pull",
  systems: [
    {
      phase: "forces",
      run(world) {
        const [force, { x, y }, at] = [world.columns(Force), world.columns(Position), world.indexOf("rider")];
        force.x[at] -= (G * x[at]) / Math.hypot(x[at], y[at]);
        force.y[at] -= (G * y[at]) / Math.hypot(x[at], y[at]);
      },
    },
  ],
});

describe.each([30, 60, 240])("at %d Hz", (tickRate) => {
  test.each([1, 3])("round a planet of %d m, a rolling ball and a sliding box keep their speed", (radius) => {
    for (const share of [0.2, 0.6, 0.9]) {
      const [y, speed] = [radius + 0.2, share * Math.sqrt(G * (radius + 0.2))];
      const riders = [
        dynamic("rider", circle(0.2), rough, { y, vx: speed, spin: -speed / 0.2 }),
        dynamic("rider", box(0.6, 0.4), material(), { y, vx: speed, spin: -speed / y }),
      ];
      for (const rider of riders) {
        const entities = [fixed(circle(radius), rough), rider];
        const sim = createSimulation({ tickRate, settings: { gravity: { y: 0 } }, entities }, { plugins: [pull] });
        sim.step(20 * tickRate);
        expectNear(speedOf(sim.body("rider")), speed, 0.01);
      }
    }
  });
});

describe("a body that is dropped on a round hill falls asleep", () => {
  const drop = (collider, radius, surface) =>
    simulate([
      fixed(circle(radius), surface, { y: -radius }),
      dynamic("rider", collider, surface, { y: 0.5, angle: 0.1 }),
    ]);

  test.each([100, 500, 1e4])("if the hill, of %d m, is flat to it", (radius) => {
    for (const collider of Object.values(SHAPES).slice(0, 3)) runUntilAsleep(drop(collider, radius, rough), "rider");
  });

  test.each([2, 5, 20])("by rolling friction, on one of %d m", (radius) => {
    for (const collider of [SHAPES.crate, SHAPES.plank])
      runUntilAsleep(drop(collider, radius, { ...rough, rollingFriction: 0.01 }), "rider");
  });
});

describe("the textbook's speed across, once it has left", () => {
  const grippy = material({ mu: 50 });
  const lean = 0.02;
  /** Of a centre that goes round at `reach`, and leaves where the cosine has fallen to `share` of its first. */
  const leavingSpeed = (reach, share) => Math.sqrt(G * reach) * (share * Math.cos(lean)) ** 1.5;
  const ballAt = (reach, radius, surface) =>
    dynamic("ball", circle(radius), surface, { x: reach * Math.sin(lean), y: reach * Math.cos(lean) });

  test.each([
    ["slides", material(), 2 / 3],
    ["rolls", grippy, 4 / 7],
  ])("of a ball that %s off a dome", (_, surface, share) => {
    const sim = simulate([fixed(circle(1), surface), ballAt(1.1, 0.1, surface)]);
    expectNear(run(sim, 4).body("ball").vx, leavingSpeed(1.1, share));
  });

  test("of a ball that rolls off a table's edge", () => {
    const sim = simulate([fixed(box(2), grippy, { x: -1, y: -1 }), ballAt(0.3, 0.3, grippy)]);
    expectNear(run(sim, 2).body("ball").vx, leavingSpeed(0.3, 4 / 7));
  });

  test.each(range(10))("of a ladder that slides down a wall (seed %d)", (seed) => {
    const between = random(seed);
    const [half, slope, radius, ice] = [between(0.25, 2), between(0.7, 1.4), between(0.01, 0.08), material()];
    const state = { x: radius + half * Math.cos(slope), y: radius + half * Math.sin(slope), angle: -slope };
    const ladder = dynamic("ladder", segment([-half, 0], [half, 0], radius), ice, state);
    const sim = simulate([plane(ice, {}), plane(ice, { angle: -Math.PI / 2 }), ladder]);
    const sine = (2 / 3) * Math.sin(slope);
    const spin = Math.sqrt((G * half * sine) / (half * half + sim.massOf("ladder").inertia));
    while (sim.body("ladder").angle < -0.15) sim.step();
    expectNear(sim.body("ladder").vx, half * sine * spin, 0.002);
  });
});

test.each([1, 5, 12])("a smooth paddle at %d rad/s flings a ball outwards as the textbook says", (spin) => {
  const paddle = kinematic("paddle", polygon(rectangle(-9, -0.3, 9, -0.05)), material(), { spin });
  const sim = run(
    weightless([paddle, dynamic("ball", circle(0.05), material(), { x: 0.2, vy: 0.2 * spin })]),
    3 / spin,
  );
  expectNear(Math.hypot(sim.body("ball").x, sim.body("ball").y), 0.2 * Math.cosh(spin * sim.time));
});
