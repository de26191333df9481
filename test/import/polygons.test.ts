import fc from "fast-check";
import { expect, test } from "vitest";
import { outlineFault } from "../../components/outline.ts";
import { polygonsOf } from "../../src/import/geometry/polygons.ts";
import { Budget } from "../../src/import/limits.ts";
import { ringArea, winding } from "./measure.ts";

const numRuns = Number(process.env.CAROM_SEEDS ?? 150);
const cut = (rings, evenOdd = false) => polygonsOf(rings, evenOdd, 5, new Budget());
const areaOf = (polygons) => polygons.reduce((sum, ring) => sum + ringArea(ring), 0);
const cell = (x, y) => [
  [x, y],
  [x + 1, y],
  [x + 1, y + 1],
  [x, y + 1],
];
const faultsOf = (polygons) => polygons.flatMap((ring) => outlineFault(ring, "polygon") ?? []);

test("any rings give valid polygons that cover what is inside them once, and nothing else", () => {
  // A coarse grid makes edges meet, overlap and cross at corners.
  const ringsOn = (step) =>
    fc.array(
      fc.array(fc.tuple(...[0, 1].map(() => fc.nat(8 / step).map((n) => n * step))), { minLength: 3, maxLength: 9 }),
      { minLength: 1, maxLength: 4 },
    );
  const samples = Array.from({ length: 400 }, (_, i) => [
    ((i * 0.754877) % 1) * 8 + 0.0123,
    ((i * 0.56984) % 1) * 8 + 0.0071,
  ]);
  const property = fc.property(fc.oneof(ringsOn(1), ringsOn(1 / 1024)), fc.boolean(), (rings, evenOdd) => {
    const polygons = cut(rings, evenOdd);
    const isInside = (point) => (evenOdd ? winding(rings, point) % 2 : winding(rings, point)) !== 0;
    const isClear = ([x, y]) =>
      cell(-0.5, -0.5).every(([dx, dy]) => isInside([x + dx * 2e-4, y + dy * 2e-4]) === isInside([x, y]));
    expect(faultsOf(polygons)).toEqual([]);
    expect(samples.filter((point) => isClear(point) && winding(polygons, point) !== Number(isInside(point)))).toEqual(
      [],
    );
  });
  fc.assert(property, { seed: 17, numRuns });
});

test("any cells give valid polygons of just their area", () => {
  const property = fc.property(fc.array(fc.nat(3), { minLength: 144, maxLength: 144 }), (values) => {
    const cells = values.flatMap((value, i) => (value > 0 ? [cell(i % 12, Math.floor(i / 12))] : []));
    const polygons = cut(cells);
    expect(faultsOf(polygons)).toEqual([]);
    expect(areaOf(polygons)).toBe(cells.length);
  });
  fc.assert(property, { seed: 17, numRuns });
});

test("a floor of any length has four corners, and a room's floor is not cut", () => {
  expect(cut(Array.from({ length: 5000 }, (_, x) => cell(x, 0))).map((ring) => ring.length)).toEqual([4]);
  const walls = Array.from({ length: 100 }, (_, i) => [i % 10, Math.floor(i / 10)]).filter((at) =>
    at.some((n) => n % 9 === 0),
  );
  const room = cut(walls.map(([x, y]) => cell(x, y)));
  expect(room.length).toBe(2);
  expect(room[1].toSorted()).toEqual([
    [0, 10],
    [0, 9],
    [10, 10],
    [10, 9],
  ]);
});

test("a ring of 20,000 corners with a hole keeps its area", () => {
  const circle = (radius, count) =>
    Array.from({ length: count }, (_, i) =>
      [Math.cos, Math.sin].map((wave) => radius * wave((2 * Math.PI * i) / count)),
    );
  const polygons = cut([circle(100, 20_000), circle(50, 5000)], true);
  expect(faultsOf(polygons)).toEqual([]);
  expect(areaOf(polygons) / (Math.PI * 7500)).toBeCloseTo(1, 5);
});
