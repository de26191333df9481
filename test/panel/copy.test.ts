import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inspect } from "../../src/core/inspect.ts";
import { createSimulation, parseScene } from "../../src/index.ts";
import { SvgPen } from "../../src/lab/svg-pen.ts";
import { copyOf } from "../../src/panel/source/copy.ts";
import { FILES, fileOf } from "../../src/panel/source/files.ts";
import { compile } from "../../src/playground/code/compile.ts";

const plugins = inspect(createSimulation())
  .plugins()
  .filter(({ plugin }) => plugin.systems?.length);
const bundled = plugins.map(({ name }) => name);
const copies = new Map(plugins.map((info) => [info.name, fileOf(info.name) && copyOf(info)]));

test("every bundled system has its source, and only one that imports the kernel's bridge cannot be copied", () => {
  expect(bundled.filter((name) => !fileOf(name))).toEqual([]);
  const bridged = bundled.filter((name) => /from "[./]*physics\/bridge\//.test(FILES.get(fileOf(name))));
  expect(bundled.filter((name) => !copies.get(name) && !bridged.includes(name))).toEqual([]);
  expect(copies.get("impulse")).toBeUndefined();
});

test("a copy imports only what a user can, and loads, and has only the helpers that it uses", () => {
  for (const [name, text = ""] of copies) {
    const addresses = Array.from(text.matchAll(/ from "([^"]+)";/g), ([, address]) => address);
    expect(["carom", "carom/extras"], name).toEqual(expect.arrayContaining(addresses));
    if (text) expect(() => createSimulation({}, { plugins: [compile(name, text)] }).step(), name).not.toThrow();
  }
  expect(copies.get("gravity")).not.toContain("does not export");
  expect(copies.get("drag")).not.toContain("massProperties");
});

/** The hash and the picture after some ticks, with keys held and the pointer dragged. */
function outcome(scene, plugins) {
  const sim = createSimulation(scene, { plugins });
  const { x = 0, y = 0, width = 10, height = 10 } = scene.view ?? {};
  for (let tick = 0; tick < 30; tick++) {
    sim.input({ keys: tick % 10 < 5 ? ["KeyD", "Space"] : [], pointer: { x: x + tick / 50, y, down: tick < 20 } });
    sim.step();
  }
  const bounds = { left: x - width / 2, right: x + width / 2, bottom: y - height / 2, top: y + height / 2 };
  const pen = new SvgPen({ width: 400, height: 300, bounds });
  inspect(sim).draw(pen);
  return [sim.hash(), pen.toString()];
}

const presets = readdirSync("scenes").filter((file) => file.endsWith(".json") && !file.startsWith("ten-thousand"));

test.each(presets)("%s runs and looks the same with a copy in the place of each of its systems", (file) => {
  const scene = parseScene(readFileSync(`scenes/${file}`));
  const used = new Set(Array.from(inspect(createSimulation(scene)).systems(), ({ plugin }) => plugin));
  const expected = outcome(scene, []);
  for (const name of [...used].filter((name) => copies.get(name))) {
    expect(outcome(scene, [compile(`${name}.ts`, copies.get(name))]), name).toEqual(expected);
  }
});
