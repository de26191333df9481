// How time and memory grow with the number of bodies.
import { rounded } from "../numbers.mjs";
import { timingOf } from "../workloads/index.mjs";
import { bodyCount, sceneOf, timeCarom, timeRatio, workload } from "./tools.mjs";

/** `limits` has one for each step between `counts`. With `maxBytes`, the largest world's memory is measured too. */
const growth = (name, counts, { limits = [15, 15], maxBytes } = {}) => ({
  name: `growth-${name}`,
  async run(scale) {
    const scenes = counts.map((count) => sceneOf(name, count * scale));
    const sizes = scenes.map(bodyCount);
    const setups = Object.fromEntries(scenes.map((scene, i) => [i, { scene }]));
    const results = await timeCarom(setups, { ...timingOf(workload(name).params), inspect: "bytes" });
    const times = sizes
      .slice(1)
      .map((size, i) => timeRatio(`time, ${size} / ${sizes[i]} bodies`, results[i + 1], results[i], limits[i]));
    if (!maxBytes) return times;
    const [{ bytes }, bodies] = [results[sizes.length - 1], sizes.at(-1)];
    return [
      ...times,
      {
        what: `bytes a body, of ${bodies}`,
        detail: `${rounded(bytes / 1e6)} MB`,
        value: bytes / bodies,
        limit: maxBytes,
      },
    ];
  },
});

export const growthMeasures = [
  growth("gas", [1000, 10_000, 100_000], { limits: [15, 20], maxBytes: 2500 }),
  growth("pile", [300, 3000, 30_000], { maxBytes: 2500 }),
  growth("ragdolls", [330, 3300]),
  growth("debris", [300, 3000]),
  growth("chains", [500, 5000]),
];
