// Small scenes from games of many kinds, each with an outcome that a player would notice. Each is written as
// { name, seconds, entities, expects: [what, least, most], outcome(world, watched) }, and may add `g`, `tuning`, a `region` that no
// body may leave, `script(world, tick)` to act before each step, and `watch(world)`, of which the greatest value is kept.
import { scene, ticksIn } from "../scene.mjs";
import { action } from "./action.mjs";
import { machines } from "./machines.mjs";
import { structures } from "./structures.mjs";
import { spelledOut } from "./tools.mjs";

/** In the form of workloads, so that the benchmark can time them. */
export const scenes = [...structures, ...machines, ...action].map(
  ({ seconds, entities, g = 9.8, expects: [what, least, most], ...rest }) => ({
    ...rest,
    suite: "scenes",
    aim: 1,
    expects: { what, least, most },
    params: { ticks: ticksIn(seconds) },
    build: () => scene(spelledOut(entities()), { g, sleep: true }),
    activity: () => ({ kind: "scripted", name: rest.name }),
  }),
);

/** Gives `tick()`, which plays one tick of the scene in `world`, and `outcome()`. */
export function play({ script, watch, outcome = (_, watched) => watched }, world) {
  let [ticks, watched] = [0, -Infinity];
  return {
    tick() {
      script?.(world, ticks++);
      world.step();
      if (watch) watched = Math.max(watched, watch(world));
    },
    outcome: () => outcome(world, watched),
  };
}
