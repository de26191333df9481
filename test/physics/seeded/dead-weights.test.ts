// A heavy body with no restitution stays down, whatever light things it lands on.
import { expect, test } from "vitest";
import { median } from "../../../bench/numbers.mjs";
import { box, container, dynamic, lattice, material, range, segment, simulate } from "../kit.ts";
import { dice } from "./families.mjs";

const dead = material({ e: 0, mu: 0.6 });

/** The fastest that a crate rises after it lands on these, as a share of the speed that it was thrown down at. */
function reboundFrom(entities, { width, height }, { between, magnitude }) {
  const sim = simulate([...container(dead, width), ...entities]);
  sim.step(40);
  const speed = between(2, 10);
  const state = { x: width / 2 + between(-0.1, 0.1), y: height + 0.6, vy: -speed, kg: magnitude(10, 200) };
  sim.spawn(dynamic("crate", box(0.7), dead, state));
  let fastest = 0;
  for (const _ of range(40)) {
    sim.step();
    fastest = Math.max(fastest, sim.body("crate").vy);
  }
  return fastest / speed;
}

/** A ring of hinged links that lies flat, as a track does. */
function flatRing(span) {
  const row = range(span + 1).map((i) => 0.5 + 0.3 * i);
  const points = [...row.map((x) => [x, 0.05]), ...row.toReversed().map((x) => [x, 0.152])];
  return points.flatMap(([x, y], i) => {
    const [endX, endY] = points[(i + 1) % points.length];
    const half = Math.hypot(endX - x, endY - y) / 2;
    const pose = { x: (x + endX) / 2, y: (y + endY) / 2, angle: Math.atan2(endY - y, endX - x), kg: 1 };
    return [
      dynamic(`link${i}`, segment([-half, 0], [half, 0], y === endY ? 0.05 : 0.02), dead, pose),
      { hinge: { a: `link${i}`, b: `link${(i || points.length) - 1}`, at: [x, y] } },
    ];
  });
}

test("a crate stays down on a ring of links", () => {
  const rebounds = range(30).map((seed) => {
    const roll = dice(seed);
    const span = roll.whole(3, 8);
    return reboundFrom(flatRing(span), { width: 1 + 0.3 * span, height: 0.2 }, roll);
  });
  expect(median(rebounds)).toBeLessThan(0.15);
});

test.each([60, 150])("a crate stays down on a pavement of bricks, %d wide and 4 deep", (columns) => {
  const bricks = lattice(columns, 4, (i, j) =>
    dynamic(`brick${i}.${j}`, box(0.196), dead, { x: 0.2 * (i + 0.5 + 0.5 * (j % 2)), y: 0.196 * (j + 0.5), kg: 1 }),
  );
  const rebounds = range(9).map((seed) => reboundFrom(bricks, { width: 0.2 * columns + 0.1, height: 0.8 }, dice(seed)));
  expect(median(rebounds)).toBeLessThan(0.2);
});
