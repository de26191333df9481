import type { Host } from "../api/host.ts";
import { definePlugin } from "../api/plugin.ts";
import { throwWaiting } from "../physics/bridge/faults.ts";
import { breakJoints } from "../physics/bridge/reports.ts";
import { fetchMotion, sendForces, syncedKernel } from "../physics/bridge/sync.ts";

export const integrate = definePlugin({
  name: "integrate",
  doc: "Moves bodies through the tick, held by resting contacts and joints.",
  systems: [
    {
      phase: "motion",
      run(world) {
        const kernel = syncedKernel(world);
        sendForces(world, kernel);
        if (kernel.integrate()) fetchMotion(world, kernel);
        if (!(world as Host).isRunning("impulse")) breakJoints(world as Host, kernel);
        throwWaiting();
      },
    },
  ],
});
