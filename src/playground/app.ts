// What every part of the page sees of the whole. A part is a function of an App.
import type { Pen } from "../../api/pen.ts";
import type { Scene } from "../index.ts";
import type { OwnPlugins, Workspace } from "../lab/workspace.ts";
import type { Camera } from "../view/camera.ts";

export interface AppEvents {
  /** Another scene was opened: `document`, `sim` and `timeline` are new. */
  opened: [];
  /** The run began again, after a reset or an opening: `sim` and `timeline` are new. */
  restarted: [];
  /** The document changed. */
  edited: [];
  /** Code that has never run is about to, and may hang the page: the time to save. */
  trying: [];
  selected: [];
  /** A plugin was added, swapped or dropped. */
  plugins: [];
  /** Asks the editor to show a plugin's text. */
  "edit code": [plugin: string, text: string];
  /** `playing` changed. */
  playing: [];
  tool: [];
  /** A value is about to be tuned. A drag of a slider counts once. */
  tuning: [];
  /** The run moved by a tick, or was rewound. */
  tick: [];
  /** Once a frame, after its ticks and before it is drawn. */
  frame: [];
  /** `drawn` holds the poses that are about to be drawn, and the camera may still move. */
  posed: [];
  /** Once a frame, over the scene. */
  draw: [pen: Pen];
  /** About ten times a second: the time to update text. */
  refresh: [];
}

/** In world coordinates. */
export interface StagePointer {
  readonly x: number;
  readonly y: number;
  readonly event: PointerEvent;
}

/** Has first refusal of the primary button on the stage. */
export interface PointerTool {
  readonly cursor?: string;
  /** True takes the press and its drag. False leaves it to the page, which selects, grabs or pans. */
  down(pointer: StagePointer): boolean;
  /** Called while hovering too. */
  move?(pointer: StagePointer): void;
  up?(pointer: StagePointer): void;
  /** The drag was cut short, as by a second finger. */
  cancel?(): void;
}

export interface Notice {
  readonly text: string;
  /** Errors, and notices with actions, stay until they are closed. */
  readonly kind?: "info" | "error";
  /** A later notice with the same id takes this one's place. */
  readonly id?: string;
  /** Buttons, each of which also closes the notice. */
  readonly actions?: readonly { readonly label: string; run(): void }[];
}

export interface Shortcut {
  /** As `chordOf` writes them: ["Mod+Shift+KeyZ", "Mod+KeyY"]. "KeyZ" is whichever key types a Z. */
  readonly keys: readonly string[];
  /** Its line in the list of keys. */
  readonly label: string;
  /** False leaves the key to the next shortcut. */
  run(event: KeyboardEvent): unknown;
}

export interface Slots {
  /** A strip of icon buttons beside the scene. */
  readonly tools: HTMLElement;
  /** The row of buttons at the top right. */
  readonly actions: HTMLElement;
  /** The top of the right-hand column. */
  readonly panel: HTMLElement;
  /** Takes half of the stage while it has a child that is not hidden. */
  readonly drawer: HTMLElement;
}

export interface App extends Pick<Workspace, keyof Workspace> {
  readonly root: HTMLElement;
  readonly slots: Slots;
  /** The gallery's key for the open scene, if it came from there. */
  readonly preset: string | undefined;
  readonly camera: Camera;
  readonly selection: readonly string[];
  playing: boolean;
  tool: PointerTool | undefined;

  /** Loads a scene, as `load` does, and plays it. `own` plugins go when the scene does. */
  open(scene: Scene, preset?: string, own?: OwnPlugins, isOwnWork?: boolean): void;
  /** Whatever names the entity follows, and the run starts again. */
  rename(name: string, to: string): void;
  select(names: readonly string[]): void;
  /** The topmost entity at or near a world point: a joint, a body, a sensor, a floor or a wall. */
  pick(x: number, y: number): string | undefined;
  emit<Type extends keyof AppEvents>(type: Type, ...args: AppEvents[Type]): void;
  on<Type extends keyof AppEvents>(type: Type, listener: (...args: AppEvents[Type]) => void): () => void;
  /** Returns a function that closes the notice. */
  notify(notice: Notice): () => void;
  /** Runs an action, and shows what it throws as an error notice. False if it threw. */
  attempt(action: () => void): boolean;
  /** Keys that are typed into a field, or that the scene's controls list, do not reach it. */
  shortcut(shortcut: Shortcut): void;
  /** Aborted when the playground is taken off the page. Give it to listeners on `window`. */
  readonly signal: AbortSignal;
}
