// Things that must end up still, shut and out of the ground.
import { Hinge } from "carom";
import { expect, test } from "vitest";
import { span } from "../../bench/geometry.mjs";
import { prop } from "../../bench/workloads/pieces.mjs";
import { box, circle, dynamic, fixed, floor, kinematic, material, plane, range, run, simulate } from "./kit.ts";
import { dice } from "./seeded/families.mjs";

const gapOf = (sim, name) => span(sim, sim.get(name, Hinge));

test.each([
  ["an upright wall", 0],
  ["a wall that leans over it", 0.3],
])("a ball that rolls down a slope against %s falls asleep there", (_, lean) => {
  for (const seed of range(25)) {
    const { between } = dice(seed);
    const surface = () => material({ e: between(0, 0.9), mu: between(0.1, 0.9) });
    const [radius, slope] = [between(0.05, 0.35), between(0.05, 0.2)];
    const ball = dynamic("ball", circle(radius), surface(), { x: 1, y: Math.tan(slope) + radius / Math.cos(slope) });
    const sim = simulate([plane(surface(), { angle: slope }), plane(surface(), { angle: -Math.PI / 2 - lean }), ball]);
    while (!sim.asleep("ball") && sim.time < 60) sim.step(60);
    expect(sim.asleep("ball"), `seed ${seed}`).toBe(true);
    expect(Math.max(...sim.contacts("ball").map(({ depth }) => depth)), `seed ${seed}`).toBeLessThan(0.005 * radius);
  }
});

test.each([0.1, 0.3])("a hinged pair with one end put %d m into the ground comes out with its hinge shut", (depth) => {
  const sim = simulate([
    floor({ mu: 0.5 }),
    dynamic("foot", box(0.4), material({ mu: 0.5 }), { y: 0.2 - depth }),
    dynamic("top", box(0.4), material({ mu: 0.5 }), { y: 0.7 - depth }),
    { name: "hinge", hinge: { a: "foot", b: "top", at: [0, 0.45 - depth] } },
  ]);
  let gap = 0;
  run(sim, 1, () => {
    gap = Math.max(gap, gapOf(sim, "hinge"));
  });
  expect(gap).toBeLessThan(1e-4);
  expect(sim.body("foot").y).toBeCloseTo(0.2, 2);
});

test("a door that is put into a post swings clear of it on its hinge", () => {
  const sim = simulate(
    [
      fixed(box(0.4), material(), { x: 1, y: -0.15 }),
      dynamic("door", box(1.2, 0.2), material(), { x: 0.6 }),
      { name: "hinge", hinge: { a: "door", at: [0, 0] } },
    ],
    { g: 0 },
  );
  let gap = 0;
  run(sim, 3, () => {
    gap = Math.max(gap, gapOf(sim, "hinge"));
  });
  expect(gap).toBeLessThan(1e-4);
  expect(sim.contacts("door").filter(({ depth }) => depth > 0.002)).toEqual([]);
});

test.each([0.5, 0.8, 0.95])(
  "a crate that is put under a ceiling at %d of its height sleeps, and presses lightly",
  (room) => {
    const crate = dynamic("crate", box(1), material({ mu: 0.5 }), { y: room / 2 });
    const sim = run(simulate([floor({ mu: 0.5 }), fixed(box(40, 1), material(), { y: room + 0.5 }), crate]), 3);
    expect(sim.asleep("crate")).toBe(true);
    expect(Math.max(...sim.contacts("crate").map(({ normalForce }) => normalForce))).toBeLessThan(1e4);
  },
);

test.each([
  ["a plane", floor({ mu: 0.6 })],
  ["a slab", fixed(box(40, 2), material({ mu: 0.6 }), { y: -1 })],
])("a body that is put into the foot of a wall on %s comes out", (_, ground) => {
  for (const seed of range(60)) {
    const { between, surface } = dice(seed);
    const place = { x: between(-0.1, 0.15), y: between(-0.1, 0.15), angle: between(-3, 3) };
    const body = dynamic("body", prop(seed, between(0.1, 0.4)), surface(), place);
    const sim = run(simulate([ground, fixed(box(1), material({ mu: 0.6 }), { x: 0.5, y: 0.5 }), body]), 2);
    expect(Math.max(0, ...sim.contacts("body").map(({ depth }) => depth)), `seed ${seed}`).toBeLessThan(0.002);
    expect(sim.body("body").y, `seed ${seed}`).toBeGreaterThan(0);
  }
});

test.each([300, 1000])("a load of %d times their mass does not press light wheels into the ground", (kg) => {
  const wheels = [-0.8, 0.8].flatMap((x) => [
    dynamic(`wheel${x}`, circle(0.3), material({ mu: 0.8 }), { x, y: 0.32 }),
    { hinge: { a: `wheel${x}`, b: "load", at: [x, 0.32] } },
  ]);
  const sim = simulate([floor({ mu: 0.8 }), dynamic("load", box(2, 0.3), material(), { y: 0.8, kg }), ...wheels]);
  let lowest = Infinity;
  run(sim, 1, () => {
    lowest = Math.min(lowest, sim.body("wheel0.8").y);
  });
  expect(0.3 - lowest).toBeLessThan(0.01);
});

test("a belt that runs close by a box neither keeps it awake nor wakes it", () => {
  const belt = kinematic("belt", box(40, 0.2), material(), { y: 1.15, vx: 5 });
  const sim = simulate([floor({ mu: 0.5 }), belt, dynamic("crate", box(1), material({ mu: 0.5 }), { y: 0.5 })]);
  run(sim, 1);
  run(sim, 1, () => expect(sim.asleep("crate")).toBe(true));
});
