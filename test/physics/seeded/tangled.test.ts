// Ragdolls, carts and welded frames that are put into the ground or into each other.
import { createSimulation } from "carom";
import { describe, expect, test } from "vitest";
import { prop, ragdoll } from "../../../bench/workloads/pieces.mjs";
import { box, circle, container, fixed, largest, lattice, material, range, solid, speedOf } from "../kit.ts";
import { dice } from "./families.mjs";
import { namesOf } from "./properties.mjs";

const wood = material({ mu: 0.7, muRolling: 0.05 });

const cart = (name, x, y) => [
  solid(name, box(2, 0.4), wood, { x, y: y + 0.6, density: 50 }),
  ...[-0.7, 0.7].flatMap((side) => [
    solid(`${name}.${side}`, circle(0.3), wood, { x: x + side, y: y + 0.3, density: 30 }),
    { hinge: { a: `${name}.${side}`, b: name, anchorB: [side, -0.3], maxTorque: 2 } },
  ]),
];

const trough = (name, x, y) => [
  solid(name, box(1, 0.2), wood, { x, y }),
  ...[-0.4, 0.4].flatMap((side) => [
    solid(`${name}.${side}`, box(0.2, 0.8), wood, { x: x + side, y: y + 0.5 }),
    { weld: { a: `${name}.${side}`, b: name, anchorB: [side, 0.5] } },
  ]),
];

const slab = ({ between }, x) => fixed(box(6, between(0.2, 1)), wood, { x, y: 1 });
const tiles = (x) => lattice(12, 4, (i, j) => fixed(box(0.5), wood, { x: x + i / 2 - 3, y: j / 2 + 0.25 }));

// Each is built round `x`, and its names start with `tag`.
const TANGLES = {
  "a ragdoll in a floor": (roll, x, tag) => [slab(roll, x), ...ragdoll(tag, [x, roll.between(0.2, 1.2)], 0)],
  "a ragdoll in tiles": ({ between }, x, tag) => [
    ...tiles(x),
    ...ragdoll(tag, [x + between(0, 0.5), between(0.1, 1.9)], 0),
  ],
  "a cart in a floor": (roll, x, tag) => [slab(roll, x), ...cart(tag, x, roll.between(0.3, 1.2))],
  "carts in each other": ({ between, whole }, x, tag) =>
    range(whole(2, 4)).flatMap((i) => cart(`${tag}${i}`, x + between(-0.8, 0.8), between(0, 0.4))),
  "troughs in each other": ({ between, whole }, x, tag) =>
    range(whole(2, 3)).flatMap((i) => trough(`${tag}${i}`, x + between(-0.4, 0.4), between(0.2, 0.8))),
  "a ragdoll and props in a cart": ({ between, whole }, x, tag) => [
    ...cart(`${tag}-cart`, x, 0),
    ...ragdoll(tag, [x + between(-1, 1), between(0.02, 0.5)], 0),
    ...range(whole(1, 3)).map((i) =>
      solid(`${tag}${i}`, prop(i, between(0.15, 0.5)), wood, { x: x + between(-1, 1), y: 0.6, density: 30 }),
    ),
  ],
};

const inRoom = (entities) => createSimulation({ entities: [...container(wood, 1000), ...entities] });

describe.each(Object.keys(TANGLES))("%s", (kind) => {
  test.each(range(10))("comes free with no launch, and rests (seed %d)", (seed) => {
    const entities = TANGLES[kind](dice(seed), 20, "one");
    const [sim, names] = [inRoom(entities), namesOf(entities)];
    for (let tick = 0; tick < 900; tick++) {
      sim.step();
      // Falling from the top of the tangle gives about 8 m/s.
      if (tick < 300) expect(largest(names.map((name) => speedOf(sim.body(name))))).toBeLessThan(12);
    }
    expect(sim.contacts().filter(({ depth }) => depth > 0.03)).toEqual([]);
    expect(names.filter((name) => !sim.asleep(name))).toEqual([]);
  });

  test.each(range(3))("does so alike beside another tangle, and after a restore (seed %d)", (seed) => {
    const entities = TANGLES[kind](dice(seed), 20, "one");
    const [alone, beside] = [inRoom(entities), inRoom([...entities, ...TANGLES[kind](dice(seed + 50), 500, "far")])];
    beside.step(5);
    const saved = beside.snapshot();
    beside.step(20);
    beside.restore(saved);
    beside.step(85);
    alone.step(90);
    for (const name of namesOf(entities)) expect(beside.body(name), name).toEqual(alone.body(name));
  });
});

test("a ragdoll that is put into a moving cart keeps its speed", () => {
  const moving = (entity) => (entity.mass ? { ...entity, velocity: { x: 10 } } : entity);
  const entities = [...cart("cart", 0, 0), ...ragdoll("doll", [0.7, -0.2], 0)].map(moving);
  const sim = createSimulation({ entities, settings: { gravity: { y: 0 } } });
  sim.step(120);
  expect(sim.contacts().filter(({ depth }) => depth > 0.01)).toEqual([]);
  expect(sim.body("doll.hip").vx).toBeCloseTo(10, 0);
});
