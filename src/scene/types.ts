// The scene file, version 1.
import type { EntityInput } from "../../components/schema.ts";

type Bag = Readonly<Record<string, unknown>>;

/** Something on screen for the player. It has `keys`, `pointer`, or a patch, for which `keys` is then a shortcut. */
export interface SceneControl {
  readonly label: string;
  /** KeyboardEvent codes, separated by spaces. The button holds down the first. */
  readonly keys?: string;
  /** A note, not a button: the gesture that does it, such as "Drag". */
  readonly pointer?: string;
  /** The game is played with this button, so a phone shows it large, apart from the others. */
  readonly thumb?: boolean;
  /** Patches by entity name, applied as `sim.set` would. */
  readonly set?: Readonly<Record<string, EntityInput>>;
  /** Settings by plugin name, applied as `sim.configure` would. */
  readonly configure?: Readonly<Record<string, Bag>>;
}

/** A value for the top of the panel: `entity`, `component` and `field`, or `plugin` and `field` (or "enabled"). */
export interface SceneFeature {
  readonly label?: string;
  readonly entity?: string;
  readonly component?: string;
  readonly plugin?: string;
  readonly field: string;
}

/** One field of some entities against time. */
export interface ScenePlot {
  readonly entities: readonly string[];
  readonly component: string;
  readonly field: string;
}

export interface Scene {
  $schema?: string;
  version?: number;
  name?: string;
  /** One line for the gallery. */
  description?: string;
  /** One line on what to try. */
  hint?: string;
  seed?: number;
  /** Ticks a second, from 20 to 480. It is 60 by default. */
  tickRate?: number;
  /** Tells whatever draws the scene that y grows downwards. It has no effect on the motion. */
  yDown?: boolean;
  /** The centre and size of what to show. */
  view?: { x: number; y: number; width: number; height: number };
  /** An entity that the playground keeps near the middle as it moves. */
  follow?: string;
  controls?: readonly SceneControl[];
  featured?: readonly SceneFeature[];
  /** What the plot opens with: a field, or "energy". */
  plot?: ScenePlot | string;
  /** The user's own plugins that the scene needs. */
  plugins?: readonly string[];
  /** Plugin sources by file name, as text. Loading a scene never runs them. */
  code?: Readonly<Record<string, string>>;
  /** By plugin name. */
  settings?: Readonly<Record<string, Bag | undefined>>;
  /** System names, in the order in which they run within their phases. */
  order?: readonly string[];
  /** By component name, then by preset name. */
  presets?: Readonly<Record<string, Readonly<Record<string, Bag>>>>;
  entities?: readonly EntityInput[];
}

/** What a scene says about itself, which the simulation only keeps. */
export type SceneNotes = Omit<Scene, "version" | "plugins" | "settings" | "order" | "entities">;
