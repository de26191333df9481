import { defineComponent } from "../schema.ts";
import { checkEnds, dampingRatio, ends, frequency, length } from "./ends.ts";

export const Spring = defineComponent(
  "spring",
  {
    ...ends,
    length,
    stiffness: { default: 50, min: 0, slider: [0, 500], unit: "N/m", doc: "Force per unit of stretch." },
    damping: { default: 0, min: 0, slider: [0, 20], unit: "N s/m", doc: "Force per unit of stretching speed." },
    frequency: { ...frequency, type: "number", insteadOf: "stiffness", doc: "For the pair's reduced mass." },
    dampingRatio: { ...dampingRatio, type: "number", insteadOf: "damping" },
  },
  { check: checkEnds, doc: "Pulls or pushes towards its length." },
);
