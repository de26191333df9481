// The benchmark's scenes from games, each played to its end.
import { createSimulation } from "carom";
import { expect, test } from "vitest";
import { worldOf } from "../../../bench/engines/carom.mjs";
import { play, scenes } from "../../../bench/scenes/index.mjs";
import { quality } from "../../../bench/speed/quality.mjs";

test.each(scenes)("$name comes out right", (scene) => {
  const built = scene.build();
  const world = worldOf(createSimulation(built));
  const { tick, outcome } = play(scene, world);
  while (world.simulation.tick < scene.params.ticks) tick();
  const { what, least, most } = scene.expects;
  expect(outcome(), what).toBeGreaterThanOrEqual(least);
  expect(outcome(), what).toBeLessThanOrEqual(most);
  expect(quality(built, world, scene.region).escaped).toBe(0);
});
