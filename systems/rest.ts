import { definePlugin } from "../api/plugin.ts";
import { fetchMotion, syncedKernel } from "../physics/bridge/sync.ts";

export const rest = definePlugin({
  name: "rest",
  doc: "Stills quiet bodies and lets them sleep. A sleeper wakes by itself when anything about it changes.",
  params: {
    sleep: { default: true, doc: "Whether bodies may sleep." },
    threshold: {
      default: 0.02,
      min: 0,
      slider: [0, 1],
      unit: "radii/s",
      doc: "A held body slower than this is quiet.",
    },
    delay: { default: 0.5, min: 0, slider: [0, 3], unit: "s", doc: "How long all of an island must stay quiet." },
  },
  systems: [
    {
      phase: "contact",
      run(world, { params, dt }) {
        if (!params.sleep || dt === 0) return;
        const kernel = syncedKernel(world);
        if (kernel.sleepQuietIslands(params.threshold, params.delay, dt)) fetchMotion(world, kernel);
      },
    },
  ],
});
