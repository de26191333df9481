// The queries against brute force on random scenes that keep changing, and their rules at the edges.
import { Collider, definePlugin, encodeSnapshot, Part, Position } from "carom";
import { describe, expect, test } from "vitest";
import { figureOf, gap, place, pointFigure, travel } from "./brute-force.ts";
import {
  ball,
  box,
  circle,
  expectFields,
  expectWithin,
  floor,
  polygon,
  random,
  range,
  segment,
  simulate,
  weightless,
} from "./kit.ts";

const SEEDS = Number(process.env.CAROM_SEEDS ?? 6);

function chance(seed) {
  const next = random(seed);
  const between = (low, high) => low + (high - low) * next();
  const pick = (list) => list[Math.floor(next() * list.length)];
  const point = (reach = 6) => [between(-reach, reach), between(-reach, reach)];
  const pose = (reach = 6) => ({
    x: between(-reach, reach),
    y: between(-reach, reach),
    angle: pick([0, between(-7, 7)]),
  });
  const star = (count) =>
    range(count).map((i) => place([between(0.3, 1.5), 0], { x: 0, y: 0, angle: (2 * Math.PI * i) / count }));
  const shape = () =>
    pick([
      () => circle(between(0.1, 1)),
      () => box(between(0.1, 2), between(0.1, 2)),
      () => segment(point(1), point(1), pick([0, 0.3])),
      () => polygon(star(pick([3, 5, 9]))),
      () => ({ shape: "chain", points: star(6), loop: pick([true, false]), radius: pick([0, 0.1]) }),
    ])();
  const collider = () => ({ ...shape(), layer: pick([1, 2, 2 ** 31 + 1]), mask: 0, sensor: next() < 0.15 });
  return { between, pick, point, pose, shape, collider };
}

/** Every collider that a filter lets through, by ascending index. */
function targetsOf(world, { mask = -1, sensors = false, ignore = [] }) {
  return [...world.query(Collider)].flatMap((e) => {
    const name = world.nameOf(e);
    const [collider, part] = [world.get(name, Collider), world.get(name, Part)];
    const body = part?.of ?? name;
    if (!(collider.layer & mask) || (collider.sensor && !sensors) || ignore.includes(name) || ignore.includes(body))
      return [];
    const pose = world.get(body, Position);
    const [x, y] = place([part?.x ?? 0, part?.y ?? 0], pose);
    return [
      { name: body, collider: name, figure: figureOf(collider, { x, y, angle: pose.angle + (part?.angle ?? 0) }) },
    ];
  });
}

function expectHit(hit, expected, figureAt) {
  expect([hit?.name, hit?.collider]).toEqual([expected?.name, expected?.collider]);
  if (!hit) return;
  expectWithin(hit.distance, expected.distance, 1e-6);
  const offset = (by) => pointFigure([hit.x + by * hit.normalX, hit.y + by * hit.normalY]);
  expectWithin(gap(offset(0), figureAt(hit.distance)), 0, 1e-8, "from the point to the shape");
  expectWithin(gap(offset(1e-7), expected.figure), 1e-7, 1e-10, "a step along the normal");
}

function compare(world, { between, pick, point, pose, shape }) {
  const names = [...world.query(Position)].map((e) => world.nameOf(e));
  const filter = pick([{}, { mask: 2 }, { sensors: true }, { mask: -2, ignore: [pick(names), pick(names), "nobody"] }]);
  const targets = targetsOf(world, filter);
  const touching = (figure) => targets.filter((target) => gap(figure, target.figure) <= 0);
  const namesIn = (figure) =>
    [...new Set(touching(figure).map(({ name }) => name))].sort((a, b) => world.indexOf(a) - world.indexOf(b));
  const [probe, from, to] = [shape(), pose(), point()];
  const start = [from.x, from.y];
  const [width, height] = [between(0.1, 4), between(0.1, 4)];
  const corner = (sign) => [from.x + (sign * width) / 2, from.y - (sign * height) / 2];
  expect(world.queryPoint(start, filter)).toEqual(namesIn(pointFigure(start)));
  expect(world.queryBox(corner(1), corner(-1), filter)).toEqual(
    namesIn(figureOf(box(width, height), { ...from, angle: 0 })),
  );
  expect(world.queryShape(probe, from, filter)).toEqual(namesIn(figureOf(probe, from)));

  const length = Math.hypot(to[0] - from.x, to[1] - from.y);
  const moving = (collider) => (distance) => {
    const share = distance / length;
    return figureOf(collider, {
      x: from.x + share * (to[0] - from.x),
      y: from.y + share * (to[1] - from.y),
      angle: from.angle,
    });
  };
  const hitsOf = (figureAt) =>
    targets
      .map((target) => ({ ...target, distance: travel(figureAt, length, target.figure) }))
      .filter(({ distance }) => distance > 0 && distance < Infinity)
      .sort((a, b) => a.distance - b.distance);
  const ray = moving(circle(0));
  const [expected, hits] = [hitsOf(ray), world.raycastAll(start, to, filter)];
  for (const i of range(Math.max(expected.length, hits.length))) expectHit(hits[i], expected[i], ray);
  expect(world.raycast(start, to, filter)).toEqual(hits[0]);
  if (touching(figureOf(probe, from)).length > 0) return;
  expectHit(world.shapecast(probe, from, to, filter), hitsOf(moving(probe))[0], moving(probe));
}

test.each(range(SEEDS))(
  "random scene %d agrees with brute force through edits, steps, column writes and restores",
  (seed) => {
    const dice = chance(seed + 1);
    const { between, pick, pose, collider } = dice;
    const all = (world, ...terms) => [...world.query(...terms)].map((e) => world.nameOf(e));
    const meddle = (world) => {
      const [position, colliders] = [world.columns(Position), world.columns(Collider)];
      for (const _ of range(2)) {
        const e = pick([...world.query(Collider)]);
        compare(world, dice);
        position.x[e] += between(-2, 2);
        position.angle[e] += 1;
        colliders.width[e] = between(0.1, 3);
        colliders.layer[e] ^= 2;
      }
    };
    const systems = [
      { name: "look", phase: "forces", run: (world) => compare(world, dice) },
      { name: "meddle", phase: "react", run: (world) => world.tick % 3 === 0 && meddle(world) },
    ];
    const sim = weightless([{ position: { y: -5, angle: 0.2 }, collider: { shape: "plane" } }], {
      plugins: [definePlugin({ name: "test", systems })],
    });
    const body = () => pick(all(sim, Position).filter((name) => !sim.get(name, Part)));
    const addBody = () =>
      sim.spawn({ position: pose(), velocity: { x: between(-9, 9), spin: between(-9, 9) }, collider: collider() });
    const addPart = () => sim.spawn({ part: { of: body(), ...pose(2) }, collider: collider() });
    for (const i of range(16)) i % 4 === 3 ? addPart() : addBody();
    let saved = sim.snapshot();
    const edits = [
      addBody,
      addPart,
      () => sim.remove(pick(all(sim, Collider))),
      () => sim.remove(pick(all(sim, Collider)), Collider),
      () => sim.set(body(), { position: pose() }),
      () => sim.set(body(), { collider: collider() }),
      () => all(sim, Part).length && sim.set(pick(all(sim, Part)), { part: { of: body(), ...pose(2) } }),
      () => all(sim, Part).length && sim.remove(pick(all(sim, Part)), Part),
      () => sim.step(),
      () => sim.step(2),
      () => (saved = sim.snapshot()),
      () => sim.restore(saved),
    ];
    for (const _ of range(30)) {
      pick(edits)();
      for (const _ of range(2)) compare(sim, dice);
    }
  },
);

test("asking changes neither the hash nor the snapshot, and a dozen worlds can ask in turn", () => {
  const make = (x) => simulate([floor(), ball({ x, y: 1 }, { e: 0.5 })]);
  const [asked, left] = [range(12).map(make), make(3)];
  for (const _ of range(40)) {
    left.step();
    asked.forEach((sim, x) => {
      sim.step();
      expectFields(sim.raycast([x, 5], [x, -5]), { y: sim.body("ball").y + 0.1 }, 1e-12);
    });
  }
  expect(asked[3].hash()).toBe(left.hash());
  expect(encodeSnapshot(asked[3].snapshot()).length).toBe(encodeSnapshot(left.snapshot()).length);
});

describe("on a floor of tiles", () => {
  const tiles = range(40).map((i) => ({ name: `tile ${i}`, position: [0.3 * i + 0.15, -0.15], collider: box(0.3) }));
  const wall = { name: "wall", position: [10.5, 1], collider: box(1, 2) };
  const level = () => weightless([...tiles, wall]);

  test("no ray slips down a seam", () => {
    const sim = level();
    for (const i of range(30)) expectFields(sim.raycast([0.3 * (i + 1), 1], [0.3 * (i + 1), -1]), { y: 0, normalY: 1 });
  });

  test.each([
    ["box", box(0.4, 0.7)],
    ["capsule", segment([0, -0.15], [0, 0.15], 0.2)],
  ])("a %s that stands on it slides to the wall, cannot go down, and can go up", (_, shape) => {
    const sim = level();
    expect(sim.shapecast(shape, [1, 0.35], [20, 0.35])).toMatchObject({ name: "wall", distance: expect.closeTo(8.8) });
    expectFields(sim.shapecast(shape, [1, 0.35], [20, 0.35]), { x: 10, y: 0.35, normalX: -1 });
    for (const y of [0.35, 0.34]) {
      expectFields(sim.shapecast(shape, [1.05, y], [1.05, -1]), { distance: 0 });
      expect(sim.shapecast(shape, [1.05, y], [1.05, 5])).toBeUndefined();
    }
  });

  test("a cast passes over the collider that holds its centre, and goes nowhere with no length", () => {
    expect(level().shapecast(circle(0.1), [10.5, 1], [10.5, -3]).name).toMatch(/tile/);
    expect(level().shapecast(circle(0.1), [1, 0.1], [1, 0.1])).toBeUndefined();
  });

  test("boxes may be flat or vast, rays very long, and the shape a plane", () => {
    const sim = level();
    expect(sim.queryBox([10.2, 1], [10.2, 1])).toEqual(["wall"]);
    expect(sim.queryBox([0, 1], [20, 1])).toEqual(["wall"]);
    expect(sim.queryBox([-Number.MAX_VALUE, 0.001], [Number.MAX_VALUE, Number.MAX_VALUE])).toEqual(["wall"]);
    expectFields(sim.raycast([0, 1], [1e15, 1]), { x: 10, distance: 10 });
    expect(sim.queryShape({ shape: "plane" }, { x: 0, y: 0.5, angle: Math.PI })).toEqual(["wall"]);
  });
});

test("a long chain far from the origin is hit at each of its corners, and again once it is replaced", () => {
  const chain = (rise) => ({ shape: "chain", points: range(5000).map((i) => [i / 10, rise * (i % 2)]) });
  const sim = weightless([{ name: "ground", position: [1e7, -1e7], collider: chain(1) }]);
  for (const rise of [0.25, 0.5, 0.125, 2]) {
    sim.set("ground", { collider: chain(rise) });
    for (let i = 1; i < 4999; i += 97) {
      expectFields(sim.raycast([1e7 + i / 10, 3 - 1e7], [1e7 + i / 10, -1 - 1e7]), { distance: 3 - rise * (i % 2) });
    }
  }
});

test("two planes overlap unless they face each other", () => {
  const sim = weightless([floor()]);
  const overlaps = (y, angle) => sim.queryShape({ shape: "plane" }, { x: 0, y, angle }).length;
  expect([overlaps(1, Math.PI), overlaps(-1, Math.PI), overlaps(1, 3), overlaps(1, 0)]).toEqual([0, 1, 1, 1]);
});

test("a contact hook can ask", () => {
  const seen = [];
  const onContact = { component: Position, run: (world) => seen.push(world.raycast([5, 1], [5, -1]).name) };
  simulate([floor(), ball({ y: 0.2 })], { plugins: [definePlugin({ name: "asker", contact: onContact })] }).step(20);
  expect(seen).toContain("floor");
});
