import { defineComponent } from "../schema.ts";
import { checkEnds, ends, length } from "./ends.ts";

export const Spring = defineComponent(
  "spring",
  {
    ...ends,
    length,
    stiffness: { default: 50, min: 0, slider: [0, 500], unit: "N/m", doc: "Force per unit of stretch." },
    damping: { default: 0, min: 0, slider: [0, 20], unit: "N s/m", doc: "Force per unit of stretching speed." },
  },
  { check: checkEnds, doc: "Pulls or pushes towards its length." },
);
