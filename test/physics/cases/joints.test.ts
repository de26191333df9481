// Machines that a game developer builds first, and that a solver for joints most easily gets wrong.
import { expect, test } from "vitest";
import { sum } from "../../../bench/numbers.mjs";
import { box, circle, expectWithin, lattice, material, range, run } from "../kit.ts";
import { energy, span } from "../mechanics.ts";
import { EARTH, GROUND, peaks, statesOf, topSpeed, world } from "./tools.ts";

const cell = (i, j) => `cell${i}.${j}`;
const untouchable = (collider) => ({ ...collider, mask: 0 });

test.each([
  { side: 8, kg: 0.5 },
  { side: 13, kg: 3 },
])("a net of $side x $side hinged discs hangs from three of them, and gains no energy", ({ side, kg }) => {
  const free = (i, j) => j > 0 || Math.abs(i - Math.floor(side / 2)) > 1;
  const entities = lattice(side, side, (i, j) => {
    const disc = {
      name: cell(i, j),
      position: [i, -j],
      collider: untouchable(circle(0.4)),
      ...(free(i, j) && { mass: { kg } }),
    };
    const above = j > 0 && { hinge: { a: disc.name, b: cell(i, j - 1), at: [i, 0.5 - j] } };
    const left = i > 0 &&
      (free(i, j) || free(i - 1, j)) && { hinge: { a: disc.name, b: cell(i - 1, j), at: [i - 0.5, -j] } };
    return [disc, above, left].filter(Boolean);
  });
  const sim = world(entities);
  const start = energy(sim, entities, EARTH);
  const { gain } = peaks(sim, 400 / 60, { gain: () => energy(sim, entities, EARTH) - start });
  expect(gain / (kg * side * side), "J/kg").toBeLessThan(0.02);
  expect(topSpeed(sim, entities)).toBeLessThan(1);
});

test.each([
  { side: 14, radius: 0.04 },
  { side: 21, radius: 0.015 },
])("a cloth of $side x $side rods that hangs at rest stays at rest", ({ side, radius }) => {
  const entities = lattice(side, side, (i, j) => {
    const [a, position] = [cell(i, j), [0.2 * i, -0.2 * j]];
    const support = j ? { rod: { a, b: cell(i, j - 1) } } : { hinge: { a, at: position } };
    const weft = i ? [{ rod: { a, b: cell(i - 1, j) } }] : [];
    return [{ name: a, position, mass: { kg: 0.1 }, collider: untouchable(circle(radius)) }, support, ...weft];
  });
  const sim = world(entities);
  // It settles under its own weight, at a speed that grows with its length.
  expect(peaks(sim, 4, { speed: () => topSpeed(sim, entities) }).speed).toBeLessThan((0.4 * side) / 14);
});

test.each([6, 9])("a welded block of side %d, fixed to a wall, stays still and falls asleep", (side) => {
  const entities = lattice(side, side, (i, j) => {
    const [a, x, y] = [cell(i, j), i / 2, j / 2];
    const left = i ? { weld: { a, b: cell(i - 1, j), at: [x - 0.25, y] } } : { weld: { a, at: [x, y] } };
    const below = j ? [{ weld: { a, b: cell(i, j - 1), at: [x, y - 0.25] } }] : [];
    return [{ name: a, position: [x, y], mass: {}, collider: box(0.48) }, left, ...below];
  });
  const sim = world(entities);
  // A beam settles under its own weight, at a speed that grows with the square of its length.
  expect(peaks(sim, 10, { speed: () => topSpeed(sim, entities) }).speed).toBeLessThan(0.25 * (side / 6) ** 2);
  expect(sim.asleep(cell(1, 1))).toBe(true);
});

test("a weld that is put back after a break starts with none of the force that broke it", () => {
  const weld = { name: "weld", weld: { a: "post", b: "lintel", at: [0, 1], breakForce: 500 } };
  const frame = [
    {
      name: "post",
      position: { x: 0, y: 0.5, angle: 0 },
      velocity: { x: 0, y: 0, spin: 0 },
      mass: {},
      collider: box(0.2, 1),
    },
    {
      name: "lintel",
      position: { x: 0, y: 1.1, angle: 0 },
      velocity: { x: 0, y: 0, spin: 0 },
      mass: {},
      collider: box(0.6, 0.2),
    },
  ];
  const sim = run(world([GROUND, ...frame, weld]), 0.2);
  sim.applyForce("lintel", [0, 1e5]);
  sim.step();
  expect(sim.exists("weld")).toBe(false);
  for (const { name, position, velocity } of frame) sim.set(name, { position, velocity });
  sim.spawn(weld);
  expect(peaks(sim, 0.5, { speed: () => topSpeed(sim, frame) }).speed).toBeLessThan(0.05);
  expect(sim.exists("weld")).toBe(true);
});

/** The peaks of a chain that is let go level. Energy is a share of what hanging straight down would release. */
function swingFromLevel({ links, kg, load }, seconds = 10) {
  const bodies = range(links).map((i) => ({
    name: `link${i}`,
    position: [0.2 * i + 0.1, 0],
    mass: { kg: i < links - 1 ? kg : load },
    collider: untouchable(box(0.2, 0.04)),
  }));
  const hinges = bodies.map(({ name }, i) => ({
    a: name,
    anchorA: [-0.1, 0],
    ...(i > 0 && { b: `link${i - 1}`, anchorB: [0.1, 0] }),
  }));
  const sim = world([...bodies, ...hinges.map((hinge) => ({ hinge }))]);
  const released = sum(bodies.map(({ position: [x], mass }) => mass.kg * EARTH * x));
  return peaks(sim, seconds, {
    stretch: () => sum(hinges.map((hinge) => span(sim, hinge))),
    gain: () => energy(sim, bodies, EARTH) / released,
    loss: () => -energy(sim, bodies, EARTH) / released,
  });
}

test.each([
  { links: 30, kg: 0.05, load: 100 },
  { links: 17, kg: 0.3, load: 450 },
])("a wrecking ball of $load kg on $links links of $kg kg stretches under 1 cm, and gains no energy", (chain) => {
  const { stretch, gain } = swingFromLevel(chain);
  expect(stretch).toBeLessThan(0.01);
  expect(gain).toBeLessThan(0.01);
});

test.each([
  { links: 10, kg: 1, load: 1 },
  { links: 7, kg: 0.2, load: 0.3 },
  ...[5, 6, 8, 9, 11, 12, 14].map((links) => ({ links, kg: 1, load: 1 })),
])("a whip of $links links keeps its energy within a twentieth", (chain) => {
  const { gain, loss } = swingFromLevel(chain);
  expect(Math.max(gain, loss)).toBeLessThan(0.05);
});

test.each([18, 30])("a whip of %d links gains no energy in half a minute", (links) => {
  expect(swingFromLevel({ links, kg: 1, load: 1 }, 30).gain).toBeLessThan(0.005);
});

test.each([
  { kg: 1000, g: 22 },
  { kg: 1400, g: 9.8 },
])("a chassis of $kg kg dropped on two light wheels is at rest 5 s later", ({ kg, g }) => {
  const surface = material({ mu: 0.6, muRolling: 0.02 });
  const axle = (x) => [
    { name: `wheel${x}`, position: [x, 1.85], mass: { kg: 1.57 }, collider: circle(0.1), material: surface },
    { hinge: { a: `wheel${x}`, b: "chassis", at: [x, 1.85] } },
  ];
  const chassis = { name: "chassis", position: [0, 2.25], mass: { kg }, collider: box(2, 0.5), material: surface };
  const entities = [{ ...GROUND, material: surface }, chassis, ...axle(-0.9), ...axle(0.9)];
  const sim = run(world(entities, g), 5);
  expectWithin(sim.body("chassis").y, 0.5, 0.01);
  expect(peaks(sim, 1 / 6, { speed: () => topSpeed(sim, entities) }).speed).toBeLessThan(0.001);
});

/** A figure of boxes with its arms out. Places are from the middle of its trunk. */
function boxFigure(height, velocity, surface) {
  const bone = (name, [x, y], collider, kg) => ({
    name,
    position: [x, height + y],
    velocity,
    mass: { kg },
    collider,
    material: surface,
  });
  const joint = (a, b, [x, y], lower, upper = -lower) => ({
    hinge: { a, b, at: [x, height + y], lower, upper, maxTorque: 0.2 },
  });
  const side = (s) => [
    bone(`arm${s}`, [0.3 * s, 0.25], box(0.3, 0.08), 2),
    joint(`arm${s}`, "trunk", [0.15 * s, 0.25], -1.5),
    bone(`hand${s}`, [0.6 * s, 0.25], box(0.3, 0.07), 1.5),
    joint(`hand${s}`, `arm${s}`, [0.45 * s, 0.25], -2),
    bone(`thigh${s}`, [0.08 * s, -0.5], box(0.12, 0.4), 7),
    joint(`thigh${s}`, "trunk", [0.08 * s, -0.3], -1),
    bone(`shin${s}`, [0.08 * s, -0.9], box(0.1, 0.4), 4),
    joint(`shin${s}`, `thigh${s}`, [0.08 * s, -0.7], -2, 0),
  ];
  const head = [bone("head", [0, 0.43], circle(0.12), 5), joint("head", "trunk", [0, 0.3], -0.6)];
  return [bone("trunk", [0, 0], box(0.3, 0.6), 25), ...head, ...side(-1), ...side(1)];
}

test.each([
  { height: 2, slowest: -3 },
  { height: 3.1, slowest: -1.7 },
])("a ragdoll thrown from $height m is asleep within 15 s, in each of eight throws", ({ height, slowest }) => {
  const surface = material({ e: 0.2, mu: 0.5, muRolling: 0.01 });
  const thrown = (vx) => run(world([{ ...GROUND, material: surface }, ...boxFigure(height, [vx, 1], surface)]), 15);
  expect(
    range(8)
      .map((i) => slowest + 0.8 * i)
      .filter((vx) => !thrown(vx).asleep("trunk")),
  ).toEqual([]);
});

test.each([
  { speed: 0.03, radius: 2 },
  { speed: 0.0004, radius: 0.3 },
])("two balls on a rod keep drifting at $speed m/s through empty space", ({ speed, radius }) => {
  const balls = range(2).map((i) => ({
    name: `ball${i}`,
    position: [2.5 * radius * i, 0],
    velocity: [speed, 0],
    mass: {},
    collider: { radius },
  }));
  const sim = run(world([...balls, { rod: { a: "ball0", b: "ball1" } }], 0), 10);
  for (const { vx, vy } of statesOf(sim, balls)) expectWithin(Math.hypot(vx, vy), speed, 1e-6);
});
