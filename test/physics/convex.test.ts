// Splitting polygons into convex pieces.
import { createSimulation } from "carom";
import { describe, expect, test } from "vitest";
import { outlineFault, signedArea, turn } from "../../components/outline.ts";
import { convexPieces } from "../../physics/convex.ts";
import { polygon, range, random as seeded } from "./kit.ts";

const pairs = (text) => text.split(",").map((pair) => pair.trim().split(" ").map(Number));
const edgesOf = (ring) => ring.map((corner, i) => [corner, ring[(i + 1) % ring.length]]);

/** The even-odd rule. */
const encloses = (ring, [x, y]) =>
  edgesOf(ring).filter(([a, b]) => a[1] > y !== b[1] > y && x < a[0] + ((y - a[1]) * (b[0] - a[0])) / (b[1] - a[1]))
    .length %
    2 ===
  1;

function expectCovered(outline, random) {
  const { pieces, internal } = convexPieces(outline);
  const holders = (point) => pieces.filter((piece) => edgesOf(piece).every(([a, b]) => turn(a, b, point) > 0)).length;
  const near = () => outline[Math.floor(random() * outline.length)].map((value) => value + 3 * (random() - 0.5));
  const wrong = range(60)
    .map(near)
    .filter((point) => holders(point) !== Number(encloses(outline, point)));
  expect(wrong, JSON.stringify(outline)).toEqual([]);
  pieces.forEach((piece, p) => {
    const beyond = ([a, b]) => [(a[0] + b[0]) / 2 + 1e-7 * (b[1] - a[1]), (a[1] + b[1]) / 2 - 1e-7 * (b[0] - a[0])];
    expect(edgesOf(piece).map((edge) => holders(beyond(edge)) > 0)).toEqual(internal[p] ?? piece.map(() => false));
    expect(edgesOf(piece).every(([a, b], i) => turn(a, b, piece[(i + 2) % piece.length]) > 0)).toBe(true);
  });
  return pieces;
}

describe.each([
  ["a ring", "0 0, 4 0, 4 4, 0 4, 0 0, 1 1, 1 3, 3 3, 3 1, 1 1", 12, 4],
  ["a ring whose hole winds the same way", "0 0, 4 0, 4 4, 0 4, 0 0, 1 1, 3 1, 3 3, 1 3, 1 1", 12, 4],
  ["two squares that share a corner", "0 0, 1 0, 1 1, 2 1, 2 2, 1 2, 1 1, 0 1", 2, 2],
  ["two squares joined by a line", "0 0, 1 0, 1 1, 2 2, 3 2, 3 3, 2 3, 2 2, 1 1, 0 1", 2, 2],
  ["a notch that reaches the far side", "0 0, 4 0, 4 2, 3 2, 2 0, 1 2, 0 2", 6, 2],
  ["an L", "0 0, 3 0, 3 1, 1 1, 1 3, 0 3", 5, 2],
  ["a closed square", "0 0, 1 0, 1 1, 0 1, 0 0", 1, 1],
])("%s", (_, text, area, count) => {
  test("keeps its shape from every start and in both windings", () => {
    const points = pairs(text);
    for (const start of range(points.length)) {
      const shifted = [...points.slice(start), ...points.slice(0, start)];
      for (const outline of [shifted, shifted.toReversed()]) {
        expect(outlineFault(outline, "polygon")).toBeUndefined();
        const pieces = expectCovered(outline, seeded(start + 1));
        expect([pieces.reduce((sum, piece) => sum + signedArea(piece), 0), pieces.length]).toEqual([area, count]);
      }
    }
  });
});

test("a square that is drawn twice over is a square", () => {
  const square = pairs("0 0, 2 0, 2 2, 0 2");
  const sim = createSimulation({ entities: [{ name: "square", collider: polygon([...square, ...square]) }] });
  expect(sim.queryPoint([1, 1])).toEqual(["square"]);
});

test("random stars, and random walks on a grid that touch themselves, are covered exactly once", () => {
  const random = seeded(5);
  for (const count of range(40)) {
    const star = range(count + 5).map((i) => {
      const [angle, radius] = [(2 * Math.PI * i) / (count + 5), 0.2 + 3 * random()];
      return [radius * Math.cos(angle), radius * Math.sin(angle)];
    });
    expectCovered(star, random);
  }
  for (let tried = 0; tried < 300; ) {
    const walk = range(5 + Math.floor(6 * random())).map(() => [Math.floor(4 * random()), Math.floor(4 * random())]);
    const crosses = ([a, b], [c, d]) => turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;
    const edges = edgesOf(walk);
    const isEmpty = !range(256).some((i) => encloses(walk, [(i % 16) / 5 + 0.013, (i >> 4) / 5 + 0.007]));
    if (isEmpty || outlineFault(walk, "polygon") || edges.some((one) => edges.some((other) => crosses(one, other))))
      continue;
    expectCovered(walk, random);
    tried++;
  }
});
