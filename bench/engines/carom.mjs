// Carom, through its public API and with no tuning: it gets the scene and nothing else.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { LIBRARY_BUNDLE } from "../../scripts/bundle.mjs";

let createSimulation;

/** A simulation behind the interface that all the engines share. */
export const worldOf = (simulation) => ({
  simulation,
  dt: simulation.dt,
  step: () => simulation.step(),
  body: (name) => ({ ...simulation.body(name) }),
  setVelocity: (name, x, y) => simulation.set(name, { velocity: { x, y } }),
  setMotor: (name, motorSpeed) => simulation.set(name, { hinge: { motorSpeed } }),
  raycast: (from, to) => simulation.raycast(from, to)?.distance,
  free() {},
});

export default {
  name: "carom",
  version: "carom",
  async load() {
    const entry = resolve(process.env.CAROM_ENTRY || LIBRARY_BUNDLE);
    ({ createSimulation } = await import(pathToFileURL(entry).href));
    if (typeof createSimulation !== "function") throw new Error(`${entry} does not export createSimulation`);
  },
  create: (scene) => worldOf(createSimulation(scene)),
};
