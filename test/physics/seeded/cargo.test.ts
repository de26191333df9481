// Heavy crates on light carriers. Such a load is a spring that is barely damped, and the least drive keeps it bouncing.
import { createSimulation } from "carom";
import { describe, expect, test } from "vitest";
import { box, circle, dynamic, fixed, lattice, material, plane, range } from "../../../bench/scene.mjs";
import { hingesAlong } from "../../../bench/workloads/pieces.mjs";
import { dice } from "./families.mjs";
import { namesOf } from "./properties.mjs";

const wood = material({ mu: 0.7 });
const TOP = 1.1;
const deck = (kg) => dynamic("deck", box(4.4, 0.1), wood, { y: TOP - 0.05, kg });

const CARRIERS = {
  "a shelf": (kg) => [deck(kg), ...[-1.5, 1.2].map((x) => fixed(box(0.3, 1), wood, { x, y: 0.5 }))],
  "a table": (kg) => [deck(kg), ...[-1.5, 1.5].map((x) => dynamic(`leg${x}`, box(0.3, 1), wood, { x, y: 0.5, kg }))],
  "a cart": (kg) => [
    deck(kg),
    ...[-1.6, 1.6].flatMap((x) => [
      dynamic(`wheel${x}`, circle(0.45), wood, { x, y: 0.45, kg }),
      { hinge: { a: `wheel${x}`, b: "deck", at: [x, 0.45], maxTorque: 100 } },
    ]),
  ],
  "a sprung platform": (kg) => [
    deck(kg),
    { slider: { a: "deck", axis: [0, 1] } },
    { spring: { a: "deck", anchorB: [0, 0], stiffness: 20000 * kg, damping: 1000 * kg } },
  ],
  "a bridge"(kg) {
    const planks = range(8).map((i) =>
      dynamic(`plank${i}`, box(0.6, 0.1), wood, { x: 0.6 * i - 2.1, y: TOP - 0.05, kg }),
    );
    const hinges = hingesAlong(namesOf(planks), 0.6, [-2.4, TOP - 0.05]);
    return [...planks, ...hinges, { hinge: { a: "plank7", at: [2.4, TOP - 0.05] } }];
  },
};

/** Short stacks of crates that are each 5 to 30 times as heavy as the deck. */
function cratesOn({ between, whole, magnitude }, kg) {
  const load = kg * magnitude(5, 30);
  return range(whole(3, 7)).flatMap((i) =>
    range(whole(1, 3)).map((j) => {
      const place = { x: 0.55 * i - 1.6 + between(-0.04, 0.04), y: TOP + 0.16 + 0.31 * j };
      return dynamic(`crate${i}.${j}`, box(0.45, 0.3), wood, { ...place, kg: load * between(0.5, 1.5) });
    }),
  );
}

describe.each(Object.keys(CARRIERS))("crates on %s", (carrier) => {
  test.each(range(8))("fall asleep where they were put (seed %d)", (seed) => {
    const roll = dice(seed);
    const kg = roll.magnitude(0.3, 3);
    const crates = cratesOn(roll, kg);
    const sim = createSimulation({ entities: [plane(wood), ...CARRIERS[carrier](kg), ...crates] });
    sim.step(360);
    expect(namesOf(crates).filter((name) => !sim.asleep(name))).toEqual([]);
    for (const { name, position } of crates) expect(Math.abs(sim.body(name).x - position.x)).toBeLessThan(0.1);
  });
});

/** Each gives the joints of a row of planks from x = 0 to `length`. */
const SPANS = {
  hinges: (names, pitch, length) => [
    ...hingesAlong(names, pitch, [0, 0]),
    { hinge: { a: names.at(-1), at: [length, 0] } },
  ],
  rods: (names, pitch, length) => [
    { rod: { a: names[0], anchorA: [-0.4 * pitch, 0], anchorB: [-0.1 * pitch, 0] } },
    ...names
      .slice(1)
      .map((a, i) => ({ rod: { a, b: names[i], anchorA: [-0.4 * pitch, 0], anchorB: [0.4 * pitch, 0] } })),
    { rod: { a: names.at(-1), anchorA: [0.4 * pitch, 0], anchorB: [length + 0.1 * pitch, 0] } },
  ],
};

describe.each(Object.keys(SPANS))("a bridge of %s that is built with no slack", (kind) => {
  test.each(range(12))("does not throw a crate that lands on it (seed %d)", (seed) => {
    const { between, pick, magnitude } = dice(seed);
    const [count, pitch, kg, drop] = [pick([4, 8, 20]), between(0.3, 0.8), magnitude(0.3, 10), pick([0.02, 0.3, 1])];
    const planks = range(count).map((i) => dynamic(`plank${i}`, box(pitch, 0.12), wood, { x: pitch * (i + 0.5), kg }));
    const place = { x: count * pitch * between(0.4, 0.6), y: 0.26 + drop, kg: kg * magnitude(1, 30) };
    const joints = SPANS[kind](namesOf(planks), pitch, count * pitch);
    const sim = createSimulation({ entities: [...planks, ...joints, dynamic("crate", box(0.5, 0.4), wood, place)] });
    sim.step(Math.ceil(60 * Math.sqrt(drop / 4.9)));
    const heights = range(120).map(() => {
      sim.step();
      return sim.body("crate").y - 0.26;
    });
    expect(Math.max(...heights)).toBeLessThan(0.04 + 0.1 * drop);
  });
});

test.each(range(12))("a flat net throws a crate no higher than it fell from (seed %d)", (seed) => {
  const { between, whole, magnitude } = dice(seed);
  const [columns, rows, kg] = [whole(8, 16), whole(2, 4), magnitude(0.5, 5)];
  const pitch = 4 / columns;
  const net = lattice(columns + 1, rows, (i, j) => {
    const [a, at] = [`knot${i}.${j}`, [pitch * i, -pitch * j]];
    return [
      dynamic(a, circle(0.45 * pitch), wood, { x: at[0], y: at[1], kg }),
      ...(i > 0 ? [{ rod: { a, b: `knot${i - 1}.${j}` } }] : []),
      ...(j > 0 ? [{ rod: { a, b: `knot${i}.${j - 1}` } }] : []),
      ...(i % columns === 0 ? [{ hinge: { a, at } }] : []),
    ];
  });
  const place = { x: between(1.5, 2.5), y: pitch / 2 + 0.5, kg: kg * magnitude(5, 60) };
  const sim = createSimulation({ entities: [...net, dynamic("crate", box(0.5, 0.4), wood, place)] });
  for (let tick = 0; tick < 90; tick++) {
    sim.step();
    expect(sim.body("crate").y).toBeLessThan(place.y);
  }
});

const GRADUAL_EDITS = {
  lighter: (kg, tick) => ({ mass: { kg: kg * (1 - tick / 400) } }),
  wider: (_, tick) => ({ collider: { width: 4.4 + tick / 1000 } }),
};

describe.each(Object.keys(GRADUAL_EDITS))("a shelf that is made %s in every tick", (edit) => {
  test.each(range(6))("does not shake its crates (seed %d)", (seed) => {
    const roll = dice(seed);
    const kg = roll.magnitude(0.5, 5);
    const crates = cratesOn(roll, kg);
    const sim = createSimulation({ entities: [...CARRIERS["a shelf"](kg), ...crates] });
    sim.step(90);
    for (let tick = 0; tick < 180; tick++) {
      sim.set("deck", GRADUAL_EDITS[edit](kg, tick));
      sim.step();
      for (const { name } of crates) expect(Math.abs(sim.body(name).vy)).toBeLessThan(0.02);
    }
  });
});
