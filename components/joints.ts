// A joint is an entity of its own that names the two bodies it ties.
import { defineComponent } from "./schema.ts";

const ends = {
  a: { type: "entity", required: true, cascade: true, doc: "The first body." },
  b: { type: "entity", cascade: true, doc: "The second body. Left out, the world." },
  anchorA: { type: "point", default: [0, 0], unit: "m", doc: "In a's frame." },
  anchorB: { type: "point", default: [0, 0], unit: "m", doc: "In b's frame, or a world point." },
  collide: { default: false, doc: "Whether the two bodies still collide with each other." },
  breakForce: { type: "number", above: 0, slider: [1, 1000], unit: "N", doc: "A greater load removes the joint." },
} as const;

const length = { type: "number", min: 0, slider: [0, 5], unit: "m", doc: "Left out, the starting distance." } as const;
const restAngle = { type: "number", unit: "rad", doc: "a's angle less b's. Left out, as they start." } as const;

function checkEnds({ a, b }: { a: string | null; b: string | null }) {
  return a === b ? { field: "b", expected: "a body other than a" } : undefined;
}

function checkLimits(joint: { a: string | null; b: string | null; lower?: number; upper?: number }) {
  const { lower = -Infinity, upper = Infinity } = joint;
  return lower > upper ? { field: "upper", expected: `at least lower (${lower})` } : checkEnds(joint);
}

export const Rod = defineComponent("rod", { ...ends, length }, { check: checkEnds, doc: "Keeps a distance." });

export const Rope = defineComponent("rope", { ...ends, length }, { check: checkEnds, doc: "Limits a distance." });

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

export const Hinge = defineComponent(
  "hinge",
  {
    ...ends,
    restAngle,
    lower: { type: "number", slider: [-Math.PI, Math.PI], unit: "rad", doc: "Least turn of a from the rest angle." },
    upper: { type: "number", slider: [-Math.PI, Math.PI], unit: "rad", doc: "Most turn of a from the rest angle." },
    motorSpeed: { default: 0, slider: [-40, 40], unit: "rad/s", doc: "Of a against b, counter-clockwise." },
    maxTorque: { default: 0, min: 0, slider: [0, 100], unit: "N m", doc: "The motor's strength. 0 is no motor." },
  },
  { check: checkLimits, doc: "Pins two anchors together and lets the bodies turn." },
);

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
  },
  {
    doc: "Keeps anchorA on a line through anchorB, without turning.",
    check: (joint) =>
      joint.axis[0] === 0 && joint.axis[1] === 0
        ? { field: "axis", expected: "a direction other than [0, 0]" }
        : checkLimits(joint),
  },
);

export const Weld = defineComponent(
  "weld",
  { ...ends, restAngle },
  { check: checkEnds, doc: "Pins two anchors together and keeps the angle." },
);

export const JOINTS = [Rod, Rope, Spring, Hinge, Slider, Weld] as const;
