// The presets do what their hints and buttons say.
import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { inspect } from "../../src/core/inspect.ts";
import { Dropper } from "../../src/extras.ts";
import { Prediction } from "../../src/lab/prediction.ts";
import { bodies, click, drag, draw, letGo, open, record, sceneOf, speedOf, tap, use } from "./play.ts";

const texts = (sim) => draw(sim).calls.flatMap((call) => (call[0] === "text" ? [call[3]] : []));

test("no hint speaks of keys or a mouse", () => {
  for (const file of readdirSync(new URL("../../scenes", import.meta.url))) {
    expect(sceneOf(file.replace(".json", "")).hint, file).not.toMatch(/\b(click|keys?|mouse|pointer|shift|space)\b/i);
  }
});

test("friction-racing: tuning starts the race again, so no old number stays up", () => {
  const sim = open("friction-racing");
  sim.step(300);
  expect(texts(sim).join()).toContain("braking");
  sim.set("ice lane", { material: { kineticFriction: 0.3 } });
  sim.step();
  expect(texts(sim).join()).not.toContain("braking");
});

test("material-tester: a change of mass runs that test again", () => {
  const sim = open("material-tester");
  sim.step(180);
  const results = record(sim, "measure");
  sim.set("steel block", { mass: { kg: 9 } });
  sim.step(120);
  expect(results).toMatchObject([{ body: "steel block", measured: { metres: expect.closeTo(2.456, 2) } }]);
});

test.each([0.02, 0.8])("rolling-race: the label follows a friction of %f, and a rolling friction", (friction) => {
  const sim = open("rolling-race");
  sim.set("hoop", { material: { friction, rollingFriction: friction / 40 } });
  sim.step(300);
  const label = texts(sim).find((text) => text.startsWith("hoop:"));
  expect(Number(label.split(" ").at(-2))).toBeCloseTo(Number.parseFloat(draw(sim).readout.hoop), 1);
});

test("pool: the preview of a pocketed cue ball ends in the pocket", () => {
  const sim = open("pool");
  sim.set("cue ball", { launcher: { degrees: 135, speed: 2 } });
  const prediction = new Prediction(sim, inspect(sim).previews()[0].preview);
  prediction.advance(Infinity);
  const paths = prediction.paths.filter(({ name }) => name === "cue ball");
  expect(paths).toMatchObject([{ removed: true }]);
  const [x, y] = paths[0].points.at(-1);
  expect(Math.hypot(x + 1.125, y - 0.575)).toBeLessThan(0.12);
});

describe("arena", () => {
  test("a player who does nothing earns nothing", () => {
    const sim = open("arena");
    sim.step(60 * 60);
    expect(draw(sim).readout.Knockouts).toBe("0");
  });

  test("one ram is one knockout, and after a fall all start again and the rivals wait", () => {
    const sim = open("arena");
    sim.input({ keys: ["KeyW"] });
    while (draw(sim).readout.Falls === "0") sim.step();
    expect(draw(sim).readout.Knockouts).toBe("1");
    sim.input({ keys: [] });
    sim.step(60);
    for (const name of bodies(sim)) expect(sim.body(name)).toEqual(open("arena").body(name));
  });

  test("the sliders govern the pointer as they do the keys", () => {
    const sim = open("arena");
    sim.set("player", { thrust: { acceleration: 20, maxSpeed: 0.5 } });
    drag(sim, [0, -2], [0, -2]);
    expect(speedOf(sim, "player")).toBeCloseTo(0.5, 2);
  });
});

describe("material-lab", () => {
  test.each([
    [9, 1],
    [-3, 0],
  ])("a click at height %f leaves %i ball", (y, count) => {
    const sim = open("material-lab");
    tap(sim, "KeyC");
    click(sim, 3.5, y);
    sim.step(240);
    expect(bodies(sim)).toHaveLength(count);
  });

  test("a material's button sets the value by which it is lit", () => {
    const sim = open("material-lab");
    use(sim, "Glass");
    expect([sim.get("dropper", Dropper).picked, draw(sim).readout.Material]).toEqual([4, "glass"]);
  });
});

test("basketball: the ball waits with the shooter until the first shot", () => {
  const sim = open("basketball");
  sim.step(30);
  use(sim, "Three");
  sim.step(30);
  expect(sim.body("ball")).toMatchObject({ x: -6.75, y: 2, vx: 0, vy: 0 });
  tap(sim, "Space");
  expect(sim.body("ball").vx).toBeGreaterThan(4);
});

test.each([10, 37, 60, 90])("projectile: a full pull at %i° stays in view until it lands", (degrees) => {
  const sim = open("projectile");
  const { x, y, width, height } = sceneOf("projectile").view;
  drag(sim, [3, 2], [3 - Math.cos((degrees * Math.PI) / 180), 2 - Math.sin((degrees * Math.PI) / 180)]);
  letGo(sim);
  const impacts = record(sim, "impact");
  while (impacts.length === 0) {
    sim.step();
    expect(Math.abs(sim.body("ball").x - x)).toBeLessThan(width / 2);
    expect(Math.abs(sim.body("ball").y - y)).toBeLessThan(height / 2);
  }
});

test("galton: 100 more are 100 more, whenever they are asked for", () => {
  const sim = open("galton");
  sim.step(120);
  use(sim, "100 more");
  sim.step();
  const { count } = sim.toScene().entities.find(({ name }) => name === "hopper").emitter;
  expect(count + bodies(sim).length).toBe(700);
});

test("cradle: each button sets all five balls, whatever came before", () => {
  const sim = open("cradle");
  for (const label of ["Two", "Three", "One"]) {
    use(sim, label);
    if (label !== "One") sim.step(20);
  }
  for (const name of bodies(sim)) expect(sim.body(name).y).toBe(open("cradle").body(name).y);
});
