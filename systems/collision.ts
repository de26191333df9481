import type { Host } from "../api/host.ts";
import { definePlugin } from "../api/plugin.ts";
import { throwWaiting } from "../physics/bridge/faults.ts";
import { fetchMotion, syncedKernel } from "../physics/bridge/sync.ts";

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
        if (!(world as Host).isRunning("impulse") && kernel.resolveImpacts(false)) fetchMotion(world, kernel);
        throwWaiting();
      },
    },
  ],
});
