// The examples in the manual. A first line such as `// level.ts` names a file that the same page may import.
// All TypeScript is compiled. What needs no screen is also run, a default export as a plugin, and JSON with
// "entities" or "settings" as a scene. What follows `// prints` must be what the example logs.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { createSimulation, parseScene } from "../../src/index.ts";
import { project, ROOT } from "./compile.ts";

const pages = [...readdirSync(ROOT), ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)].filter((name) =>
  name.endsWith(".md"),
);

const allExamples = pages.flatMap((page) => {
  const text = readFileSync(join(ROOT, page), "utf8");
  return [...text.matchAll(/^ *```(ts|js|jsonc?)\r?\n(.*?)^ *```/gms)].map(({ 1: language, 2: source, index }) => {
    const line = text.slice(0, index).split("\n").length;
    const name = /^\/\/ ([\w./-]+\.\w+)\s/.exec(source)?.[1] ?? `line-${line}.${language}`;
    return { page, file: `${page}/${name}`, source, isCode: !language.startsWith("json") };
  });
});

// One that declares a game's types would check all the others against them, so exports.test.ts compiles it alone.
const examples = allExamples.filter(({ source }) => !source.includes("declare module"));

const { folder, compile } = project(Object.fromEntries(examples.map(({ file, source }) => [file, source])));
const needsScreen = ({ source }) => /from "(carom\/(?!import)|pixi\.js)|\b(document|window)\./.test(source);
const runnable = examples.filter((example) => example.isCode && !needsScreen(example));
const scenes = examples.filter(({ isCode, source }) => !isCode && /"(entities|settings)"/.test(source));

const log = vi.spyOn(console, "log").mockImplementation(() => {});

async function pluginsOf({ file }) {
  vi.stubGlobal("postMessage", structuredClone);
  const { default: plugin } = await import(/* @vite-ignore */ join(folder, file));
  return plugin ? [plugin] : [];
}

test("the examples compile", () => expect(compile({ moduleDetection: "force" })).toBe(""));

test.each(runnable.map((example) => [example.file, example]))("%s runs", async (_, example) => {
  log.mockClear();
  const plugins = await pluginsOf(example);
  const promised = Array.from(example.source.matchAll(/\/\/ prints (.*)/g), ([, text]) => text);
  const printed = log.mock.calls.map((values) => values.join(" "));
  if (promised.length > 0) expect(printed.slice(-promised.length)).toEqual(promised);
  const components = plugins.flatMap((plugin) => plugin.components ?? []).map(({ name }) => [name, {}]);
  const ball = {
    name: "ball",
    position: { y: 1 },
    mass: {},
    collider: { radius: 0.1 },
    ...Object.fromEntries(components),
  };
  const sim = createSimulation({ entities: [{ collider: { shape: "plane" } }, ball] }, { plugins });
  sim.step(60);
  expect(() => sim.toScene()).not.toThrow();
});

test.each(scenes.map((example) => [example.file, example]))("%s loads and runs", async (_, { page, source }) => {
  const plugins = (await Promise.all(runnable.filter((other) => other.page === page).map(pluginsOf))).flat();
  const sim = createSimulation(parseScene(source, { plugins }), { plugins });
  sim.step(60);
  expect(() => sim.toScene()).not.toThrow();
});

test("the recipe for sprites keeps one on each body, through a spawn, a removal and a restore", async () => {
  vi.stubGlobal("navigator", { userAgent: "" });
  const { Container } = await import("pixi.js");
  const { keepSprites } = await import(/* @vite-ignore */ join(folder, "docs/game.md/sprites.ts"));
  const sim = createSimulation({ entities: [{ name: "first", mass: {}, velocity: { x: 6, spin: 12 } }] });
  const stage = new Container();
  const place = keepSprites(sim, stage, (label) => new Container({ label }));
  const shown = () => stage.children.map(({ label, x, rotation }) => [label, x.toFixed(3), rotation.toFixed(3)]);
  const start = sim.snapshot();
  sim.step();
  place(0.5);
  expect(shown()).toEqual([["first", "0.050", "0.100"]]);
  sim.remove("first");
  sim.spawn({ name: "second", position: [2, 0], mass: {} });
  place(1);
  expect(shown()).toEqual([["second", "2.000", "0.000"]]);
  sim.restore(start);
  place(1);
  expect(shown()).toEqual([["first", "0.000", "0.000"]]);
});
