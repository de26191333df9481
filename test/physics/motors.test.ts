// The wheel's moment of inertia is 0.5 kg m².
import { describe, expect, test } from "vitest";
import {
  ball,
  box,
  chain,
  circle,
  dynamic,
  expectFields,
  expectNear,
  expectWithin,
  floor,
  G,
  largest,
  material,
  pushing,
  range,
  ring,
  run,
  runUntilAsleep,
  segment,
  simulate,
  track,
  weightless,
} from "./kit.ts";

const wheel = (state = {}) => dynamic("wheel", circle(1), material(), state);

describe("a hinge's motor", () => {
  test("spins up at its torque, then holds its speed", () => {
    const sim = simulate([wheel(), { hinge: { a: "wheel", motorSpeed: -6, maxTorque: 2 } }]);
    expectFields(run(sim, 1).body("wheel"), { spin: -4, angle: -2, x: 0, y: 0 }, 0.01);
    expectFields(run(sim, 2).body("wheel"), { spin: -6 }, 0.001);
  });

  test("turns the second body the other way", () => {
    const sim = weightless([
      wheel(),
      { ...wheel({ kg: 3 }), name: "frame" },
      { hinge: { a: "wheel", b: "frame", motorSpeed: 4, maxTorque: 9 } },
    ]);
    run(sim, 1);
    expectNear(sim.body("wheel").spin, 3);
    expectNear(sim.body("frame").spin, -1);
  });

  test.each([
    [1.9, 0],
    [3, 2],
  ])("as a brake of 2 N m, against %d N m, lets the wheel gain %d rad/s²", (torque, gain) => {
    const sim = simulate([wheel(), { hinge: { a: "wheel", maxTorque: 2 } }], {
      plugins: [pushing("wheel", { torque })],
    });
    expectFields(run(sim, 1).body("wheel"), { spin: gain, angle: gain / 2 }, 0.005);
  });

  test("stops at a limit", () => {
    const sim = simulate([wheel(), { hinge: { a: "wheel", motorSpeed: 20, maxTorque: 500, upper: 1 } }]);
    const path = track(sim, "wheel", 2);
    expectNear(largest(path.map(({ angle }) => angle)), 1);
    expectFields(path.at(-1), { angle: 1, spin: 0 }, 0.005);
  });

  test("keeps turning however slowly", () => {
    const sim = simulate([wheel(), { hinge: { a: "wheel", motorSpeed: 0.002, maxTorque: 5 } }]);
    expectNear(run(sim, 10).body("wheel").angle, 0.02);
  });
});

test.each([
  [20, 1],
  [G + 0.5, 0.5],
  [5, 5 - G],
])("a slider's motor of %d N, set to lift at 1 m/s, reaches %d", (maxForce, vy) => {
  const sim = simulate([ball(), { slider: { a: "ball", axis: [0, 1], motorSpeed: 1, maxForce } }]);
  expectNear(run(sim, 1).body("ball").vy, vy);
});

test.each([
  ["hinge", { maxTorque: 100 }, "spin"],
  ["slider", { maxForce: 100 }, "vx"],
])("keys drive a %s, even from sleep", (kind, strength, field) => {
  const drive = { forward: "KeyD ArrowRight", reverse: "KeyA", speed: 3 };
  const sim = runUntilAsleep(
    simulate([wheel(), { name: "motor", [kind]: { a: "wheel", ...strength }, drive }]),
    "wheel",
  );
  for (const [keys, speed] of [
    [["KeyD"], 3],
    [["KeyA"], -3],
    [["KeyX", "ArrowRight"], 3],
    [[], 0],
  ]) {
    sim.input({ keys });
    expectFields(run(sim, 0.5).body("wheel"), { [field]: speed }, 0.001);
  }
  sim.set("motor", { drive: { idleSpeed: -1 } });
  expectFields(run(sim, 0.5).body("wheel"), { [field]: -1 }, 0.001);
});

test("a car drives at its wheels' rim speed", () => {
  const tyre = material({ mu: 0.9 });
  const wheels = [-0.6, 0.6].flatMap((x, i) => [
    dynamic(`wheel${i}`, circle(0.25), tyre, { x, y: 0.25 }),
    { hinge: { a: `wheel${i}`, b: "car", anchorB: [x, -0.15], motorSpeed: -8, maxTorque: 4 } },
  ]);
  const sim = simulate([floor({ mu: 0.9 }), dynamic("car", box(1.6, 0.3), tyre, { y: 0.4, kg: 10 }), ...wheels]);
  expectFields(run(sim, 3).body("car"), { vx: 2, y: 0.4, angle: 0 }, 0.005);
});

test("a motorised flipper throws a ball that rests on it", () => {
  const flipper = dynamic("flipper", segment([0, 0], [0.08, 0], 0.005), material({ e: 0.3 }), { kg: 0.1 });
  const hinge = { a: "flipper", lower: 0, upper: 0.9, maxTorque: 5 };
  const steel = dynamic("ball", circle(0.0135), material({ e: 0.3 }), { x: 0.05, y: 0.0185, kg: 0.08 });
  const sim = run(simulate([flipper, steel, { hinge, drive: { forward: "KeyZ", speed: 40, idleSpeed: -10 } }]), 1);
  sim.input({ keys: ["KeyZ"] });
  run(sim, 0.1);
  // At least the speed of the flipper beneath it, less what gravity has taken.
  expect(sim.body("ball").vy).toBeGreaterThan(40 * 0.05 - 0.1 * G - 0.01);
  expectWithin(sim.body("flipper").angle, 0.9, 0.01);
});

describe.each([
  { radius: 4, speed: 5 },
  { radius: 2.5, speed: -7 },
])("an arm a little too long for its bowl of $radius m, in a heap", ({ radius, speed }) => {
  function stir(maxTorque) {
    const axle = -radius / 2;
    const sim = simulate([
      { collider: chain(ring(200, radius), true) },
      dynamic("arm", box(0.03 * radius, 1.01 * radius), material(), { y: axle, angle: Math.PI / 2, kg: 50 }),
      { hinge: { a: "arm", anchorB: [0, axle], motorSpeed: speed, maxTorque } },
      ...range(200).map((i) =>
        dynamic(`b${i}`, circle(0.02 * radius), material({ e: 0.1, mu: 0.1 }), {
          x: 0.04 * radius * ((i % 20) - 9.5),
          y: axle + 0.04 * radius * (1 + Math.floor(i / 20)),
          kg: 0.1,
        }),
      ),
    ]);
    const path = track(sim, "arm", 3);
    return {
      gap: largest(path.map(({ x, y }) => Math.hypot(x, y - axle))),
      turned: Math.abs(path.at(-1).angle - Math.PI / 2),
    };
  }

  test("keeps its hinge shut and goes round, if its motor is unstoppable", () => {
    const { gap, turned } = stir(1e30);
    expect(gap).toBeLessThan(0.004 * radius);
    expect(turned).toBeGreaterThan(2 * Math.PI);
  });

  test("stalls, if its motor is weak", () => {
    const { gap, turned } = stir(100);
    expect(gap).toBeLessThan(0.004 * radius);
    expect(turned).toBeLessThan(Math.PI / 2);
  });
});
