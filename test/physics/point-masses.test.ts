// A jointed body needs no collider. It moves and rests as one whose collider touches nothing.
import { expect, test } from "vitest";
import {
  box,
  circle,
  dynamic,
  expectFields,
  floor,
  G,
  lattice,
  material,
  range,
  runUntilAsleep,
  simulate,
  track,
} from "./kit.ts";

const rough = material({ mu: 0.6 });
const crate = (state) => dynamic("body", box(0.5), rough, { linearDamping: 1, spinDamping: 1, ...state });

const cloth = (point, side) => [
  crate({ y: 0.5 }),
  { rope: { a: "body", b: `p0.${side - 1}` } },
  ...lattice(side, side, (i, j) => {
    const [name, at] = [`p${i}.${j}`, [0.3 * i, 1 + 0.3 * (side - j)]];
    return [
      point(name, ...at),
      j > 0 ? { rod: { a: name, b: `p${i}.${j - 1}` } } : { hinge: { a: name, at } },
      ...(i > 0 ? [{ rod: { a: name, b: `p${i - 1}.${j}` } }] : []),
    ];
  }),
];

const SCENES = {
  "a pendulum": (point) => [point("body", 1, 2), { rod: { a: "body", anchorB: [0, 2] } }],
  "a crate on a rope of knots": (point) => [
    crate({ x: 1.6, y: 1.8, kg: 20 }),
    ...range(4).flatMap((i) => [
      point(`p${i}`, 0.4 * i + 0.2, 1.8),
      { rod: { a: `p${i}`, ...(i > 0 ? { b: `p${i - 1}` } : { anchorB: [0, 1.8] }) } },
    ]),
    { rope: { a: "body", b: "p3", length: 0.1 } },
  ],
  "a cart with hubs": (point) => [
    dynamic("body", box(2, 0.3), rough, { y: 1.2, kg: 50 }),
    ...[-1, 1].flatMap((x) => [
      point(`hub${x}`, x, 0.6),
      dynamic(`wheel${x}`, circle(0.3), rough, { x, y: 0.6, kg: 3 }),
      { slider: { a: `hub${x}`, b: "body", at: [x, 0.6], axis: [0, 1], frequency: 12, dampingRatio: 0.7 } },
      { hinge: { a: `wheel${x}`, b: `hub${x}`, at: [x, 0.6], maxTorque: 5 } },
    ]),
  ],
  "a crate with ballast": (point) => [
    crate({ y: 1 }),
    point("p", 0.1, 1),
    { weld: { a: "p", b: "body", at: [0.1, 1] } },
  ],
  "a crate under a small cloth": (point) => cloth(point, 4),
  "a crate under a large cloth": (point) => cloth(point, 12),
};

test.each(Object.entries(SCENES))("%s comes to rest in the same place with point masses", (_, build) => {
  const [bare, shaped] = [{}, { collider: { radius: 0.03, mask: 0 } }].map((shape) => {
    const point = (name, x, y) => ({ name, position: { x, y }, mass: { kg: 1, linearDamping: 1.5 }, ...shape });
    return runUntilAsleep(simulate([floor({ mu: 0.6 }), ...build(point)]), "body").body("body");
  });
  expectFields(bare, { x: shaped.x, y: shaped.y }, 0.01);
});

test("a point mass on a hinge swings as a simple pendulum, unless its rotation is fixed", () => {
  const [length, tilt] = [2, 0.02];
  const position = { x: length * Math.sin(tilt), y: -length * Math.cos(tilt) };
  const sim = simulate([{ name: "bob", position, mass: { kg: 3 } }, { hinge: { a: "bob", at: [0, 0] } }], {
    rest: { sleep: false },
  });
  for (const { x, time } of track(sim, "bob", 5))
    expect(Math.abs(x / position.x - Math.cos(Math.sqrt(G / length) * time))).toBeLessThan(0.01);
  sim.set("bob", { mass: { fixedRotation: true }, velocity: { x: 0, y: 0, spin: 0 } });
  const held = sim.body("bob").x;
  expect(track(sim, "bob", 1).at(-1).x).toBeCloseTo(held, 4);
});

test("a motor on a point mass turns only its wheel", () => {
  const sim = simulate([
    { name: "axle", position: { x: 0, y: 0 }, mass: { kg: 1 } },
    dynamic("wheel", circle(0.5), rough),
    { hinge: { a: "wheel", b: "axle", motorSpeed: 3, maxTorque: 10 } },
  ]);
  sim.step(30);
  expect([sim.body("axle").spin, sim.body("wheel").spin]).toEqual([0, expect.closeTo(3, 4)]);
});

test("a point mass that is winched in from far away does not fall asleep in mid-swing", () => {
  const sim = simulate([
    { name: "hook", position: { x: 0, y: -200 }, mass: { kg: 1 } },
    { name: "line", rod: { a: "hook", anchorB: [0, 0] } },
  ]);
  sim.step();
  sim.set("line", { rod: { length: 1 } });
  sim.set("hook", { position: { y: -1 }, velocity: { x: 0.2 } });
  sim.step(120);
  expect(sim.asleep("hook")).toBe(false);
});
