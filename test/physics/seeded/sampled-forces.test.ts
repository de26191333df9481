// Drag and the pointer's pull are worked out once a tick, so they lag behind a faster vibration. They must not drive it.
import { createSimulation } from "carom";
import { describe, expect, test } from "vitest";
import { hingesAlong } from "../../../bench/workloads/pieces.mjs";
import { box, circle, dynamic, G, largest, lattice, material, range, speedOf } from "../kit.ts";
import { dice } from "./families.mjs";
import { energyMeter, namesOf } from "./properties.mjs";

const smooth = material();

/** The stiffness at which `kg` vibrates by 2.5 to 6 radians a tick, which drag would drive. */
const tooStiff = ({ between }, kg, tickRate) => kg * (between(2.5, 6) * tickRate) ** 2;

function chainOf(count, load, angle, state = () => ({})) {
  const along = (distance) => ({ x: distance * Math.cos(angle), y: distance * Math.sin(angle), angle });
  const links = range(count).map((i) =>
    dynamic(`b${i}`, box(0.2, 0.05), smooth, { ...along(0.2 * i + 0.1), ...state() }),
  );
  const ball = dynamic("load", circle(0.1), smooth, { ...along(0.2 * count), ...load });
  const hook = { hinge: { a: "load", b: `b${count - 1}`, anchorB: [0.1, 0] } };
  return [...links, ball, ...hingesAlong(namesOf(links), 0.2, [0, 0]), hook];
}

// Each has a body "b1", and nothing in it is damped but a heavy load.
const THINGS = {
  "a weight on a stiff spring": (roll, tickRate) => [
    dynamic("b1", box(0.4), smooth, { vy: 1 }),
    { spring: { a: "b1", anchorB: [0, 2], stiffness: tooStiff(roll, 1, tickRate) } },
  ],
  "a cloth of stiff springs"(roll, tickRate) {
    const stiffness = tooStiff(roll, 1, tickRate) / 4;
    return lattice(4, 4, (i, j) => {
      const name = `b${4 * i + j}`;
      const above = j ? { b: `b${4 * i + j - 1}` } : { anchorB: [0.2 * i, 0.2] };
      const beside = i ? [{ spring: { a: name, b: `b${4 * i + j - 4}`, stiffness } }] : [];
      const knot = dynamic(name, circle(0.04), smooth, { x: 0.2 * i, y: -0.2 * j, vx: roll.between(-1, 1) });
      return [knot, { spring: { a: name, ...above, stiffness } }, ...beside];
    });
  },
  "a taut chain": ({ whole, magnitude, between }) =>
    chainOf(whole(4, 9), { kg: magnitude(20, 300), linearDamping: 2 }, -Math.PI / 2, () => ({ vx: between(-1, 1) })),
  "a taut string of beads": ({ magnitude, between }) =>
    range(8).flatMap((i) => {
      const mass = i === 7 && { kg: magnitude(3, 100), linearDamping: 2 };
      const bead = dynamic(`b${i}`, circle(0.04), smooth, { y: -0.1 * (i + 1), vx: between(-1, 1), ...mass });
      return [bead, { rod: { a: bead.name, b: i ? `b${i - 1}` : null } }];
    }),
};

function topSpeedAfter(sim, entities, seconds) {
  sim.step(Math.round(seconds / sim.dt));
  const speeds = range(10).flatMap(() => {
    sim.step();
    return namesOf(entities).map((name) => speedOf(sim.body(name)));
  });
  return largest(speeds);
}

const RUNS = [20, 60].flatMap((tickRate) => range(4).map((seed) => [tickRate, seed]));

describe.each(Object.keys(THINGS))("%s", (thing) => {
  test.each(RUNS)("comes to rest under drag at %d Hz (seed %d)", (tickRate, seed) => {
    const roll = dice(seed);
    const entities = THINGS[thing](roll, tickRate);
    const sim = createSimulation({ tickRate, entities, settings: { drag: { linear: roll.between(2, 5) } } });
    expect(topSpeedAfter(sim, entities, 10)).toBeLessThan(0.01);
  });

  test.each(RUNS)("is still where the pointer holds it at %d Hz (seed %d)", (tickRate, seed) => {
    const roll = dice(seed);
    const entities = THINGS[thing](roll, tickRate);
    const sim = createSimulation({ tickRate, entities });
    const { x, y } = sim.body("b1");
    sim.input({ pointer: { x, y, down: true } });
    sim.step();
    sim.input({ pointer: { x: x + roll.between(-0.3, 0.3), y: y + roll.between(-0.3, 0.3), down: true } });
    const held = entities.filter(({ name }) => name === "b1");
    expect(topSpeedAfter(sim, held, 30)).toBeLessThan(0.05);
  });
});

test.each([20, 60])("faint drag takes little more than its due from a taut chain's swing at %d Hz", (tickRate) => {
  const [entities, hanging] = [-0.9, -Math.PI / 2].map((angle) => chainOf(8, { kg: 30 }, angle));
  const sim = createSimulation({ tickRate, entities, settings: { drag: { linear: 0.001 } } });
  const energy = energyMeter(sim, namesOf(entities), G);
  const lowest = energyMeter(createSimulation({ entities: hanging }), namesOf(hanging), G)();
  const start = energy();
  sim.step(10 * tickRate);
  // The drag itself takes 1%.
  expect((start - energy()) / (start - lowest)).toBeLessThan(0.02);
});
