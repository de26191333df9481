// What cannot be stopped closes on props that cannot get away. It goes into them, and fires none off.
import { expect, test } from "vitest";
import { largest } from "../../../bench/numbers.mjs";
import {
  box,
  circle,
  dynamic,
  fixed,
  kinematic,
  material,
  polygon,
  range,
  ring,
  simulate,
  speedOf,
  weightless,
} from "../kit.ts";
import { dice } from "./families.mjs";

/** Loose bodies on 0 < x < 1, in rows of three. */
const props = ({ pick, magnitude }, surface) =>
  range(pick([1, 2, 3, 6])).map((i) =>
    dynamic(`prop${i}`, pick([box(0.3), circle(0.15), box(0.3, 0.1), polygon(ring(5, 0.15))]), surface, {
      x: 0.17 + 0.33 * (i % 3),
      y: 0.16 + 0.33 * Math.floor(i / 3),
      kg: magnitude(1, 10),
    }),
  );

const limbs = ({ magnitude }, surface) =>
  range(3).flatMap((i) => [
    dynamic(`prop${i}`, box(0.32, 0.14), surface, { x: 0.17 + 0.33 * i, y: 0.07, kg: magnitude(1, 10) }),
    ...(i ? [{ hinge: { a: `prop${i}`, b: `prop${i - 1}`, at: [0.33 * i, 0.07], lower: -1, upper: 1 } }] : []),
  ]);

const piston = (surface, speed) => kinematic("driver", box(1, 3), surface, { x: -0.6, y: 1.5, vx: speed });
const wall = (surface) => fixed(box(2, 12), surface, { x: 2, y: 4 });

/** Each gives the scenery and the driver, and how far that goes. */
const CRUSHERS = {
  "a piston": (surface, speed) => [[wall(surface), piston(surface, speed)], 1],
  "a stamp": (surface, speed) => [[kinematic("driver", box(3, 1), surface, { x: 0.5, y: 1.3, vy: -speed })], 0.7],
  "a roller": (surface, speed) => [[kinematic("driver", circle(1), surface, { x: -1.2, y: 1.05, vx: speed })], 3],
  "a piston at a flap's limit": (surface, speed) => [
    [
      piston(surface, speed),
      dynamic("flap", box(0.1, 1.5), surface, { x: 1.05, y: 0.8, kg: 10 }),
      { hinge: { a: "flap", at: [1.05, 1.55], lower: -1, upper: 0 } },
    ],
    1,
  ],
  "a paddle with a fixed rotation": (surface, speed) => [
    [
      dynamic("paddle", box(4, 0.2), surface, { x: 0.5, y: 2.1, spin: speed / 2, fixedRotation: true, kg: 50 }),
      { hinge: { a: "paddle", at: [0.5, 2.1] } },
    ],
    5,
  ],
  "a belt under a low roof": (surface, speed) => [
    [
      { ...fixed(box(20, 0.1), surface, { y: -0.049 }), conveyor: { speed } },
      fixed(box(4, 0.2), surface, { x: 3, y: 0.3, angle: -0.2 }),
    ],
    3,
  ],
};

/** Returns the props' top speed over the driver's, and the height of the lowest. */
function crush(crusher, load, seed: number) {
  const roll = dice(seed);
  const surface = material({ mu: roll.pick([0, 0.3, 0.8]), e: roll.pick([0, 0, 0.3, 0.7]) });
  const speed = roll.between(1, 5);
  const [machine, travel] = crusher(surface, speed);
  const entities = [fixed(box(2000, 2), surface, { y: -1 }), ...load(roll, surface), ...machine];
  const names = entities.map(({ name }) => name).filter((name) => name?.startsWith("prop"));
  const sim = simulate(entities);
  const ticks = Math.ceil((60 * travel) / speed);
  const speeds = range(ticks + 20).flatMap((tick) => {
    if (tick === ticks && machine.some(({ name }) => name === "driver"))
      sim.set("driver", { velocity: { x: 0, y: 0 } });
    sim.step();
    return names.map((name) => speedOf(sim.body(name)));
  });
  return { ratio: largest(speeds) / speed, lowest: Math.min(...names.map((name) => sim.body(name).y)) };
}

const CASES = Object.keys(CRUSHERS).flatMap((kind) => [
  { kind, load: props, loadName: "loose props" },
  { kind, load: limbs, loadName: "hinged limbs" },
]);

// A true wedge does squeeze a body out at several times its own speed.
test.each(CASES)("$kind fires nothing off, and presses nothing through the floor: $loadName", ({ kind, load }) => {
  for (const seed of range(25)) {
    const { ratio, lowest } = crush(CRUSHERS[kind], load, seed);
    expect(ratio, `seed ${seed}`).toBeLessThan(30);
    expect(lowest, `seed ${seed}`).toBeGreaterThan(0);
  }
});

test.each(range(8))("kinematic jaws that have closed too far still carry a crate (seed %d)", (seed) => {
  const { between, magnitude } = dice(seed);
  const surface = material({ mu: 0.8 });
  const sim = simulate([
    fixed(box(20, 2), surface, { y: -1 }),
    dynamic("crate", box(0.3), surface, { y: 0.15, kg: magnitude(1, 50) }),
    kinematic("left", box(0.1, 0.45), surface, { x: -0.2, y: 0.25, vx: 6 * between(0.002, 0.04) }),
    kinematic("right", box(0.1, 0.45), surface, { x: 0.2, y: 0.25 }),
  ]);
  sim.step(10);
  for (const velocity of [
    { x: 0, y: 1 },
    { x: between(-2, 2), y: 0 },
  ]) {
    for (const jaw of ["left", "right"]) sim.set(jaw, { velocity });
    sim.step(60);
  }
  expect(sim.body("crate").y).toBeCloseTo(1.15, 2);
});

test.each([5, 10, 20])("a kinematic plunger compresses a spring of %d Hz, and stays out of its block", (frequency) => {
  const sim = weightless([
    dynamic("block", box(0.2), material(), { kg: 0.2 }),
    { slider: { a: "block", axis: [1, 0], frequency, dampingRatio: 0.5 } },
    kinematic("plunger", box(0.2), material(), { x: -0.3, vx: 0.3 }),
  ]);
  sim.step(100);
  expect(sim.body("block").x).toBeCloseTo(0.4, 2);
});

test.each([0.3, 0.6])("a kinematic cam lifts a lever of 4 m at %d m from its hinge", (arm) => {
  const sim = simulate([
    dynamic("lever", box(4, 0.1), material(), { x: 2, kg: 5 }),
    { hinge: { a: "lever", at: [0, 0], lower: 0, upper: 3 } },
    kinematic("cam", circle(0.05), material(), { x: arm, y: -0.15, vy: 0.1 }),
  ]);
  sim.step(90);
  expect(sim.body("lever").angle).toBeCloseTo(Math.asin(0.1 / arm), 2);
});
