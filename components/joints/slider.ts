import { defineComponent } from "../schema.ts";
import { checkAxis, dampingRatio, ends, frequency, restAngle, worldPoints } from "./ends.ts";

export const Slider = defineComponent(
  "slider",
  {
    ...ends,
    restAngle,
    axis: { type: "point", default: [1, 0], doc: "The direction of travel, in b's frame." },
    lower: { type: "number", slider: [-5, 5], unit: "m", doc: "Least travel of anchorA from anchorB." },
    upper: { type: "number", slider: [-5, 5], unit: "m", doc: "Most travel of anchorA from anchorB." },
    motorSpeed: { default: 0, slider: [-10, 10], unit: "m/s", doc: "Of a along the axis." },
    maxForce: { default: 0, min: 0, slider: [0, 500], unit: "N", doc: "The motor's strength. 0 is no motor." },
    frequency: { ...frequency, type: "number", doc: "Springs it towards no travel. Left out or 0, no spring." },
    dampingRatio: { ...dampingRatio, default: 0 },
  },
  { worldPoints, check: checkAxis, doc: "Keeps anchorA on a line through anchorB, without turning." },
);
