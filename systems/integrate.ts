import { throwWaiting } from "./bridge/faults.ts";
import { breakJoints } from "./bridge/reports.ts";
import { fetchMotion, sendForces, syncedKernel } from "./bridge/sync.ts";
import type { Host } from "./host.ts";
import { definePlugin } from "./plugin.ts";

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
        if (!(world as Host).isRunning("impulse")) breakJoints(world, kernel);
        throwWaiting();
      },
    },
  ],
});
