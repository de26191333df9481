// Scenes that are awkward for a solver, each with an answer that is plain to see.
import { describe, expect, test } from "vitest";
import {
  ball,
  box,
  boxRows,
  circle,
  dynamic,
  expectFields,
  expectNear,
  floor,
  G,
  largest,
  material,
  plane,
  pyramidRows,
  radians,
  random,
  range,
  reboundApex,
  record,
  run,
  runUntilAsleep,
  segment,
  simulate,
  smallest,
  speedOf,
  track,
  wall,
  weightless,
} from "./kit.ts";
import { bodiesOf, energy } from "./mechanics.ts";

const GRIP = { mu: 0.6 };
const crate = (name, state, size = 0.2, surface = GRIP) => dynamic(name, box(size), material(surface), state);

describe("stands still and sleeps:", () => {
  const table = [
    ...[-0.4, 0.4].map((x) => dynamic(`leg${x}`, box(0.1, 0.5), material(GRIP), { x, y: 0.25 })),
    dynamic("top", box(1.2, 0.1), material(GRIP), { y: 0.55, kg: 30 }),
  ];
  const lean = 0.3;
  const ladder = dynamic("ladder", segment([0, -1], [0, 1], 0.02), material(GRIP), {
    x: -0.02 - Math.sin(lean),
    y: 0.02 + Math.cos(lean),
    angle: -lean,
  });

  test.each([
    ["a box of 100 kg on one of 1 kg", [crate("light", { y: 0.1 }), crate("heavy", { y: 0.3, kg: 100 })]],
    ["a tower of 20 boxes", range(20).map((i) => crate(`b${i}`, { y: 0.1 + 0.2 * i }))],
    ["a tower of bouncy boxes", range(8).map((i) => crate(`b${i}`, { y: 0.1 + 0.2 * i }, 0.2, { e: 0.9, mu: 0.6 }))],
    ["a heavy table", table],
    ["a ladder against a smooth wall", [wall(0), ladder]],
    [
      "a sheet of 2 mm under a box",
      [dynamic("sheet", box(1, 0.002), material(GRIP), { y: 0.001, kg: 0.1 }), crate("box", { y: 0.102 })],
    ],
  ])("%s", (_, entities) => {
    const bodies = entities.filter(({ mass }) => mass);
    const sim = runUntilAsleep(simulate([floor(GRIP), ...entities]), ...bodies.map(({ name }) => name));
    for (const { name, position } of bodies) expectFields(sim.body(name), position, 0.01);
  });
});

test("a ball bounces off a box that lies on the floor as off the floor", () => {
  const sim = simulate([
    floor(GRIP),
    crate("box", { y: 0.25, kg: 1000 }, 0.5, { e: 0.8 }),
    ball({ y: 1.6 }, { e: 0.8 }),
  ]);
  expectNear(reboundApex(sim, "ball") - 0.6, 0.64);
});

test("a ball dropped on a sleeping pyramid bounces", () => {
  const boxes = boxRows(pyramidRows(10), 0.3, material({ e: 0.8, mu: 0.6 }));
  const sim = runUntilAsleep(simulate([floor(GRIP), ...boxes]), ...boxes.map(({ name }) => name));
  sim.spawn(ball({ y: 4.1, kg: 0.001 }, { e: 0.8 }));
  expectNear(reboundApex(sim, "ball") - 3.1, 0.64, 0.01);
});

test.each([
  [1, 3],
  [100, 31],
  [10_000, 314],
])("a block of %d kg, one of 1 kg and a wall collide %d times", (kg, count) => {
  const sim = weightless([
    wall(1, { e: 1 }),
    crate("light", {}, 0.2, { e: 1 }),
    crate("heavy", { x: -0.53, vx: 0.5, kg }, 0.2, { e: 1 }),
  ]);
  const impacts = record(sim, "impact");
  run(sim, 20);
  expect(impacts).toHaveLength(count);
});

test.each([
  ["ball", circle(0.1)],
  ["box", box(0.2)],
])("a falling tonne does not press a %s through thin ground", (_, collider) => {
  const sim = simulate([
    { collider: segment([-5, 0], [5, 0]) },
    dynamic("body", collider, material(GRIP), { y: 0.1 }),
    crate("tonne", { y: 5, kg: 1000 }, 1),
  ]);
  expect(smallest(track(sim, "body", 3).map(({ y }) => y))).toBeGreaterThan(0.05);
});

test.each([0.1, 0.9])("150 discs with e %d that fall 5 m into a bin of bare segments all stay in it", (e) => {
  const between = random(6);
  const discs = range(150).map((i) => {
    const place = { x: 0.125 + (i % 10) * 0.25 + between(-0.02, 0.02), y: 5 + Math.floor(i / 10) * 0.25 };
    return dynamic(`b${i}`, circle(0.1), material({ e, mu: 0.5 }), place);
  });
  const sim = simulate([
    {
      collider: {
        shape: "chain",
        points: [
          [0, 99],
          [0, 0],
          [2.5, 0],
          [2.5, 99],
        ],
      },
    },
    ...discs,
  ]);
  const start = energy(sim, discs, G);
  run(sim, 4, () => expect(energy(sim, discs, G)).toBeLessThanOrEqual(start * (1 + 1e-9)));
  expect(bodiesOf(sim, discs).filter(({ x, y }) => !(x > 0.09 && x < 2.41 && y > 0.09))).toEqual([]);
});

test("a ball that runs round the inside of a loop of short segments keeps most of its speed", () => {
  const points = range(360).map((i) => [Math.sin(radians(i + 0.5)), -Math.cos(radians(i + 0.5))]);
  const sim = weightless([
    { collider: { shape: "chain", points, loop: true } },
    ball({ y: 0.1 - Math.cos(radians(0.5)), vx: 5 }),
  ]);
  const path = track(sim, "ball", 1);
  // Each dead corner keeps cos(1°) of the speed.
  const corners = (Math.atan2(-path.at(-1).x, path.at(-1).y) + Math.PI) / radians(1);
  expectNear(speedOf(path.at(-1)), 5 * Math.cos(radians(1)) ** corners, 0.01);
  expect(largest(path.map(({ x, y }) => Math.hypot(x, y)))).toBeLessThan(0.902);
});

test.each([
  ["box", box(0.3)],
  ["capsule", segment([-0.2, 0], [0.2, 0], 0.1)],
])("five of one %s at one point ease apart", (_, collider) => {
  const bodies = range(5).map((i) => dynamic(`b${i}`, collider, material({ e: 0.5 })));
  const sim = run(weightless(bodies), 10);
  expect(largest([0, ...sim.contacts().map(({ depth }) => depth)])).toBeLessThan(0.002);
  expect(largest(bodiesOf(sim, bodies).map(speedOf))).toBeLessThan(1);
});

describe("stays finite and calm:", () => {
  const pin = (kind, anchorB, more = {}) => ({ [kind]: { a: "ball", anchorB, ...more } });

  test.each([
    ["a rod of no length", [pin("rod", [0, 0])]],
    ["a spring of no length", [pin("spring", [0, 0], { damping: 5 })]],
    ["the same hinge twice", [pin("hinge", [0, 0]), pin("hinge", [0, 0])]],
    ["a hinge whose anchors start apart", [pin("hinge", [1, 0])]],
    ["two hinges that disagree", [pin("hinge", [0.5, 0]), pin("hinge", [-0.5, 0])]],
    ["a rod that pulls into a wall", [wall(0.1), pin("rod", [2, 0], { length: 1 })]],
    ["limits that leave no play", [pin("hinge", [0, 0], { lower: 0.5, upper: 0.5, motorSpeed: 9, maxTorque: 99 })]],
    [
      "a gap narrower than the ball",
      [wall(0.09), plane(material(), { x: -0.09, angle: -Math.PI / 2 }), plane(material(), { y: -0.1 })],
    ],
  ])("%s", (_, entities) => {
    const path = track(simulate([ball(), ...entities]), "ball", 5);
    expect(largest(path.map(({ x, y }) => Math.hypot(x, y)))).toBeLessThan(1.5);
    expect(largest(path.slice(-60).map(speedOf))).toBeLessThan(0.5);
  });
});

// The rods cannot be met, so they correct its position for ever while its velocity reads a steady fall.
test("two rods too short to meet hold a ball steady between them", () => {
  const rods = [1, -1].map((x) => ({ rod: { a: "ball", anchorB: [x, 0], length: 0.5 } }));
  const path = track(simulate([ball(), ...rods]), "ball", 5);
  expect(largest(path.map(({ x, y }) => Math.hypot(x, y)))).toBeLessThan(0.1);
  expectFields(path.at(-1), { x: 0, y: path.at(-60).y, vy: path.at(-60).vy });
});
