// Heavy bodies that stand on light ones, to which they are welded or hinged.
import { describe, expect, test } from "vitest";
import { box, circle, dynamic, expectNear, floor, G, material, range, run, simulate } from "./kit.ts";
import { dice } from "./seeded/families.mjs";
import { energyMeter, namesOf } from "./seeded/properties.mjs";

const grip = { mu: 0.7, muRolling: 0.05 };
const part = (name, collider, state) => dynamic(name, collider, material(grip), state);

/** Each has a body named "load" of `kg`, and the rest weigh 1 kg apiece. Its lowest point is at `y`. */
const BUILDS = {
  table: (kg, y, width) => [
    part("load", box(width, 0.4), { y: y + 0.5, kg }),
    ...[-0.4 * width, 0.4 * width].flatMap((x, i) => [
      part(`foot${i}`, box(0.1, 0.3), { x, y: y + 0.15 }),
      { name: `joint${i}`, weld: { a: `foot${i}`, b: "load", at: [x, y + 0.3] } },
    ]),
  ],
  lamp: (kg, y, width) => [
    part("load", circle(0.3), { x: 0.03 * width, y: y + 1.35, kg }),
    part("pole", box(0.08, 1), { y: y + 0.6 }),
    part("foot0", box(0.8, 0.1), { y: y + 0.05 }),
    { weld: { a: "pole", b: "load", at: [0, y + 1.1] } },
    { weld: { a: "pole", b: "foot0", at: [0, y + 0.1] } },
  ],
  cart: (kg, y, width) => [
    part("load", box(width, 0.3), { y: y + 0.5, kg }),
    ...[-0.4 * width, 0.4 * width].flatMap((x, i) => [
      part(`foot${i}`, circle(0.3), { x, y: y + 0.3 }),
      { name: `joint${i}`, hinge: { a: `foot${i}`, b: "load", at: [x, y + 0.3] } },
    ]),
  ],
};

const groundForce = (sim) => sim.contacts("floor").reduce((sum, { normalForce }) => sum + normalForce, 0);

describe.each(Object.entries(BUILDS))("a %s", (_, build) => {
  test.each([1000, 10000])("of %d kg lands without springing back, and soon sleeps", (kg) => {
    for (const seed of range(10)) {
      const { between } = dice(seed);
      const entities = build(kg, between(0.05, 0.5), between(1, 3));
      const sim = simulate([floor(grip), ...entities]);
      const energy = energyMeter(sim, namesOf(entities), G);
      const start = energy();
      let lowest = start;
      run(sim, 2, () => {
        expect((energy() - lowest) / start, `seed ${seed}`).toBeLessThan(0.005);
        lowest = Math.min(lowest, energy());
      });
      expect(sim.asleep("load"), `seed ${seed}`).toBe(true);
    }
  });

  test("presses on the floor with its true weight", () => {
    const sim = run(simulate([floor(grip), ...build(1000, 0, 2)]), 2);
    expectNear(groundForce(sim), 1002 * G, 1e-3);
  });

  test("hands a box on the floor no more momentum than it has", () => {
    const entities = [...build(1000, 0, 2), part("box", box(0.2), { x: 1.4, y: 0.1, kg: 30 })];
    const moving = entities.map((entity) =>
      entity.mass && entity.name !== "box" ? { ...entity, velocity: { x: 1 } } : entity,
    );
    const sim = run(simulate([floor(), ...moving]), 2);
    const momentum = namesOf(entities).reduce((sum, name) => sum + sim.massOf(name).kg * sim.body(name).vx, 0);
    expect(sim.body("box").vx).toBeGreaterThan(0.5);
    expectNear(momentum, 1002, 1e-6);
  });
});

test("a table that rocks from one bouncy foot to the other comes to rest", () => {
  for (const seed of [...range(20), 70, 335, 508, 659]) {
    const { between } = dice(seed);
    const [load, ...rest] = BUILDS.table(1000, between(0.4, 1.2), between(0.8, 3));
    const bouncy = [floor(), { ...load, velocity: { spin: between(-0.3, 0.3) } }, ...rest].map((entity) =>
      entity.collider ? { ...entity, material: material({ e: 0.3, mu: 0.7 }) } : entity,
    );
    expect(run(simulate(bouncy), 4).asleep("load"), `seed ${seed}`).toBe(true);
  }
});

test.each([
  { what: "is sprung", edit: (sim) => sim.set("joint0", { weld: { frequency: 5, dampingRatio: 1 } }) },
  { what: "is removed", edit: (sim) => sim.remove("joint0") },
  { what: "holds a load that has become light", edit: (sim) => sim.set("load", { mass: { kg: 1 } }) },
])("a foot is no longer taken to be heavy once its weld $what", ({ edit }) => {
  const entities = BUILDS.table(1000, 0.1, 2);
  const sim = simulate([floor(grip), ...entities]);
  sim.step(1);
  edit(sim);
  const energy = energyMeter(sim, namesOf(entities), G);
  const start = energy();
  run(sim, 2, () => expect(energy() / start).toBeLessThan(1.002));
});
