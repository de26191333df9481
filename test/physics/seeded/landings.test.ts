// Things that land hard. The tick after a landing starts from the forces that stopped them, which must not throw them back.
import { expect, test } from "vitest";
import { ragdoll } from "../../../bench/workloads/pieces.mjs";
import { container, material, range, run, simulate } from "../kit.ts";
import { dice } from "./families.mjs";
import { energyMeter, namesOf } from "./properties.mjs";

test("ragdolls that land on each other get no energy back in a later tick", () => {
  for (const seed of range(60)) {
    const { between } = dice(seed);
    const dolls = range(3).flatMap((i) => ragdoll(`doll${i}`, [3 + between(0, 0.6), 0.5 + 2 * i + between(0, 0.2)], i));
    const sim = simulate([...container(material({ mu: 0.6 }), 8), ...dolls], { g: 9.8 });
    const energy = energyMeter(sim, namesOf(dolls));
    const start = energy();
    let before = start;
    run(sim, 1.5, () => {
      const now = energy();
      expect((now - before) / start, `seed ${seed}, tick ${sim.tick}`).toBeLessThan(1e-3);
      before = now;
    });
  }
});
