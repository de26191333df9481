import { definePlugin } from "../api/plugin.ts";
import { finishMotion } from "../physics/bridge/motion.ts";
import { syncedKernel } from "../physics/bridge/sync.ts";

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
        syncedKernel(world).resolveImpacts();
        finishMotion(world, "impulse");
      },
    },
  ],
});
