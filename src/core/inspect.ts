// The inside of a simulation, for the lab, the view and the playground. The package does not export it.

import type { Host } from "../../api/host.ts";
import type { Pen } from "../../api/pen.ts";
import type { Phase, Plugin, Preview } from "../../api/plugin.ts";
import type { Explosion, World } from "../../api/world.ts";
import type { Component, EntityInput, PointInput } from "../../components/schema.ts";
import { CaromError } from "../scene/error.ts";
import type { Bag } from "../scene/fault.ts";
import type { SceneNotes } from "../scene/types.ts";
import type { InputChange, Simulation, Snapshot } from "./api.ts";

export interface ComponentInfo {
  readonly component: Component;
  /** The plugin that brings it. Left out for a built-in component. */
  readonly plugin?: string;
  /** Every field's value under each preset, the scene's own included. */
  readonly presets: Readonly<Record<string, Bag>>;
}

export interface PluginInfo {
  readonly name: string;
  readonly plugin: Plugin;
  readonly origin: "built-in" | "extra" | "user";
  /** False for a bundled extra that nothing has mentioned yet. `configure` brings it in. */
  readonly present: boolean;
  readonly enabled: boolean;
  /** Its parameters, without `enabled`. */
  readonly params: Bag;
  /** Live. Only read it. */
  readonly state: unknown;
  /** The systems whose place it takes while enabled. */
  readonly replaces: readonly string[];
}

export interface SystemInfo {
  readonly name: string;
  readonly phase: Phase;
  readonly plugin: string;
  /** Its plugin's switch. It runs when this is true and nothing replaces it. */
  readonly enabled: boolean;
  /** The enabled plugin that has taken its place. */
  readonly replacedBy?: string;
}

/**
 * Wraps each run of a system, draw systems too, and calls `run` once. `run` never throws.
 * If the probe itself throws, the tick is abandoned half done: restore a snapshot.
 */
export type Probe = (system: SystemInfo, run: () => void, dt: number) => void;

export interface Failure {
  readonly system: string;
  readonly plugin: string;
  /** The tick that was running: the last good state is the one at this tick. */
  readonly tick: number;
  readonly error: unknown;
}

interface Push<Verb> {
  readonly verb: Verb;
  readonly name: string;
  readonly vector: PointInput;
  readonly options?: { readonly at?: PointInput };
}

/** A change from outside the tick. It shares nothing mutable with the caller's arguments. */
export type Edit =
  | { readonly verb: "spawn"; readonly entity: EntityInput }
  | { readonly verb: "set"; readonly name: string; readonly patch: EntityInput }
  | { readonly verb: "remove"; readonly name: string; readonly component?: Component }
  | { readonly verb: "configure"; readonly plugin: string; readonly settings: Bag }
  | { readonly verb: "preset"; readonly component: string; readonly preset: string; readonly values: Bag }
  | Push<"applyImpulse">
  | Push<"applyForce">
  | { readonly verb: "explode"; readonly center: PointInput; readonly explosion: Explosion }
  | { readonly verb: "input"; readonly input: InputChange }
  | { readonly verb: "use"; readonly plugin: Plugin }
  | { readonly verb: "removePlugin"; readonly plugin: string }
  | { readonly verb: "reorder"; readonly order: readonly string[] }
  | { readonly verb: "notes"; readonly notes: SceneNotes }
  | { readonly verb: "restore"; readonly snapshot: Snapshot };

export interface Inspector {
  /** For reading. Use `read`, not `columns`, and edit through the simulation. */
  readonly world: Host;
  /** Rises with every spawn, set, removal, change of settings or plugins, and restore. It never falls. */
  readonly revision: number;
  /** The scene's name, view, hint, controls and so on. */
  readonly notes: Readonly<SceneNotes>;
  /** What threw in the last `step`, `draw` or `previews` that failed. The next step or restore clears it. */
  readonly failure: Failure | undefined;
  /** All that an entity may be given, those of extras not yet present included. */
  components(): ComponentInfo[];
  plugins(): PluginInfo[];
  /** Those of the present plugins in running order, the replaced ones included. */
  systems(): SystemInfo[];
  /** In index order. */
  names(): string[];
  componentsOf(name: string): Component[];
  /** As `toScene` writes it. */
  entity(name: string): EntityInput;
  /** The preset that the component started from, even if it has been adjusted since. */
  presetOf(name: string, component: Component): string | undefined;
  /** Runs the draw phase, in which edits are refused. If a system throws, the others still draw first. */
  draw(pen: Pen, standIn?: World): void;
  previews(): { readonly plugin: string; readonly preview: Preview }[];
  /** Probes nest, the latest outermost. Forks have none. Returns the function that removes it. */
  probe(probe: Probe): () => void;
  /** Hears the end of each phase of a tick, once the engine has tidied up after it. */
  onPhaseEnd(listener: (phase: Phase, dt: number) => void): () => void;
  /** The scene's `order`. */
  readonly order: readonly string[];
  /** Changes a preset, for the entities that have it and for those to come. A value that one has adjusted stays. */
  setPreset(component: string, preset: string, values: Bag): void;
  /** Sets the scene's `order`. Throws if `before` or `after` forbids it. */
  reorder(order: readonly string[]): void;
  /** Takes out an extra or a user's plugin, with its components. A built-in that it had swapped comes back. */
  removePlugin(name: string): void;
  /** Hears each successful edit and change of input, made at `sim.tick`. `byListener`: from within `sim.on`. */
  onEdit(listener: (edit: Edit, byListener: boolean) => void): () => void;
  /** Makes any edit, which `onEdit` hears. */
  enter(edit: Edit): void;
  /** Makes a recorded edit again, unheard by `onEdit`. */
  apply(edit: Edit): void;
}

export const inspectors = new WeakMap<Simulation, Inspector>();

export function inspect(sim: Simulation): Inspector {
  const inspector = inspectors.get(sim);
  if (!inspector) throw new CaromError("expected a simulation made by createSimulation");
  return inspector;
}

function bytesOf(value: unknown, seen: Set<object>): number {
  if (typeof value !== "object" || value === null || seen.has(value)) return 8;
  seen.add(value);
  if (ArrayBuffer.isView(value)) return 96 + value.byteLength;
  const isCollection = Array.isArray(value) || value instanceof Map || value instanceof Set;
  let bytes = 32;
  for (const item of isCollection ? value.values() : Object.values(value)) bytes += bytesOf(item, seen);
  return bytes;
}

/** Roughly the memory that keeping a snapshot costs. Text is shared with the world, and counts as a pointer. */
export const snapshotBytes = (snapshot: Snapshot): number => bytesOf(snapshot, new Set());
