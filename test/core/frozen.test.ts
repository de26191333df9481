// Version-1 scenes must open for ever, and mean the same. Never edit a file in frozen/: add a new one.
// NAME.values.json holds every value that NAME.json gave when it was frozen, the defaults included.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { inspect } from "../../src/core/inspect.ts";
import { createSimulation, parseScene } from "../../src/index.ts";
import { compactJson } from "./generate/json-schema.ts";

const folder = new URL("frozen/", import.meta.url);
const files = readdirSync(folder).filter((file) => !file.endsWith(".values.json"));
const open = (file) => createSimulation(parseScene(readFileSync(new URL(file, folder))));

function valuesOf(sim) {
  const { names, componentsOf, plugins, notes } = inspect(sim);
  const entity = (name) =>
    Object.fromEntries(componentsOf(name).map((component) => [component.name, sim.get(name, component)]));
  const present = plugins().filter((plugin) => plugin.present);
  return {
    notes,
    settings: Object.fromEntries(present.map(({ name, enabled, params }) => [name, { enabled, ...params }])),
    names: names(),
    entities: Object.fromEntries(names().map((name) => [name, entity(name)])),
  };
}

test.each(files)("%s gives the values that it always gave, and runs", async (file) => {
  const sim = open(file);
  const values = new URL(file.replace(".json", ".values.json"), folder);
  // Later versions may add fields and plugins, so an existing file need only be matched.
  if (existsSync(values)) expect(valuesOf(sim)).toMatchObject(JSON.parse(readFileSync(values, "utf8")));
  else await expect(`${compactJson(valuesOf(sim))}\n`).toMatchFileSnapshot(fileURLToPath(values));
  expect(createSimulation(sim.toScene()).hash()).toBe(sim.hash());
  sim.step(60);
  expect(createSimulation(sim.toScene()).toScene()).toEqual(sim.toScene());
});

test("between them, they use every bundled component, preset and plugin", () => {
  const frozen = files.map((file) => valuesOf(open(file)));
  const text = files.map((file) => readFileSync(new URL(file, folder), "utf8")).join();
  const used = new Set(frozen.flatMap(({ entities }) => Object.values(entities).flatMap(Object.keys)));
  const { components, plugins } = inspect(createSimulation());
  expect(
    components()
      .map(({ component }) => component.name)
      .filter((name) => !used.has(name)),
  ).toEqual([]);
  expect(
    components()
      .flatMap(({ presets }) => Object.keys(presets))
      .filter((name) => !text.includes(`"${name}"`)),
  ).toEqual([]);
  expect(
    plugins()
      .map(({ name }) => name)
      .filter((name) => !frozen.some(({ settings }) => settings[name])),
  ).toEqual([]);
});
