import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { inspect } from "../../src/core/inspect.ts";
import { Collider, Mass, Trail } from "../../src/index.ts";
import { Prediction } from "../../src/lab/prediction.ts";
import { bodies, click, drag, draw, isStill, letGo, open, record, speedOf, tap } from "./play.ts";

function predict(sim) {
  const prediction = new Prediction(sim, inspect(sim).previews()[0].preview);
  while (!prediction.advance(1000));
  return prediction.paths;
}

describe("projectile", () => {
  const ranges = (sim) => {
    sim.step(90);
    const { readout } = draw(sim);
    return [readout["Textbook range"], readout["Last shot"]].map(Number.parseFloat);
  };

  test("opens with a shot of 4 m/s at 45° from (1, 1), on the textbook parabola", () => {
    const sim = open("projectile");
    sim.step(30);
    expect(sim.body("ball").x).toBeCloseTo(1 + Math.SQRT2, 9);
    expect(sim.body("ball").y).toBeCloseTo(1 + Math.SQRT2 - 4.9 / 4, 9);
    expect(ranges(sim)).toEqual([1.633, 1.633]);
  });

  test("pulling back sets the angle and the speed", () => {
    const sim = open("projectile");
    sim.step(120);
    drag(sim, [1, 1], [1 - 0.24, 1 - 0.32]);
    expect(draw(sim).readout.Aim).toBe("53.1° at 3.00 m/s");
    letGo(sim);
    expect(ranges(sim)).toEqual([0.882, 0.882]);
  });

  test("so do the arrow keys", () => {
    const sim = open("projectile");
    sim.input({ keys: ["ArrowLeft", "ArrowUp"] });
    sim.step(30);
    tap(sim, "Space");
    expect(draw(sim).readout.Aim).toBe("60.0° at 4.90 m/s");
    expect(ranges(sim)).toEqual([2.122, 2.122]);
  });

  test("in air the shot falls short, by what the drag equation gives", () => {
    let [x, y, vx, vy] = [0, 0, Math.sqrt(8), Math.sqrt(8)];
    const k = (0.5 * 1.2 * 0.47 * Math.PI * 0.05 ** 2) / 0.008;
    for (const dt = 1e-5; y >= 0; x += vx * dt, y += vy * dt) {
      const loss = k * Math.hypot(vx, vy) * dt;
      [vx, vy] = [vx * (1 - loss), vy * (1 - loss) - 9.8 * dt];
    }
    const sim = open("projectile");
    sim.configure("drag", { enabled: true });
    const [textbook, real] = ranges(sim);
    expect(real / textbook).toBeLessThan(0.8);
    expect(Math.abs(real / x - 1)).toBeLessThan(0.005);
  });

  test("with its ball deleted, the launcher stays put", () => {
    const sim = open("projectile");
    sim.remove("ball");
    tap(sim, "Space");
    expect(sim.body("launcher")).toMatchObject({ x: 1, y: 1 });
    expect(draw(sim).readout["Last shot"]).toBe("…");
  });

  test("the preview is the next shot, even while the last one flies", () => {
    const sim = open("projectile");
    sim.step(20);
    const { points } = predict(sim).find(({ name }) => name === "ball");
    tap(sim, "Space");
    sim.step(3 * 60 - 2);
    expect(points.at(-1)).toEqual([sim.body("ball").x, sim.body("ball").y]);
  });
});

describe("pool", () => {
  const places = (sim) => Object.fromEntries(bodies(sim).map((name) => [name, [sim.body(name).x, sim.body(name).y]]));
  const settle = (sim) => {
    for (let tick = 0; tick < 1800 && !bodies(sim).every((name) => isStill(sim, name)); tick++) sim.step();
    expect(bodies(sim).filter((name) => !isStill(sim, name))).toEqual([]);
  };
  const leastGap = (sim) => {
    const all = Object.values(places(sim));
    return Math.min(...all.flatMap((a, i) => all.slice(0, i).map((b) => Math.hypot(a[0] - b[0], a[1] - b[1]) - 0.06)));
  };

  test("opens with a still rack of 15, dotted trails and a count", () => {
    const sim = open("pool");
    const start = places(sim);
    sim.step(60);
    expect(places(sim)).toEqual(start);
    expect(draw(sim).readout.Balls).toBe("16");
    expect(bodies(sim).every((name) => sim.get(name, Trail).dotted)).toBe(true);
  });

  test("shot after shot, every ball stops bit for bit where the preview said, however long the player waits", () => {
    const shot = fc.record({
      degrees: fc.integer({ min: -180, max: 180 }),
      cm: fc.integer({ min: 5, max: 70 }),
      wait: fc.nat(50),
      onBall: fc.boolean(),
    });
    const game = fc.property(fc.array(shot, { minLength: 4, maxLength: 4 }), (shots) => {
      const sim = open("pool");
      for (const { degrees, cm, wait, onBall } of [{ ...shots[0], degrees: 180, cm: 60, onBall: false }, ...shots]) {
        // A pull may also start on any bare cloth.
        const bare = [0, 0.2, 0.4, 0.6, 0.8].find((x) =>
          Object.values(places(sim)).every((at) => Math.hypot(at[0] - x, at[1]) > 0.06),
        );
        const { x, y } = onBall ? sim.body("cue ball") : { x: bare, y: 0 };
        const angle = (degrees * Math.PI) / 180;
        drag(sim, [x, y], [x + (cm / 100) * Math.cos(angle), y + (cm / 100) * Math.sin(angle)]);
        const expected = places(sim);
        const pocketed = [];
        for (const { name, points, removed } of predict(sim)) {
          if (removed) pocketed.push(name);
          else expected[name] = points.at(-1);
        }
        const drains = record(sim, "drain");
        sim.step(wait);
        letGo(sim);
        expect(speedOf(sim, "cue ball")).toBeGreaterThan(0);
        settle(sim);
        expect([...new Set(drains.map(({ body }) => body))].sort()).toEqual(pocketed.sort());
        for (const name of pocketed) delete expected[name];
        // A pocketed cue ball comes back, which its preview does not show.
        if (pocketed.includes("cue ball")) expected["cue ball"] = places(sim)["cue ball"];
        expect(places(sim)).toEqual(expected);
        for (const [x, y] of Object.values(expected)) expect(Math.abs(x) < 1.15 && Math.abs(y) < 0.62).toBe(true);
      }
    });
    fc.assert(game, { seed: 1, numRuns: 6 });
  });

  test("there is no preview and no shot while a ball rolls", () => {
    const sim = open("pool");
    const launches = record(sim, "launch");
    tap(sim, "Space");
    tap(sim, "Space");
    expect([launches.length, inspect(sim).previews().length]).toEqual([1, 0]);
  });

  test("easing the pull back to nothing calls the shot off", () => {
    const sim = open("pool");
    drag(sim, [-0.55, 0], [-0.9, 0], [-0.56, 0]);
    letGo(sim);
    expect(isStill(sim, "cue ball")).toBe(true);
    expect(bodies(sim)).toHaveLength(16);
  });

  test.each(
    [-1.125, 0, 1.125].flatMap((x) => [
      [x, 1],
      [x, -1],
    ]),
  )("the pocket at %f, %i takes a ball", (x, side) => {
    const sim = open("pool");
    const [vx, vy] = [Math.sign(x), side];
    for (const name of ["ball-1", "cue ball"]) {
      sim.set(name, { position: { x: x - 0.2 * vx, y: 0.375 * side }, velocity: { x: vx, y: vy } });
      settle(sim);
    }
    expect(draw(sim).readout.Balls).toBe("15");
    expect(sim.body("cue ball")).toMatchObject({ x: -0.55, y: 0 });
  });

  test("balls are added and dragged, and can be made neither to overlap nor to leave the cloth", () => {
    const sim = open("pool");
    click(sim, 0, 0.3);
    const [added] = bodies(sim).slice(-1);
    expect(places(sim)[added]).toEqual([0, 0.3]);
    drag(sim, [0, 0.3], [0.1, -0.2]);
    expect(places(sim)[added]).toEqual([0.1, -0.2]);
    for (const point of [
      [0.55, 0],
      [0.68, 0.01],
      [-0.55, 0],
      [-3, 0.1],
      [0.4, 5],
    ]) {
      drag(sim, point);
      expect(leastGap(sim)).toBeGreaterThan(-1e-9);
      expect(Math.abs(sim.body(added).x) <= 1.08 && Math.abs(sim.body(added).y) <= 0.53).toBe(true);
    }
    letGo(sim);
    click(sim, 0.495, 0);
    expect(bodies(sim)).toHaveLength(18);
    expect(leastGap(sim)).toBeGreaterThan(-1e-9);
    expect(bodies(sim).every((name) => isStill(sim, name))).toBe(true);
  });

  test("Shift moves the cue ball in place of shooting it", () => {
    const sim = open("pool");
    sim.input({ keys: ["ShiftLeft"] });
    drag(sim, [-0.55, 0], [-0.8, 0.2]);
    letGo(sim);
    expect(sim.body("cue ball")).toMatchObject({ x: -0.8, y: 0.2, vx: 0, vy: 0 });
  });
});

describe("arena", () => {
  const alone = () => {
    const sim = open("arena");
    for (const name of ["light", "middle", "heavy", "ring"]) sim.remove(name);
    return sim;
  };

  test("each radius is (11 + mass / 8) / 100", () => {
    const sim = open("arena");
    expect(bodies(sim).map((name) => sim.get(name, Mass).kg)).toEqual([40, 20, 56, 120]);
    for (const name of bodies(sim)) {
      expect(sim.get(name, Collider).radius).toBeCloseTo((11 + sim.get(name, Mass).kg / 8) / 100, 12);
    }
  });

  test.each([
    ["KeyW", 0, 1],
    ["KeyA", -1, 0],
    ["ArrowDown", 0, -1],
    ["ArrowRight", 1, 0],
  ])("%s accelerates up to the cap", (key, x, y) => {
    const sim = alone();
    sim.input({ keys: [key] });
    sim.step(120);
    expect(sim.body("player")).toMatchObject({ vx: expect.closeTo(2.5 * x, 1), vy: expect.closeTo(2.5 * y, 1) });
    expect(speedOf(sim, "player")).toBeLessThanOrEqual(2.5);
  });

  test("a held pointer steers too", () => {
    const sim = alone();
    drag(sim, [1, 1]);
    sim.step(180);
    expect(Math.hypot(sim.body("player").x - 1, sim.body("player").y - 1)).toBeLessThan(0.1);
  });

  test("coasting keeps 0.997 of the speed a tick, and loses 16.5% a second", () => {
    const sim = alone();
    sim.set("player", { velocity: { x: 1 } });
    sim.step();
    expect(sim.body("player").vx).toBeCloseTo(0.997, 7);
    sim.step(59);
    expect(1 - sim.body("player").vx).toBeCloseTo(0.165, 3);
  });

  test("rivals push an idle player out, at e 1.05", () => {
    const sim = open("arena");
    const impacts = record(sim, "impact");
    sim.step(30 * 60);
    expect(impacts[0].restitution).toBe(1.05);
    expect(Number(draw(sim).readout.Falls)).toBeGreaterThan(0);
  });

  test("ramming a rival past the edge scores, and R restarts", () => {
    const sim = open("arena");
    const knockouts = record(sim, "drain");
    sim.input({ keys: ["KeyW"] });
    for (let tick = 0; tick < 120 && knockouts.length === 0; tick++) sim.step();
    expect(knockouts[0].body).toBe("light");
    expect(draw(sim).readout).toEqual({ Falls: "0", Knockouts: "1" });
    expect(draw(sim).calls.map((call) => call[3])).toContain("Knockout");
    expect(Math.hypot(sim.body("light").x, sim.body("light").y)).toBeLessThan(2.1);
    tap(sim, "KeyR");
    expect(draw(sim).readout).toEqual({ Falls: "0", Knockouts: "0" });
    expect(sim.body("player")).toMatchObject({ x: 0, y: 0 });
  });
});
