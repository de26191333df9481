// Motors at their limits, springs and targets with numbers far beyond any need.
import { expect, test } from "vitest";
import {
  box,
  circle,
  dynamic,
  expectNear,
  expectWithin,
  floor,
  largest,
  material,
  polar,
  range,
  record,
  run,
  segment,
  simulate,
  speedOf,
  wall,
  weightless,
} from "../kit.ts";
import { dice } from "./families.mjs";

const SEEDS = range(10);
const BOUNCY = { e: 0.5, mu: 0.5 };
const surface = material(BOUNCY);
const topSpeed = (sim, bodies) => largest(bodies.map(({ name }) => speedOf(sim.body(name))));

test("a light deck that a motor holds at its limit is a floor to the crates that land on it", () => {
  for (const seed of SEEDS) {
    const { between, magnitude } = dice(seed);
    const kg = magnitude(5, 50);
    const crates = range(3).map((i) => dynamic(`crate${i}`, box(0.5), surface, { x: 1 + i, y: between(0.4, 0.5), kg }));
    const hinge = { a: "deck", at: [0, 0], lower: -1, upper: 0, motorSpeed: 2, maxTorque: magnitude(1e7, 1e9) };
    const sim = simulate([dynamic("deck", box(4, 0.2), surface, { x: 2 }), { hinge }, ...crates]);
    run(sim, 3, () => expect(largest(crates.map(({ name }) => sim.body(name).y)), `seed ${seed}`).toBeLessThan(0.5));
    expect(sim.asleep("deck"), `seed ${seed}`).toBe(true);
  }
});

test("a ragdoll whose motors strain at their limits is not blown up by the floor", () => {
  const part = (name, collider, state) => dynamic(name, { ...collider, group: "doll" }, surface, state);
  const limbs = [-1, 1].flatMap((side) => [
    { x: 0.15 * side, y: 1, length: 0.5 },
    { x: 0.3 * side, y: 1.65, length: 0.35 },
  ]);
  const bones = limbs.flatMap(({ x, y, length }, limb) =>
    range(2).map((i) => ({
      body: part(`bone${limb}.${i}`, box(0.12, length), { x, y: y - length * (i + 0.5), kg: 3 }),
      hinge: { a: `bone${limb}.${i}`, b: i ? `bone${limb}.0` : "chest", at: [x, y - length * i], lower: -1, upper: 1 },
    })),
  );
  const bodies = [part("chest", box(0.4, 0.7), { y: 1.35, kg: 20 }), ...bones.map(({ body }) => body)];
  for (const seed of range(20)) {
    const { between, magnitude } = dice(seed);
    const [maxTorque, pace, phases] = [magnitude(1e4, 1e5), between(2, 8), bones.map(() => between(0, 6))];
    const joints = bones.map(({ hinge }, i) => ({ name: `joint${i}`, hinge: { ...hinge, maxTorque } }));
    const sim = simulate([floor(BOUNCY), ...bodies, ...joints]);
    run(sim, 5, () => {
      for (const [i, phase] of phases.entries())
        sim.set(`joint${i}`, { hinge: { motorSpeed: 4 * Math.sign(Math.sin(pace * sim.time + phase)) } });
      expect(topSpeed(sim, bodies), `seed ${seed}`).toBeLessThan(20);
    });
  }
});

test.each([1e6, 1e9])("a limit stops a motor of %d N m through two gears", (maxTorque) => {
  const cogs = range(3).flatMap((i) => [
    dynamic(`cog${i}`, circle(0.3), material(), { x: i }),
    { hinge: { a: `cog${i}`, at: [i, 0], ...[{ motorSpeed: 8, maxTorque }, {}, { lower: -0.5, upper: 0.5 }][i] } },
    ...(i ? [{ gear: { a: `cog${i - 1}`, b: `cog${i}`, ratio: 3 } }] : []),
  ]);
  const sim = run(weightless(cogs), 5);
  expectWithin(sim.body("cog2").angle, 0.5, 0.02);
  expectWithin(sim.body("cog0").angle, 4.5, 0.2);
});

test("a braced square of very stiff springs with no damping lands in one piece", () => {
  for (const seed of SEEDS) {
    const { between, magnitude } = dice(seed);
    const [tilt, stiffness] = [between(0, 1.5), magnitude(2e5, 1e7)];
    const balls = range(4).map((i) => {
      const [x, y] = polar(0.7, tilt + (i * Math.PI) / 2);
      return dynamic(`ball${i}`, circle(0.2), material({ e: 0.2, mu: 0.5 }), { x, y: 2.5 + y });
    });
    const springs = balls.flatMap((a, i) =>
      balls.slice(0, i).map((b) => ({ spring: { a: a.name, b: b.name, stiffness } })),
    );
    const sim = simulate([floor(BOUNCY), ...balls, ...springs]);
    run(sim, 4, () => expect(topSpeed(sim, balls), `seed ${seed}`).toBeLessThan(10));
  }
});

test("a stiff target presses its body on a crate at a wall, and not into it", () => {
  for (const seed of SEEDS) {
    const { between } = dice(seed);
    const target = { a: "hand", anchorB: [between(0.5, 2), 0.4], frequency: between(12, 30), maxForce: 1e4 };
    const sim = simulate([
      floor({ mu: 0.5 }),
      wall(1.2),
      dynamic("hand", box(0.6), material({ mu: 0.5 }), { y: 0.4, fixedRotation: true }),
      dynamic("crate", box(0.8), material({ mu: 0.5 }), { x: 0.8, y: 0.4 }),
      { target },
    ]);
    expectWithin(run(sim, 4).body("hand").x, 0.1, 0.01, `its place with seed ${seed}`);
    expect(sim.asleep("hand"), `seed ${seed}`).toBe(true);
  }
});

const flipper = (maxTorque, upper) => [
  dynamic("flipper", segment([0, 0], [1, 0], 0.08), material({ e: 0.5 }), { kg: 0.3 }),
  { hinge: { a: "flipper", at: [0, 0], lower: 0, upper, motorSpeed: 20, maxTorque } },
];

test("a flipper keeps its speed all the way to its limit", () => {
  for (const seed of range(40)) {
    const { between, magnitude } = dice(seed);
    const upper = between(0.4, 1.5);
    const sim = weightless(flipper(magnitude(1e3, 1e9), upper));
    sim.step(Math.ceil((upper / 20) * 60 + 0.5));
    expectWithin(sim.body("flipper").angle, upper, 1e-3, `its angle with seed ${seed}`);
  }
});

test("a light flipper with a very strong motor hits a heavy ball as a kinematic one would", () => {
  for (const seed of SEEDS) {
    const { between } = dice(seed);
    const radius = between(0.5, 0.9);
    const [x, y] = polar(Math.hypot(radius, 0.18), between(0.6, 1));
    const sim = weightless([...flipper(1e7, 1.5), dynamic("ball", circle(0.1), material({ e: 0.5 }), { x, y })]);
    const impacts = record(sim, "impact");
    expectWithin(speedOf(run(sim, 0.2).body("ball")), 1.5 * 20 * radius, 0.5, `the ball's speed with seed ${seed}`);
    expectNear(impacts[0].energyLost, 0.5 * (1 - 0.5 ** 2) * impacts[0].speed ** 2, 0.05);
  }
});

test("a very strong lift does not throw its load as it starts", () => {
  for (const seed of SEEDS) {
    const { between, magnitude } = dice(seed);
    const [kg, motorSpeed] = [magnitude(10, 100), between(1, 3)];
    const crate = dynamic("crate", box(0.8), material({ mu: 0.5 }), { y: 0.5, kg });
    const slider = { a: "deck", axis: [0, 1], maxForce: magnitude(1e5, 1e9) };
    const sim = run(
      simulate([dynamic("deck", box(2, 0.2), material(), { kg: 10 }), crate, { name: "lift", slider }]),
      0.3,
    );
    sim.set("lift", { slider: { motorSpeed } });
    run(sim, 1, () => expect(sim.body("crate").y - sim.body("deck").y, `seed ${seed}`).toBeLessThan(0.54));
  }
});
