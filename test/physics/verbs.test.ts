// Impulses, forces and explosions, against their closed forms.
import { definePlugin } from "carom";
import { describe, test } from "vitest";
import { ball, box, circle, expectFields, floor, polygon, runUntilAsleep, simulate, TICK, weightless } from "./kit.ts";

const body = (name, collider, position, mass = { kg: 2 }) => ({ name, collider, position, mass });
const STILL = { vx: 0, vy: 0, spin: 0 };

describe("an impulse", () => {
  test("at the end of a rod gives J/m and a spin of 6J/mL, at once and for good", () => {
    const sim = weightless([body("rod", { shape: "segment", from: [-1.5, 0], to: [1.5, 0] }, [4, 5])]);
    sim.applyImpulse("rod", [0, 7], { at: [5.5, 5] });
    expectFields(sim.body("rod"), { vx: 0, vy: 3.5, spin: 7 }, 1e-12);
    sim.step(30);
    expectFields(sim.body("rod"), { y: 5 + 3.5 / 2, vy: 3.5, spin: 7 });
  });

  test("acts at the centre of mass by default, wherever the origin is", () => {
    const corners = [
      [0, 0],
      [3, 0],
      [0, 3],
    ];
    const sim = weightless([body("wedge", polygon(corners), [0, 0])]);
    sim.applyImpulse("wedge", [4, 0]);
    sim.applyImpulse("wedge", [0, 2], { at: [1, 9] });
    expectFields(sim.body("wedge"), { vx: 2, vy: 1, spin: 0 }, 1e-12);
  });

  test("on a part moves its body, turns no body of fixed rotation, and leaves scenery alone", () => {
    const part = { name: "arm", part: { of: "hero", x: 1 }, collider: box(1) };
    const sim = weightless([floor(), body("hero", box(1), [0, 5], { kg: 4, fixedRotation: true }), part]);
    for (const name of ["arm", "floor"]) sim.applyImpulse(name, [0, 2], { at: [9, 9] });
    expectFields(sim.body("hero"), { vy: 0.5, spin: 0 });
    expectFields(sim.body("floor"), STILL);
  });

  test("wakes a sleeper", () => {
    const sim = runUntilAsleep(simulate([floor(), ball({ y: 0.1 })]), "ball");
    sim.applyImpulse("ball", [0, 5]);
    sim.step(6);
    expectFields(sim.body("ball"), { y: 0.1 + 0.5 - 9.81 * 0.005 }, 1e-3);
  });

  test("reaches a body that the same system has spawned", () => {
    const run = (world) =>
      world.tick === 0 && world.applyImpulse(world.spawn(body("shot", circle(0.1), [0, 0])), [6, 0]);
    const sim = weightless([], { plugins: [definePlugin({ name: "gun", systems: [{ phase: "input", run }] })] });
    sim.step();
    expectFields(sim.body("shot"), { vx: 3 });
  });
});

test("a force acts through one tick, with the torque of its arm", () => {
  const sim = weightless([body("disc", circle(0.5), [1, 1])]);
  sim.applyForce("disc", [6, 0], { at: [1, 0.5] });
  sim.applyForce("disc", [0, 4]);
  expectFields(sim.body("disc"), STILL);
  sim.step(3);
  expectFields(sim.body("disc"), { vx: 3 * TICK, vy: 2 * TICK, spin: (3 / 0.25) * TICK }, 1e-12);
});

describe("an explosion", () => {
  const blast = (entities, options = {}) => {
    const sim = weightless(entities);
    sim.explode([0, 0], { radius: 5, impulse: 10, ...options });
    return sim;
  };

  test("gives its impulse for each metre of width, less the share of the radius that lies between", () => {
    const sim = blast([
      body("disc", circle(0.5), [1.5, 2]),
      body("box", box(2, 1), [0, -1.5]),
      body("far", box(1), [-6, 0]),
    ]);
    expectFields(sim.body("disc"), { vx: 0.6 * 3, vy: 0.8 * 3, spin: 0 }, 1e-12);
    expectFields(sim.body("box"), { vx: 0, vy: (-10 * 2 * 0.8) / 2, spin: 0 }, 1e-12);
    expectFields(sim.body("far"), STILL);
  });

  test("spins a plank that it meets off its middle, and counts only what it reaches", () => {
    const sim = blast([body("plank", box(40, 1), [10, 3.5])]);
    const impulse = 10 * 8 * 0.4;
    expectFields(sim.body("plank"), { vy: impulse / 2, spin: (-10 * impulse) / ((2 * 1601) / 12) }, 1e-12);
  });

  test("does not count a part that another hides", () => {
    const parts = [
      [1, 0],
      [1, 0.5],
    ].map(([x, y]) => ({ part: { of: "body", x, y }, collider: box(1) }));
    expectFields(blast([body("body", box(1), [1.5, 0]), ...parts]).body("body"), { vx: (10 * 1.5 * 0.8) / 2 }, 1e-12);
  });

  test("pushes a body that it is inside towards that body's centre, pulls when negative, and takes a filter", () => {
    expectFields(blast([body("disc", circle(1), [0.5, 0])]).body("disc"), { vx: 10, vy: 0, spin: 0 }, 1e-12);
    expectFields(blast([body("disc", circle(1), [0, 0])]).body("disc"), STILL);
    const pair = [body("a", box(1), [1.5, 0]), body("b", box(1), [-1.5, 0])];
    const sim = blast(pair, { impulse: -10, ignore: ["b"] });
    expectFields(sim.body("a"), { vx: -4 }, 1e-12);
    expectFields(sim.body("b"), STILL);
  });
});
