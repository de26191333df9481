// Faults that users of physics engines report about friction, speed and forces, each with the right answer.
import { definePlugin, Force, Position } from "carom";
import { describe, expect, test } from "vitest";
import {
  acceleration,
  ball,
  box,
  circle,
  dynamic,
  expectFields,
  expectNear,
  expectWithin,
  fixed,
  floor,
  kinematic,
  largest,
  material,
  onSlope,
  polygon,
  pushing,
  range,
  run,
  SLEEPLESS,
  segment,
  simulate,
  smallest,
  speedOf,
  track,
  weightless,
} from "./kit.ts";
import { bodiesOf } from "./mechanics.ts";

describe("a box on a slope, with mu 0.6 and 0.4", () => {
  const boxOn = (degrees) => simulate(onSlope(degrees, box(0.4, 0.2), 0.1, { mu: 0.4, muStatic: 0.6 }), SLEEPLESS);

  test("does not creep at 30°", () => {
    const sim = boxOn(30);
    const start = sim.body("body");
    expect(largest(track(sim, "body", 60).map(({ x, y }) => Math.hypot(x - start.x, y - start.y)))).toBeLessThan(1e-4);
  });

  test("slides at 35°", () => expectNear(acceleration(run(boxOn(35), 0.25), "body"), 2.412));
});

test.each([
  [0.5, 2.237],
  [0.1, 2.433],
])("a disc on 20° with mu %d gains %d m/s²", (mu, expected) => {
  expectNear(acceleration(simulate(onSlope(20, circle(0.1), 0.1, { mu })), "body"), expected);
});

describe.each([
  ["boxes", (i) => ({ collider: box(0.25), position: { x: i * 0.25, y: -0.125 } })],
  ["segments", (i) => ({ collider: segment([(i - 0.5) * 0.25, 0], [(i + 0.5) * 0.25, 0]) })],
])("100 flush %s are one surface", (_, tile) => {
  test.each([
    ["ball", circle(0.1)],
    ["box", box(0.2)],
  ])("to a %s", (_, collider) => {
    const sim = simulate([...range(100).map(tile), dynamic("body", collider, material({ e: 0.8 }), { y: 0.1, vx: 5 })]);
    const path = track(sim, "body", 4.9);
    expect(largest(path.map(({ vy }) => Math.abs(vy)))).toBeLessThan(0.001);
    expectNear(path.at(-1).vx, 5);
  });
});

test("a fast ball stays in a box of bare segments", () => {
  const corners = [
    [-0.5, -0.5],
    [0.5, -0.5],
    [0.5, 0.5],
    [-0.5, 0.5],
  ];
  const sides = corners.map((corner, i) => fixed(segment(corner, corners[(i + 1) % 4]), material({ e: 1 })));
  const sim = simulate([...sides, dynamic("ball", circle(0.0135), material({ e: 1 }), { vx: 80, vy: 60 })]);
  const path = track(sim, "ball", 60);
  expect(largest(path.map(({ x, y }) => Math.max(Math.abs(x), Math.abs(y))))).toBeLessThan(0.5);
  expectNear(speedOf(path.at(-1)), 100);
});

test.each([
  ["segment", segment([0, 0], [0.08, 0]), 0],
  ["two-sided", segment([-0.08, 0], [0.08, 0]), 0],
  ["capsule", segment([0, 0], [0.08, 0], 0.002), 0.002],
  [
    "polygon",
    polygon([
      [0, -0.002],
      [0.08, -0.002],
      [0.08, 0.002],
      [0, 0.002],
    ]),
    0.002,
  ],
])("a thin %s flipper never misses the ball", (_, collider, half) => {
  const surface = material({ e: 0.5 });
  for (const i of range(100)) {
    const sim = weightless([
      kinematic("flipper", collider, surface, { angle: -0.01 - 0.0137 * i, spin: 40 }),
      dynamic("ball", circle(0.0135), surface, { x: 0.06, y: half + 0.0135 }),
    ]);
    sim.step(5);
    expectFields(sim.body("ball"), { vx: 0, vy: 3.6 }, 0.005 * 3.6);
  }
});

test("neither speed nor spin is capped", () => {
  const sim = simulate([dynamic("box", box(0.2), material(), { vx: 10_000, spin: 5000 })]);
  const { x, spin } = run(sim, 1).body("box");
  expectNear(x, 10_000);
  expectNear(spin, 5000);
});

test("new friction acts on a contact that is already there", () => {
  const sim = simulate([floor(), dynamic("box", box(0.4, 0.2), material(), { y: 0.1, vx: 3 })]);
  const start = run(sim, 1).body("box").x;
  for (const name of ["floor", "box"]) sim.set(name, { material: { friction: 0.3 } });
  expectNear(run(sim, 3).body("box").x - start, 1.529);
});

test("the pointer cannot drag a body through a wall, nor launch it on release", () => {
  const sim = simulate([
    floor(),
    fixed(box(0.02, 20), material({ e: 0.5 }), { x: 1.01 }),
    ball({ y: 0.1 }, { e: 0.5 }),
  ]);
  sim.input({ pointer: { x: 0, y: 0.1, down: true } });
  sim.step();
  sim.input({ pointer: { x: 6.02, y: 0.1, down: true } });
  const dragged = track(sim, "ball", 5);
  expect(largest(dragged.map(({ x }) => x))).toBeLessThan(1);
  expectWithin(dragged.at(-1).x, 0.9, 0.01);
  sim.input({ pointer: { x: 6.02, y: 0.1, down: false } });
  expect(largest(track(sim, "ball", 1).map(speedOf))).toBeLessThan(0.1);
});

test.each([2, 3, 10, 50])("%d balls at one point ease apart", (count) => {
  const balls = range(count).map((i) => dynamic(`b${i}`, circle(0.1), material({ e: 0.5 })));
  const sim = run(weightless(balls), 10);
  const bodies = bodiesOf(sim, balls);
  const distances = bodies.flatMap((a, i) => bodies.slice(0, i).map((b) => Math.hypot(a.x - b.x, a.y - b.y)));
  expect(smallest(distances)).toBeGreaterThan(0.2 * 0.995);
  expect(largest(bodies.map(speedOf))).toBeLessThan(1);
  expect(run(weightless(balls), 10).hash()).toBe(sim.hash());
});

test("none of a plugin's force is lost", () => {
  const sim = weightless([ball()], { plugins: [pushing("ball", { x: 2 })] });
  expectFields(run(sim, 1).body("ball"), { vx: 2, x: 1 });
});

test("a plugin's orbit keeps its radius", () => {
  const speed = (2 * Math.PI) / 3;
  function attract(world) {
    const [position, force, e] = [world.columns(Position), world.columns(Force), world.indexOf("ball")];
    const pull = speed ** 2 / Math.hypot(position.x[e], position.y[e]) ** 3;
    force.x[e] -= pull * position.x[e];
    force.y[e] -= pull * position.y[e];
  }
  const sun = definePlugin({ name: "sun", systems: [{ phase: "forces", run: attract }] });
  const path = track(weightless([ball({ x: 1, vy: speed })], { plugins: [sun] }), "ball", 300);
  expect(largest(path.map(({ x, y }) => Math.abs(Math.hypot(x, y) - 1)))).toBeLessThan(0.001);
  expect(path.filter(({ x }, i) => x < 0 && path[i - 1].x >= 0)).toHaveLength(100);
});
