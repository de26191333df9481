// A query should cost what is near it, however large the scene.
import { box, chain, fixed, lattice, material, plane, random, range, scene, solid } from "../scene.mjs";
import { timeCarom, timeRatio } from "./tools.mjs";

const QUERIES = 1000;
const surface = material({ mu: 0.6 });

/** The same queries in a scene of `size` pieces and in one of 100 times as many, which must answer alike. */
const hundredfold = (name, what, size, build, activity) => ({
  name,
  async run(scale) {
    const few = Math.ceil(size * scale);
    const setup = (count) => ({ scene: scene(build(count), { g: 9.8 }), activity: activity(few) });
    const { small, large } = await timeCarom({ small: setup(few), large: setup(100 * few) }, { inspect: "report" });
    if (!small.report || small.report !== large.report)
      throw new Error(`${name}: found ${small.report} and ${large.report}`);
    return [timeRatio(`${QUERIES} ${what}`, large, small, 2)];
  },
});

/** Rays of about 2 m, down onto the first `width` metres of the ground. */
function shortRays(width) {
  const between = random(10);
  const lines = range(QUERIES)
    .map(() => between(1, width - 2))
    .map((x) => [
      [x, 1.5],
      [x + between(-0.5, 0.5), -0.5],
    ]);
  return { kind: "rays", lines, still: true };
}

const tiles = (count) =>
  lattice(Math.ceil(count / 10), 10, (x, storey) => fixed(box(1), surface, { x, y: -4 * storey }));
const hills = (count) => [fixed(chain(range(count).map((x) => [x, 0.4 * Math.sin(x)])), surface)];
const crates = (count) => [
  plane(surface),
  ...range(count).map((i) => solid(`crate${i}`, box(1), surface, { x: 2 * i, y: 0.5 })),
];
const askContacts = (count) => ({ kind: "contacts", names: range(QUERIES).map((i) => `crate${i % count}`) });

export const queryMeasures = [
  hundredfold("query-tiles", "short rays, with 100 times the tiles", 1000, tiles, (count) => shortRays(count / 10)),
  hundredfold("query-chain", "short rays, on a chain 100 times as long", 1000, hills, shortRays),
  hundredfold("query-contacts", "contacts(name), with 100 times the crates", 100, crates, askContacts),
];
