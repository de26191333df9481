// A load that is put out of its joint's reach comes back, and leaves what carries it in place.
import { describe, expect, test } from "vitest";
import { box, circle, dynamic, expectWithin, material, range, speedOf, weightless } from "../kit.ts";
import { dice } from "./families.mjs";

describe.each(["rod", "rope", "hinge"])("on a %s", (kind) => {
  /** How far the trolley has moved once the load is back. */
  function shiftOfTrolley(seed, kg, brake) {
    const { between } = dice(seed);
    const sim = weightless([
      dynamic("trolley", box(1, 0.4), material(), { y: 5, kg }),
      dynamic("load", circle(0.2), material(), { y: 3 }),
      { slider: { a: "trolley", at: [0, 5], ...brake } },
      { [kind]: { a: "load", b: "trolley", ...(kind === "hinge" && { at: [0, 5] }) } },
    ]);
    sim.step(5);
    sim.set("load", { position: { x: between(1, 3), y: between(2.5, 3) } });
    sim.step(90);
    const [load, trolley] = [sim.body("load"), sim.body("trolley")];
    const distance = Math.hypot(load.x - trolley.x, load.y - trolley.y);
    expect(distance, `seed ${seed}`).toBeLessThan(2.002);
    // The slider closes its own error with a slight tug, which a rope cannot take back.
    expect(distance, `seed ${seed}`).toBeGreaterThan(kind === "rope" ? 1.99 : 1.998);
    return trolley.x;
  }

  test("a free trolley moves by no more than its share of the mass", () => {
    for (const seed of range(8)) {
      const kg = dice(seed).magnitude(20, 1000);
      expectWithin(shiftOfTrolley(seed, kg, {}), 0, 3 / kg);
    }
  });

  test("a brake holds a light trolley", () => {
    for (const seed of range(8)) {
      const free = shiftOfTrolley(seed, 5, {});
      expectWithin(shiftOfTrolley(seed, 5, { maxForce: 1e5 }), 0, free / 4);
    }
  });
});

test.each([
  { rope: { a: "load", anchorB: [0, 2], length: 2 } },
  { slider: { a: "load", at: [0, 0], lower: -1, upper: 1 } },
])("a limit that draws a load back leaves it no speed: %j", (joint) => {
  for (const seed of range(20)) {
    const sim = weightless([dynamic("load", circle(0.2), material()), joint]);
    sim.step(3);
    sim.set("load", { position: { x: dice(seed).between(1, 3) } });
    sim.step(120);
    expect(speedOf(sim.body("load")), `seed ${seed}`).toBeLessThan(1e-9);
  }
});
