// The package entry: the core, wired to the built-in systems. Every export is a promise.
import { engine } from "../systems/index.ts";
import type { Simulation, SimulationOptions } from "./core/api.ts";
import { createWith, parseWith } from "./core/create.ts";
import type { Scene } from "./scene/types.ts";

export type { Components, GameEntity, Plugins } from "../api/game.ts";
export { math } from "../api/math.ts";
export type { Pen } from "../api/pen.ts";
export { definePlugin, type Pair, type Plugin, type Preview } from "../api/plugin.ts";
export { axis, clicked, held, pressed, released } from "../api/presses.ts";
export type {
  AwakeColumns,
  BodyState,
  Contact,
  ContactColumns,
  Entity,
  Events,
  Input,
  Pose,
  QueryFilter,
  RayHit,
  World,
} from "../api/world.ts";
export {
  Appearance,
  Collider,
  Drive,
  Force,
  Gear,
  Hinge,
  Mass,
  Material,
  Part,
  Position,
  Pulley,
  Rod,
  Rope,
  Slider,
  Spring,
  Target,
  Thrust,
  Trail,
  Velocity,
  Weld,
  Wheel,
} from "../components/index.ts";
export { defineJoint } from "../components/joints/custom.ts";
export { type Component, defineComponent, type Point } from "../components/schema.ts";
export type { Simulation, SimulationOptions, Snapshot } from "./core/api.ts";
export { decodeSnapshot, encodeSnapshot } from "./core/snapshot-bytes.ts";
export { defineScene } from "./scene/define.ts";
export { CaromError } from "./scene/error.ts";
export type { Scene } from "./scene/types.ts";

/** Checks the scene and builds its world. With no scene, the world is empty. */
export function createSimulation(scene?: Scene, options?: SimulationOptions): Simulation {
  return createWith(engine, scene, options);
}

/** Reads and checks a scene file, and returns it with every key and value in its proper form. */
export function parseScene(source: string | ArrayBuffer | ArrayBufferView, options?: SimulationOptions): Scene {
  return parseWith(engine, source, options);
}
