// Ordinary scenes of loose bodies in which a solver for contacts can lose, launch or stop one.
import { describe, expect, test } from "vitest";
import {
  box,
  chain,
  circle,
  container,
  expectNear,
  expectWithin,
  lattice,
  material,
  path,
  polar,
  polygon,
  radians,
  range,
  ring,
  run,
  segment,
} from "../kit.ts";
import { toWorld } from "../mechanics.ts";
import { L_OUTLINE } from "../scenes.ts";
import { GROUND, peaks, stagger, statesOf, topSpeed, world } from "./tools.ts";

test.each([
  { count: 16, kg: 1, thickness: 0.04 },
  { count: 24, kg: 2, thickness: 0.03 },
])("$count crates dropped on a loose plank $thickness m thick stay on top of it", ({ count, kg, thickness }) => {
  const restingY = 1 + thickness / 2;
  const posts = [-1.9, 1.9].map((x) => ({ position: [x, 0.5], collider: box(0.2, 1) }));
  const plank = { name: "plank", position: [0, restingY], mass: { kg }, collider: box(4, thickness) };
  const crates = range(count).map((i) => {
    const position = [0.23 * ((i % 10) - 4.5) + stagger(i), 2 + 0.23 * Math.floor(i / 10)];
    return { name: `crate${i}`, position, mass: {}, collider: box(0.2) };
  });
  const sim = run(world([GROUND, ...posts, plank, ...crates]), 4);
  expect(statesOf(sim, crates).filter(({ x, y }) => Math.abs(x) < 1.5 && y < restingY)).toEqual([]);
  expectWithin(sim.body("plank").y, restingY, 0.01);
});

describe.each([
  { degrees: 1, speed: 5 },
  { degrees: 0.2, speed: 2 },
  { degrees: 7, speed: 9 },
])("a smooth box at $speed m/s takes a bend of $degrees degrees as it does on two planes", ({ degrees, speed }) => {
  const [start, bend, top] = [[-10, 0], [0, 0], polar(20, radians(degrees))];
  function speedAfter(ground) {
    const crate = {
      name: "crate",
      position: [-1.55, 0.5],
      velocity: [speed, 0],
      mass: { fixedRotation: true },
      collider: box(1),
    };
    const smooth = [...ground, crate].map((entity) => ({ ...entity, material: material() }));
    return run(world(smooth), 5 / 3 / speed).body("crate").vx;
  }

  test.each([
    ["a chain", [chain([start, bend, top])]],
    ["segments", [segment(start, bend), segment(bend, top)]],
    ["a concave polygon", [polygon([start, bend, top, [top[0], -1], [-10, -1]])]],
  ])("on %s", (_, colliders) => {
    const onPlanes = speedAfter([GROUND, { position: { angle: radians(degrees) }, collider: GROUND.collider }]);
    expect(onPlanes).toBeGreaterThan(0.9 * speed);
    expectWithin(speedAfter(colliders.map((collider) => ({ collider }))), onPlanes, 0.02);
  });
});

/** The places of a pyramid's boxes, from the bottom left one at [0, 0], in units of their pitch. */
const pyramidCells = (base) => range(base).flatMap((row) => range(base - row).map((i) => [i + row / 2, row]));

test.each([
  { base: 10, density: 100 },
  { base: 7, density: 160 },
])("a pyramid of $base rows stands when a top $density times as dense drops 2 m onto it", ({ base, density }) => {
  const surface = material({ mu: 0.6 });
  const boxes = pyramidCells(base).map(([x, row], i) => {
    const isTop = row === base - 1;
    return {
      name: `box${i}`,
      position: [2 * x, 2 * row + (isTop ? 3 : 1)],
      mass: { density: isTop ? density : 1 },
      collider: box(2),
      material: surface,
    };
  });
  const sim = run(world([{ ...GROUND, material: surface }, ...boxes], 10), 15);
  expectWithin(statesOf(sim, boxes).at(-1).y, 2 * base - 1, 0.25);
  expect(topSpeed(sim, boxes)).toBeLessThan(0.01);
});

test.each([1, 0.4])("a fruit merged deep inside its neighbours eases out, and launches none (scale %d)", (scale) => {
  const scaled = (points) => points.map(([x, y]) => [scale * x, scale * y]);
  const radii = [0.254, 0.15, 0.33, 0.33, 0.557, 0.557, 0.428];
  const millimetres = path([-1746, 254, -1850, 644, -1169, 329, 1671, 1414, 1442, 557, -312, 559, 525, 661]);
  const places = millimetres.map(([x, y]) => [x / 1000, y / 1000]);
  const fruit = scaled(places).map((position, i) => ({
    name: `fruit${i}`,
    position,
    mass: { density: 1 },
    collider: circle(scale * radii[i]),
    material: { restitution: 0.1, friction: 0.3 },
  }));
  const sim = world([{ collider: chain(scaled(path([-2, 9, -2, 0, 2, 0, 2, 9]))) }, ...fruit]);
  expect(peaks(sim, 2, { rise: () => Math.max(...statesOf(sim, fruit).map(({ vy }) => vy)) }).rise).toBeLessThan(1.5);
});

test.each([
  { count: 1000, e: 0.5 },
  { count: 400, e: 0.1 },
])("a ball bounces off a small pyramid alike when $count discs land 500 m away", ({ count, e }) => {
  const bouncy = (e) => material({ e, mu: 0.5 });
  const near = [
    { ...GROUND, material: bouncy(1) },
    ...pyramidCells(4).map(([x, row]) => ({
      position: [0.41 * x, 0.4 * row + 0.2],
      mass: {},
      collider: box(0.4),
      material: bouncy(0.6),
    })),
    { name: "ball", position: [0.6, 4], mass: {}, collider: circle(0.1), material: bouncy(0.8) },
  ];
  const walls = [495, 505].map((x) => ({ position: [x, 10], collider: box(1, 20) }));
  const discs = range(count).map((i) => {
    const position = [496 + 0.22 * (i % 36) + stagger(i), 1 + 0.22 * Math.floor(i / 36)];
    return { position, velocity: [0, -5], mass: {}, collider: circle(0.1), material: bouncy(e) };
  });
  const rebound = (sim) => peaks(sim, 1, { vy: () => sim.body("ball").vy }).vy;
  const alone = rebound(world(near));
  expect(alone).toBeGreaterThan(3);
  expectNear(rebound(world([...near, ...walls, ...discs])), alone, 0.001);
});

test.each([12, 32, 64])("a stack of %d thin planks keeps its height, and one more makes no step in that", (count) => {
  function shareOfHeight(planks) {
    const stack = range(planks).map((i) => ({
      name: `plank${i}`,
      position: [0, 0.02 * i + 0.01],
      mass: {},
      collider: box(2, 0.02),
    }));
    return (statesOf(run(world([GROUND, ...stack]), 10), stack).at(-1).y + 0.01) / (0.02 * planks);
  }
  const withOneMore = shareOfHeight(count + 1);
  expect(withOneMore).toBeGreaterThan(0.85);
  expectWithin(withOneMore, shareOfHeight(count), 0.03);
});

test.each([
  { depth: 0.05, radius: 0.25 },
  { depth: 0.12, radius: 0.1 },
])("a ball with its centre $depth m under concave ground comes out on top", ({ depth, radius }) => {
  const surfaceAt = (x) => 0.5 * Math.sin(x);
  const hills = polygon([[10, -3], [-10, -3], ...range(41).map((i) => [i / 2 - 10, surfaceAt(i / 2 - 10)])]);
  function staysUnder(start) {
    const ball = { name: "ball", position: [start, surfaceAt(start) - depth], mass: {}, collider: { radius } };
    const { x, y } = run(world([{ collider: hills }, ball]), 4).body("ball");
    // One that comes out may roll off the end of the ground.
    return !(y >= surfaceAt(x) || Math.abs(x) > 10);
  }
  expect(
    range(40)
      .map((i) => 0.37 * i - 7)
      .filter(staysUnder),
  ).toEqual([]);
});

test.each([
  { spin: 3, sides: 32 },
  { spin: -5, sides: 11 },
])("a drum of $sides sides with no thickness keeps 150 shapes at $spin rad/s", ({ spin, sides }) => {
  const [radius, surface] = [2.2, material({ e: 0.2, mu: 0.5 })];
  const shapes = [circle(0.1), box(0.15, 0.12), segment([-0.05, 0], [0.05, 0], 0.05), polygon(ring(6, 0.1))];
  const load = lattice(18, 18, (row, column) => ({ x: 0.21 * column - 1.87, y: 0.21 * row - 1.87 }))
    .filter(({ x, y }) => Math.hypot(x, y) < 1.67)
    .slice(0, 150)
    .map((position, i) => ({ name: `shape${i}`, position, mass: {}, collider: shapes[i % 4], material: surface }));
  const sim = run(
    world([{ velocity: { spin }, collider: chain(ring(sides, radius), true), material: surface }, ...load]),
    7,
  );
  expect(statesOf(sim, load).filter(({ x, y }) => !(Math.hypot(x, y) < radius))).toEqual([]);
});

test.each([
  { kg: 300, drop: 2 },
  { kg: 1000, drop: 3 },
])("a dead block of $kg kg that falls $drop m onto light crates is not thrown back", ({ kg, drop }) => {
  const dead = material({ mu: 0.5 });
  const crates = lattice(5, 6, (i, j) => {
    return { position: [0.4 * (i - 2), 0.2 + 0.4 * j], mass: {}, material: dead, collider: box(0.4) };
  });
  const block = { name: "block", position: [0, 2.9 + drop], mass: { kg }, material: dead, collider: box(2, 1) };
  const sim = world([GROUND, ...crates, block]);
  while (sim.body("block").vy <= 0) sim.step();
  const { apex } = peaks(sim, 1.5, { apex: () => sim.body("block").y - 2.9 });
  expect(apex).toBeLessThan(0.02 * drop);
  expectWithin(sim.body("block").y, 2.9, 0.02);
});

test.each([
  { kg: 7, lead: 0.02 },
  { kg: 40, lead: 0.05 },
])("a ball of $kg kg that drives a light capsule into the ground does not sink into it", ({ kg, lead }) => {
  const dull = material({ e: 0.1, mu: 0.5 });
  const falling = (y, speed) => ({ position: [0, y], velocity: [0, -speed], material: dull });
  const capsule = {
    name: "capsule",
    ...falling(0.07 + lead, 4),
    mass: { kg: 0.4 },
    collider: segment([-0.2, 0], [0.2, 0], 0.07),
  };
  const ball = { name: "ball", ...falling(0.5 + lead, 8), mass: { kg }, collider: circle(0.35) };
  const sim = world([GROUND, capsule, ball]);
  const { depth } = peaks(sim, 0.5, { depth: () => 0.49 - sim.body("ball").y });
  expect(depth).toBeLessThan(0.005);
});

test.each([0.1, 0.5])("150 balls with e %d that fall 5 m into a bin have their shape back a second later", (e) => {
  const surface = material({ e, mu: 0.5 });
  const balls = lattice(10, 15, (i, j) => {
    const position = [0.115 + 0.25 * i + stagger(i + 10 * j), 5 + 0.25 * j];
    return { name: `ball${i}.${j}`, position, mass: {}, material: surface, collider: circle(0.1) };
  });
  const sim = run(world([...container(surface, 2.5), ...balls]), 2);
  const depths = balls.flatMap(({ name }) => sim.contacts(name).map(({ depth }) => depth));
  expect(depths.reduce((sum, depth) => sum + depth) / depths.length).toBeLessThan(0.003);
});

test.each([0.4, 1.8, 4])(
  "a concave body turned by %d rests where it lands, with a corner on the ground's middle",
  (angle) => {
    const points = L_OUTLINE.map(([x, y]) => [0.1 * x, 0.1 * y]);
    const corners = points.map((point) => toWorld({ x: 0, y: 0, angle }, point));
    const [x, y] = corners.reduce((lowest, corner) => (corner[1] < lowest[1] ? corner : lowest));
    const position = { x: -x, y: -y - 0.0005, angle };
    const body = { name: "body", position, mass: { fixedRotation: true }, collider: polygon(points) };
    const sim = world([{ collider: segment([-2, 0], [2, 0], 0) }, body]);
    const { moved } = peaks(sim, 1, { moved: () => Math.hypot(sim.body("body").x + x, sim.body("body").y + y) });
    expect(moved).toBeLessThan(0.002);
  },
);
