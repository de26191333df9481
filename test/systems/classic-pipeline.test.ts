// The classic pipeline as a whole: its switch, its replacements, and the presets on it.
import { describe, expect, test } from "vitest";
import { inspect } from "../../src/core/inspect.ts";
import { classicImpulse } from "../../src/extras.ts";
import { createSimulation } from "../../src/index.ts";
import { beyondClassic } from "../../src/lab/classic-limits.ts";
import { energyOf } from "../../src/lab/energy.ts";
import { apexes, bodies, isStill, open, record } from "./play.ts";

const EXACT = ["integrate", "collision", "impulse", "friction", "rest"];
const STAGES = EXACT.map((name) => `classic-${name}`);
const ball = (name, more) => ({ name, mass: {}, material: "rubber", collider: { radius: 0.1 }, ...more });
const entities = [
  { name: "floor", collider: { shape: "plane" } },
  ball("dropped", { position: [-2, 1] }),
  ball("skidding", { position: [0, 0.1], velocity: [3, 0] }),
  ball("struck", { position: [1.5, 0.1] }),
];
const create = (settings, plugins = []) => createSimulation({ settings, entities }, { plugins });
const running = (sim) =>
  sim.systems
    .filter(({ phase, enabled }) => enabled && ["motion", "contact"].includes(phase))
    .map(({ name }) => name)
    .filter((name) => name !== "contacts");

function openClassic(name) {
  const sim = open(name);
  sim.configure("classic", {});
  return sim;
}

describe("the switch", () => {
  test("puts the five stages in place of the kernel's systems, and back, in mid-run", () => {
    const sim = create({});
    for (const enabled of [true, false, true]) {
      sim.step(5);
      const { vy } = sim.body("dropped");
      sim.configure("classic", { enabled });
      expect(running(sim)).toEqual(enabled ? STAGES : EXACT);
      expect(running(createSimulation(sim.toScene()))).toEqual(running(sim));
      sim.step();
      expect(sim.body("dropped").vy).toBeCloseTo(vy - 9.8 / 60, 9);
    }
  });

  test("a fork and a restore go on bit for bit", () => {
    const sim = openClassic("bouncing-balls");
    sim.step(300);
    const [saved, fork] = [structuredClone(sim.snapshot()), sim.fork()];
    for (const each of [sim, fork]) each.step(60);
    sim.restore(saved);
    sim.step(60);
    expect(sim.hash()).toBe(fork.hash());
  });

  test("what replaces a kernel's system takes the place of its stage too", () => {
    expect(running(create({ classic: {}, "arcade-friction": {} }))).toEqual([
      ...STAGES.toSpliced(3, 1),
      "arcade-friction",
    ]);
    expect(running(create({ classic: {}, euler: {} }))).toEqual(["euler", ...STAGES.slice(3)]);
  });

  test("sensors and contacts are still reported", () => {
    const sim = create({ classic: {} });
    sim.spawn({ name: "gate", position: [0.6, 0], collider: { shape: "box", width: 0.1, sensor: true } });
    const entered = record(sim, "enter");
    sim.step(20);
    expect(entered).toMatchObject([{ sensor: "gate", body: "skidding" }]);
    expect(sim.contacts("struck")).toMatchObject([{ b: "floor" }]);
  });

  test("says what it cannot handle", () => {
    const sim = create({ classic: {} });
    sim.spawn({ name: "crate", mass: {}, collider: { shape: "box" } });
    sim.spawn({
      name: "hill",
      collider: {
        shape: "chain",
        points: [
          [0, 0],
          [1, 1],
        ],
      },
    });
    sim.spawn({ name: "belt", collider: { shape: "box" }, conveyor: {} });
    sim.spawn({ name: "tie", rod: { a: "struck" } });
    sim.spawn({ name: "ear", part: { of: "struck" }, collider: { radius: 0.1 } });
    expect(beyondClassic(inspect(sim).world).map(({ name }) => name)).toEqual(["crate", "hill", "belt", "tie", "ear"]);
  });
});

describe("one stage alone", () => {
  function without(stage, ticks) {
    const sim = create({ classic: {}, [stage]: { enabled: false } });
    expect(running(sim)).toEqual(STAGES.filter((name) => name !== stage));
    sim.step(ticks);
    return sim;
  }

  test("switched off, has the effect that its name promises", () => {
    expect(without("classic-integrate", 60).body("dropped").y).toBe(1);
    expect(without("classic-collision", 60).body("dropped").y).toBeLessThan(-3);
    const ghostly = without("classic-impulse", 60);
    expect([ghostly.body("skidding").x > 1.8, ghostly.body("struck").x]).toEqual([true, 1.5]);
    expect(without("classic-friction", 20).body("skidding")).toMatchObject({ vx: 3, spin: 0 });
    expect(without("classic-rest", 900).body("dropped").vy).toBeCloseTo((9.8 / 60) * (0.8 / 1.8), 6);
  });

  test.each([
    { ...classicImpulse, name: "mine", replaces: "classic-impulse" },
    { ...classicImpulse, doc: "A copy under the same name." },
  ])("replaced by $name, which runs in its place and only with the pipeline", (copy) => {
    const [sim, plain] = [create({ classic: {} }, [copy]), create({ classic: {} })];
    expect(running(sim)).toEqual(STAGES.with(2, copy.name));
    for (const each of [sim, plain]) each.step(90);
    expect(sim.body("struck")).toEqual(plain.body("struck"));
    sim.configure("classic", { enabled: false });
    expect(running(sim)).toEqual(EXACT);
    if (copy.replaces) expect(running(create({}, [copy]))).toEqual(EXACT);
  });
});

describe("the presets run as on the exact pipeline, within the error of a step", () => {
  test.each([
    ["three-balls", ["rubber", "steel", "putty"]],
    ["box", ["ball"]],
  ])("%s: the first bounces are as high, within a tick's fall", (name, names) => {
    for (const body of names) {
      const [exact, stepped] = [open(name), openClassic(name)].map((sim) => apexes(sim, body, 200).slice(0, 2));
      const tickFall = Math.sqrt(2 * 9.8 * open(name).body(body).y) / 60;
      for (const [i, height] of exact.entries()) expect(Math.abs((stepped[i] ?? 0.12) - height)).toBeLessThan(tickFall);
    }
  });

  test("material-lab: each ball first hits the same thing, with the same values, within a tick", () => {
    const [exact, stepped] = [open("material-lab"), openClassic("material-lab")].map((sim) => {
      // It starts above a seam, where either tile is right.
      sim.set("ball-3", { position: { x: 3.8 } });
      const impacts = record(sim, "impact");
      sim.step(80);
      return bodies(sim).map((name) => impacts.find(({ a, b }) => a === name || b === name));
    });
    for (const [i, { a, b, restitution, friction, time, speed }] of exact.entries()) {
      expect([stepped[i].a, stepped[i].b].sort()).toEqual([a, b].sort());
      expect(stepped[i]).toMatchObject({ restitution, friction });
      expect(Math.abs(stepped[i].time - time)).toBeLessThan(1.01 / 60);
      expect(Math.abs(stepped[i].speed - speed)).toBeLessThan(5 / 60);
    }
  });

  // Paths part after a few collisions, so only the whole can be compared.
  test("bouncing-balls: the energy falls along the same curve", () => {
    const [exact, stepped] = [open("bouncing-balls"), openClassic("bouncing-balls")];
    const start = energyOf(exact).total;
    for (let second = 0; second < 8; second++) {
      for (const sim of [exact, stepped]) sim.step(60);
      expect(Math.abs(energyOf(stepped).total - energyOf(exact).total)).toBeLessThan(0.05 * start);
    }
  });

  test.each(["three-balls", "box", "bouncing-balls", "material-lab"])("%s: everything comes to rest", (name) => {
    const sim = openClassic(name);
    expect(beyondClassic(inspect(sim).world)).toEqual([]);
    const names = bodies(sim);
    sim.step(60 * 60);
    expect(names.filter((body) => isStill(sim, body))).toEqual(names);
  });
});
