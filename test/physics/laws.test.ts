import { createSimulation } from "carom";
import { describe, expect, test } from "vitest";
import { laws } from "../../bench/laws/index.mjs";

const engine = {
  create(scene) {
    const sim = createSimulation(scene);
    return { step: () => sim.step(), body: (name) => sim.body(name), free() {} };
  },
};

/** By law name or prefix, so that an engine fitted to the published numbers would fail. */
const OTHER_PARAMETERS = {
  projectile: { vx: -31, vy: 2.5, g: 1.62, seconds: 3.5 },
  "drag-quadratic": { kg: 0.6, radius: 0.22, airDensity: 2.1, dragCoefficient: 0.9, g: 12 },
  "drag-linear": { speed: 0.7, k: 2.3, seconds: 1.5 },
  "bounce-e0.8": { height: 3.7, e: 0.71, radius: 0.033 },
  "bounce-forever": { height: 0.6, radius: 0.4, g: 24.8 },
  "bounce-trampoline": { height: 0.45, e: 1.31, radius: 0.25 },
  "bounce-x100": { unit: 640, e: 0.66, height: 1.3 },
  "bounce-x0.01": { unit: 0.0007, e: 0.87, height: 1.3 },
  "bounce-e": { height: 4.3, radius: 0.27, g: 3.7 },
  "comes-to-rest": { height: 0.9, radius: 0.04, e: 0.67 },
  "head-on": { radius: 0.37, gap: 0.41, kgA: 17, kgB: 0.3, vA: 1.1, vB: -6 },
  "oblique-cut": { radius: 0.0286, gap: 0.37, speed: 7.3, offsetShare: 0.83 },
  cradle: { radius: 0.013, gap: 0.21, speed: 0.9, count: 7 },
  "one-hits-two": { radius: 0.0286, gap: 0.55, speed: 11 },
  "fast-ball-wall": { radius: 0.004, gap: 3.3, speed: 2700, e: 0.35 },
  "fast-ball-ball": { radius: 0.02, gap: 4.1, e: 0.45, kgB: 6, vA: 900, vB: -350 },
  "slide-stop": { speed: 1.7, mu: 0.12, radius: 0.3, g: 3.7 },
  incline: { degrees: 33, mu: 0.45, muStatic: 0.75, radius: 0.035 },
  "skid-to-roll": { speed: 7.5, mu: 0.55, k: 0.9, radius: 0.22 },
  "rolling-resistance": { speed: 1.1, muRolling: 0.02, k: 0.67, radius: 0.03 },
  "oblique-bounce-slips": { mu: 0.11, vt: 9, vn: 3.3, e: 0.45, k: 0.67, radius: 0.03 },
  "oblique-bounce-grips": { mu: 0.9, vt: 1.2, vn: 6.1, e: 0.92, k: 0.5, radius: 0.3 },
  seam: { height: 0.8, radius: 0.23, e: 0.55 },
  tiles: { tiles: 45, tile: 0.3, size: 0.7, speed: 2.2 },
  "heavy-on-light": { ratio: 60, radius: 0.05 },
  gas: { count: 120, radius: 0.04, fill: 0.12, speed: 3.1, seed: 19, seconds: 10 },
  tower: { height: 8, size: 0.3, mu: 0.4, seconds: 8 },
  pyramid: { base: 11, size: 0.25, mu: 0.45, seconds: 8 },
  pendulum: { length: 2.3, degrees: 85, g: 12 },
  spring: { kg: 3.1, stiffness: 75, length: 2, amplitude: 0.8 },
  "hinge-period": { length: 2.2, thickness: 0.5, degrees: 70 },
};

test("there are 43 laws", () => expect(laws).toHaveLength(43));

describe.each(laws.map((law) => [law.name, law]))("%s", (name, law) => {
  test(law.expects, () => expect(law.measure(engine)).toBeLessThanOrEqual(law.tolerance));

  test("holds with other parameters", () => {
    const [, params] = Object.entries(OTHER_PARAMETERS).find(([prefix]) => name.startsWith(prefix));
    expect(law.measure(engine, params)).toBeLessThanOrEqual(law.tolerance);
  });
});
