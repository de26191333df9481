import { definePlugin } from "../api/plugin.ts";
import { PAIR_RULES } from "../components/material.ts";
import { throwWaiting } from "../physics/bridge/faults.ts";
import { syncedKernel } from "../physics/bridge/sync.ts";

export const contacts = definePlugin({
  name: "contacts",
  doc: "Lists what touches now, and mixes each pair's materials.",
  params: {
    restitutionRule: { choices: PAIR_RULES, default: "min", doc: "How a pair's restitutions mix." },
    frictionRule: { choices: PAIR_RULES, default: "geometric", doc: "How a pair's frictions mix." },
  },
  systems: [
    {
      phase: "contact",
      run(world) {
        syncedKernel(world).updateContacts();
        throwWaiting(world);
      },
    },
  ],
});
