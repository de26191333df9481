// The fields and checks that the kinds of joint share.
import type { Point } from "../schema.ts";

export const ends = {
  a: { type: "entity", required: true, cascade: true, doc: "The first body." },
  b: { type: "entity", cascade: true, doc: "The second body. Left out, the world." },
  anchorA: { type: "point", default: [0, 0], unit: "m", doc: "In a's frame." },
  anchorB: { type: "point", default: [0, 0], unit: "m", doc: "In b's frame, or a world point." },
  collide: { default: false, doc: "Whether the two bodies still collide with each other." },
  breakForce: { type: "number", above: 0, slider: [1, 1000], unit: "N", doc: "A greater load removes the joint." },
  breakTorque: { type: "number", above: 0, slider: [1, 1000], unit: "N m", doc: "A greater torque removes the joint." },
} as const;

/** For the kinds whose two anchors start in one place. */
export const worldPoints = { at: { anchorA: "a", anchorB: "b" } } as const;

export const frequency = { min: 0, slider: [0, 20], unit: "Hz" } as const;
export const dampingRatio = { min: 0, slider: [0, 2], doc: "0 swings for ever, and 1 is critical damping." } as const;

export const length = {
  type: "number",
  min: 0,
  slider: [0, 5],
  unit: "m",
  doc: "Left out, the starting distance.",
} as const;
export const restAngle = { type: "number", unit: "rad", doc: "a's angle less b's. Left out, as they start." } as const;

export function checkEnds({ a, b }: { a: string | null; b: string | null }) {
  return a === b ? { field: "b", expected: "a body other than a" } : undefined;
}

export function checkLimits(joint: { a: string | null; b: string | null; lower?: number; upper?: number }) {
  const { lower = -Infinity, upper = Infinity } = joint;
  return lower > upper ? { field: "upper", expected: `at least lower (${lower})` } : checkEnds(joint);
}

export function checkAxis(joint: Parameters<typeof checkLimits>[0] & { axis: Point }) {
  const [x, y] = joint.axis;
  return x === 0 && y === 0 ? { field: "axis", expected: "a direction other than [0, 0]" } : checkLimits(joint);
}
