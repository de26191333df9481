import { definePlugin } from "../api/plugin.ts";
import { finishMotion } from "../physics/bridge/motion.ts";
import { isRunning } from "../physics/bridge/stages.ts";
import { syncedKernel } from "../physics/bridge/sync.ts";

export const collision = definePlugin({
  name: "collision",
  doc: "Sweeps each path against floors, walls and other bodies for the exact time of its next impact.",
  systems: [
    {
      phase: "motion",
      run(world) {
        const kernel = syncedKernel(world);
        kernel.sweepPaths();
        // With nothing to bounce them, bodies stop where they meet, and the resting contacts take over.
        if (!isRunning(world, "impulse")) kernel.resolveImpacts();
        finishMotion(world, "collision");
      },
    },
  ],
});
