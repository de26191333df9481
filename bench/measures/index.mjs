// What the workloads do not show: growth, odd bodies, worst ticks, sleep, churn, queries, rollback and garbage.

import { rounded } from "../numbers.mjs";
import { select } from "../select.mjs";
import { marked, table } from "../tables.mjs";
import { collapseMeasures } from "./collapse.mjs";
import { crowding } from "./crowding.mjs";
import { growthMeasures } from "./growth.mjs";
import { idle, rollback } from "./idle.mjs";
import { importGrowth } from "./import.mjs";
import { outliers } from "./outliers.mjs";
import { parts } from "./parts.mjs";
import { queryMeasures } from "./queries.mjs";
import { bodyCount, sceneOf, timeCarom, timeRatio, workload } from "./tools.mjs";

const sleep = {
  name: "sleep",
  async run(scale) {
    const heap = sceneOf("pile", 5000 * scale);
    const drowsy = { ...heap, settings: { ...heap.settings, rest: { sleep: true } } };
    const setups = { awake: { scene: heap }, sleeping: { scene: drowsy } };
    const { awake, sleeping } = await timeCarom(setups, { warmup: 1200, inspect: "asleep" });
    const ratio = timeRatio("sleep on / off, after 20 s", sleeping, awake, 0.1);
    return [{ ...ratio, detail: `${ratio.detail}, ${sleeping.asleep} of ${bodyCount(heap)} asleep` }];
  },
};

const churn = {
  name: "churn",
  async run(scale) {
    const scene = sceneOf("gas", 10_000 * scale);
    const swaps = Math.ceil(100 * scale);
    const { steady, churned } = await timeCarom(
      { steady: { scene }, churned: { scene, activity: { kind: "churn", count: swaps } } },
      { inspect: "bytes" },
    );
    return [timeRatio(`swapping ${swaps} of ${bodyCount(scene)} bodies a tick / none`, churned, steady, 2)];
  },
};

/** Both setups step the same two worlds as often, and differ only in how often they change over. */
const twoWorlds = {
  name: "two-worlds",
  async run(scale) {
    const scene = sceneOf("gas", 10_000 * scale);
    const changingEvery = (ticks) => ({ scene, activity: { kind: "twoWorlds", ticks } });
    const { apart, inTurn } = await timeCarom(
      { apart: changingEvery(20), inTurn: changingEvery(1) },
      { ticksPerRound: 40, inspect: "report" },
    );
    return [timeRatio("stepped in turn / 20 ticks at a time", inTurn, apart, 1.2)];
  },
};

/** The smallest allocation is 12 bytes or more, so under 1 byte a body rules out one for each body or contact. */
const allocation = (name) => ({
  name: `allocation-${name}`,
  async run(scale) {
    const [few, many] = [0.25, 1].map((share) => sceneOf(name, share * scale * workload(name).params.count));
    const setups = { small: { scene: few }, large: { scene: many } };
    const { small, large } = await timeCarom(setups, { warmup: 300, inspect: "allocation" });
    const detail = `${Math.round(small.allocation)} B with ${bodyCount(few)}, ${Math.round(large.allocation)} B with ${bodyCount(many)}`;
    const value = (large.allocation - small.allocation) / (bodyCount(many) - bodyCount(few));
    return [{ what: "bytes a tick for each further body", detail, value, limit: 1 }];
  },
});

const measures = [
  ...growthMeasures,
  outliers,
  crowding,
  ...collapseMeasures,
  sleep,
  churn,
  parts,
  importGrowth,
  twoWorlds,
  idle,
  rollback,
  ...queryMeasures,
  ...["gas", "pile", "galton", "rubble"].map(allocation),
];

export async function runMeasures({ only, scale = 1, onProgress } = {}) {
  if (!(scale > 0 && scale < Infinity)) throw new Error("The scale must be a positive number");
  const rows = [];
  for (const { name, run } of select(measures, only)) {
    onProgress?.(name);
    for (const row of await run(scale)) rows.push({ name, ...row, met: row.value <= row.limit });
  }
  return { scale, rows };
}

export function measuresMarkdown({ rows }) {
  const cells = rows.map(({ name, what, value, limit, met, detail }) => [
    name,
    what,
    marked(rounded(value), met),
    limit,
    detail,
  ]);
  return `${table(["measure", "what", "result", "at most", "from"], cells)}\n\nNode ${process.versions.node}`;
}
