// Ground that a game moves by setting its position in every tick, as a tween does.
import { expect, test } from "vitest";
import { prop } from "../../../bench/workloads/pieces.mjs";
import { box, dynamic, fixed, material, range, simulate, speedOf, TICK } from "../kit.ts";
import { dice } from "./families.mjs";

test.each(range(30))("a lift keeps what lies on it, and throws nothing when it stops (seed %d)", (seed) => {
  const { magnitude, whole } = dice(seed);
  const [speed, radius, count] = [magnitude(0.3, 5), magnitude(0.05, 0.4), whole(1, 4)];
  const surface = material({ e: 0.2, mu: 0.6, muRolling: 0.05 });
  const cargo = range(count).map((i) =>
    dynamic(`cargo${i}`, prop(seed + i, radius), surface, { x: 3 * radius * i, y: 1.1 * radius }),
  );
  const sim = simulate([{ name: "lift", ...fixed(box(12, 0.4), surface, { y: -0.2 }) }, ...cargo]);
  sim.step(180);
  const heights = cargo.map(({ name }) => sim.body(name).y);
  for (const tick of range(90)) {
    const rise = speed * TICK * Math.min(tick, 60);
    sim.set("lift", { position: { y: rise - 0.2 } });
    sim.step();
    for (const [i, { name }] of cargo.entries()) {
      expect(Math.abs(sim.body(name).y - rise - heights[i])).toBeLessThan(0.1 * radius);
      expect(speedOf(sim.body(name))).toBeLessThan(0.1);
    }
  }
});
