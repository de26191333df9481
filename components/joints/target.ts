import { defineComponent } from "../schema.ts";
import { checkEnds, dampingRatio, ends, frequency, restAngle, worldPoints } from "./ends.ts";

export const Target = defineComponent(
  "target",
  {
    ...ends,
    restAngle,
    maxForce: { type: "number", min: 0, slider: [0, 1000], unit: "N", doc: "Left out, no limit." },
    maxTorque: { type: "number", min: 0, slider: [0, 100], unit: "N m", doc: "Left out, no limit. 0 lets a turn." },
    frequency: { ...frequency, default: 5, doc: "For the pair's reduced mass. 0 is no pull." },
    dampingRatio: { ...dampingRatio, default: 1 },
  },
  { worldPoints, check: checkEnds, doc: "Pulls anchorA to anchorB, and a to its rest angle." },
);
