// The pointer picks a body up.
import { createSimulation } from "carom";
import { expect, test } from "vitest";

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
