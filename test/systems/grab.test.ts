// The pointer picks a body up.
import { createSimulation } from "carom";
import { expect, test } from "vitest";
import { dice } from "../physics/seeded/families.mjs";

const collider = { shape: "box", width: 1, height: 0.4 };
const body = { name: "body", position: { x: 0, y: 0 }, mass: { kg: 3 } };
const BODIES = {
  "a crate": [{ ...body, collider }],
  "a body that has only parts": [body, { name: "part", part: { of: "body" }, collider }],
};

for (const [what, entities] of Object.entries(BODIES)) {
  test.each([20, 30, 60, 240])(`${what} comes to hang still below the pointer at %d Hz`, (tickRate) => {
    const sim = createSimulation({ tickRate, entities });
    sim.input({ pointer: { x: 0.3, y: 0, down: true } });
    sim.step();
    sim.input({ pointer: { x: 2, y: 1, down: true } });
    sim.step(20 * tickRate);
    const { x, y, vx, vy } = sim.body("body");
    expect(x).toBeCloseTo(2, 2);
    expect(y).toBeLessThan(0.7);
    expect(y).toBeGreaterThan(0.5);
    expect(Math.hypot(vx, vy)).toBeLessThan(0.01);
  });
}

test.each([0.7, 0.9, 1])("a ball with restitution %d lies still while it is held against a wall", (restitution) => {
  for (let seed = 0; seed < 12; seed++) {
    const { between, magnitude, pick } = dice(seed);
    const [radius, tickRate, material] = [between(0.1, 0.5), pick([30, 60, 120]), { restitution }];
    const wall = { position: { x: 3, y: 0 }, collider: { shape: "box", width: 2, height: 20 }, material };
    const sim = createSimulation({ tickRate, entities: [wall, { ...body, collider: { radius }, material }] });
    sim.input({ pointer: { x: 0, y: 0, down: true } });
    sim.step();
    sim.input({ pointer: { x: 2 - radius + magnitude(0.05, 4), y: between(-1, 1), down: true } });
    sim.step(2 * tickRate);
    for (let tick = 0; tick < 10; tick++) {
      sim.step();
      const { x, vx } = sim.body("body");
      expect(x, `seed ${seed}`).toBeCloseTo(2 - radius, 1);
      expect(Math.abs(vx), `seed ${seed}`).toBeLessThan(0.2);
    }
  }
});

test("a ball that is let go on the move keeps the pointer's speed", () => {
  const sim = createSimulation({ entities: [{ ...body, collider: { radius: 0.3 } }] });
  for (let tick = 0; tick < 60; tick++) {
    // A swing back, and then the throw.
    sim.input({ pointer: { x: 0.1 * (Math.abs(tick - 30) - 30), y: 0, down: true } });
    sim.step();
  }
  expect(sim.body("body").vx).toBeCloseTo(6, 1);
});
