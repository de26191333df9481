import { expect, test } from "vitest";
import { checkpointReport } from "../../src/lab/checkpoints.ts";
import { runTrial } from "../../src/lab/trial.ts";
import { bodies, draw, open, sceneOf } from "./play.ts";

const scene = sceneOf("rube-goldberg");
const run = (shake?) => runTrial(scene, [], { seconds: 60, untilChecked: true, shake }).report;

/** With every checkpoint open from the start, a stage can fail only by not happening, and can pass out of turn. */
function unchained(without?: string) {
  const sim = open("rube-goldberg");
  for (const { name } of checkpointReport(sim).checkpoints) {
    sim.set(name, { checkpoint: { fromStart: true, within: 60 } });
  }
  const cradle = bodies(sim).filter((name) => name.startsWith("cradle ball"));
  if (without) for (const part of without === "the cradle" ? cradle : [without]) sim.remove(part);
  sim.step(30 * 60);
  return checkpointReport(sim).checkpoints;
}

test("passes its twelve checkpoints unaided within a minute", () => {
  const { passed, checkpoints } = run();
  expect(passed).toBe(true);
  expect(checkpoints).toHaveLength(12);
  expect(checkpoints.at(-1).time).toBeLessThan(60);
});

test("its stages happen in order, even when no checkpoint waits for another", () => {
  const times = unchained().map(({ time }) => time);
  expect(times).not.toContain(null);
  expect(times).toEqual(times.toSorted((a, b) => a - b));
}, 30_000);

test("finishes in at least 90 of 100 runs with its bodies shifted by up to 1 mm", () => {
  const runs = Array.from({ length: 100 }, (_, n) => run({ metres: 0.001, seed: 1, run: n }));
  expect(runs.filter(({ passed }) => passed).length).toBeGreaterThanOrEqual(90);
}, 300_000);

test.each([
  ["marble", 0],
  ["domino-7", 1],
  ["hammer", 1],
  ["the cradle", 2],
  ["rubber ball", 3],
  ["trampoline", 4],
  ["conveyor", 5],
  ["bucket", 6],
  ["seesaw", 7],
  ["bowling ball", 9],
  ["catapult spring", 11],
])(
  "without %s, %i stages happen and no later one does",
  (part, stages) => {
    const passed = unchained(part).map(({ passed }) => passed);
    expect(passed).toEqual(passed.map((_, stage) => stage < stages));
  },
  30_000,
);

test("the marks on top of its conveyor move as the belt does", () => {
  const sim = open("rube-goldberg");
  const marks = () => draw(sim).calls.filter(([method, , , , color]) => method === "disc" && color === 0xdbe4f0);
  sim.step();
  const before = marks();
  sim.step();
  const top = before.indexOf(before.toSorted((a, b) => b[2] - a[2])[1]);
  const [[, x0, y0], [, x1, y1]] = [before[top], marks()[top]];
  expect(x1).toBeLessThan(x0);
  expect(Math.hypot(x1 - x0, y1 - y0)).toBeCloseTo(0.9 / 60, 9);
});
