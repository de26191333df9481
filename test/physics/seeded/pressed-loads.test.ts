// A motor finds what it presses stiff in time, however light that is.
import { describe, expect, test } from "vitest";
import { box, circle, dynamic, floor, largest, material, range, run, simulate, wall } from "../kit.ts";
import { dice } from "./families.mjs";

describe.each([0, 0.5])("at a restitution of %d", (e) => {
  const surface = material({ mu: 0.5, e });

  test.each([1, 3, 12])("a ram stops at %i light bodies against a wall", (count) => {
    const overlaps = range(20).map((seed) => {
      const { between, magnitude, pick } = dice(seed);
      const loads = range(count).map((i) => {
        const place = { x: 1.5 + 0.55 * (i % 3), y: 0.25 + 0.55 * Math.floor(i / 3), kg: magnitude(0.1, 0.5) };
        return dynamic(`load${i}`, pick([box(0.5), circle(0.25)]), surface, place);
      });
      const ram = dynamic("ram", box(0.6, 8), surface, { y: 4.05, kg: between(10, 30) });
      const slider = { a: "ram", at: [0, 4.05], motorSpeed: between(0.7, 1.5), maxForce: magnitude(1e3, 1e7) };
      const sim = simulate([floor({ mu: 0.5, e }), wall(3, { mu: 0.5, e }), ...loads, ram, { slider }]);
      let deepest = 0;
      run(sim, 4, () => {
        deepest = largest([deepest, ...sim.contacts().map(({ depth }) => depth)]);
      });
      expect(sim.body("ram").x).toBeGreaterThan(1);
      return deepest;
    });
    // A bouncy body that rattles counts as a crowd, where only a pair that has sunk in gets an event.
    expect(overlaps.filter((overlap) => overlap > 0.06).length).toBeLessThanOrEqual(e > 0 ? 1 : 0);
    expect(largest(overlaps)).toBeLessThan(0.12);
  });
});
