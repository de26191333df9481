// Ground of pieces is one surface even if a hook sees each piece.
import { createSimulation } from "carom";
import { describe, expect, test } from "vitest";
import { box, chain, circle, dynamic, fixed, material, range, segment } from "../../../bench/scene.mjs";
import { hingesAlong } from "../../../bench/workloads/pieces.mjs";
import { dice } from "./families.mjs";

const ice = material();
const GROUNDS = [
  (starts, width) => starts.map((x) => fixed(box(width), ice, { x, y: -width / 2 })),
  (starts, width) => starts.map((x) => fixed(segment([x, 0], [x + width, 0]), ice)),
  (starts) => [fixed(chain(starts.map((x) => [x, 0])), ice)],
];
const SHAPES = [box(0.3, 0.25), circle(0.13), segment([-0.1, 0], [0.1, 0], 0.1)];

describe.each([
  ["a body", 1, "one-way", 100],
  ["a crowd", 12, "one-way", 30],
  ["a crowd", 12, "conveyor", 10],
])("%s of %d on %s pieces", (_, count, component, seeds) => {
  test.each(range(seeds))("lands and slides on, and neither trips nor falls through (seed %d)", (seed) => {
    const { between, pick } = dice(seed);
    const width = pick([0.25, 0.5, 1]);
    const flight = { vx: between(1, 25), vy: -between(0, 6), y: between(0.15, 0.8) };
    const starts = range(40 / width).map((i) => i * width - 3);
    const ground = pick(GROUNDS)(starts, width).map((piece) => ({ ...piece, [component]: {} }));
    const [shape, names] = [pick(SHAPES), range(count).map((i) => `link${i}`)];
    const links = names.map((name, i) => dynamic(name, shape, ice, { x: 0.4 * i + 0.2, ...flight }));
    const sim = createSimulation({ entities: [...ground, ...links, ...hingesAlong(names, 0.4, [0, 0]).slice(1)] });
    sim.step(70);
    for (const name of names) expect(sim.body(name).y).toBeGreaterThan(0);
    expect(names.reduce((sum, name) => sum + sim.body(name).vx, 0) / count / flight.vx).toBeCloseTo(1, 2);
  });
});
