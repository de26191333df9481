import { defineComponent } from "../schema.ts";
import { checkLimits, dampingRatio, ends, frequency, restAngle, worldPoints } from "./ends.ts";

export const Hinge = defineComponent(
  "hinge",
  {
    ...ends,
    restAngle,
    lower: { type: "number", slider: [-Math.PI, Math.PI], unit: "rad", doc: "Least turn of a from the rest angle." },
    upper: { type: "number", slider: [-Math.PI, Math.PI], unit: "rad", doc: "Most turn of a from the rest angle." },
    motorSpeed: { default: 0, slider: [-40, 40], unit: "rad/s", doc: "Of a against b, counter-clockwise." },
    maxTorque: { default: 0, min: 0, slider: [0, 100], unit: "N m", doc: "The motor's strength. 0 is no motor." },
    frequency: { ...frequency, type: "number", doc: "Springs it towards the rest angle. Left out or 0, no spring." },
    dampingRatio: { ...dampingRatio, default: 0 },
  },
  { worldPoints, check: checkLimits, doc: "Pins two anchors together and lets the bodies turn." },
);
