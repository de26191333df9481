// A change that should leave behaviour alone leaves these hashes alone.
// After a change of method: npx vitest run test/physics/pinned --update
import { readFileSync } from "node:fs";
import { createSimulation } from "carom";
import { expect, test } from "vitest";
import { range, simulate, weightless } from "./kit.ts";
import { poolBreak, randomRoom, topplingStack } from "./scenes.ts";

const PRESETS = ["three-balls", "cradle", "galton", "pinball", "rube-goldberg", "orbits", "demolition"];
const preset = (name) => JSON.parse(readFileSync(new URL(`../../scenes/${name}.json`, import.meta.url), "utf8"));

test("varied scenes end in their pinned states", async () => {
  const sims = [
    ["pool break", weightless(poolBreak())],
    ["toppling stack", simulate(topplingStack())],
    ...range(4).map((seed) => [`shapes and joints ${seed}`, simulate(randomRoom(seed))]),
    ...PRESETS.map((name) => [name, createSimulation(preset(name))]),
  ];
  const lines = sims.map(([name, sim]) => {
    sim.step(300);
    return `${sim.hash()} ${name}\n`;
  });
  await expect(lines.join("")).toMatchFileSnapshot("fixtures/hashes.txt");
});
