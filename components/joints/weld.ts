import { defineComponent } from "../schema.ts";
import { checkEnds, dampingRatio, ends, frequency, restAngle, worldPoints } from "./ends.ts";

export const Weld = defineComponent(
  "weld",
  {
    ...ends,
    restAngle,
    frequency: { ...frequency, type: "number", doc: "Lets it bend like a spring. Left out or 0, it is rigid." },
    dampingRatio: { ...dampingRatio, default: 0 },
  },
  { worldPoints, check: checkEnds, doc: "Pins two anchors together and keeps the angle." },
);
