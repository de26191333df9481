// The files in frozen/ stand for what users have stored, and must open for ever. Never edit one: add another.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inspect } from "../../src/core/inspect.ts";
import { createSimulation, parseScene } from "../../src/index.ts";
import { readAutosave } from "../../src/lab/authoring/autosave.ts";
import { readLink } from "../../src/lab/share/link.ts";
import { compile } from "../../src/playground/code/compile.ts";

const folder = new URL("frozen/", import.meta.url);
const files = readdirSync(folder);

async function sceneIn(file) {
  const text = readFileSync(new URL(file, folder), "utf8");
  if (file.endsWith(".link.txt")) return JSON.parse(new TextDecoder().decode(await readLink(text)));
  return readAutosave(file, text).work.scene;
}

function load(stored) {
  const plugins = Object.entries(stored.code ?? {}).map(([file, source]) => compile(file, source));
  const scene = parseScene(JSON.stringify(stored), { plugins });
  return { scene, sim: createSimulation(scene, { plugins }) };
}

test.each(files)("%s opens with every value that it holds, and runs", async (file) => {
  const stored = await sceneIn(file);
  const { scene, sim } = load(stored);
  expect(scene).toEqual(stored);
  sim.step(30);
  expect(Object.values(sim.body("crate")).every(Number.isFinite)).toBe(true);
});

test("the link and the autosave of version 1 hold the same scene", async () => {
  expect(await sceneIn("version-1.link.txt")).toEqual(await sceneIn("version-1.autosave.json"));
});

test("between them, the frozen files use every component", async () => {
  const used = new Set();
  for (const file of files) {
    for (const entity of (await sceneIn(file)).entities) for (const key of Object.keys(entity)) used.add(key);
  }
  const all = inspect(createSimulation()).components();
  expect(all.map(({ component }) => component.name).filter((name) => !used.has(name))).toEqual([]);
});
