import { createSimulation, definePlugin } from "carom";
import { expect, test } from "vitest";
import { Previews, WhatIf } from "../../src/lab/forecasts.ts";
import { Prediction } from "../../src/lab/prediction.ts";
import { ball, court, floor, repeat } from "./scenes.ts";

const placeOf = (sim, name) => [sim.body(name).x, sim.body(name).y];

test("a prediction, a tick at a time, is the real run bit for bit and leaves it alone", () => {
  const sim = createSimulation(court);
  sim.step(10);
  const before = sim.hash();
  const preview = {
    seconds: 2,
    set: { player: { velocity: { x: 3 } } },
    spawn: [ball("new", 0.5, 3)],
    input: { keys: ["KeyA"] },
  };
  const prediction = new Prediction(sim, preview);
  let frames = 1;
  while (!prediction.advance(0)) frames++;
  expect([frames, sim.hash()]).toEqual([120, before]);

  sim.set("player", preview.set.player);
  sim.spawn(preview.spawn[0]);
  sim.input(preview.input);
  sim.step(120);
  expect(prediction.paths).toHaveLength(6);
  for (const { name, points } of prediction.paths) expect(points.at(-1)).toEqual(placeOf(sim, name));
});

test("paths tell what rests, what is removed and what is born on the way", () => {
  const fate = (world) => {
    if (world.tick === 20) world.remove("doomed");
    if (world.tick === 30) world.spawn(ball("late", 5, 500));
  };
  const plugins = [definePlugin({ name: "fate", systems: [{ phase: "react", run: fate }] })];
  const sim = createSimulation(
    { entities: [floor, ball("putty", 0, 1, { material: "putty" }), ball("doomed", 2, 9)] },
    { plugins },
  );
  const prediction = new Prediction(sim, { seconds: 4 });
  prediction.advance(Infinity);
  expect(prediction.paths.map(({ name, resting, removed }) => [name, resting, removed])).toEqual([
    ["putty", true, false],
    ["doomed", false, true],
    ["late", false, false],
  ]);
});

test("a preview that does not fit the scene ends with its error", () => {
  const prediction = new Prediction(createSimulation(court), { seconds: 1, set: { nobody: { velocity: {} } } });
  expect(prediction.done).toBe(true);
  expect(prediction.error.message).toMatch(/nobody/);
});

test("a plugin's preview follows its aim, and stays whole while the world ticks on", () => {
  const aim = definePlugin({
    name: "aim",
    params: { speed: { default: 1 } },
    preview: (_, { params }) =>
      params.speed ? { seconds: 1, set: { ball: { velocity: { x: params.speed } } } } : undefined,
  });
  const sim = createSimulation({ settings: { gravity: { y: 0 } }, entities: [ball("ball", 0, 0)] }, { plugins: [aim] });
  const previews = new Previews(sim);
  const reach = () => previews.paths[0].points.at(-1)[0];
  previews.update(Infinity);
  repeat(100, () => {
    sim.step();
    previews.update(0.1);
    expect(reach()).toBeCloseTo(1, 9);
  });
  sim.configure("aim", { speed: 2 });
  previews.update(Infinity);
  expect(reach()).toBeCloseTo(2, 9);
  sim.configure("aim", { speed: 0 });
  previews.update(0);
  expect(previews.paths).toEqual([]);
});

test("what-if shows the paths after a change beside those from before it", () => {
  const sim = createSimulation({ entities: [floor, ball("ball", 0, 2.1), ball("other", 1, 1)] });
  const whatIf = Object.assign(new WhatIf(sim), { seconds: 1.5, names: ["ball"] });
  const apex = (paths) => Math.max(...paths[0].points.slice(40).map(([, y]) => y)) - 0.1;
  whatIf.update(Infinity);
  whatIf.markBefore();
  sim.set("ball", { material: { restitution: 0.5 } });
  whatIf.update(Infinity);
  expect(whatIf.paths).toHaveLength(1);
  expect(apex(whatIf.before)).toBeCloseTo(1.28, 2);
  expect(apex(whatIf.paths)).toBeCloseTo(0.5, 2);
});
