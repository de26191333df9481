// A motor that is far stronger than it need be stalls against what is in its way. It goes through nothing and fires nothing out.
import { describe, expect, test } from "vitest";
import {
  box,
  circle,
  dynamic,
  expectNear,
  expectWithin,
  fixed,
  G,
  largest,
  material,
  range,
  run,
  simulate,
  speedOf,
} from "../kit.ts";
import { dice } from "./families.mjs";

const SEEDS = range(8);

describe.each([0, 0.5])("at a restitution of %d", (e) => {
  const surface = material({ mu: 0.5, e });
  const ground = fixed(box(20, 1), surface, { y: -0.5 });
  const part = (roll, name, collider, state) =>
    dynamic(name, collider, surface, { kg: roll.magnitude(1, 20), ...state });
  const load = (roll, x) => part(roll, "load", roll.pick([box(0.5), circle(0.25)]), { x, y: 0.25 });
  const door = (roll, maxTorque) => [
    part(roll, "driven", box(2, 0.2), { x: 1, y: 1 }),
    { hinge: { a: "driven", at: [0, 1], motorSpeed: -roll.magnitude(0.5, 10), maxTorque } },
  ];
  const machines = {
    "a door on the floor": door,
    "a door on a crate": (roll, strength) => [
      ...door(roll, strength),
      part(roll, "load", box(0.5), { x: 1.5, y: 0.25 }),
    ],
    "a press": (roll, maxForce) => [
      load(roll, 0),
      part(roll, "driven", box(2, 0.4), { y: 1.5 }),
      { slider: { a: "driven", at: [0, 1.5], axis: [0, 1], motorSpeed: -roll.magnitude(0.5, 10), maxForce } },
    ],
    "an arm with a braked elbow": (roll, maxTorque) => [
      part(roll, "load", box(0.4), { x: 1.7, y: 0.2 }),
      part(roll, "driven", box(1, 0.15), { x: 0.5, y: 1 }),
      part(roll, "forearm", box(1, 0.15), { x: 1.5, y: 1 }),
      { hinge: { a: "driven", at: [0, 1], motorSpeed: -roll.magnitude(0.3, 5), maxTorque } },
      { hinge: { a: "forearm", b: "driven", at: [1, 1], maxTorque } },
    ],
    "a vice": (roll, maxForce) => [
      load(roll, 0),
      ...[-1, 1].flatMap((side) => {
        const name = side < 0 ? "driven" : "jaw";
        return [
          part(roll, name, box(0.15, 0.6), { x: 0.8 * side, y: 0.35 }),
          { slider: { a: name, at: [0.8 * side, 0.35], motorSpeed: -side, maxForce } },
        ];
      }),
    ],
  };

  test.each(Object.keys(machines))("%s comes to rest in touch", (name) => {
    for (const seed of SEEDS) {
      const roll = dice(seed);
      const entities = machines[name](roll, roll.magnitude(1e4, 1e9));
      const bodies = entities.filter(({ mass }) => mass).map((body) => body.name);
      const sim = simulate([ground, ...entities]);
      run(sim, 5, () =>
        expect(largest(bodies.map((body) => speedOf(sim.body(body)))), `seed ${seed}`).toBeLessThan(16),
      );
      expect(sim.asleep("driven"), `seed ${seed}`).toBe(true);
      expect(largest(sim.contacts().map(({ normalForce }) => normalForce))).toBeGreaterThan(2000);
      expectWithin(largest(sim.contacts().map(({ depth }) => depth)), 0, 0.02, `the overlap with seed ${seed}`);
    }
  });

  test("a press of up to a thousand times its weight gives all its force", () => {
    for (const seed of SEEDS) {
      const roll = dice(seed);
      const [kg, maxForce] = [2, 2 * G * roll.magnitude(30, 1000)];
      const slider = { a: "ram", at: [0, 1], axis: [0, 1], motorSpeed: -roll.magnitude(0.5, 5), maxForce };
      const sim = run(simulate([ground, part(roll, "ram", box(0.6), { y: 1, kg }), { slider }]), 4);
      expectNear(sim.contacts("ram")[0].normalForce, maxForce + kg * G, 0.01);
    }
  });
});
