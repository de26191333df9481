import type { Host } from "../api/host.ts";
import { definePlugin } from "../api/plugin.ts";
import { throwWaiting } from "../physics/bridge/faults.ts";
import { breakJoints } from "../physics/bridge/reports.ts";
import { fetchMotion, syncedKernel } from "../physics/bridge/sync.ts";

export const impulse = definePlugin({
  name: "impulse",
  doc: "Resolves the impacts in time order: bounce, grip and spin.",
  params: {
    gainLimit: {
      default: 10,
      min: 0,
      slider: [0, 50],
      unit: "radii/tick",
      doc: "Above this closing speed, restitution over 1 counts as 1 and kicks add nothing.",
    },
  },
  systems: [
    {
      phase: "motion",
      run(world) {
        const kernel = syncedKernel(world);
        if (kernel.resolveImpacts(true)) fetchMotion(world, kernel);
        breakJoints(world as Host, kernel);
        throwWaiting();
      },
    },
  ],
});
