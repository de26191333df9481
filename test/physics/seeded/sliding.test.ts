// Bodies that slide and tumble over ground of many small pieces, and must not catch on a seam.
import { expect, test } from "vitest";
import { prop } from "../../../bench/workloads/pieces.mjs";
import {
  box,
  chain,
  dynamic,
  fixed,
  lattice,
  material,
  polygon,
  range,
  record,
  run,
  segment,
  simulate,
  solid,
} from "../kit.ts";
import { dice } from "./families.mjs";

const pairsOf = (points) => points.slice(1).map((point, i) => [points[i], point]);

/** Each takes the points of a surface from left to right. */
const GROUNDS = {
  "a chain": (points) => [chain(points)],
  segments: (points) => pairsOf(points).map(([from, to]) => segment(from, to)),
  "upright strips": (points) => pairsOf(points).map(([from, to]) => polygon([[from[0], -2], [to[0], -2], to, from])),
};

function groundOf(kind, height, [left, right], step, surface) {
  const points = range(Math.ceil((right - left) / step) + 1).map((i) => [left + i * step, height(left + i * step)]);
  return GROUNDS[kind](points).map((collider, i) => ({ name: `ground${i}`, ...fixed(collider, surface) }));
}

/** The impacts with the ground whose normal is far from the surface's. */
const catches = (impacts, slope) =>
  impacts.filter(({ a, b, x, normalX, normalY, speed }) => {
    const lean = Math.abs(normalX + normalY * slope(x)) / Math.hypot(1, slope(x));
    return (a.startsWith("ground") || b.startsWith("ground")) && speed > 0.3 && lean > 0.3;
  });

test.each(Object.keys(GROUNDS))("a box slides to and fro in a finely divided bowl of %s", (kind) => {
  for (const seed of range(12)) {
    const { between } = dice(seed);
    const [radius, thickness, ice] = [between(3, 9), between(0.12, 0.3), material({ e: between(0, 0.4) })];
    const height = (x) => (x * x) / (2 * radius);
    const x = -between(0.4, 0.8) * radius;
    const state = { x, y: height(x) + 0.7 * thickness + 0.06, angle: Math.atan(x / radius) };
    const sim = simulate([
      ...groundOf(kind, height, [-radius, radius], between(0.025, 0.05), ice),
      dynamic("box", box(between(0.5, 1), thickness), ice, state),
    ]);
    const impacts = record(sim, "impact");
    run(sim, 5);
    expect(
      catches(impacts, (x) => x / radius),
      `seed ${seed}`,
    ).toEqual([]);
  }
});

test.each(Object.keys(GROUNDS))("a crowd tumbles over hills of %s", (kind) => {
  for (const seed of range(25)) {
    const { between } = dice(seed);
    const [hill, vx, surface] = [
      between(0.1, 0.3),
      between(4, 10),
      material({ e: between(0, 0.3), mu: between(0, 0.5) }),
    ];
    const crowd = lattice(8, 6, (i, j) => {
      const state = {
        x: 0.55 * i,
        y: 0.7 + 0.55 * j,
        angle: between(0, 6),
        vx,
        vy: between(-3, 0),
        spin: between(-5, 5),
      };
      return solid(`p${i}.${j}`, prop(i + j, between(0.12, 0.2)), surface, state);
    });
    const sim = simulate([
      ...groundOf(kind, (x) => hill * Math.sin(x / 2), [-6, 40], between(0.15, 1), surface),
      ...crowd,
    ]);
    const impacts = record(sim, "impact");
    run(sim, 2);
    expect(
      catches(impacts, (x) => (hill / 2) * Math.cos(x / 2)),
      `seed ${seed}`,
    ).toEqual([]);
  }
});
