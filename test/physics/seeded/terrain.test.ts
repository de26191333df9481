// Convex and concave bodies that tumble onto every kind of ground. CAROM_SEEDS=700 makes a longer search.
import { createSimulation } from "carom";
import { expect, test } from "vitest";
import {
  box,
  chain,
  circle,
  container,
  dynamic,
  fixed,
  kinematic,
  material,
  polar,
  polygon,
  range,
  segment,
  speedOf,
  TICK,
} from "../kit.ts";
import { dice } from "./families.mjs";

const WIDTH = 6;
/** In metres, among bodies of 0.2 to 0.4 m in radius. */
const [MAX_JUMP, MAX_LASTING_OVERLAP] = [0.03, 0.03];

const outline = (points) => (r) => polygon(points.map(([x, y]) => [r * x, r * y]));
const SHAPES = [
  (r) => circle(0.7 * r),
  (r) => box(1.3 * r, 0.8 * r),
  (r) => box(1.9 * r, 0.2 * r),
  (r) => segment([-0.7 * r, 0], [0.7 * r, 0], 0.2 * r),
  outline([
    [-0.7, -0.5],
    [0.8, -0.4],
    [0.2, 0.8],
  ]),
  outline([
    [-0.7, -0.7],
    [0.7, -0.7],
    [0.7, -0.3],
    [-0.2, -0.3],
    [-0.2, 0.7],
    [-0.7, 0.7],
  ]),
  outline(range(10).map((i) => polar(i % 2 ? 0.45 : 1, (i * Math.PI) / 5))),
];

/** Each is given the corners of a row of hills. */
const GROUNDS = {
  chain: (hills, surface) => [fixed(chain(hills), surface)],
  segments: (hills, surface) => hills.slice(1).map((end, i) => fixed(segment(hills[i], end, 0), surface)),
  polygon: (hills, surface) => [fixed(polygon([[0, 0], [WIDTH, 0], ...hills.toReversed()]), surface)],
  tiles: (hills, surface) =>
    hills
      .slice(1)
      .flatMap(([x, y]) =>
        range(Math.ceil(2 * y)).map((j) => fixed(box(0.5), surface, { x: x - 0.25, y: 0.25 + j / 2 })),
      ),
  lift: (_, surface) => [kinematic("lift", box(WIDTH + 1, 0.3), surface, { x: WIDTH / 2, y: 0.2, vy: 0.15 })],
};

function tumble(seed, ground, others = []) {
  const { between, pick, whole } = dice(seed);
  const surface = () => material({ e: pick([0, 0.1, 0.3, 0.6]), mu: between(0.1, 0.9) });
  const hills = range(2 * WIDTH + 1).map((i) => [i / 2, between(0.25, 0.9)]);
  const bodies = range(whole(8, 30)).map((i) =>
    dynamic(`body${i}`, pick(SHAPES)(between(0.2, 0.4)), surface(), {
      x: 0.5 + (i % WIDTH),
      y: 3 + Math.floor(i / WIDTH),
      angle: between(-3, 3),
      vx: between(-3, 3),
      spin: between(-6, 6),
      kg: between(0.5, 5),
    }),
  );
  const entities = [...container(surface(), WIDTH, 12), ...GROUNDS[ground](hills, surface()), ...bodies];
  return { sim: createSimulation({ entities: [...entities, ...others] }), names: bodies.map(({ name }) => name) };
}

const kinds = Object.keys(GROUNDS);
const scenes = range(Number(process.env.CAROM_SEEDS ?? 20)).map((seed) => ({
  seed,
  ground: kinds[seed % kinds.length],
}));

test.each(scenes)(
  "no body jumps, enters the ground or stays sunk in another ($ground, seed $seed)",
  ({ seed, ground }) => {
    const { sim, names } = tumble(seed, ground);
    const stateOf = (name) => ({ ...sim.massOf(name), speed: speedOf(sim.body(name)) });
    let [before, blow, jump, lowest] = [names.map(stateOf), 0, 0, Infinity];
    sim.on("impact", ({ speed }) => {
      blow = Math.max(blow, speed);
    });
    while (sim.time < 4) {
      blow = 0;
      sim.step();
      const after = names.map(stateOf);
      for (const [i, { x, y, speed }] of after.entries()) {
        const reach = (Math.max(speed, before[i].speed) + 2 * blow) * TICK;
        jump = Math.max(jump, Math.hypot(x - before[i].x, y - before[i].y) - reach);
        lowest = Math.min(lowest, y);
      }
      before = after;
    }
    expect(jump).toBeLessThan(MAX_JUMP);
    expect(lowest).toBeGreaterThan(0.25);
    const depths = names.flatMap((name) => sim.contacts(name).map(({ depth }) => depth));
    expect(Math.max(...depths)).toBeLessThan(MAX_LASTING_OVERLAP);
  },
);

// Among so many that hardly move, the broad phase keeps its old pairs, and lists them in another order.
const drifters = range(300).map((i) =>
  dynamic(`drifter${i}`, circle(0.02), material(), {
    x: 0.5 + (i % 50) / 10,
    y: 11 + Math.floor(i / 50) / 10,
    vx: 1e-3,
    gravityScale: 0,
  }),
);

test.each(scenes)("bodies that drift far above change no bit ($ground, seed $seed)", ({ seed, ground }) => {
  const [alone, watched] = [[], drifters].map((others) => {
    const { sim, names } = tumble(seed, ground, others);
    sim.step(180);
    return names.map((name) => sim.body(name));
  });
  expect(watched).toEqual(alone);
});
