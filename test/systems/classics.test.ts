import { describe, expect, test } from "vitest";
import { Collider, Mass, Material, Trail } from "../../src/index.ts";
import { energyOf } from "../../src/lab/energy.ts";
import { apexes, bodies, click, draw, isStill, open, record, sceneOf, tap, use } from "./play.ts";

describe("three-balls", () => {
  const names = ["rubber", "steel", "putty"];

  test.each([
    ["rubber", 1.92],
    ["steel", 1.08],
    ["putty", 0.03],
  ])("%s first rises %f m", (name, height) => {
    expect(apexes(open("three-balls"), name, 120)[0] - 0.12).toBeCloseTo(height, 6);
  });

  test.each([false, true])("all are exactly still within 20 s, with arcade friction %s", (enabled) => {
    const sim = open("three-balls");
    sim.configure("arcade-friction", { enabled });
    sim.step(20 * 60);
    expect(names.filter((name) => isStill(sim, name))).toEqual(names);
  });

  test("the readout gives e, the bounce count and vx", () => {
    const sim = open("three-balls");
    expect(draw(sim).readout.steel).toBe("e 0.60 · 0 bounces · vx 1.50");
    sim.step(60);
    expect(draw(sim).readout.rubber).toBe("e 0.80 · 1 bounce · vx 1.00");
  });

  test("R drops them again, and keeps what was tuned", () => {
    const sim = open("three-balls");
    sim.step(20 * 60);
    sim.set("rubber", { material: { restitution: 0.9 } });
    tap(sim, "KeyR");
    for (const [i, name] of names.entries()) expect(sim.body(name).x).toBeCloseTo(0.5 + i + 0.05, 9);
    expect(draw(sim).readout.rubber).toBe("e 0.90 · 0 bounces · vx 1.50");
    expect(apexes(sim, "rubber", 120)[0] - 0.12).toBeCloseTo(3 * 0.81, 6);
  });

  test("the arcade switch takes the place of real friction", () => {
    const sim = open("three-balls");
    sim.configure("arcade-friction", { enabled: true });
    sim.step(70);
    expect(sim.body("rubber")).toMatchObject({ vx: 1.5, spin: 0 });
    const before = sim.body("putty").vx;
    sim.step(30);
    expect(sim.body("putty").vx / before).toBeCloseTo(Math.exp(-0.75), 9);
  });
});

describe("material-lab", () => {
  const empty = () => {
    const sim = open("material-lab");
    tap(sim, "KeyC");
    return sim;
  };
  const materials = ["rubber", "steel", "tennis", "glass", "putty"];

  test("1 to 5 pick what a click drops", () => {
    const sim = empty();
    const sideways = new Set();
    for (const [i, material] of materials.entries()) {
      tap(sim, `Digit${i + 1}`);
      click(sim, 1 + 1.5 * i, 5);
      const name = bodies(sim).find((name) => Math.abs(sim.body(name).x - 1 - 1.5 * i) < 0.05);
      expect(sim.get(name, Material)).toMatchObject(Material.presets[material]);
      expect([sim.get(name, Collider).radius, sim.get(name, Trail).length]).toEqual([0.15, 20]);
      expect(Math.abs(sim.body(name).vx)).toBeLessThanOrEqual(1);
      sideways.add(sim.body(name).vx);
      expect(draw(sim).readout).toEqual({ Material: material, Balls: String(i + 1) });
    }
    expect(sideways.size).toBe(5);
  });

  test("Space drops one of each from height 5, 1.4 m apart, and C clears", () => {
    const sim = empty();
    tap(sim, "Space");
    const row = bodies(sim).sort((a, b) => sim.body(a).x - sim.body(b).x);
    expect(row).toHaveLength(5);
    for (const [i, name] of row.entries()) {
      const { x, y, vx } = sim.body(name);
      expect(x - (2 * vx) / 60).toBeCloseTo(1.2 + 1.4 * i, 9);
      expect(y).toBeCloseTo(5 - 2.5 / 900, 9);
      expect(sim.get(name, Material)).toMatchObject(Material.presets[materials[i]]);
    }
    tap(sim, "KeyC");
    expect(bodies(sim)).toEqual([]);
  });

  test.each([
    ["ice tile", 0.5, 0.9, 0.05],
    ["wood tile", 3.5, 0.5, 0.4],
    ["rubber tile", 4.5, 0.8, 0.9],
    ["trampoline tile", 7.5, 1.2, 0.3],
    ["left ramp", 2, 0.7, 0.3],
    ["right ramp", 6, 0.7, 0.3],
  ])("the %s multiplies its values with the ball's", (surface, x, restitution, friction) => {
    const sim = empty();
    const impacts = record(sim, "impact");
    sim.spawn({ position: { x, y: 3.5 }, mass: {}, material: "rubber", collider: { radius: 0.15 } });
    while (impacts.length === 0) sim.step();
    expect([impacts[0].a, impacts[0].b]).toContain(surface);
    expect(impacts[0].restitution).toBeCloseTo(0.8 * restitution, 12);
    expect(impacts[0].friction).toBeCloseTo(0.7 * friction, 12);
    sim.step(5);
    const sparks = draw(sim).calls.filter((call) => call[0] === "line" && call[5].stroke === 0xffd479);
    expect(sparks.length > 0).toBe(surface === "trampoline tile");
  });

  test("glass climbs out off the trampoline, and is removed", () => {
    const sim = empty();
    sim.spawn({ position: { x: 7.5, y: 4 }, mass: {}, material: "glass", collider: { radius: 0.15 } });
    sim.step(5 * 60);
    expect(bodies(sim)).toHaveLength(1);
    sim.step(10 * 60);
    expect(bodies(sim)).toEqual([]);
  });
});

describe("box", () => {
  const without = (...systems) => {
    const sim = open("box");
    for (const system of systems) sim.configure(system, { enabled: false });
    return sim;
  };

  test.each([0.95, 0.8, 0.4])("one click gives e %f", (e) => {
    const sim = open("box");
    if (e !== 0.8) use(sim, `e ${e}`);
    expect(apexes(sim, "ball", 130)[0] - 0.2).toBeCloseTo(4.3 * e * e, 6);
  });

  test("without gravity it drifts", () => {
    const sim = without("gravity");
    sim.step(60);
    expect(sim.body("ball")).toMatchObject({ x: expect.closeTo(5.5, 9), y: 4.5 });
  });

  test("without impulse it lands with no bounce", () => {
    const sim = without("impulse");
    sim.step(60);
    for (let tick = 0; tick < 120; tick++) {
      sim.step();
      expect(sim.body("ball").y).toBeLessThan(0.21);
    }
    expect(sim.body("ball").y).toBeCloseTo(0.2, 2);
  });

  test("without contacts as well it falls out", () => {
    const sim = without("impulse", "contacts");
    sim.step(120);
    expect(sim.body("ball").y).toBeCloseTo(4.5 - 4.9 * 4, 6);
  });

  test("euler loses energy in flight, where the engine loses none", () => {
    const lost = (enabled) => {
      const sim = open("box");
      sim.configure("euler", { enabled });
      const start = energyOf(sim).total;
      sim.step(50);
      return start - energyOf(sim).total;
    };
    expect(lost(false)).toBeCloseTo(0, 9);
    expect(lost(true)).toBeCloseTo((50 * (9.8 / 60) ** 2) / 2, 9);
  });
});

describe("bouncing-balls", () => {
  test("20 balls of different masses, whose velocities come from the seed", () => {
    const sim = open("bouncing-balls");
    expect(new Set(bodies(sim).map((name) => sim.get(name, Mass).kg)).size).toBe(20);
    expect(new Set(bodies(sim).map((name) => sim.body(name).vx)).size).toBe(20);
    expect(new Set(bodies(sim).map((name) => sim.get(name, Material).restitution))).toEqual(new Set([0.7]));
    expect(open("bouncing-balls").hash()).toBe(sim.hash());
  });

  test("each bounce of the plotted ball is lower", () => {
    const { entities, component, field } = sceneOf("bouncing-balls").plot;
    expect([component, field]).toEqual(["position", "y"]);
    const heights = apexes(open("bouncing-balls"), entities[0], 300).filter((height) => height > 0.42);
    expect(heights.length).toBeGreaterThan(4);
    expect(heights).toEqual(heights.toSorted((a, b) => b - a));
  });

  test.each([false, true])("all stay in the box and settle, with euler %s", (enabled) => {
    const sim = open("bouncing-balls");
    sim.configure("euler", { enabled });
    sim.step(20 * 60);
    for (const name of bodies(sim)) {
      expect(Math.abs(sim.body(name).x - 4)).toBeLessThan(4);
      expect(Math.abs(sim.body(name).y - 0.5)).toBeLessThan(0.5);
    }
  });
});
