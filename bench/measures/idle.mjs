// What scenery and sleepers cost: in a tick, in a snapshot and in a rollback.
import { median } from "../numbers.mjs";
import { box, circle, fixed, lattice, material, random, scene, solid } from "../scene.mjs";
import { sceneOf, timeCarom, timeRatio } from "./tools.mjs";

export const idle = {
  name: "idle",
  async run(scale) {
    const [small, large] = [1020, 10_200].map((count) => ({ scene: sceneOf("level", count * scale, { balls: 20 }) }));
    // The crates are asleep by the end of the warm-up, and the code is compiled.
    const timing = { warmup: 5000, ticksPerRound: 2000, inspect: "report" };
    const ticks = await timeCarom({ small, large }, timing);
    const timeBoth = (activity) => timeCarom({ small: { ...small, activity }, large: { ...large, activity } }, timing);
    const pushed = await timeBoth({ kind: "pushes", name: "ball0" });
    const saved = await timeBoth({ kind: "snapshots" });
    const snapshot = ({ report }) => ({ ms: median(report.slice(timing.warmup)) });
    return [
      timeRatio("a tick, with ten times the tiles and sleepers", ticks.large, ticks.small, 1.2),
      timeRatio("a tick with a body pushed, with the same", pushed.large, pushed.small, 1.2),
      timeRatio("a snapshot, with the same", snapshot(saved.large), snapshot(saved.small), 1.2),
    ];
  },
};

/** Storeys of 500 tiles, each with 50 balls that never stop. */
function busyLevel(storeys) {
  const [between, elastic] = [random(9), material({ e: 1 })];
  const tiles = lattice(storeys, 500, (storey, x) => fixed(box(1), elastic, { x, y: 8 * storey }));
  const balls = lattice(storeys, 50, (storey, i) => {
    const state = { x: 100 + 6 * i, y: 8 * storey + between(1, 5), vx: between(-3, 3) };
    return solid(`ball${storey}.${i}`, circle(0.3), elastic, state);
  });
  return scene([...tiles, ...balls], { g: 9.8, sleep: true });
}

export const rollback = {
  name: "rollback",
  async run(scale) {
    const [level, ticks] = [busyLevel(Math.ceil(10 * scale)), 8];
    // Both run as many ticks, or the plain one would be timed on code that is still being compiled.
    const setup = (kind) => ({ scene: level, activity: { kind, ticks } });
    const setups = { plain: setup("bursts"), rolledBack: setup("rollback") };
    const { plain, rolledBack } = await timeCarom(setups, { warmup: 240, ticksPerRound: 100, inspect: "report" });
    return [timeRatio("a restore, then 8 ticks with snapshots / 8 ticks", rolledBack, plain, 1.5)];
  },
};
