// What holds for every file in scenes/.
import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { inspect } from "../../src/core/inspect.ts";
import { createSimulation } from "../../src/index.ts";
import { draw, open, sceneOf, use } from "./play.ts";

const files = readdirSync(new URL("../../scenes", import.meta.url)).filter((file) => file.endsWith(".json"));

describe.each(files.map((file) => file.slice(0, -".json".length)))("%s", (name) => {
  test("has what the gallery and the panel show, and its one-click edits apply", () => {
    const scene = sceneOf(name);
    for (const key of ["name", "description", "hint", "controls", "featured"])
      expect(scene[key]?.length, key).toBeGreaterThan(0);
    expect(scene.view).toBeDefined();
    const sim = open(name);
    for (const { label } of scene.controls) use(sim, label);
  });

  test("runs on the same from a fork, drawn or not, and can be saved and loaded", () => {
    const sim = open(name);
    sim.step(10);
    const fork = sim.fork();
    draw(sim);
    sim.step(10);
    fork.step(10);
    expect(fork.hash()).toBe(sim.hash());
    expect(inspect(createSimulation(sim.toScene())).names().toSorted()).toEqual(inspect(sim).names().toSorted());
  }, 30_000);
});
