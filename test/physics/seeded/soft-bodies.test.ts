// Stiff springs vibrate many times in a tick. A blow must not leave them with more energy than it brought.
import { describe, expect, test } from "vitest";
import { largest, sum } from "../../../bench/numbers.mjs";
import { box, circle, container, dynamic, material, range, simulate } from "../kit.ts";
import { dice } from "./families.mjs";
import { energyMeter, namesOf } from "./properties.mjs";

const PITCH = 0.12;

/** Beads with a spring to each neighbour, across corners too. */
function jelly(columns: number, rows: number, y: number, { surface, stiffness, damping }, velocity = {}) {
  const cells = range(columns * rows).map((i) => ({
    name: `n${i}`,
    column: i % columns,
    row: Math.floor(i / columns),
  }));
  const beads = cells.map(({ name, column, row }) =>
    dynamic(name, circle(0.04), surface, { x: 2 + PITCH * column, y: y + PITCH * row, kg: 0.1, ...velocity }),
  );
  const springs = cells.flatMap((a, i) =>
    cells.slice(0, i).flatMap((b) => {
      const apart = Math.hypot(a.column - b.column, a.row - b.row);
      return apart < 2 ? [{ spring: { a: a.name, b: b.name, length: PITCH * apart, stiffness, damping } }] : [];
    }),
  );
  return [...beads, ...springs];
}

const crate = ({ magnitude }, { surface }, speed: number) =>
  dynamic("crate", box(0.6), surface, { x: 2.2, y: 2, vy: -speed, kg: magnitude(1, 100) });

const SCENES = {
  "a jelly that is thrown at a wall": (roll, stuff) => jelly(4, 4, 1, stuff, { vx: 30, vy: roll.between(-20, 20) }),
  "a jelly under a falling crate": (roll, stuff) => [...jelly(4, 4, 0.05, stuff), crate(roll, stuff, 8)],
  "a jelly of a hundred beads under a falling crate": (roll, stuff) => [
    ...jelly(10, 10, 0.05, stuff),
    crate(roll, stuff, 15),
  ],
  "beads on stiff springs to the ground": (roll, stuff) => [
    ...range(3).flatMap((i) => [
      dynamic(`n${i}`, circle(0.08), stuff.surface, { x: 2 + 0.2 * i, y: 1.2, kg: 0.1 }),
      ...[-0.6, 0.6].map((x) => ({
        spring: { a: `n${i}`, anchorB: [2 + 0.2 * i + x, 0.4], length: 1, stiffness: stuff.stiffness },
      })),
    ]),
    crate(roll, stuff, 40),
  ],
  "a cord of springs that catches a crate": (roll, stuff) => [
    ...jelly(5, 1, 1, stuff),
    ...[0, 4].map((i) => ({ hinge: { a: `n${i}`, at: [2 + PITCH * i, 1] } })),
    crate(roll, stuff, 8),
  ],
};

function energyOf(sim, entities) {
  const ofSpring = ({ spring }) => {
    const a = sim.body(spring.a);
    const b = spring.b ? sim.body(spring.b) : { x: spring.anchorB[0], y: spring.anchorB[1] };
    return 0.5 * spring.stiffness * (Math.hypot(a.x - b.x, a.y - b.y) - spring.length) ** 2;
  };
  return energyMeter(sim, namesOf(entities))() + sum(entities.filter(({ spring }) => spring).map(ofSpring));
}

/** The most energy that the scene has after any tick, as a share of what it starts with. */
function peakEnergy(build, seed: number) {
  const roll = dice(seed);
  const surface = material({ mu: roll.pick([0, 0.5]), e: roll.pick([0, 0.3, 0.7]) });
  const entities = build(roll, { surface, stiffness: roll.magnitude(3e3, 1e5), damping: roll.pick([0, 1]) });
  const sim = simulate([...container(surface, 4, 4), ...entities]);
  const start = energyOf(sim, entities);
  const energies = range(40).map(() => {
    sim.step();
    return energyOf(sim, entities);
  });
  return largest(energies) / start;
}

describe.each(Object.entries(SCENES))("%s", (_, build) => {
  test.each(range(10))("gains no energy (seed %d)", (seed) => {
    expect(peakEnergy(build, seed)).toBeLessThan(1.05);
  });
});

test.each([12, 29, 53, 89])("a jelly whose beads are driven into the floor keeps its shape (seed %d)", (seed) => {
  expect(peakEnergy(SCENES["a jelly of a hundred beads under a falling crate"], seed)).toBeLessThan(1.05);
});

test.each(range(12))("a light plate on a stiff spring throws back a heavy, fast ball (seed %d)", (seed) => {
  const { between, magnitude } = dice(seed);
  const speed = between(10, 30);
  const sim = simulate([
    dynamic("plate", box(1, 0.1), material(), { y: 2 }),
    { slider: { a: "plate", at: [0, 2], axis: [0, 1] } },
    { spring: { a: "plate", anchorB: [0, -2], stiffness: magnitude(2e4, 2e5) } },
    dynamic("ball", circle(0.3), material(), { y: 2.6, vy: -speed, kg: magnitude(20, 100) }),
  ]);
  const rises = range(40).map(() => {
    sim.step();
    return sim.body("ball").vy;
  });
  expect(largest(rises) / speed).toBeGreaterThan(0.7);
});
