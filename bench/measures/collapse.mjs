// The slowest tick while a block of discs falls into a bin and piles up, against Box2D's.
import { circle, container, dynamic, material, random, scene } from "../scene.mjs";
import { startChild } from "../speed/run.mjs";
import { timeRatio } from "./tools.mjs";

const TICKS = 360;
const REPEATS = 3;

function collapseScene({ count, e, radius = 0.1, height = 5, mu = 0.5, seed = 6 }) {
  const between = random(seed);
  const surface = material({ e, mu });
  const columns = Math.ceil(Math.sqrt(2.5 * count));
  const cell = 2.5 * radius;
  const discs = Array.from({ length: count }, (_, i) =>
    dynamic(`b${i}`, circle(radius), surface, {
      x: ((i % columns) + 0.5) * cell + between(-0.2, 0.2) * radius,
      y: height + Math.floor(i / columns) * cell + between(-0.2, 0.2) * radius,
    }),
  );
  return scene([...container(surface, columns * cell), ...discs], { g: 9.8 });
}

/** Every repeat does the same work in a given tick, so its least time is the one least disturbed by other programs. */
function slowestTick(repeats) {
  const times = repeats[0].map((_, tick) => Math.min(...repeats.map((repeat) => repeat[tick])));
  const ms = Math.max(...times);
  return { ms, tick: times.indexOf(ms) + 2 };
}

const collapse = (e) => ({
  name: `collapse-e${e}`,
  async run(scale) {
    const scene = collapseScene({ count: Math.ceil(4000 * scale), e });
    const runs = ["carom", "box2d"].map((engine) => ({ engine, child: startChild(600_000), repeats: [] }));
    try {
      for (let repeat = 0; repeat <= REPEATS; repeat++) {
        for (const { engine, child, repeats } of runs) {
          await child.ask("create", { engine, scene });
          // The first tick also finishes loading the scene.
          await child.ask("step", { ticks: 1, limitMs: Infinity });
          const times = await child.ask("timeEachTick", { ticks: TICKS });
          // The first whole collapse is the warm-up.
          if (repeat > 0) repeats.push(times);
        }
      }
      const [ours, theirs] = runs.map(({ repeats }) => slowestTick(repeats));
      const ratio = timeRatio("slowest tick, Carom / Box2D", ours, theirs, 1);
      const { escaped } = await runs[0].child.ask("quality");
      return [
        { ...ratio, detail: `${ratio.detail}, at ticks ${ours.tick} and ${theirs.tick}` },
        { what: "bodies escaped", detail: "", value: escaped, limit: 0 },
      ];
    } finally {
      for (const { child } of runs) child.stop();
    }
  },
});

export const collapseMeasures = [collapse(0.1), collapse(0.9)];
