// A workload is { name, aim, params, build(params) -> scene }. `aim` is the least for the fastest peer's time over
// Carom's. Of the params, `count` is about the number of dynamic bodies, and `ticks` makes it a whole run of that length.
// It may add `tuning` for the peers, the `region` that no body may leave, and `activity(params)` for more than steps.
import { box2dBenchmarks } from "./box2d.mjs";
import { games } from "./games.mjs";
import { heaps } from "./heaps.mjs";

export const workloads = Object.entries({ heaps, games, box2d: box2dBenchmarks }).flatMap(([suite, members]) =>
  members.map((workload) => ({ ...workload, suite })),
);

/** All that a process needs to run a workload, but for the engine. */
export function setupOf({ build, activity, tuning, region }, params) {
  const sized = { ...params, count: Math.max(1, Math.round(params.count)) };
  // Box2D ships with continuous collision on. The heaps spare it that cost.
  return { scene: build(sized), activity: activity?.(sized), tuning: { ccd: "ticks" in params, ...tuning }, region };
}

export const timingOf = ({ ticks, warmup }) => (ticks ? { ticks } : { warmup });
