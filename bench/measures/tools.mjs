// Shared by the measures. Each one returns rows of { what, detail, value, limit }, met when value <= limit.
import { rounded } from "../numbers.mjs";
import { timeSetups } from "../speed/run.mjs";
import { setupOf, workloads } from "../workloads/index.mjs";

export const workload = (name) => workloads.find((candidate) => candidate.name === name);

export const sceneOf = (name, count, params) =>
  setupOf(workload(name), { ...workload(name).params, count, ...params }).scene;

export const bodyCount = ({ entities }) => entities.filter(({ mass }) => mass).length;

/** Times Carom on each { scene, activity? }. No time cap applies, so that all are timed over the same ticks. */
export async function timeCarom(setups, options) {
  const withEngine = Object.entries(setups).map(([label, setup]) => [label, { engine: "carom", ...setup }]);
  const uncapped = { warmupLimitMs: Infinity, timedLimitMs: Infinity, hangMs: 600_000 };
  const results = await timeSetups(Object.fromEntries(withEngine), { ...uncapped, ...options });
  for (const [label, { status, reason }] of Object.entries(results)) {
    if (status !== "ok") throw new Error(`${label}: ${reason}`);
  }
  return results;
}

export const timeRatio = (what, over, under, limit) => ({
  what,
  detail: `${rounded(over.ms)} ms / ${rounded(under.ms)} ms`,
  value: over.ms / under.ms,
  limit,
});
