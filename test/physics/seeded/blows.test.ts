// Random mechanisms: under heavy things that are thrown down on them, and nudged in free space.
import { Hinge, Rod, Weld } from "carom";
import { describe, expect, test } from "vitest";
import { span } from "../../../bench/geometry.mjs";
import { prop } from "../../../bench/workloads/pieces.mjs";
import { box, container, dynamic, G, largest, material, range, run, SLEEPLESS, simulate, weightless } from "../kit.ts";
import { dice } from "./families.mjs";
import { energyMeter, namesOf } from "./properties.mjs";
import { LOOPS } from "./soft-loops.ts";

const JOINTS = {
  rod: () => ["rod", {}],
  weld: (at) => ["weld", { at }],
  breakable: (at) => ["weld", { at, breakForce: 1e12 }],
  hinge: (at, lower, upper) => ["hinge", { at, lower, upper }],
  pin: (at) => ["hinge", { at }],
  slider: (at, lower, upper) => ["slider", { at, lower, upper }],
};

/** Bodies on a lattice, each tied to an earlier neighbour, and with `loops` to all of them. */
function frame({ between, whole, pick, magnitude, surface }, kinds, loops) {
  const [cells, count] = [[[0, 0]], whole(4, 12)];
  const distance = ([i, j], [k, l]) => Math.abs(i - k) + Math.abs(j - l);
  while (cells.length < count) {
    const [[i, j], [di, dj]] = [
      pick(cells),
      pick([
        [1, 0],
        [-1, 0],
        [0, 1],
      ]),
    ];
    const cell = [i + di, j + dj];
    if (Math.abs(cell[0]) < 4 && cell[1] < 4 && cells.every((other) => distance(cell, other) > 0)) cells.push(cell);
  }
  const placeOf = ([i, j]) => ({ x: 4 + 0.6 * i, y: 0.5 + 0.6 * j });
  const bodies = cells.map((cell, n) =>
    dynamic(`b${n}`, prop(n, between(0.08, 0.25)), surface(), { ...placeOf(cell), kg: magnitude(0.3, 10) }),
  );
  const joints = cells.flatMap((cell, n) => {
    const neighbours = range(n).filter((m) => distance(cell, cells[m]) === 1);
    return neighbours.slice(0, loops ? 4 : 1).map((m) => {
      const { x, y } = placeOf([(cell[0] + cells[m][0]) / 2, (cell[1] + cells[m][1]) / 2]);
      const [kind, fields] = JOINTS[pick(kinds)]([x, y], -between(), between());
      return { name: `j${n}.${m}`, [kind]: { a: `b${n}`, b: `b${m}`, ...fields } };
    });
  });
  return { bodies, joints };
}

/** The widest that any joint opens, and the most energy that the scene has, as a share of what it starts with. */
function pound(seed, kinds, loops) {
  const roll = dice(seed);
  const { bodies, joints } = frame(roll, kinds, loops);
  const missiles = range(roll.whole(1, 5)).map((i) => {
    const state = { x: 2.6 + 0.7 * i, y: 4, vy: -roll.between(0, 20), kg: roll.magnitude(0.5, 100) };
    return dynamic(`missile${i}`, prop(i, roll.between(0.1, 0.3)), roll.surface(), state);
  });
  const sim = simulate([...container(roll.surface(), 8, 8), ...bodies, ...missiles, ...joints]);
  const ties = joints.flatMap(({ name }) => [Hinge, Weld, Rod].flatMap((kind) => sim.get(name, kind) ?? []));
  const energy = energyMeter(sim, namesOf([...bodies, ...missiles]), G);
  const start = energy();
  const worst = { gap: 0, energy: 0 };
  run(sim, 1.5, () => {
    worst.gap = largest([worst.gap, ...ties.map((tie) => Math.abs(span(sim, tie) - (tie.length ?? 0)))]);
    worst.energy = Math.max(worst.energy, energy() / start);
  });
  return worst;
}

test.each([
  { what: "a tree of hinges, welds and rods", kinds: ["hinge", "hinge", "weld", "rod"], loops: false },
  { what: "a frame of redundant welds", kinds: ["weld"], loops: true },
])("$what stays shut, and gains no energy", ({ kinds, loops }) => {
  for (const seed of range(40)) {
    const { gap, energy } = pound(seed, kinds, loops);
    expect(gap, `seed ${seed}`).toBeLessThan(0.02);
    expect(energy, `seed ${seed}`).toBeLessThan(1.002);
  }
});

test.each(["hinge weld", "breakable", "hinge breakable"])("loops gain no energy from blows: %s", (kinds) => {
  for (const seed of range(60)) expect(pound(seed, kinds.split(" "), true).energy, `seed ${seed}`).toBeLessThan(1.002);
});

describe.each(LOOPS)("in %s loops", (_, meshOn) => {
  // With no load and no impact to hide it, an unstable vibration grows from any nudge.
  test.each(["breakable", "hinge breakable", "pin", "slider pin", "hinge weld rod"])(
    "a nudge does not grow: %s",
    (kinds) => {
      for (const seed of range(40)) {
        const roll = dice(seed);
        const { bodies, joints } = frame(roll, kinds.split(" "), true);
        const nudged = bodies.map((body) => {
          const { vx, vy, spin } = roll.thrown(1e-3);
          return { ...body, velocity: { x: vx, y: vy, spin } };
        });
        const nails = range(seed % 3).map((i) => {
          const { name, position } = roll.pick(bodies);
          return { hinge: { a: name, at: [position.x + 0.05 * i, position.y + 0.1] } };
        });
        const sim = weightless([...nudged, ...joints, ...nails, ...meshOn("b0")], SLEEPLESS);
        const energy = energyMeter(sim, namesOf(bodies), 0);
        const start = energy();
        sim.step(200);
        expect(energy() / start, `seed ${seed}`).toBeLessThan(1.01);
      }
    },
  );
});

test("a bouncy frame on light feet does not hover with a velocity", () => {
  for (const seed of range(60)) {
    const roll = dice(seed);
    const { bodies, joints } = frame(roll, ["hinge", "weld", "rod"], true);
    const heavy = bodies.map((body, i) => ({
      ...body,
      mass: { kg: i % 2 ? 200 : 0.3 },
      material: material({ e: 0.6, mu: 0.5 }),
    }));
    const sim = simulate([...container(material({ e: 0.6, mu: 0.5 }), 8, 8), ...heavy, ...joints]);
    let [expected, before] = [sim.massOf("b1").y, 0];
    run(sim, 3, () => {
      const { vy } = sim.body("b1");
      expected += 0.5 * (before + vy) * sim.dt;
      before = vy;
    });
    expect(sim.massOf("b1").y - expected, `seed ${seed}`).toBeLessThan(0.15);
  }
});

test("two welds that can break share a load, and hold what would break one", () => {
  const weld = (x) => ({ name: `weld${x}`, weld: { a: "load", b: "beam", at: [x, -0.5], breakForce: 0.8 * G } });
  const sim = simulate([
    dynamic("beam", box(2, 0.4), material(), {}),
    { hinge: { a: "beam", at: [0, 0.2] } },
    dynamic("load", box(2, 0.4), material(), { y: -1 }),
    weld(-0.5),
    weld(0.5),
  ]);
  run(sim, 1);
  expect([sim.exists("weld-0.5"), sim.exists("weld0.5")]).toEqual([true, true]);
});
