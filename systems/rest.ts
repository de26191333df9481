import { definePlugin } from "../api/plugin.ts";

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
      // A body is sleepy once it has been slow for long enough. An island sleeps when all its bodies are.
      run(world, { params: { sleep, threshold, delay }, dt }) {
        if (!sleep) return;
        const { count, speed, quietTime, sleepy } = world.awakeColumns();
        for (let i = 0; i < count; i++) {
          quietTime[i] = speed[i] <= threshold ? quietTime[i] + dt : 0;
          sleepy[i] = quietTime[i] > delay ? 1 : 0;
        }
      },
    },
  ],
});
