// Runs the same scenes in Node, Chromium and JavaScriptCore (Safari's engine), and compares their hashes.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runInThisContext } from "node:vm";
import { chromium } from "@playwright/test";
import { bundle } from "./bundle.mjs";
import { CHROMIUM_FLAGS, findChromium, whyNoChromium } from "./chromium.mjs";
import { findProgram, root } from "./programs.mjs";

const MAC_JSC = "/System/Library/Frameworks/JavaScriptCore.framework/Versions/Current/Helpers/jsc";
const TICKS = 300;

const load = async (entry) => runInThisContext(`${await bundle(entry, "iife")}; bundled`);

/** Built once, here, since the sines that lay them out differ between engines. */
async function buildScenes() {
  const { poolBreak, randomRoom, topplingStack } = await load("test/physics/scenes.ts");
  const presets = readdirSync(join(root, "scenes")).filter((file) => file.endsWith(".json"));
  const withDrag = { gravity: { y: 0 }, drag: { linear: 0.5, airDensity: 1.2 } };
  const scenes = [
    ["break", { version: 1, settings: withDrag, entities: poolBreak() }],
    ["toppling stack", { version: 1, entities: topplingStack() }],
    ...[0, 1, 2, 3, 4, 5].map((seed) => [`shapes and joints ${seed}`, { version: 1, entities: randomRoom(seed) }]),
    ...presets.map((file) => [file, JSON.parse(readFileSync(join(root, "scenes", file), "utf8"))]),
  ];
  return Object.fromEntries(scenes);
}

async function inChromium(program) {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(whyNoChromium());
  const browser = await chromium.launch({ executablePath, args: CHROMIUM_FLAGS });
  try {
    return await (await browser.newPage()).evaluate(program);
  } finally {
    await browser.close();
  }
}

function inJavaScriptCore(program) {
  const jsc = process.env.CAROM_JSC ? findProgram(process.env.CAROM_JSC) : findProgram("jsc", MAC_JSC);
  if (!jsc) throw new Error("No jsc was found. Install libjavascriptcoregtk-4.0-bin, or set CAROM_JSC to its path.");
  const folder = mkdtempSync(join(tmpdir(), "carom-hashes-"));
  try {
    const file = join(folder, "program.js");
    writeFileSync(file, `print(${program});`);
    return execFileSync(jsc, [file], { encoding: "utf8" });
  } catch (error) {
    throw new Error(error.stdout || error.message);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const scenes = await buildScenes();
const program = `(() => {
  ${await bundle("src/index.ts", "iife")}
  return JSON.stringify(JSON.parse(${JSON.stringify(JSON.stringify(Object.values(scenes)))}).map((scene) => {
    const sim = bundled.createSimulation(scene);
    sim.step(${TICKS});
    return sim.hash();
  }));
})()`;

const engines = { Node: runInThisContext, Chromium: inChromium, JavaScriptCore: inJavaScriptCore };
const rows = Object.fromEntries(Object.keys(scenes).map((name) => [name, {}]));
for (const [engine, run] of Object.entries(engines)) {
  try {
    const hashes = JSON.parse(await run(program));
    for (const [i, row] of Object.values(rows).entries()) row[engine] = hashes[i];
  } catch (error) {
    console.error(`${engine} did not run: ${error.message}`);
    process.exitCode = 1;
  }
}

console.table(rows);
const differing = Object.keys(rows).filter((name) => new Set(Object.values(rows[name])).size > 1);
if (differing.length) {
  console.error(`The hashes differ for: ${differing.join(", ")}`);
  process.exitCode = 1;
} else if (!process.exitCode) console.log(`All three engines agree after ${TICKS} ticks.`);
