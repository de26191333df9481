import { defineComponent } from "../schema.ts";
import { checkAxis, dampingRatio, ends, frequency, worldPoints } from "./ends.ts";

export const Wheel = defineComponent(
  "wheel",
  {
    ...ends,
    axis: { type: "point", default: [0, 1], doc: "The direction of the suspension, in b's frame." },
    frequency: {
      ...frequency,
      default: 2,
      doc: "Of b on this spring alone, or of a if b is the world. 0 is no spring.",
    },
    dampingRatio: { ...dampingRatio, default: 0.7 },
    lower: { type: "number", slider: [-2, 2], unit: "m", doc: "Least travel of anchorA from anchorB." },
    upper: { type: "number", slider: [-2, 2], unit: "m", doc: "Most travel of anchorA from anchorB." },
    motorSpeed: { default: 0, slider: [-40, 40], unit: "rad/s", doc: "Of a against b, counter-clockwise." },
    maxTorque: { default: 0, min: 0, slider: [0, 100], unit: "N m", doc: "The motor's strength. 0 is no motor." },
  },
  { worldPoints, check: checkAxis, doc: "Lets a turn freely, sprung along an axis of b." },
);
