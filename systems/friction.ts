import { definePlugin } from "../api/plugin.ts";
import { syncedKernel } from "../physics/bridge/sync.ts";

export const friction = definePlugin({
  name: "friction",
  doc: "Decides which contacts stick, slide or roll. Without it nothing has friction, not even an impact.",
  systems: [{ phase: "contact", run: (world) => syncedKernel(world).decideFriction() }],
});
