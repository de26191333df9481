// The package entry: the core, wired to the built-in systems. Every export is a promise.
import { engine } from "../systems/index.ts";
import type { Simulation, SimulationOptions } from "./core/api.ts";
import { createWith, parseWith } from "./core/create.ts";
import type { Scene } from "./core/scene.ts";

export {
  Appearance,
  Collider,
  Drive,
  Force,
  Hinge,
  Mass,
  Material,
  Position,
  Rod,
  Rope,
  Slider,
  Spring,
  Thrust,
  Trail,
  Velocity,
  Weld,
} from "../components/index.ts";
export { type Component, defineComponent, type Point } from "../components/schema.ts";
export { math } from "../systems/math.ts";
export type { Pen } from "../systems/pen.ts";
export { definePlugin, type Pair, type Plugin, type Preview } from "../systems/plugin.ts";
export type { BodyState, Contact, Entity, Events, Input, World } from "../systems/world.ts";
export type { Simulation, SimulationOptions, Snapshot } from "./core/api.ts";
export { CaromError } from "./core/error.ts";
export type { Scene } from "./core/scene.ts";

/** Checks the scene and builds its world. With no scene, the world is empty. */
export function createSimulation(scene?: Scene, options?: SimulationOptions): Simulation {
  return createWith(engine, scene, options);
}

/** Reads and checks a scene file, and returns it with every key and value in its proper form. */
export function parseScene(source: string | ArrayBuffer | ArrayBufferView, options?: SimulationOptions): Scene {
  return parseWith(engine, source, options);
}
