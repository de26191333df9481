// Shared by the physics tests. Unless a test says otherwise: g = 9.81, 1 kg, no bounce, no friction, default settings.
import { createSimulation, definePlugin, Force } from "carom";
import { expect } from "vitest";
import { circle, dynamic, material, plane, TICK, ticksIn } from "../../bench/scene.mjs";

export * from "../../bench/scene.mjs";

export const G = 9.81;
export const radians = (degrees) => (degrees * Math.PI) / 180;
export const speedOf = ({ vx, vy }) => Math.hypot(vx, vy);
export const range = (count) => Array.from({ length: count }, (_, i) => i);

/** Further options are the scene's settings. */
export const simulate = (entities, { g = G, plugins = [], ...settings } = {}) =>
  createSimulation({ version: 1, settings: { gravity: { x: 0, y: 0 - g }, ...settings }, entities }, { plugins });

export const weightless = (entities, options = {}) => simulate(entities, { g: 0, ...options });
export const SLEEPLESS = { rest: { sleep: false } };

export const ball = (state = {}, surface = {}) => dynamic("ball", circle(0.1), material(surface), state);
export const floor = (surface = {}) => ({ name: "floor", ...plane(material(surface), {}) });
/** Solid to the right of `x`. */
export const wall = (x, surface = {}) => ({ name: "wall", ...plane(material(surface), { x, angle: Math.PI / 2 }) });

export const kinematic = (name, collider, surface, state) => {
  const { mass: _, ...entity } = dynamic(name, collider, surface, state);
  return entity;
};

/** Ground that descends to the right, and a body set on it with its origin `height` above the surface. */
export function onSlope(degrees, collider, height, surface) {
  const angle = 0 - radians(degrees);
  const place = { x: -height * Math.sin(angle), y: height * Math.cos(angle), angle };
  return [
    { name: "slope", ...plane(material(surface), { angle }) },
    dynamic("body", collider, material(surface), place),
  ];
}

/** A plugin that applies a steady force and torque to one entity. */
export const pushing = (name, { x = 0, y = 0, torque = 0 }) =>
  definePlugin({
    name: "push",
    systems: [
      {
        phase: "forces",
        run(world) {
          const [force, entity] = [world.columns(Force), world.indexOf(name)];
          force.x[entity] += x;
          force.y[entity] += y;
          force.torque[entity] += torque;
        },
      },
    ],
  });

export function run(sim, seconds, eachTick?) {
  for (let tick = 0; tick < ticksIn(seconds); tick++) {
    sim.step();
    eachTick?.();
  }
  return sim;
}

/** The state of one body after each tick. */
export function track(sim, name, seconds) {
  const states = [];
  run(sim, seconds, () => states.push({ ...sim.body(name), time: sim.time }));
  return states;
}

/** A list that gathers the events of one type from now on. */
export function record(sim, type) {
  const events = [];
  sim.on(type, (event) => events.push({ ...event, time: sim.time }));
  return events;
}

export function runUntilAsleep(sim, ...names) {
  while (sim.time < 20 && !names.every((name) => sim.asleep(name))) sim.step();
  expect(
    names.filter((name) => !sim.asleep(name)),
    "still awake after 20 s",
  ).toEqual([]);
  return sim;
}

/** The top of a body's first rebound, from its energy on the way up. */
export function reboundApex(sim, name, g = G) {
  while (sim.time < 10 && !(sim.body(name).vy > 0)) sim.step();
  const { y, vy } = sim.body(name);
  return y + (vy * vy) / (2 * g);
}

/** The mean gain of speed over the coming second. */
export function acceleration(sim, name) {
  const before = speedOf(sim.body(name));
  sim.step(60);
  return (speedOf(sim.body(name)) - before) / (60 * TICK);
}

export function expectWithin(actual, expected, bound, what = "value") {
  expect(Math.abs(actual - expected), `${what} is ${actual}, for ${expected}`).toBeLessThanOrEqual(bound);
}

/** Within a share of the expected value: 0.5% unless given. */
export const expectNear = (actual, expected, share = 0.005) =>
  expectWithin(actual, expected, share * Math.abs(expected));

/** Each given field of a state or event is within `bound`. */
export function expectFields(actual, expected, bound = 1e-6) {
  for (const [field, value] of Object.entries(expected)) expectWithin(actual[field], value, bound, field);
}

export const largest = (values) => values.reduce((most, value) => Math.max(most, value));
export const smallest = (values) => values.reduce((least, value) => Math.min(least, value));
