// Loops of small bodies on long arms stretch sideways to their force. They must still keep their angular momentum.
import { describe, expect, test } from "vitest";
import { sum } from "../../../bench/numbers.mjs";
import { circle, dynamic, material, range, weightless } from "../kit.ts";
import { dice } from "./families.mjs";
import { energyMeter, namesOf } from "./properties.mjs";
import { LOOPS } from "./soft-loops.ts";

const JOINTS = {
  "free hinges": (ends) => ({ hinge: ends }),
  "hinges with limits": (ends) => ({ hinge: { ...ends, lower: -3, upper: 3 } }),
  "welds that bend": (ends) => ({ weld: { ...ends, frequency: 5, dampingRatio: 0.5 } }),
};

describe.each(LOOPS)("in %s loops", (_, meshOn) => {
  test.each(Object.entries(JOINTS))("a web of beads and %s spins on, and no faster", (_, jointOf) => {
    for (const seed of range(12)) {
      const { between, magnitude, whole } = dice(seed);
      const spin = between(1, 4);
      const points = range(whole(6, 14)).map(() => [between(-1.5, 1.5), between(-1.5, 1.5)]);
      const beads = points.map(([x, y], i) => {
        const state = { x, y, vx: -spin * y, vy: spin * x, spin, kg: magnitude(1, 10) };
        return dynamic(`bead${i}`, { ...circle(0.05), group: "web" }, material(), state);
      });
      const joints = points.flatMap(([x, y], i) =>
        [1, 2, 3].map((step) => {
          const other = (i + step) % points.length;
          return jointOf({
            a: `bead${i}`,
            b: `bead${other}`,
            at: [(x + points[other][0]) / 2, (y + points[other][1]) / 2],
          });
        }),
      );
      const sim = weightless([...beads, ...joints, ...meshOn("bead0")]);
      function momentumOf(name) {
        const [{ kg, inertia }, body] = [sim.massOf(name), sim.body(name)];
        return kg * (body.x * body.vy - body.y * body.vx) + inertia * body.spin;
      }
      const energy = energyMeter(sim, namesOf(beads), 0);
      const momentum = () => sum(namesOf(beads).map(momentumOf));
      const before = [energy(), momentum()];
      sim.step(240);
      expect(energy() / before[0], `seed ${seed}`).toBeLessThan(1.002);
      expect(Math.abs(momentum() / before[1] - 1), `seed ${seed}`).toBeLessThan(0.002);
    }
  });
});
