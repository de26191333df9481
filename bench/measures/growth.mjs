// How time and memory grow with the number of bodies.
import { bodyCount, rounded, sceneOf, timeCarom, timeRatio, workload } from "./tools.mjs";

const growth = (name, counts) => ({
  name: `growth-${name}`,
  async run(scale) {
    const scenes = counts.map((count) => sceneOf(name, count * scale));
    const sizes = scenes.map(bodyCount);
    const setups = Object.fromEntries(scenes.map((scene, i) => [i, { scene }]));
    const results = await timeCarom(setups, { warmup: workload(name).params.warmup, inspect: "bytes" });
    const { bytes } = results[sizes.length - 1];
    return [
      ...sizes
        .slice(1)
        .map((size, i) => timeRatio(`time, ${size} / ${sizes[i]} bodies`, results[i + 1], results[i], 15)),
      {
        what: `bytes a body, of ${sizes.at(-1)}`,
        detail: `${rounded(bytes / 1e6)} MB`,
        value: bytes / sizes.at(-1),
        limit: 2000,
      },
    ];
  },
});

export const growthMeasures = [growth("gas", [1000, 10_000, 100_000]), growth("pile", [300, 3000, 30_000])];
