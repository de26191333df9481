import { expect, test } from "vitest";
import { inspect } from "../../../src/core/inspect.ts";
import { createSimulation } from "../../../src/index.ts";
import { compile, refuseNamespaces } from "../../../src/playground/code/compile.ts";
import { STARTERS } from "../../../src/playground/code/starters.ts";
import { ball, floor } from "../scenes.ts";

function run(name, scene, ticks) {
  const plugin = compile(`${name}.ts`, STARTERS.find((starter) => starter.name === name).source);
  const sim = createSimulation(scene, { plugins: [plugin] });
  sim.step(ticks);
  return sim;
}

const weightless = { gravity: { y: 0 } };

test("the attractor pulls what is within its reach", () => {
  const entities = [{ position: { y: 1 }, attractor: { pull: 6 } }, ball("near", 1.9), ball("far", 2.3)];
  const sim = run("attractor", { settings: weightless, entities }, 30);
  expect([sim.body("near").vx, sim.body("far").vx]).toEqual([expect.closeTo(-3, 9), 0]);
});

test("the booster adds its kick to a rebound", () => {
  const entities = [
    { ...floor, booster: {} },
    { ...ball("ball", 0), velocity: { y: -5 } },
  ];
  expect(run("booster", { settings: weightless, entities }, 30).body("ball").vy).toBeCloseTo(0.8 * 5 + 2, 9);
});

test("the scorer counts the hard impacts", () => {
  const entities = [floor, { ...ball("hard", 0), velocity: { y: -5 } }, { ...ball("soft", 1), velocity: { y: -0.9 } }];
  const sim = run("scorer", { settings: weightless, entities }, 120);
  expect(
    inspect(sim)
      .plugins()
      .find(({ name }) => name === "scorer").state,
  ).toEqual({ hits: 1 });
});

test("the blank one pushes", () => {
  const sim = run("blank", { settings: { blank: { push: 2 } }, entities: [ball("ball", 0)] }, 60);
  expect(sim.body("ball").vx).toBeCloseTo(2, 9);
});

test.each([
  ["const a = 1;\nconst b = ;", /^mine\.ts, line 2: Unexpected token/],
  ["\n\nnull.x;", /^mine\.ts, line 3: Cannot read/],
  ['\nimport { Speed } from "carom";\nSpeed;', /line 3: "carom" has no export named Speed/],
  ['import fs from "node:fs";\nfs;', /line 1: .* can import only "carom" and "carom\/extras", not "node:fs"/],
  ["export const plugin = {};", /expected `export default definePlugin/],
  ["throw null;", /^mine\.ts: null/],
])("the editor explains %j", (source, message) => {
  expect(() => compile("mine.ts", source)).toThrow(message);
});

test("a namespace, which the compiler would drop, is refused with its line", () => {
  expect(() => refuseNamespaces("mine.ts", "\nexport namespace Tuning { export const a = 1; }")).toThrow(
    /line 2: .*namespace/,
  );
  const harmless = '// namespace A {\nconst text = "namespace B {";\ndeclare namespace C { type D = 1 }';
  expect(() => refuseNamespaces("mine.ts", harmless)).not.toThrow();
});
