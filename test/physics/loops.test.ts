// Frames and linkages: joints that close narrow loops are exact, whatever their bodies weigh.
import { describe, expect, test } from "vitest";
import { span } from "../../bench/geometry.mjs";
import { polar } from "../../bench/scene.mjs";
import { bar, spelledOut } from "../../bench/scenes/tools.mjs";
import {
  box,
  circle,
  dynamic,
  expectNear,
  floor,
  G,
  largest,
  material,
  range,
  run,
  runUntilAsleep,
  simulate,
  smallest,
  track,
  weightless,
} from "./kit.ts";
import { dice } from "./seeded/families.mjs";
import { energyMeter, namesOf } from "./seeded/properties.mjs";

const rough = material({ mu: 0.8 });
const inGroup = (body) => ({ ...body, collider: { ...body.collider, group: "machine" } });
const link = (name, from, to, kg = 1) => inGroup({ ...bar(name, from, to, 0.03, rough), mass: { kg } });
const weight = (name, [x, y], kg, state = {}) => inGroup(dynamic(name, circle(0.1), rough, { x, y, kg, ...state }));
const hinge = (a, b, at) => ({ hinge: { a, b, at } });

function widestHinge(sim, entities, seconds) {
  const hinges = spelledOut(entities).flatMap((entity) => entity.hinge ?? []);
  let widest = 0;
  run(sim, seconds, () => {
    widest = largest([widest, ...hinges.map((ends) => span(sim, ends))]);
  });
  return widest;
}

/** A Warren truss of rods, 0.8 m high with bays of 1 m. It rests on a hinge and a roller, and even nodes are its deck. */
function truss(bays, kgOf, fields = {}) {
  const nodes = range(2 * bays + 1);
  const rods = nodes.flatMap((i) =>
    [i - 1, i - 2]
      .filter((j) => j >= 0)
      .map((j) => ({ name: `rod${j}.${i}`, rod: { a: `n${j}`, b: `n${i}`, ...fields } })),
  );
  return [
    ...nodes.map((i) => weight(`n${i}`, [i / 2, 0.8 * (i % 2)], kgOf(i))),
    ...rods,
    hinge("n0", undefined, [0, 0]),
    { slider: { a: `n${2 * bays}`, at: [bays, 0], axis: [1, 0] } },
  ];
}

describe.each([1, 30, 1000])("with %d kg on links of 1 kg", (kg) => {
  test.each([4, 10])("a truss of %d bays hardly sags, and its chord carries what statics says", (bays) => {
    const sim = simulate(truss(bays, (i) => (i === bays ? 1 + kg : 1)));
    expect(smallest(track(sim, `n${bays}`, 1).map(({ y }) => y))).toBeGreaterThan(-0.005);
    runUntilAsleep(sim, `n${bays}`);
    // The moment at mid-span, over the height.
    const moment = (G * (kg * bays + bays * bays)) / 4;
    expectNear(sim.joint(`rod${bays - 1}.${bays + 1}`).force, moment / 0.8, 0.01);
  });

  test("a swinging sling of two chains stays shut, and does not stretch", () => {
    const at = (side, i) => [(side * i) / 6, -1 - i / 5];
    const chains = [-1, 1].flatMap((side) =>
      range(6).flatMap((i) => [
        link(`link${side}.${i}`, at(side, i), at(side, i + 1)),
        hinge(`link${side}.${i}`, i > 0 ? `link${side}.${i - 1}` : "hook", at(side, i)),
      ]),
    );
    const entities = [
      weight("hook", [0, -1], 1),
      { rope: { a: "hook", anchorB: [0, 0] } },
      inGroup(dynamic("load", box(2, 0.4), rough, { y: -2.4, vx: 1, kg })),
      ...chains,
      ...[-1, 1].map((side) => hinge("load", `link${side}.5`, at(side, 6))),
    ];
    expect(widestHinge(simulate(entities), entities, 3)).toBeLessThan(0.001);
    expect(smallest(track(simulate(entities), "load", 3).map(({ y }) => y))).toBeGreaterThan(-2.402);
  });

  test("a boom is held up by a ram that stands still", () => {
    const sim = simulate([
      floor({ mu: 0.8 }),
      inGroup(dynamic("base", box(4, 0.6), rough, { y: 0.3, kg: 5 * kg + 10 })),
      link("boom", [0, 0.6], [2, 3], kg),
      link("cylinder", [1, 0.6], [1, 1.2]),
      link("piston", [1, 1.2], [1, 1.8]),
      hinge("boom", "base", [0, 0.6]),
      hinge("cylinder", "base", [1, 0.6]),
      hinge("piston", "boom", [1, 1.8]),
      { slider: { a: "piston", b: "cylinder", at: [1, 1.2], axis: [1, 0], maxForce: 100 * kg * G } },
    ]);
    run(sim, 3);
    expect(Math.abs(sim.body("boom").y - 1.8)).toBeLessThan(0.002);
  });
});

test("a triangle of hinged bars swings with the period of a rigid one, and keeps its swing", () => {
  const [side, tilt] = [1, 0.05];
  const corners = [[0, 0], polar(side, tilt - Math.PI / 3), polar(side, tilt - (2 * Math.PI) / 3)];
  const bars = corners.map((corner, i) => link(`bar${i}`, corner, corners[(i + 1) % 3]));
  const pins = corners.map((corner, i) => hinge(`bar${i}`, `bar${(i + 2) % 3}`, corner));
  const sim = simulate([...bars, ...pins, hinge("bar0", undefined, [0, 0])]);
  const inertia = 3 * sim.massOf("bar0").inertia + (1 / 4 + 1 / 4 + 3 / 4) * side ** 2;
  const period = 2 * Math.PI * Math.sqrt(inertia / (Math.sqrt(3) * side * G)) * (1 + tilt ** 2 / 16);
  const start = sim.body("bar1").x;
  for (const { x, time } of track(sim, "bar1", 10))
    expect(Math.abs(x - start * Math.cos((2 * Math.PI * time) / period))).toBeLessThan(0.02 * start);
});

test.each(["rod", "hinge", "weld"])("a braced frame of %ss spins on at any speed", (kind) => {
  for (const seed of range(8)) {
    const { magnitude } = dice(seed);
    const [spin, kg] = [magnitude(5, 40), magnitude(1, 1000)];
    const corners = range(4).map((i) => polar(1, (i * Math.PI) / 2));
    const nodes = corners.map(([x, y], i) =>
      weight(`n${i}`, [x, y], i % 2 ? kg : 1, { vx: -spin * y, vy: spin * x, spin }),
    );
    const joints = corners.flatMap(([x, y], i) =>
      corners.slice(0, i).map(([otherX, otherY], j) => ({
        [kind]: { a: `n${i}`, b: `n${j}`, ...(kind !== "rod" && { at: [(x + otherX) / 2, (y + otherY) / 2] }) },
      })),
    );
    const sim = weightless([...nodes, ...joints]);
    const energy = energyMeter(sim, namesOf(nodes), 0);
    const start = energy();
    run(sim, 4);
    expectNear(energy(), start, 0.01);
  }
});

test("a truss breaks where its load is greatest, and only if that is too much", () => {
  const chordForce = (G * (100 * 4 + 4 * 4)) / 4 / 0.8;
  function broken(share) {
    const entities = truss(4, (i) => (i === 4 ? 101 : 1), { breakForce: share * chordForce });
    const sim = run(simulate(entities), 1);
    return entities.filter(({ rod, name }) => rod && !sim.exists(name)).map(({ name }) => name);
  }
  expect(broken(1.05)).toEqual([]);
  expect(broken(0.95)).toContain("rod3.5");
});

test("a hinged net whose anchors do not fit comes to rest, and is not thrown", () => {
  for (const seed of range(12)) {
    const { between, magnitude } = dice(seed);
    const cells = range(16).map((i) => [i % 4, i >> 2]);
    const nodes = cells.map(([i, j]) =>
      weight(`n${i}.${j}`, [0.4 * i, -0.4 * j], magnitude(1, 10), { linearDamping: 1, spinDamping: 1 }),
    );
    const misfit = (i, j, across, down) => ({
      hinge: {
        a: `n${i}.${j}`,
        b: `n${i - across}.${j - down}`,
        anchorA: [-0.2 * across + between(-0.05, 0.05), 0.2 * down],
        anchorB: [0.2 * across, -0.2 * down + between(-0.05, 0.05)],
      },
    });
    const hinges = cells.flatMap(([i, j]) => [...(i ? [misfit(i, j, 1, 0)] : []), ...(j ? [misfit(i, j, 0, 1)] : [])]);
    const sim = simulate([...nodes, ...hinges, hinge("n0.0", undefined, [0, 0]), hinge("n3.0", undefined, [1.2, 0])]);
    expect(largest(track(sim, "n1.1", 1).map(({ vx, vy }) => Math.hypot(vx, vy))), `seed ${seed}`).toBeLessThan(0.2);
    runUntilAsleep(sim, "n1.1");
  }
});
