// What the panels need of the page that they are in: the playground, or a user's game.
import type { Component, EntityInput } from "../../components/schema.ts";
import type { Simulation } from "../index.ts";
import type { Dormant } from "../lab/authoring/draft.ts";
import type { Hit } from "../lab/impacts.ts";
import type { Bag } from "../scene/fault.ts";

/** Each throws if it is refused. They are only called inside `PanelHost.tune`. */
export interface Edits {
  set(name: string, patch: EntityInput): void;
  remove(name: string, component: Component): void;
  configure(plugin: string, settings: Bag): void;
  reorder(order: readonly string[]): void;
  setPreset(component: string, preset: string, values: Bag): void;
}

/** The scene as it is written, which a run starts from. */
export interface Authored {
  /** The same array until they change. */
  readonly dormant: readonly Dormant[];
  /** False for an entity that the run made. */
  has(name: string): boolean;
  discard(values: readonly Dormant[]): void;
  /** Throws if it is refused. */
  rename(name: string, to: string): void;
}

export interface PluginFile {
  readonly name: string;
  readonly text: string;
  /** The editor changes such a file itself. Of any other it makes a copy. */
  readonly isInScene: boolean;
}

/** The page's editor. */
export interface Code {
  /** The file of one of the user's plugins, if the page has it. */
  fileOf(plugin: string): Promise<PluginFile | undefined>;
  edit(plugin: string, text: string): void;
}

export interface PanelHost {
  /** For reading. It may be another one at any refresh. */
  readonly sim: Simulation;
  readonly edits: Edits;
  readonly authored?: Authored;
  readonly code?: Code;
  readonly selection: readonly string[];
  /** Whether a slider is being dragged. */
  readonly tuning: boolean;
  /** What the selection's section says while nothing is selected. */
  readonly selectionHint: string;
  select(names: readonly string[]): void;
  /** Runs edits as one change, and shows what they throw. With `dragging`, the change lasts until `endTuning`. */
  tune(edit: () => void, dragging?: boolean): void;
  endTuning(): void;
  /** Shows an error. */
  refuse(error: unknown): void;
  lastImpact(name: string): Hit | undefined;
}
