// Targets and sprung joints follow the damped oscillator. Joints report their state, and break under a torque.
import { describe, expect, test } from "vitest";
import { box, circle, dynamic, expectFields, expectNear, G, material, record } from "../kit.ts";
import { advance, atEveryRate, expectOscillation, NO_GRAVITY } from "./tools.ts";

const crate = (name, state = {}) => dynamic(name, box(0.6, 0.2), material(), state);
const SPRINGS = [
  { frequency: 1, dampingRatio: 0 },
  { frequency: 2.5, dampingRatio: 0.3 },
];

atEveryRate((world) => {
  describe.each(SPRINGS)("at $frequency Hz and a damping ratio of $dampingRatio", (spring) => {
    const pair = (state) => [crate("a", { kg: 2, ...state }), crate("b", { kg: 5 })];
    const ends = { a: "a", b: "b", ...spring };

    test.each([
      ["spring", { x: 1.3 }, { length: 1 }, 1],
      ["slider", { x: 0.3 }, {}, 0],
      ["target", { x: 0.3 }, {}, 0],
    ])("a %s swings two free bodies along a line", (kind, state, fields, rest) => {
      const sim = world([...pair(state), { [kind]: { ...ends, ...fields } }], NO_GRAVITY);
      expectOscillation(sim, spring, () => sim.body("a").x - sim.body("b").x - rest);
      expectFields({ momentum: 2 * sim.body("a").vx + 5 * sim.body("b").vx }, { momentum: 0 }, 1e-9);
    });

    test.each(["hinge", "weld", "target"])("a %s twists two free bodies about their common centre", (kind) => {
      const sim = world([...pair({ angle: 0.5 }), { [kind]: { ...ends, restAngle: 0.1 } }], NO_GRAVITY);
      expectOscillation(sim, spring, () => sim.body("a").angle - sim.body("b").angle - 0.1);
    });
  });

  describe("a target", () => {
    test("is critically damped at 5 Hz by default, whatever the mass", () => {
      const sim = world([crate("a", { x: 1, kg: 300 }), { target: { a: "a" } }], NO_GRAVITY);
      expectOscillation(sim, { frequency: 5, dampingRatio: 1 }, () => sim.body("a").x);
    });

    test("pulls no harder than maxForce, straight at the point, and no harder than maxTorque", () => {
      const target = { a: "a", anchorB: [30, 40], restAngle: 3, maxForce: 10, maxTorque: 0.01 };
      const sim = advance(world([crate("a", { kg: 3 }), { target }], NO_GRAVITY), 1);
      expectFields(sim.body("a"), { vx: 2, vy: 8 / 3, spin: 0.1 }, 0.005);
    });

    test("with no torque lets its body spin, and sags by g / w²", () => {
      const sim = advance(world([crate("a", { spin: 2 }), { target: { a: "a", maxTorque: 0 } }]), 2);
      expectFields(sim.body("a"), { spin: 2 });
      expectNear(-sim.body("a").y, G / (10 * Math.PI) ** 2);
    });

    test("that is moved wakes its body and brings it along", () => {
      const sim = advance(world([crate("a"), { name: "hand", target: { a: "a" } }]), 3);
      expect(sim.asleep("a")).toBe(true);
      sim.set("hand", { target: { anchorB: [2, 0], restAngle: 1 } });
      expectFields(advance(sim, 1).body("a"), { x: 2, angle: 1 }, 1e-3);
    });
  });

  describe("joint(name)", () => {
    test("gives a pendulum's length, and its tension m g (3 - 2 cos(a)) at the bottom", () => {
      const bob = dynamic("bob", circle(0.05), material(), { x: 4 * Math.sin(1), y: -4 * Math.cos(1), kg: 2 });
      const sim = world([bob, { name: "rod", rod: { a: "bob" } }]);
      let greatest = 0;
      advance(sim, 2, () => {
        greatest = Math.max(greatest, sim.joint("rod").force);
        expectFields(sim.joint("rod"), { position: 4, speed: 0 }, 0.01);
      });
      expectNear(greatest, 2 * G * (3 - 2 * Math.cos(1)));
    });

    test("gives a hinge's angle from rest, past a whole turn, and its speed", () => {
      const sim = world([crate("a", { angle: 0.3, spin: 5 }), { name: "axle", hinge: { a: "a" } }]);
      expectFields(advance(sim, 2).joint("axle"), { position: 10, speed: 5, force: G, torque: 0 }, 1e-3);
    });

    test("gives a slider's travel and speed", () => {
      const sim = world([crate("a"), { name: "rail", slider: { a: "a", axis: [0, -2] } }]);
      expectFields(advance(sim, 1).joint("rail"), { position: G / 2, speed: G, force: 0 }, 1e-3);
    });
  });

  describe.each([
    ["weld", {}],
    ["hinge", { lower: 0, upper: 1 }],
    ["hinge", { maxTorque: 100 }],
    ["slider", {}],
  ])("a %s with %o that holds a beam out level", (kind, fields) => {
    const [weight, moment] = [4 * G, 4 * G * 0.3];
    const cantilever = (breakTorque) =>
      world([
        crate("beam", { x: 0.3, kg: 4 }),
        { name: "root", [kind]: { a: "beam", at: [0, 0], breakTorque, ...fields } },
      ]);

    test("bears m g and m g d, also asleep", () => {
      const { force, torque } = advance(cantilever(1.1 * moment), 3).joint("root");
      expectNear(force, weight);
      expectNear(torque, moment);
    });

    test("breaks once when breakTorque is less, and says under what", () => {
      const sim = cantilever(0.9 * moment);
      const breaks = record(sim, "jointBreak");
      advance(sim, 1);
      expect(breaks).toMatchObject([{ joint: "root", a: "beam", b: null }]);
      expectNear(breaks[0].torque, moment, 0.1);
      expect(sim.exists("root")).toBe(false);
    });
  });

  test("a sprung hinge keeps its pin hard under a load", () => {
    const sim = world([
      crate("beam", { x: 0.3, kg: 50 }),
      { name: "root", hinge: { a: "beam", at: [0, 0], frequency: 0.5, dampingRatio: 1 } },
    ]);
    advance(sim, 2, () => {
      const { x, y, angle } = sim.body("beam");
      expectFields({ x, y }, { x: 0.3 * Math.cos(angle), y: 0.3 * Math.sin(angle) }, 1e-4);
    });
    expect(sim.body("beam").angle).toBeLessThan(-0.5);
  });
});
