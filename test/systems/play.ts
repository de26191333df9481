// Opens a preset and plays it without a screen.
import { readFileSync } from "node:fs";
import { inspect } from "../../src/core/inspect.ts";
import { createSimulation, Mass, parseScene } from "../../src/index.ts";

export const sceneOf = (name) => parseScene(readFileSync(new URL(`../../scenes/${name}.json`, import.meta.url)));
export const open = (name) => createSimulation(sceneOf(name));

/** The names of the entities with a mass. */
export function bodies(sim) {
  const { world } = inspect(sim);
  return Array.from(world.query(Mass), (e) => world.nameOf(e));
}

export const speedOf = (sim, name) => Math.hypot(sim.body(name).vx, sim.body(name).vy);
export const isStill = (sim, name) => speedOf(sim, name) === 0 && sim.body(name).spin === 0;

/** Holds a key for a tick, and lets go for another. */
export function tap(sim, key) {
  sim.input({ keys: [key] });
  sim.step();
  sim.input({ keys: [] });
  sim.step();
}

/** Presses at the first point and moves through the rest, a tick at each. */
export function drag(sim, ...points) {
  for (const [x, y] of points) {
    sim.input({ pointer: { x, y, down: true } });
    sim.step();
  }
}

export function letGo(sim) {
  sim.input({ pointer: { ...inspect(sim).world.input.pointer, down: false } });
  sim.step();
}

export function click(sim, x, y) {
  drag(sim, [x, y]);
  letGo(sim);
}

/** Applies the edits of the scene's control with this label. */
export function use(sim, label) {
  const control = inspect(sim).notes.controls.find((control) => control.label === label);
  for (const [name, patch] of Object.entries(control.set ?? {})) sim.set(name, patch);
  for (const [name, settings] of Object.entries(control.configure ?? {})) sim.configure(name, settings);
}

/** Draws a frame. Gives the readout by label, and every other call of the pen as [method, ...arguments]. */
export function draw(sim) {
  const frame = { readout: {}, calls: [] };
  const pen = {
    bounds: { left: -10, right: 10, bottom: -10, top: 10 },
    pixel: 0.01,
    readout: (label, value) => Object.assign(frame.readout, { [label]: value }),
  };
  for (const method of ["disc", "circle", "line", "path", "polygon", "text"]) {
    pen[method] = (...rest) => frame.calls.push([method, ...rest]);
  }
  inspect(sim).draw(pen);
  return frame;
}

/** The heights that a body's flights top out at, worked out from the tick before each top. */
export function apexes(sim, name, ticks, g = 9.8) {
  const heights = [];
  for (let tick = 0; tick < ticks; tick++) {
    const { y, vy } = sim.body(name);
    sim.step();
    if (vy > 0 && sim.body(name).vy <= 0) heights.push(y + (vy * vy) / (2 * g));
  }
  return heights;
}

export function record(sim, type) {
  const events = [];
  sim.on(type, (event) => events.push({ ...event, time: sim.time }));
  return events;
}
