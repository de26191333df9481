import { Collider, createSimulation } from "carom";
import { expect, test } from "vitest";
import { gapBetween } from "../../api/helpers/gap.ts";
import { checkpointReport } from "../../src/lab/checkpoints.ts";
import { runTrial, shake } from "../../src/lab/trial.ts";
import { ball, court, floor } from "./scenes.ts";

const stage = (name, target, more = {}) => ({ name, checkpoint: { body: "ball", target, ...more } });
const gate = (name, x, y = 0) => ({
  name,
  position: { x, y },
  collider: { shape: "box", width: 0.01, height: 1, sensor: true },
});
const flight = (speed, ...entities) => ({
  settings: { gravity: { y: 0 } },
  entities: [ball("ball", 0, 0, { velocity: { x: speed } }), ...entities],
});
const check = (scene) => runTrial(scene, [], { seconds: 60, untilChecked: true }).report;
const statuses = (report) => report.checkpoints.map(({ status }) => status);

test("checkpoints are ticked off in order, each with its event and time", () => {
  const sim = createSimulation(flight(1, gate("a", 1), gate("b", 2), stage("first", "a"), stage("second", "b")));
  const heard = [];
  sim.on("checkpoint", ({ name }) => heard.push([name, sim.time]));
  expect(statuses(checkpointReport(sim))).toEqual(["active", "waiting"]);
  sim.step(60);
  const saved = sim.snapshot();
  sim.step(60);
  const report = checkpointReport(sim);
  expect(report).toMatchObject({ passed: true, finished: true });
  expect(report.checkpoints.map(({ name, time }) => [name, time])).toEqual(heard);
  expect(heard.map(([, time]) => time.toFixed(3))).toEqual(["0.900", "1.900"]);
  sim.restore(saved);
  expect(statuses(checkpointReport(sim))).toEqual(["passed", "active"]);
});

test("a bounce and a sensor crossed within one tick both count", () => {
  expect(check({ entities: [floor, ball("ball", 0, 2.1), stage("lands", "floor")] }).checkpoints[0].time).toBeCloseTo(
    0.65,
  );
  expect(check(flight(50, gate("a", 2.1), stage("through", "a"))).passed).toBe(true);
});

test("out of order is a miss, which blocks what waits for it and nothing else", () => {
  const stages = [
    stage("far", "b"),
    stage("near", "a"),
    stage("then", "b"),
    stage("alone", "a", { fromStart: true }),
    stage("branch", "c", { after: "far" }),
  ];
  const report = check(flight(1, gate("a", 1), gate("b", 2), gate("c", 3), ...stages));
  expect(statuses(report)).toEqual(["passed", "missed", "blocked", "passed", "passed"]);
  expect(report).toMatchObject({ passed: false, finished: true });
});

test("checkpoints that wait for each other are blocked", () => {
  const report = check(flight(1, gate("a", 1), stage("x", "a", { after: "y" }), stage("y", "a")));
  expect(statuses(report)).toEqual(["blocked", "blocked"]);
});

test("a miss says how close it came and when, even between two ticks", () => {
  const post = { name: "post", position: { x: 2.2, y: 0.35 }, collider: { shape: "circle", radius: 0.2 } };
  const [{ closest, summary }] = check(flight(50, post, stage("hit", "post", { within: 1 }))).checkpoints;
  expect(closest.distance).toBeCloseTo(0.05, 4);
  expect(closest.time).toBeCloseTo(2.2 / 50, 4);
  expect(summary).toBe('missed: "ball" came within 50 mm of "post" at 0.04 s');
});

test("a late arrival and a removed part are told apart from a near miss", () => {
  const scene = flight(1, gate("a", 2), stage("hit", "a", { within: 1 }));
  expect(check(scene).checkpoints[0].summary).toBe("missed: reached at 1.90 s, 0.90 s too late");
  const sim = createSimulation(scene);
  sim.step();
  sim.remove("ball");
  sim.step(70);
  expect(checkpointReport(sim).checkpoints[0].summary).toMatch(/^missed: .*"ball" has been removed/);
});

const cup = [
  [-2, 2],
  [-1, 2],
  [-1, -1],
  [1, -1],
  [1, 2],
  [2, 2],
  [2, -2],
  [-2, -2],
];
const disc = { shape: "circle", radius: 0.5 };
const square = { shape: "box", width: 1, height: 1 };
test.each([
  [disc, [3, 4, 0], disc, 4],
  [square, [0, 2, Math.PI / 4], { shape: "plane" }, 2 - Math.SQRT1_2],
  [square, [4, 5, 0], square, 5],
  [{ shape: "segment", radius: 0.1 }, [0, 2, Math.PI / 2], square, 0.9],
  [{ shape: "segment" }, [0, 0, 1], { shape: "segment" }, 0],
  [disc, [0.2, 1, 0], { shape: "polygon", points: cup }, 0.3],
  [{ shape: "circle", radius: 0.1 }, [1.5, 0, 0], { shape: "polygon", points: cup }, 0],
  [{ shape: "circle", radius: 0.1 }, [1.5, 0, 0], { shape: "chain", points: cup, loop: true }, 0.4],
  [{ shape: "plane" }, [0, 3, Math.PI], { shape: "plane" }, 3],
])("the gap from %j at %j to %j is %d", (first, [x, y, angle], second, gap) => {
  const sim = createSimulation({
    entities: [
      { name: "a", collider: first },
      { name: "b", collider: second },
    ],
  });
  const a = [sim.get("a", Collider), { x, y, angle }];
  const b = [sim.get("b", Collider), { x: 0, y: 0, angle: 0 }];
  expect(gapBetween(...a, ...b)).toBeCloseTo(gap, 9);
  expect(gapBetween(...b, ...a)).toBeCloseTo(gap, 9);
});

test("the extreme of a field counts from when the field first has a value", () => {
  const scene = { entities: [ball("ball", 3, 1, { respawn: {} })] };
  const measures = ["max:ball.respawn.x", "min:ball.respawn.x"];
  expect(runTrial(scene, [], { seconds: 0.1, measures }).values).toEqual([3, 3]);
});

test("shaking shifts only dynamic bodies, within the distance, differently in each run and repeatably", () => {
  const shaken = (run) => {
    const sim = createSimulation(court);
    shake(sim, { metres: 0.001, seed: 1, run });
    expect(sim.body("floor")).toMatchObject({ x: 0, y: 0 });
    return Math.hypot(sim.body("player").x, sim.body("player").y - 0.5);
  };
  const shifts = Array.from({ length: 50 }, (_, run) => shaken(run));
  expect(new Set(shifts).size).toBe(50);
  expect(Math.max(...shifts)).toBeLessThanOrEqual(0.001);
  expect(Math.max(...shifts)).toBeGreaterThan(0.0009);
  expect(shaken(7)).toBe(shifts[7]);
});
