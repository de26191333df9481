import { describe, expect, test } from "vitest";
import { inspect } from "../../src/core/inspect.ts";
import { Material } from "../../src/index.ts";
import { Prediction } from "../../src/lab/prediction.ts";
import { drag, draw, letGo, open, record, speedOf, tap, use } from "./play.ts";

function seeded(seed: number) {
  let bits = seed;
  return () => {
    bits = (Math.imul(bits, 1664525) + 1013904223) >>> 0;
    return bits / 2 ** 32;
  };
}

function hold(sim, keys: string[], ticks: number) {
  sim.input({ keys });
  sim.step(ticks);
  sim.input({ keys: [] });
}

const texts = (sim) => draw(sim).calls.flatMap(([method, , , text]) => (method === "text" ? [text] : []));

/** Call `watch` each tick. It gives the seconds for which the body has stayed within `reach` of one spot. */
function loitering(sim, name: string, reach: number) {
  let spot = { ...sim.body(name), time: sim.time };
  return () => {
    const { x, y } = sim.body(name);
    if (Math.hypot(x - spot.x, y - spot.y) > reach) spot = { x, y, time: sim.time };
    return sim.time - spot.time;
  };
}

describe("pinball", () => {
  /** With the opening ball back on the plunger. */
  function ready() {
    const sim = open("pinball");
    sim.step(30);
    tap(sim, "KeyR");
    sim.step(30);
    return sim;
  }

  test("ten minutes of random play lose no ball through a wall and leave none stuck", () => {
    const sim = open("pinball");
    const random = seeded(1);
    const [impacts, drains, scores] = ["impact", "drain", "score"].map((type) => record(sim, type));
    const buttons = ["ArrowLeft", "ArrowRight", "Space"].map((key) => ({ key, down: false, until: 0 }));
    const watch = loitering(sim, "ball", 0.2);
    let before = sim.body("ball");
    while (sim.time < 600) {
      for (const button of buttons.filter(({ until }) => sim.time >= until)) {
        Object.assign(button, { down: !button.down, until: sim.time + random() });
      }
      sim.input({ keys: buttons.filter(({ down }) => down).map(({ key }) => key) });
      const drained = drains.length;
      sim.step();
      const { x, y } = sim.body("ball");
      const inCabinet = x > -1.45 && x < 1.69 && y > 0 && (y < 3.45 || Math.hypot(x - 0.12, y - 3.45) < 1.57);
      const crossedLaneWall = x > 1.48 !== before.x > 1.48 && Math.max(y, before.y) < 3.3 && drains.length === drained;
      const underPlunger = x > 1.48 && y < sim.body("plunger").y;
      const fault = !inCabinet || crossedLaneWall || underPlunger || watch() > 10;
      if (fault) expect.fail(`the ball is lost or stuck at (${x}, ${y}) after ${sim.time} s`);
      before = { x, y };
    }
    const drainTimes = [0, ...drains.map(({ time }) => time), 600];
    expect(Math.max(...drainTimes.slice(1).map((time, i) => time - drainTimes[i]))).toBeLessThan(120);
    const hit = new Set(impacts.flatMap(({ a, b }) => [a, b]));
    for (const colour of ["pink", "blue", "teal"]) expect(hit).toContain(`${colour} bumper`);
    for (const part of ["flipper", "slingshot"])
      for (const side of ["left", "right"]) expect(hit).toContain(`${side} ${part}`);
    const total = scores.findLast(({ label }) => label === "Score").total;
    expect(draw(sim).readout).toEqual({ Score: String(total), "Balls lost": String(drains.length) });
  }, 120_000);

  test("a longer pull of the plunger sends the ball faster, and a full one into play", () => {
    const [short, full] = [10, 40].map((ticks) => {
      const sim = ready();
      hold(sim, ["Space"], ticks);
      sim.step(15);
      return sim;
    });
    expect(short.body("ball").vy).toBeGreaterThan(1);
    expect(full.body("ball").vy).toBeGreaterThan(1.3 * short.body("ball").vy);
    full.step(75);
    expect(full.body("ball").x).toBeLessThan(1.4);
  });

  test.each([
    ["ArrowLeft", -0.3],
    ["ArrowRight", 0.3],
  ])("%s flips a ball up the table", (key, x) => {
    const sim = ready();
    sim.set("ball", { position: { x, y: 0.62 } });
    sim.step(3);
    hold(sim, [key], 8);
    expect(sim.body("ball").vy).toBeGreaterThan(3.5);
  });

  test.each([
    ["pink", 0.9, 2],
    ["blue", 0.7, 1.5],
    ["teal", 0.5, 2.5],
  ])("the %s bumper returns %f of the speed and adds %f m/s", (colour, restitution, kick) => {
    const sim = ready();
    const { x, y } = sim.body(`${colour} bumper`);
    sim.configure("gravity", { y: 0 });
    sim.set("ball", { position: { x, y: y - 0.4 }, velocity: { x: 0, y: 2 } });
    sim.step(4);
    expect(sim.body("ball").vy).toBeCloseTo(-(2 * restitution + kick), 6);
  });
});

describe("ice-hockey", () => {
  const point = (sim, x, y) => sim.input({ pointer: { x, y, down: false } });

  test("the paddle goes to the pointer, pressed or not, but not over the centre line", () => {
    const sim = open("ice-hockey");
    point(sim, -1, -1);
    sim.step(30);
    expect(Math.hypot(sim.body("player").x + 1, sim.body("player").y + 1)).toBeLessThan(0.005);
    point(sim, 2, -1);
    sim.step(60);
    expect(sim.body("player").x).toBeCloseTo(-0.215, 2);
  });

  test("keys take over from a resting pointer", () => {
    const sim = open("ice-hockey");
    point(sim, -2, 0);
    sim.step(5);
    hold(sim, ["KeyS"], 15);
    sim.step(30);
    expect(sim.body("player").y).toBeLessThan(-0.5);
    expect(speedOf(sim, "player")).toBe(0);
  });

  test("a shot into their goal scores, and the puck comes back", () => {
    const sim = open("ice-hockey");
    sim.remove("opponent");
    sim.step();
    sim.set("puck", { position: { x: -1, y: 0 }, velocity: { x: 0, y: 0 } });
    const respawns = record(sim, "respawn");
    point(sim, -0.5, 0);
    sim.step(60);
    expect(draw(sim).readout).toEqual({ You: "1", Opponent: "0" });
    expect(respawns.map(({ body }) => body)).toEqual(["puck"]);
  });

  test("the opponent scores into an empty goal", () => {
    const sim = open("ice-hockey");
    sim.remove("player");
    sim.step();
    sim.set("puck", { position: { x: 1, y: 0.3 }, velocity: { x: 0, y: 0 } });
    sim.step(300);
    expect(draw(sim).readout).toEqual({ You: "0", Opponent: "1" });
  });

  test("the opponent gets a still puck out of its half, wherever it lies", () => {
    const places = [0.1, 0.9, 1.7, 2.36].flatMap((x) => [0.3, 0.5, 0.8, -0.9].map((y) => [x, y]));
    for (const [x, y] of [...places, [0.1, 1.36], [1, -1.36], [2.2, 1.2], [2.5, 0.35]]) {
      const sim = open("ice-hockey");
      sim.step();
      sim.set("puck", { position: { x, y }, velocity: { x: 0, y: 0 } });
      while (sim.time < 20 && sim.body("puck").x > 0) sim.step();
      expect(sim.body("puck").x, `from (${x}, ${y})`).toBeLessThanOrEqual(0);
    }
  }, 30_000);

  test("in three minutes of wild play both sides score, and the puck is never lost or pinned", () => {
    const sim = open("ice-hockey");
    const random = seeded(2);
    const watch = loitering(sim, "puck", 0.2);
    while (sim.time < 180) {
      const { x, y } = sim.body("puck");
      if (sim.tick % 50 < 30) point(sim, x, y);
      else if (sim.tick % 50 === 30) point(sim, -3, 4 * random() - 2);
      sim.step();
      if (Math.abs(x) > 2.85 || Math.abs(y) > 1.47 || watch() > 10) expect.fail(`(${x}, ${y}) after ${sim.time} s`);
    }
    for (const goals of Object.values(draw(sim).readout)) expect(Number(goals)).toBeGreaterThan(0);
  }, 60_000);
});

describe("basketball", () => {
  /** Pulls back for this shot, and keeps hold. A full pull is 2.5 m and 11 m/s. */
  function aim(sim, degrees: number, speed: number) {
    const [angle, length] = [(degrees * Math.PI) / 180, (2.5 * speed) / 11];
    drag(sim, [-3, 4], [-3 - length * Math.cos(angle), 4 - length * Math.sin(angle)]);
  }

  function shoot(sim, degrees: number, speed: number) {
    const impacts = record(sim, "impact");
    aim(sim, degrees, speed);
    letGo(sim);
    sim.step(240);
    return impacts.flatMap(({ a, b }) => [a, b]).filter((name) => /rim|backboard/.test(name));
  }

  test("the ball ends up exactly where the preview of a pull said", () => {
    const sim = open("basketball");
    aim(sim, 55, 8.05);
    const { preview } = inspect(sim).previews()[0];
    const prediction = new Prediction(sim, preview);
    prediction.advance(Infinity);
    letGo(sim);
    sim.step(Math.round(preview.seconds * 60) - 1);
    const { x, y } = sim.body("ball");
    expect(x).toBeGreaterThan(-1);
    expect(prediction.paths.find(({ name }) => name === "ball").points.at(-1)).toEqual([x, y]);
  });

  test("counts a clean shot and a bank shot, and not a short one", () => {
    const sim = open("basketball");
    expect(shoot(sim, 55, 7.6)).toEqual([]);
    expect(shoot(sim, 55, 8.05)[0]).toBe("backboard");
    shoot(sim, 55, 7);
    expect(draw(sim).readout.Baskets).toBe("2 of 3");
  });

  test("does not count a ball that comes up through the ring, or is fetched out of it", () => {
    const sim = open("basketball");
    const baskets = record(sim, "basket");
    sim.set("ball", { position: { x: 0, y: 2.85 }, velocity: { x: 0, y: 4 } });
    sim.step(20);
    expect(sim.body("ball").y).toBeGreaterThan(3.3);
    sim.set("ball", { position: { x: 0, y: 3.2 }, velocity: { x: 0, y: -1 } });
    sim.step(4);
    tap(sim, "Space");
    expect(baskets).toEqual([]);
  });

  test("backspin takes a ball down off the backboard more steeply than topspin", () => {
    const [back, top] = ["Backspin", "Topspin"].map((label) => {
      const sim = open("basketball");
      use(sim, label);
      const impacts = record(sim, "impact");
      aim(sim, 55, 8.15);
      letGo(sim);
      while (sim.time < 3 && !impacts.some(({ a, b }) => a === "backboard" || b === "backboard")) sim.step();
      return sim.body("ball").vy;
    });
    expect(back).toBeLessThan(top - 0.5);
  });
});

describe("material-tester", () => {
  const within = (value: number, expected: number) => expect(Math.abs(value / expected - 1)).toBeLessThan(0.005);

  test.each([
    [9.8, "Earth"],
    [24.8, "Jupiter"],
  ])("at g = %f, every measurement and prediction is within 1 in 200 of its formula", (g, planet) => {
    const sim = open("material-tester");
    use(sim, planet);
    const results = record(sim, "measure");
    sim.step(180);
    expect(results).toHaveLength(10);
    for (const { body, measured, predicted } of results) {
      const { restitution, kineticFriction } = sim.get(body, Material);
      for (const { metres, seconds } of [measured, predicted]) {
        if (!body.endsWith("block")) within(metres, 2 * restitution ** 2);
        else {
          within(metres, 3.8 ** 2 / (2 * kineticFriction * g));
          within(seconds, 3.8 / (kineticFriction * g));
        }
      }
    }
    expect(texts(sim).filter((text) => text === "1.280 m")).toHaveLength(2);
  });

  test("changing a material runs that test again, and R runs them all", () => {
    const sim = open("material-tester");
    sim.step(180);
    const results = record(sim, "measure");
    sim.set("rubber", { material: { restitution: 0.5 } });
    sim.step(180);
    expect(results.map(({ body }) => body)).toEqual(["rubber"]);
    within(results[0].measured.metres, 0.5);
    tap(sim, "KeyR");
    sim.step(180);
    expect(results).toHaveLength(11);
  });

  test("the measurement is the motion's, and parts from the formula in air", () => {
    const sim = open("material-tester");
    sim.configure("drag", { linear: 0.3 });
    const results = record(sim, "measure");
    sim.step(180);
    expect(results).toHaveLength(10);
    for (const { measured, predicted } of results) expect(measured.metres).toBeLessThan(0.97 * predicted.metres);
  });

  test("shows no number where a formula has none", () => {
    const sim = open("material-tester");
    sim.remove("anvil");
    sim.set("steel block", { material: { friction: 0 } });
    sim.step(30);
    sim.configure("gravity", { y: 0 });
    sim.step(30);
    expect(
      JSON.stringify(draw(sim).calls, (_, value) => (typeof value === "number" ? String(value) : value)),
    ).not.toMatch(/NaN|Infinity/);
  });
});

describe("friction-racing", () => {
  const LANES = ["ice", "wood", "concrete", "rubber"];
  const figures = (sim, word: string) =>
    texts(sim).flatMap((text) => (text.startsWith(word) ? [Number(text.split(" ")[1])] : []));

  test("the less a lane grips, the longer the wheelspin and the braking, as v / mu g and v² / 2 mu g say", () => {
    const sim = open("friction-racing");
    sim.step(480);
    const [spins, brakes] = [figures(sim, "wheelspin"), figures(sim, "braking")];
    for (const [i, lane] of LANES.entries()) {
      const grip = Math.sqrt(0.7 * sim.get(`${lane} lane`, Material).kineticFriction) * 9.8;
      expect(Math.abs(spins[i] / (3 / grip) - 1), lane).toBeLessThan(0.1);
      expect(Math.abs(brakes[i] / (9 / (2 * grip)) - 1), lane).toBeLessThan(0.03);
      expect(Math.abs(sim.body(`${lane} car`).x - 4.2 - brakes[i]), lane).toBeLessThan(0.06);
      expect(speedOf(sim, `${lane} car`), lane).toBeLessThan(1e-3);
    }
    for (const values of [spins, brakes]) expect(values).toEqual([...new Set(values)].toSorted((a, b) => b - a));
  });

  test("R starts the race again, and Space brakes before the line", () => {
    const sim = open("friction-racing");
    sim.step(480);
    tap(sim, "KeyR");
    expect(figures(sim, "braking")).toEqual([]);
    sim.step(45);
    tap(sim, "Space");
    sim.step(240);
    expect(figures(sim, "braking")).toHaveLength(4);
    for (const lane of LANES) expect(sim.body(`${lane} car`).x, lane).toBeLessThan(4.2);
  });
});
