// A motor goes on pushing, holding and gripping through impacts, whatever the restitution.
import { describe, test } from "vitest";
import {
  box,
  circle,
  dynamic,
  expectNear,
  expectWithin,
  fixed,
  floor,
  G,
  material,
  range,
  run,
  simulate,
  speedOf,
  weightless,
} from "../kit.ts";
import { dice } from "./families.mjs";

const SEEDS = range(12);

describe.each([0, 0.5, 0.8])("at a restitution of %d", (e) => {
  const surface = { mu: 0.6, e };
  const part = (name, collider, state) => dynamic(name, collider, material(surface), state);
  const loadOf = ({ pick }, state) => part("load", pick([box(0.8), circle(0.4)]), { y: 0.4, ...state });

  test("a light ram pushes a heavy crate along at the motor's speed", () => {
    for (const seed of SEEDS) {
      const { between, magnitude } = dice(seed);
      const [kg, motorSpeed] = [magnitude(20, 200), between(0.5, 2)];
      const ram = part("ram", box(0.2, 0.6), { x: -0.6, y: 0.35, kg: kg / magnitude(2, 50) });
      const slider = { a: "ram", at: [-0.6, 0.35], motorSpeed, maxForce: kg * G * between(3, 10) };
      const sim = run(simulate([floor(surface), part("crate", box(0.8), { y: 0.4, kg }), ram, { slider }]), 4);
      expectNear(sim.body("ram").x + 0.6, 4 * motorSpeed, 0.02);
    }
  });

  test.each([
    ["presses a load on the floor", 1.3, -1, []],
    ["lifts a load against a ceiling", -0.1, 1, [fixed(box(4, 1), material(surface), { y: 2 })]],
  ])("a ram that %s stalls, and both rest", (_, y, direction, ceiling) => {
    for (const seed of SEEDS) {
      const roll = dice(seed);
      const ram = part("ram", box(2, 0.2), { y, kg: roll.magnitude(2, 30) });
      const motor = { motorSpeed: direction * roll.between(0.5, 2), maxForce: roll.magnitude(1000, 8000) };
      const slider = { a: "ram", at: [0, y], axis: [0, 1], ...motor };
      const ground = direction < 0 ? [floor(surface)] : ceiling;
      const sim = run(simulate([...ground, loadOf(roll, { kg: roll.magnitude(1, 30) }), ram, { slider }]), 5);
      run(sim, 0.2, () => expectWithin(speedOf(sim.body("ram")) + speedOf(sim.body("load")), 0, 0.01, `seed ${seed}`));
    }
  });

  test("jaws on a hoist lift what they grip", () => {
    for (const seed of SEEDS) {
      const roll = dice(seed);
      const kg = roll.magnitude(1, 50);
      const maxForce = (roll.between(1.5, 10) * kg * G) / (2 * surface.mu);
      const jaws = [-1, 1].flatMap((side) => [
        part(`jaw${side}`, box(0.1, 0.8), { x: 0.46 * side, y: 0.5, kg: roll.magnitude(0.5, 5) }),
        { slider: { a: `jaw${side}`, b: "head", at: [0.46 * side, 1.5], motorSpeed: -0.5 * side, maxForce } },
      ]);
      const hoist = { slider: { a: "head", at: [0, 1.5], axis: [0, 1], motorSpeed: 0.1, maxForce: 1e5 } };
      const head = part("head", box(2, 0.2), { y: 1.5, kg: 10 });
      const sim = run(simulate([floor(surface), loadOf(roll, { kg }), head, ...jaws, hoist]), 5);
      expectWithin(sim.body("load").y, 0.9, 0.03, `the load's height with seed ${seed}`);
    }
  });

  test("a light lift with a strong brake stops a heavy load that falls on it", () => {
    for (const seed of SEEDS) {
      const roll = dice(seed);
      const [kg, drop, margin] = [roll.magnitude(50, 200), roll.between(0.5, 1.5), roll.magnitude(3, 100)];
      const brake = { slider: { a: "lift", axis: [0, 1], maxForce: margin * kg * G } };
      const lift = part("lift", box(2, 0.2), { kg: roll.magnitude(1, 5) });
      const sim = run(simulate([lift, brake, loadOf(roll, { y: 0.5 + drop, kg })]), 4);
      // The brake's work takes the fall's energy. The strongest still needs the rest of a tick.
      const tick = Math.sqrt(2 * G * drop) * sim.dt;
      expectWithin(-sim.body("lift").y, drop / (margin - 1), tick, `the distance that it gave with seed ${seed}`);
    }
  });
});

test("a light ball leaves a bat with an ordinary motor as if that had none", () => {
  for (const seed of SEEDS) {
    const { between } = dice(seed);
    const [e, vx, kg] = [between(0.4, 0.9), between(2, 8), between(0.02, 0.2)];
    const bat = dynamic("bat", box(0.2, 1), material({ e }), { vx });
    const ball = dynamic("ball", circle(0.1), material({ e }), { x: between(0.5, 1), kg });
    const sim = run(weightless([bat, ball, { slider: { a: "bat", motorSpeed: vx, maxForce: 100 } }]), 1);
    expectNear(sim.body("ball").vx, ((1 + e) * vx) / (1 + kg), 1e-6);
  }
});

test("a driven wheel bounces as high as a free one", () => {
  const surface = { mu: 0.9, e: 0.6 };
  const wheel = dynamic("wheel", circle(0.4), material(surface), { y: 1.4, spin: -20 });
  const hub = { name: "hub", position: { y: 1.4 }, mass: { kg: 1, fixedRotation: true } };
  const sim = simulate([
    floor(surface),
    wheel,
    hub,
    { hinge: { a: "wheel", b: "hub", motorSpeed: -20, maxTorque: 500 } },
  ]);
  run(sim, 0.6);
  const { y, vy } = sim.body("wheel");
  expectNear(y - 0.4 + (vy * vy) / (2 * G), 0.36, 0.02);
});
