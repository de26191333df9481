import { syncedKernel } from "./bridge/sync.ts";
import { definePlugin } from "./plugin.ts";

export const friction = definePlugin({
  name: "friction",
  doc: "Decides which contacts stick, slide or roll. Without it nothing has friction, not even an impact.",
  systems: [{ phase: "contact", run: (world) => syncedKernel(world).decideFriction() }],
});
