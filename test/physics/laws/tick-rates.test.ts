// The benchmark's laws hold to the same tolerances at other tick rates.
import { createSimulation } from "carom";
import { describe, expect, test } from "vitest";
import { laws } from "../../../bench/laws/index.mjs";

describe.each([30, 240])("at %d Hz", (tickRate) => {
  const engine = {
    create(scene) {
      const sim = createSimulation({ ...scene, tickRate });
      return { dt: sim.dt, step: () => sim.step(), body: (name) => sim.body(name), free() {} };
    },
  };

  test.each(laws.map((law) => [law.name, law]))("%s", (_, law) => {
    expect(law.measure(engine)).toBeLessThanOrEqual(law.tolerance);
  });
});
