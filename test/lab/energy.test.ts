import { createSimulation, definePlugin, Force, Velocity } from "carom";
import { expect, test } from "vitest";
import { EnergyLedger, energyOf } from "../../src/lab/energy.ts";
import { Timeline } from "../../src/lab/timeline.ts";
import { ball, court, floor, repeat } from "./scenes.ts";

const weightless = { gravity: { y: 0 } };
const system = (name, phase, run) => definePlugin({ name, systems: [{ phase, run }] });

function accountOf(scene, ticks, plugins = []) {
  const sim = createSimulation(scene, { plugins });
  const ledger = new EnergyLedger(sim);
  sim.step(ticks);
  return ledger.read();
}

test("energy counts motion, spin, the height of the centre of mass and the stretch of springs", () => {
  const square = {
    shape: "polygon",
    points: [
      [1, 0],
      [2, 0],
      [2, 1],
      [1, 1],
    ],
  };
  const sim = createSimulation({
    entities: [
      {
        name: "slab",
        position: { angle: Math.PI / 2 },
        velocity: { x: 3, spin: 2 },
        mass: { kg: 6 },
        collider: square,
      },
      { spring: { a: "slab", anchorA: [1, 0], anchorB: [0, 4], length: 1, stiffness: 10 } },
    ],
  });
  expect(energyOf(sim).kinetic).toBeCloseTo(27 + 2, 9);
  expect(energyOf(sim).potential).toBeCloseTo(6 * 9.8 * 1.5 + 20, 9);
});

test("free fall charges nobody, and a bounce charges impulse", () => {
  const scene = { entities: [floor, ball("ball", 0, 2.1)] };
  expect(accountOf(scene, 30).added).toEqual({});
  expect(accountOf(scene, 60).added).toEqual({ impulse: expect.closeTo(-19.6 * 0.36, 6) });
});

test("each force is charged with its own work, and a direct write with its change", () => {
  const pull = (newtons) => (world) => {
    world.columns(Force).x[world.indexOf("ball")] += newtons;
  };
  const stop = (world) => {
    if (world.tick === 59) world.columns(Velocity).x[world.indexOf("ball")] = 0;
  };
  const plugins = [
    system("tow", "forces", pull(3)),
    system("brake", "forces", pull(-1)),
    system("stop", "react", stop),
  ];
  const { added } = accountOf({ settings: weightless, entities: [ball("ball", 0, 0)] }, 60, plugins);
  expect(added).toEqual({ tow: expect.closeTo(3, 9), brake: expect.closeTo(-1, 9), stop: expect.closeTo(-2, 9) });
});

test("a sliding box loses its energy to friction", () => {
  const box = { position: { y: 0.1 }, velocity: { x: 3 }, mass: {}, collider: { shape: "box", width: 1, height: 0.2 } };
  expect(accountOf({ entities: [floor, box] }, 60).added["friction and joints"]).toBeCloseTo(-4.5, 2);
});

test("the systems explain a busy scene in full, and an edit is listed as one", () => {
  const sim = createSimulation({ ...court, settings: { drag: { airDensity: 1.2 } } });
  const ledger = new EnergyLedger(sim);
  sim.input({ keys: ["KeyD"] });
  repeat(300, () => {
    sim.step();
    const { start, added, total } = ledger.read();
    expect(added.edits).toBeUndefined();
    expect(Object.values(added).reduce((sum, joules) => sum + joules, start)).toBeCloseTo(total, 7);
  });
  expect(ledger.read().added.drag).toBeLessThan(0);
  expect(ledger.read().added.input).toBeGreaterThan(0);
  sim.spawn(ball("new", 0, 10));
  sim.step();
  expect(ledger.read().added.edits).toBeCloseTo(98, 6);
});

test("the account rewinds with the timeline, and keeping it changes nothing", () => {
  const sim = createSimulation(court);
  const timeline = new Timeline(sim);
  const ledger = new EnergyLedger(sim, timeline);
  const accounts = [];
  repeat(120, () => {
    timeline.step();
    accounts[sim.tick] = ledger.read();
  });
  timeline.seek(50);
  expect(ledger.read()).toEqual(accounts[50]);
  repeat(70, () => timeline.step());
  expect(ledger.read()).toEqual(accounts[120]);
  const unwatched = createSimulation(court);
  unwatched.step(120);
  expect(sim.hash()).toBe(unwatched.hash());
});

test("gravity's energy follows a body's gravityScale, and the centre of its parts", () => {
  const weight = { name: "weight", part: { of: "bar", x: 2 }, collider: { radius: 0.1 } };
  const bar = ball("bar", 0, 1, {
    position: { y: 1, angle: Math.PI / 2 },
    velocity: { spin: 3 },
    mass: { kg: 2, gravityScale: 0.5 },
  });
  const energy = energyOf(createSimulation({ entities: [bar, weight] }));
  expect(energy.potential).toBeCloseTo(2 * 0.5 * 9.8 * 2, 9);
  expect(energy.kinetic).toBeCloseTo(0.5 * 2 * (1 + 0.005) * 9, 9);
});

const squared = (frequency) => (2 * Math.PI * frequency) ** 2;

test.each([
  [{ spring: { a: "a", b: "b", length: 1, frequency: 2 } }, 0.75 * squared(2) * 4],
  [{ slider: { a: "a", b: "b", frequency: 1 } }, 0.75 * squared(1) * 9],
  [{ wheel: { a: "a", b: "b", axis: [1, 0] } }, 3 * squared(2) * 9],
  [{ hinge: { a: "a", restAngle: 0.5, frequency: 1 } }, 0.005 * squared(1) * 0.25],
  [{ target: { a: "a", anchorB: [0, 2] } }, squared(5)],
  [{ weld: { a: "a", restAngle: 0.5 } }, 0],
])("a sprung joint holds the energy of its frequency: %j", (joint, twice) => {
  const entities = [ball("a", 0), ball("b", 3, 1, { mass: { kg: 3 } }), joint];
  expect(energyOf(createSimulation({ settings: weightless, entities })).potential).toBeCloseTo(twice / 2, 9);
});
