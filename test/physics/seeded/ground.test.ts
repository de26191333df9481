// Smooth ground made of pieces can only push along its surface's normal, so any other push is a ghost collision.
// CAROM_SEEDS=1000 makes a longer search.
import { expect, test } from "vitest";
import {
  box,
  chain,
  circle,
  dynamic,
  fixed,
  floor,
  material,
  path,
  polygon,
  radians,
  range,
  ring,
  run,
  segment,
  simulate,
} from "../kit.ts";
import { dice } from "./families.mjs";

const SEEDS = range(Number(process.env.CAROM_SEEDS ?? 60));
const scaled = (r, values) => polygon(path(values.map((value) => r * value)));

/** Each reaches `r` below its origin. */
const SHAPES = [
  (r) => circle(r),
  (r) => box(2 * r),
  (r) => segment([-r, -r / 2], [r, -r / 2], r / 2),
  (r) => polygon(ring(4, r)),
  (r) => scaled(r, [-1, -1, 1, -1, 0.3, 0]),
  (r) => scaled(r, [-1, -1, 1, -1, 1, -0.3, -0.3, -0.3, -0.3, 1, -1, 1]),
];

const slab = ([from, to]) => polygon([to, from, [from[0], -0.5], [to[0], -0.5]]);
const pairsOf = (points) => points.slice(1).map((point, i) => [points[i], point]);
const partsOf = (body, points, surface) => [
  { name: "ground", position: {}, ...body },
  ...pairsOf(points).map((ends) => ({ part: { of: "ground" }, collider: slab(ends), material: surface() })),
];

/** Each is given the corners of the surface, from left to right. */
const GROUNDS = {
  chain: (points, surface) => [fixed(chain(points), surface())],
  segments: (points, surface) => pairsOf(points).map((ends) => fixed(segment(...ends), surface())),
  tiles: (points, surface) => pairsOf(points).map((ends) => fixed(slab(ends), surface())),
  polygon: (points, surface) => [
    fixed(polygon([...points.toReversed(), [points[0][0], -2], [points.at(-1)[0], -2]]), surface()),
  ],
};
const FLAT_GROUNDS = {
  ...GROUNDS,
  "a moving platform": (points, surface) => partsOf({ velocity: { x: 1.5 } }, points, surface),
  "a loose deck": (points, surface) => [
    ...partsOf({ mass: { kg: 50 } }, points, surface),
    { ...floor(), position: { y: -0.5 } },
  ],
};

/** Dull pieces are left to speculative contacts and lively ones to events, so their seams are the hard case. */
const mixedSurface = (pick) => () => material({ e: pick([0, 0.1, 0.5, 0.9]) });

test.each(Object.keys(FLAT_GROUNDS))("a body that tumbles along flat ground keeps its speed (%s)", (ground) => {
  for (const seed of SEEDS) {
    const { between, pick } = dice(seed);
    const width = pick([0.25, 0.5, 1]);
    const points = range(20 / width + 1).map((i) => [i * width - 10, 0]);
    const state = { x: between(-1, 1), y: between(0.8, 2), angle: pick([0, between(-3, 3)]), vx: between(-3, 3) };
    const shape = SHAPES[seed % SHAPES.length](between(0.1, 0.5));
    const body = dynamic("body", shape, material({ e: pick([0.2, 1]) }), state);
    const sim = simulate([...FLAT_GROUNDS[ground](points, mixedSurface(pick)), body]);
    let kick = 0;
    run(sim, 1.8, () => {
      kick = Math.max(kick, Math.abs(sim.body("body").vx - state.vx));
    });
    expect(kick, `seed ${seed}`).toBeLessThan(0.02);
  }
});

test.each(Object.keys(GROUNDS))("a body that slides over slight bends never stumbles (%s)", (ground) => {
  for (const seed of SEEDS) {
    const { between, pick } = dice(seed);
    const [width, bend] = [pick([0.25, 0.5, 1]), radians(pick([0.5, 1, 2]))];
    const points = range(20 / width + 1).map((i) => [
      i * width - 4,
      i * width < 4 ? 0 : (width * bend * between(-1, 1)) / 2,
    ]);
    const [r, vx] = [between(0.1, 0.5), between(2, 8)];
    const body = dynamic("body", SHAPES[seed % SHAPES.length](r), material(), { x: -2, y: r, vx });
    const sim = simulate([...GROUNDS[ground](points, material), { ...body, mass: { fixedRotation: seed % 4 === 3 } }]);
    let [last, stumble] = [vx, 0];
    run(sim, 2, () => {
      stumble = Math.max(stumble, Math.abs(sim.body("body").vx - last));
      last = sim.body("body").vx;
    });
    expect(stumble / vx, `seed ${seed}`).toBeLessThan(0.1);
  }
});

test.each([0.01, 0.05, 0.1])("a ball that lands %d m inside a springy tile's edge goes straight up", (inside) => {
  const tile = (x, e) => fixed(box(2, 1), material({ e }), { x, y: -0.5 });
  const ball = dynamic("ball", circle(0.4), material({ e: 1 }), { x: -inside, y: 1.4 });
  const sim = simulate([tile(-1, 0.8), tile(1, 0), ball]);
  run(sim, 0.6);
  let apex = 0;
  run(sim, 0.5, () => {
    apex = Math.max(apex, sim.body("ball").y - 0.4);
  });
  expect(sim.body("ball").vx).toBeCloseTo(0, 9);
  expect(apex).toBeCloseTo(0.8 ** 2, 2);
});
