// Each system does what its name says, and no longer does when it is switched off.
import { createSimulation, definePlugin, Force, Mass, Position, Velocity } from "carom";
import { describe, expect, test } from "vitest";
import {
  acceleration,
  ball,
  box,
  expectFields,
  expectNear,
  floor,
  G,
  largest,
  onSlope,
  radians,
  record,
  run,
  runUntilAsleep,
  simulate,
  TICK,
  track,
  weightless,
} from "./kit.ts";

const OFF = { enabled: false };

test("the systems run in the stated order", () => {
  const names = "input gravity drag integrate collision impulse contacts friction rest trail render".split(" ");
  expect(createSimulation().systems.map(({ name }) => name)).toEqual(names);
});

describe.each([true, false])("with the system enabled: %s", (enabled) => {
  const dropped = (system) => simulate([floor({ e: 0.8 }), ball({ y: 1.1 }, { e: 0.8 })], { [system]: { enabled } });

  test("input lets keys push", () => {
    const sim = weightless([{ ...ball(), thrust: { acceleration: 4 } }], { input: { enabled } });
    sim.input({ keys: ["KeyD"] });
    expectFields(run(sim, 1).body("ball"), { vx: enabled ? 4 : 0 });
  });

  test("gravity pulls", () => {
    const sim = simulate([ball({ kg: 3 })]);
    sim.configure("gravity", { enabled });
    expectFields(run(sim, 1).body("ball"), { vy: enabled ? -G : 0 });
  });

  test("drag slows", () => {
    const sim = weightless([ball({ vx: 1 })], { drag: { linear: 1, enabled } });
    expectNear(run(sim, 1).body("ball").vx, enabled ? Math.exp(-1) : 1);
  });

  test("integrate moves", () => {
    const sim = simulate([ball({ vx: 1, spin: 1 })], { integrate: { enabled } });
    expectFields(run(sim, 1).body("ball"), enabled ? { x: 1, y: -G / 2, angle: 1 } : { x: 0, y: 0, angle: 0 });
  });

  // Resting contacts alone still catch whatever ends a tick inside something.
  test("collision stops a fast ball at a thin shelf", () => {
    const shelf = { collider: { shape: "segment", from: [-1, 0], to: [1, 0] } };
    const sim = simulate([shelf, ball({ y: 0.5, vy: -60 })], { collision: { enabled } });
    expect(run(sim, 0.2).body("ball").y > 0).toBe(enabled);
  });

  test("impulse bounces", () => {
    const path = track(dropped("impulse"), "ball", 1);
    expect(largest(path.map(({ vy }) => vy)) > 1).toBe(enabled);
  });

  test("contacts lists what touches", () => {
    const sim = simulate([floor(), ball({ y: 0.1 })], { contacts: { enabled } });
    const starts = record(sim, "contactStart");
    sim.step(3);
    expect([sim.contacts().length, starts.length]).toEqual(enabled ? [1, 1] : [0, 0]);
  });

  test("friction grips, on the ground and in impacts", () => {
    const rough = { e: 0.5, mu: 0.8, muRolling: 0.1 };
    for (const y of [0.1, 2]) {
      const sim = simulate([floor(rough), ball({ y, vx: 2 }, rough)], { friction: { enabled } });
      const { vx, spin } = run(sim, 0.8).body("ball");
      if (enabled) expect(vx).toBeLessThan(1.5);
      else expectFields({ vx, spin }, { vx: 2, spin: 0 }, 1e-9);
    }
  });

  test("rest puts a quiet body to sleep", () => expect(run(dropped("rest"), 8).asleep("ball")).toBe(enabled));
});

test("switching friction off frees a sleeper, and switching it on stops it again", () => {
  const sim = runUntilAsleep(simulate(onSlope(20, box(0.4, 0.2), 0.1, { mu: 0.9 })), "body");
  sim.configure("friction", OFF);
  expectNear(acceleration(sim, "body"), G * Math.sin(radians(20)));
  sim.configure("friction", { enabled: true });
  runUntilAsleep(sim, "body");
});

test.each([OFF, { sleep: false }])("rest set to %o wakes the sleepers", (settings) => {
  const sim = runUntilAsleep(simulate([floor(), ball({ y: 0.1 })]), "ball");
  sim.configure("rest", settings);
  sim.step();
  expect(sim.asleep("ball")).toBe(false);
});

test("a plugin can replace the motion", () => {
  function euler(world, { dt }) {
    const [position, velocity, force, mass] = [Position, Velocity, Force, Mass].map((component) =>
      world.columns(component),
    );
    for (const e of world.query(Mass)) {
      position.y[e] += velocity.y[e] * dt;
      velocity.y[e] += (force.y[e] / mass.kg[e]) * dt;
    }
  }
  const replaces = ["integrate", "collision", "impulse"];
  const plugins = [definePlugin({ name: "euler", replaces, systems: [{ phase: "motion", run: euler }] })];
  const sim = run(simulate([ball({ kg: 2 })], { plugins }), 1);
  expectFields(sim.body("ball"), { vy: -G, y: (-G / 2) * (1 - TICK) });
});

test("during forces, Position is half a tick ahead, and a body moved then stays where it was put", () => {
  const seen = [];
  function look(world) {
    const [position, e] = [world.columns(Position), world.indexOf("ball")];
    seen.push(position.x[e]);
    if (seen.length === 2) position.y[e] = 5;
  }
  const sim = weightless([ball({ vx: 60 })], {
    plugins: [definePlugin({ name: "look", systems: [{ phase: "forces", run: look }] })],
  });
  sim.step(3);
  expectFields(seen, [0.5, 1.5]);
  expectFields(sim.body("ball"), { y: 5, vx: 60, vy: 0 });
});
