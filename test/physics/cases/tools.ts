// Shared by the cases, which use the engine's default gravity and materials unless they say otherwise.
import { createSimulation } from "carom";
import { largest } from "../../../bench/numbers.mjs";
import { ticksIn } from "../../../bench/scene.mjs";

export const EARTH = 9.8;
export const GROUND = { name: "ground", collider: { shape: "plane" } };

export const world = (entities, g = EARTH) => createSimulation({ settings: { gravity: { y: 0 - g } }, entities });

/** The states of the bodies that have mass. */
export const statesOf = (sim, entities) => entities.filter(({ mass }) => mass).map(({ name }) => sim.body(name));

export const topSpeed = (sim, entities) => largest(statesOf(sim, entities).map(({ vx, vy }) => Math.hypot(vx, vy)));

/** Runs on, and gives the most that each reading reached after any tick. A reading that was ever NaN stays NaN. */
export function peaks(sim, seconds, readings) {
  const most = Object.fromEntries(Object.keys(readings).map((name) => [name, -Infinity]));
  for (let tick = 0; tick < ticksIn(seconds); tick++) {
    sim.step();
    for (const name in readings) most[name] = Math.max(most[name], readings[name]());
  }
  return most;
}

/** An uneven offset of up to 2 cm, so that no row of bodies is symmetric. */
export const stagger = (index) => 0.02 * ((0.37 * index) % 1);
