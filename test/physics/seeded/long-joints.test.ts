// A crane's load behaves alike on a rope of 2 m and of 200 m.
import { expect, test } from "vitest";
import { span } from "../../../bench/geometry.mjs";
import { largest } from "../../../bench/numbers.mjs";
import { box, circle, dynamic, material, plane, range, simulate } from "../kit.ts";
import { dice } from "./families.mjs";
import { energyMeter, namesOf } from "./properties.mjs";

const rough = material({ mu: 0.8 });
const LENGTHS = [2, 20, 200];

/** The most height that the energy ever regains, and the most that `stretch` gives, in metres. */
function watch(entities, stretch) {
  const sim = simulate(entities, { g: 9.8 });
  const names = namesOf(entities);
  const energy = energyMeter(sim, names);
  const weight = 9.8 * names.reduce((kg, name) => kg + sim.massOf(name).kg, 0);
  let [lowest, rise, widest] = [energy(), 0, 0];
  for (const _ of range(100)) {
    sim.step();
    lowest = Math.min(lowest, energy());
    rise = Math.max(rise, (energy() - lowest) / weight);
    widest = Math.max(widest, stretch(sim));
  }
  return { rise, widest };
}

function expectSound(runs) {
  expect(largest(runs.map(({ rise }) => rise))).toBeLessThan(0.015);
  expect(largest(runs.map(({ widest }) => widest))).toBeLessThan(0.005);
}

test.each(LENGTHS)("a rope of %d m does not kick a load that tumbles on pebbles", (height) => {
  const runs = range(80).map((seed) => {
    const { between, magnitude, pick } = dice(seed);
    const pebbles = range(4).map((i) =>
      dynamic(`pebble${i}`, pick([box(0.2), circle(0.1)]), rough, { x: 0.22 * i - 0.3, y: 0.1 }),
    );
    const motion = { vx: between(-2, 2), vy: between(0, 4), spin: between(-5, 5), kg: magnitude(10, 100) };
    const load = dynamic("load", box(0.8, 0.4), rough, { y: 0.6, ...motion });
    const length = height - between(0.55, 0.75);
    const rope = { a: "load", anchorA: [between(-0.3, 0.3), 0.2], anchorB: [0, height], length };
    return watch([plane(rough, {}), ...pebbles, load, { rope }], (sim) => span(sim, rope) - length);
  });
  expectSound(runs);
});

test.each(LENGTHS)("a pulley %d m up does not kick the pans that it lowers", (height) => {
  const runs = range(60).map((seed) => {
    const { between, magnitude, pick } = dice(seed);
    const pans = [-1, 1].map((x, i) =>
      dynamic(`pan${i}`, box(0.6, 0.4), rough, { x, y: between(0.3, 2), spin: between(-2, 2), kg: magnitude(5, 100) }),
    );
    const sides = pans.map(({ name, position }) => ({ a: name, anchorA: [0, 0.2], anchorB: [position.x, height + 2] }));
    const ends = { anchorA: [0, 0.2], anchorB: [0, 0.2], groundA: sides[0].anchorB, groundB: sides[1].anchorB };
    const cargo = range(4).map((i) =>
      dynamic(`crate${i}`, box(0.2), rough, { x: pick([-1, 1]) + between(-0.2, 0.2), y: 2.5 + 0.5 * i }),
    );
    let start: number | undefined;
    return watch([plane(rough, {}), ...pans, { pulley: { a: "pan0", b: "pan1", ...ends } }, ...cargo], (sim) => {
      const length = span(sim, sides[0]) + span(sim, sides[1]);
      start ??= length;
      return length - start;
    });
  });
  expectSound(runs);
});

test("a ball on a rod does not spring back from a slope that it swings into", () => {
  const rebounds = range(60).map((seed) => {
    const { between, magnitude } = dice(seed);
    const speed = between(2, 8);
    const slope = plane(rough, { x: 1, y: -0.2, angle: between(0.2, 1.2) });
    const rod = { a: "ball", anchorA: [0, 0.2], anchorB: [0, 20.2], length: 20 };
    const ball = dynamic("ball", circle(0.2), rough, { vx: speed, kg: magnitude(1, 500) });
    return watch([slope, ball, { rod }], () => 0).rise;
  });
  expect(largest(rebounds)).toBeLessThan(0.015);
});

/** Balls that arrive at a point one after another, from either side. */
const shotsAt = ([x, y], { between, magnitude, pick }) =>
  range(3).map((i) => {
    const [speed, side] = [between(3, 25), pick([-1, 1])];
    const distance = 1 + 0.2 * i * speed;
    const place = { x: x + side * distance, y: y + between(-0.15, 0.15) + 4.9 * (distance / speed) ** 2 };
    return dynamic(`shot${i}`, circle(0.1), rough, { ...place, vx: -side * speed, kg: magnitude(0.5, 10) });
  });

test.each(LENGTHS)("a lantern at the end of a boom of %d m keeps to its cord when it is shot", (length) => {
  const runs = range(60).map((seed) => {
    const roll = dice(seed);
    const boom = dynamic("boom", { ...box(2 * length, 0.5), mask: 0 }, rough, { y: 1, kg: 30 });
    const lantern = dynamic("lantern", box(0.1, 0.3), rough, { x: length, y: 0.1, vy: roll.between(0, 3), kg: 3 });
    const rope = { a: "lantern", b: "boom", anchorA: [0, 0.15], anchorB: [length, -0.25], length: 0.5 };
    const entities = [boom, { weld: { a: "boom", at: [0, 1] } }, lantern, { rope }, ...shotsAt([length, 0.1], roll)];
    return watch(entities, (sim) => span(sim, rope) - rope.length);
  });
  expectSound(runs);
});

test("a rotor that is off its centre keeps to its hinge when it hits things at 30 turns a second", () => {
  const gaps = range(30).map((seed) => {
    const { between, magnitude } = dice(seed);
    const [spin, offset] = [190, between(-0.5, 0.5)];
    const rotor = dynamic("rotor", box(2, 0.1), rough, { spin, vy: -spin * offset, kg: magnitude(1, 100) });
    const hinge = { a: "rotor", anchorA: [offset, 0], anchorB: [offset, 0] };
    const balls = range(3).map((i) =>
      dynamic(`ball${i}`, circle(0.1), rough, { x: between(-0.9, 0.9), y: 1.7 + 0.6 * i, kg: magnitude(0.3, 20) }),
    );
    return watch([rotor, { hinge }, ...balls], (sim) => span(sim, hinge)).widest;
  });
  expect(largest(gaps)).toBeLessThan(0.005);
});
