// Outlines as people type them, and the mass that follows from a shape.
import { describe, expect, test } from "vitest";
import {
  ball,
  box,
  circle,
  dynamic,
  expectFields,
  expectWithin,
  fixed,
  floor,
  material,
  polygon,
  pushing,
  run,
  runUntilAsleep,
  segment,
  simulate,
  track,
  weightless,
} from "./kit.ts";
import { bodiesOf, shapeProperties, toWorld } from "./mechanics.ts";

const KITE = [
  [0.3, 0],
  [0, 0.2],
  [-0.2, 0],
  [-0.1, -0.25],
];
const CUP = [
  [-0.5, 0],
  [0.5, 0],
  [0.5, 0.6],
  [0.4, 0.6],
  [0.4, 0.1],
  [-0.4, 0.1],
  [-0.4, 0.6],
  [-0.5, 0.6],
];
const shifted = (points, dx, dy) => points.map(([x, y]) => [x + dx, y + dy]);

describe.each([
  ["convex", KITE],
  ["concave", CUP],
])("a %s outline tumbles the same", (_, points) => {
  function tumble(outline, origin = [0, 0]) {
    const surface = { e: 0.6, mu: 0.3 };
    const state = { x: origin[0], y: 1.5 + origin[1], vx: 1, spin: 2 };
    const body = dynamic("body", polygon(outline), material(surface), state);
    const sim = run(simulate([floor(surface), body]), 0.8);
    const end = sim.body("body");
    const [x, y] = toWorld(end, [-origin[0], -origin[1]]);
    return { ...end, x, y };
  }
  const midpoint = [(points[0][0] + points[1][0]) / 2, (points[0][1] + points[1][1]) / 2];

  test.each([
    ["wound the other way", points.toReversed()],
    ["begun at another corner", [...points.slice(2), ...points.slice(0, 2)]],
    ["with every point repeated", points.flatMap((point) => [point, point])],
    ["closed by its first point", [...points, points[0]]],
    ["with a point along an edge", [points[0], midpoint, ...points.slice(1)]],
    ["far off its origin", shifted(points, 7, -3), [-7, 3]],
  ])("%s", (_, outline, origin) => {
    const plain = tumble(points);
    expect(plain.spin).not.toBe(2);
    expectFields(tumble(outline, origin), plain, 1e-3);
  });
});

test.each([
  ["polygon", polygon(shifted(KITE, 2, 1))],
  ["capsule", segment([1, 1], [2, 1], 0.1)],
])("an off-centre %s turns about its centre of mass", (_, collider) => {
  const entities = [dynamic("body", collider, material(), { vx: 1, spin: 3 })];
  const [x, y] = shapeProperties(collider).centre;
  expectFields(bodiesOf(run(weightless(entities), 1), entities)[0], { x: x + 1, y, angle: 3, vx: 1, vy: 0 });
});

describe("a concave cup", () => {
  const surface = material({ e: 0.3, mu: 0.4, muRolling: 0.05 });
  const dropped = dynamic("ball", circle(0.1), surface, { x: 0.1, y: 1.5 });

  test.each([
    ["static", fixed(polygon(CUP), surface)],
    ["static and clockwise", fixed(polygon(CUP.toReversed()), surface)],
    ["dynamic", dynamic("cup", polygon(CUP), surface, { kg: 3 })],
    ["a chain", fixed({ shape: "chain", points: CUP, loop: true }, surface)],
  ])("holds a ball in its hollow when it is %s", (_, cup) => {
    const sim = runUntilAsleep(simulate([floor({ mu: 0.4 }), cup, dropped]), "ball");
    expectFields(sim.body("ball"), { x: 0.1, y: 0.2 }, 0.002);
  });

  test("carries a ball along by its side", () => {
    const sim = weightless([
      dynamic("cup", polygon(CUP), material(), { vx: 2, fixedRotation: true }),
      ball({ y: 0.35 }),
    ]);
    run(sim, 1);
    for (const name of ["cup", "ball"]) expectFields(sim.body(name), { vx: 1, vy: 0 }, 1e-4);
    expectWithin(sim.body("ball").x - sim.body("cup").x, -0.3, 1e-3);
  });

  test("has no seams for a sliding box to catch on", () => {
    const ground = polygon([
      [-1, -1],
      [2, -0.2],
      [4, -1],
      [6, -0.2],
      [9, -1],
      [9, 0],
      [5, 0],
      [3, 0],
      [-1, 0],
    ]);
    const path = track(
      simulate([{ collider: ground }, dynamic("box", box(0.2), material({ e: 0.8 }), { y: 0.1, vx: 4 })]),
      "box",
      2,
    );
    for (const state of path) expectFields(state, { vx: 4, vy: 0 }, 0.001);
  });
});

test.each([
  [
    "two points",
    [
      [0, 0],
      [1, 0],
      [0, 0],
    ],
    /3 different points/,
  ],
  [
    "points on one line",
    [
      [0, 0],
      [1, 1],
      [2, 2],
    ],
    /one line/,
  ],
  [
    "a bow tie",
    [
      [0, 0],
      [1, 1],
      [1, 0],
      [0, 2],
    ],
    /cross/,
  ],
])("a polygon of %s is refused", (_, points, message) => {
  expect(() => simulate([dynamic("body", polygon(points), material())])).toThrow(message);
});

describe("mass and inertia", () => {
  /** Found by pushing and twisting for a second. */
  function measured(collider, mass, patch?) {
    const sim = weightless([{ name: "body", collider, mass }], { plugins: [pushing("body", { x: 1, torque: 0.01 })] });
    if (patch) sim.set("body", patch);
    const { vx, spin } = run(sim, 1).body("body");
    return { kg: 1 / vx, inertia: 0.01 / spin };
  }

  test.each([
    ["circle", circle(0.3)],
    ["box", box(0.7, 0.2)],
    ["capsule", segment([0.1, 0.2], [0.5, -0.3], 0.15)],
    ["off-centre polygon", polygon(shifted(KITE, 1, 2))],
    ["clockwise concave polygon", polygon(CUP.toReversed())],
  ])("of a %s follow from its shape", (_, collider) => {
    const { area, gyration } = shapeProperties(collider);
    expectFields(measured(collider, { density: 20 }), { kg: 20 * area, inertia: 20 * area * gyration });
    expectFields(measured(collider, { kg: 3 }), { kg: 3, inertia: 3 * gyration });
    expectFields(measured(collider, {}), { kg: 1, inertia: gyration });
  });

  test("kg beats density", () => expectFields(measured(box(1), { kg: 2, density: 50 }), { kg: 2 }));

  test("an inertia factor gives k m r²", () => {
    expectFields(measured(circle(0.5), { kg: 2, inertiaFactor: 0.4 }), { inertia: 0.2 });
  });

  test("a fixed rotation ignores torque", () =>
    expect(measured(box(1), { fixedRotation: true }).inertia).toBe(Infinity));

  test("a density follows a change of shape", () => {
    expectFields(measured(box(1), { density: 3 }, { collider: { width: 2 } }), { kg: 6, inertia: 2.5 });
  });
});
