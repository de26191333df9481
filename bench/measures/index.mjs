// What the workloads do not show: growth, odd bodies, worst ticks, sleep, churn, joints and garbage.
import { select } from "../select.mjs";
import { table } from "../tables.mjs";
import { collapseMeasures } from "./collapse.mjs";
import { growthMeasures } from "./growth.mjs";
import { importGrowth } from "./import.mjs";
import { joints } from "./joints.mjs";
import { outliers } from "./outliers.mjs";
import { bodyCount, rounded, sceneOf, timeCarom, timeRatio, workload } from "./tools.mjs";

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
      { steady: { scene }, churned: { scene, churn: swaps } },
      { inspect: "bytes" },
    );
    return [timeRatio(`swapping ${swaps} of ${bodyCount(scene)} bodies a tick / none`, churned, steady, 2)];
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
  ...collapseMeasures,
  sleep,
  churn,
  joints,
  importGrowth,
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
    met ? `**${rounded(value)}** ✓` : rounded(value),
    limit,
    detail,
  ]);
  return `${table(["measure", "what", "result", "at most", "from"], cells)}\n\nNode ${process.versions.node}`;
}
