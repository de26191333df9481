// A heavy body with no restitution stays down, whatever light things it lands on.
import { expect, test } from "vitest";
import { median } from "../../../bench/numbers.mjs";
import { box, container, dynamic, lattice, material, range, segment, simulate } from "../kit.ts";
import { dice } from "./families.mjs";
import { LOOPS } from "./soft-loops.ts";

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

function bar(name, [x, y], [endX, endY], radius, group) {
  const half = Math.hypot(endX - x, endY - y) / 2;
  const pose = { x: (x + endX) / 2, y: (y + endY) / 2, angle: Math.atan2(endY - y, endX - x), kg: 1 };
  return dynamic(name, { ...segment([-half, 0], [half, 0], radius), group }, dead, pose);
}

/** A ring of hinged links that lies flat, as a track does. */
function flatRing(span) {
  const row = range(span + 1).map((i) => 0.5 + 0.3 * i);
  const points = [...row.map((x) => [x, 0.05]), ...row.toReversed().map((x) => [x, 0.152])];
  return points.flatMap((at, i) => {
    const end = points[(i + 1) % points.length];
    return [
      bar(`link${i}`, at, end, at[1] === end[1] ? 0.05 : 0.02, ""),
      { hinge: { a: `link${i}`, b: `link${(i || points.length) - 1}`, at } },
    ];
  });
}

test.each(LOOPS)("a crate stays down on a ring of links that is %s", (_, meshOn) => {
  const rebounds = range(30).map((seed) => {
    const roll = dice(seed);
    const span = roll.whole(3, 8);
    return reboundFrom([...flatRing(span), ...meshOn("link0")], { width: 1 + 0.3 * span, height: 0.2 }, roll);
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

/** A Warren truss of hinged bars between two banks, with its deck 1 m up. */
function trussBridge(bays) {
  const deck = range(bays + 1).map((i) => [0.5 + 0.3 * i, 1]);
  const chord = range(bays).map((i) => [0.65 + 0.3 * i, 0.75]);
  const ends = chord.flatMap((node, i) => [
    [deck[i], deck[i + 1]],
    [deck[i], node],
    [deck[i + 1], node],
    ...(i > 0 ? [[chord[i - 1], node]] : []),
  ]);
  const barsAt = (node) => ends.flatMap((pair, i) => (pair.includes(node) ? `bar${i}` : []));
  return [
    ...ends.map(([from, to], i) => bar(`bar${i}`, from, to, 0.04, "truss")),
    ...[...deck, ...chord].flatMap((at) => {
      const [b, ...others] = barsAt(at);
      return others.map((a) => ({ hinge: { a, b, at } }));
    }),
    ...[deck[0], deck[bays]].map((at) => ({ hinge: { a: barsAt(at)[0], at } })),
  ];
}

test("a crate stays down on a truss bridge", () => {
  const rebounds = range(15).map((seed) => {
    const roll = dice(seed);
    const bays = roll.whole(5, 12);
    return reboundFrom(trussBridge(bays), { width: 1 + 0.3 * bays, height: 1 }, roll);
  });
  expect(median(rebounds)).toBeLessThan(0.2);
});
