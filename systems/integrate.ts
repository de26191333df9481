import { definePlugin } from "../api/plugin.ts";
import { sendForces } from "../physics/bridge/forces.ts";
import { finishMotion } from "../physics/bridge/motion.ts";
import { syncedKernel } from "../physics/bridge/sync.ts";

export const integrate = definePlugin({
  name: "integrate",
  doc: "Moves bodies through the tick, held by resting contacts and joints.",
  systems: [
    {
      phase: "motion",
      run(world) {
        const kernel = syncedKernel(world);
        sendForces(world, kernel);
        kernel.integrate();
        finishMotion(world, "integrate");
      },
    },
  ],
});
