// The state of the page: which scene is open, its run, and what is selected.
import type { Plugin } from "../../api/plugin.ts";
import { inspect } from "../core/inspect.ts";
import type { Scene } from "../index.ts";
import { Clock } from "../lab/clock.ts";
import { messageOf } from "../lab/errors.ts";
import { type OwnPlugins, Workspace } from "../lab/workspace.ts";
import { Camera } from "../view/camera.ts";
import { pick } from "../view/pick.ts";
import type { App, AppEvents, Notice, PointerTool, Shortcut } from "./app.ts";
import { withLine } from "./code/module.ts";
import type { Layout } from "./layout.ts";
import { Notices } from "./notices.ts";
import { SceneInput } from "./scene-input.ts";

export class Session extends Workspace implements App {
  readonly layout: Layout;
  readonly root: HTMLElement;
  readonly slots: App["slots"];
  readonly signal: AbortSignal;
  readonly camera = new Camera();
  readonly clock = new Clock();
  readonly input = new SceneInput();
  readonly shortcuts: Shortcut[] = [];
  /** What is drawn besides the scene. */
  readonly shown = { grid: true, whatIf: true, velocity: false, force: false, contacts: false, sleep: false };
  preset: string | undefined;
  selection: readonly string[] = [];
  /** Whether a slider is being dragged. */
  tuning = false;
  /** The world as this frame shows it, between two ticks. */
  drawn = inspect(this.sim).world;

  private isPlaying = false;
  private activeTool: PointerTool | undefined;
  private readonly notices: Notices;
  private readonly listeners = new Map<string, Set<(...args: never) => void>>();

  constructor(layout: Layout, plugins: readonly Plugin[], signal: AbortSignal) {
    super(plugins);
    this.layout = layout;
    this.root = layout.root;
    this.slots = layout.slots;
    this.signal = signal;
    this.notices = new Notices(layout.notices, (action) => this.attempt(action));
  }

  get playing(): boolean {
    return this.isPlaying;
  }

  set playing(playing: boolean) {
    if (playing === this.isPlaying) return;
    this.isPlaying = playing;
    this.emit("playing");
  }

  get tool(): PointerTool | undefined {
    return this.activeTool;
  }

  set tool(tool: PointerTool | undefined) {
    this.activeTool = tool;
    this.emit("tool");
  }

  open(scene: Scene, preset?: string, own?: OwnPlugins, isOwnWork = false): void {
    this.load(scene, own, isOwnWork);
    this.preset = preset;
    this.clock.dt = this.sim.dt;
    this.document.onChange(() => this.emit("edited"));
    this.selection = [];
    this.restarted();
    this.emit("opened");
    this.emit("selected");
    this.playing = true;
  }

  override reset(): void {
    super.reset();
    this.restarted();
    this.select(this.selection);
  }

  private restarted(): void {
    this.notices.close("fault");
    this.emit("restarted");
  }

  rename(name: string, to: string): void {
    const selection = this.selection.map((each) => (each === name ? to : each));
    this.document.rename(name, to);
    this.select(selection);
  }

  /** One tick on. False if a system failed, which pauses the run at the last good tick. */
  step(): boolean {
    this.input.deliver(this.sim, this.timeline.replaying);
    if (this.timeline.step()) {
      this.emit("tick");
      return true;
    }
    this.playing = false;
    const { fault } = this.timeline;
    if (fault)
      this.notify({
        id: "fault",
        kind: "error",
        text: `Paused at the last good tick. ${withLine(fault.message, fault.cause)}`,
      });
    if (fault?.entity) this.select([fault.entity]);
    return false;
  }

  seek(tick: number): void {
    this.playing = false;
    this.timeline.seek(Math.max(this.timeline.first, Math.min(this.timeline.last, tick)));
    this.emit("tick");
  }

  /** Names that no entity has are left out. */
  select(names: readonly string[]): void {
    const { world } = inspect(this.sim);
    const next = [...new Set(names)].filter((name) => world.indexOf(name) >= 0);
    if (next.length === this.selection.length && next.every((name, i) => name === this.selection[i])) return;
    this.selection = next;
    this.emit("selected");
  }

  pick(x: number, y: number): string | undefined {
    return pick(inspect(this.sim).world, x, y, 1 / this.camera.pixelsPerMetre);
  }

  protected override changeCode(site: readonly Plugin[], own: OwnPlugins, swap?: readonly [string, string]): void {
    super.changeCode(site, own, swap);
    this.notices.close("fault");
    this.emit("plugins");
  }

  on<Type extends keyof AppEvents>(type: Type, listener: (...args: AppEvents[Type]) => void): () => void {
    const listeners = this.listeners.get(type) ?? new Set();
    this.listeners.set(type, listeners.add(listener));
    return () => listeners.delete(listener);
  }

  /** One part's failure is shown, and does not stop the others. */
  emit<Type extends keyof AppEvents>(type: Type, ...args: AppEvents[Type]): void {
    for (const listener of this.listeners.get(type) ?? []) {
      try {
        listener(...(args as never));
      } catch (error) {
        if (this.notices.showOnce(messageOf(error))) console.error(error);
      }
    }
  }

  /** For the failure of a plugin's drawing or preview, which comes again on every frame. */
  guard(action: () => void): void {
    try {
      action();
    } catch (error) {
      if (this.notices.showOnce(withLine(messageOf(error), error), "fault")) this.playing = false;
    }
  }

  notify(notice: Notice): () => void {
    return this.notices.show(notice);
  }

  attempt(action: () => void): boolean {
    try {
      action();
      this.notices.close("refused");
      return true;
    } catch (error) {
      this.refuse(error);
      return false;
    }
  }

  refuse(error: unknown, id = "refused"): void {
    this.notify({ id, kind: "error", text: messageOf(error) });
  }

  /** Makes edits to the document as one undo step, which lasts until `endTuning` if a slider is being dragged. */
  tune(edit: () => void, dragging = false): boolean {
    if (!this.tuning) this.emit("tuning");
    if (dragging && !this.tuning) {
      this.tuning = true;
      this.document.begin();
    }
    return this.attempt(() => this.document.group(edit));
  }

  endTuning(): void {
    if (this.tuning) this.document.end();
    this.tuning = false;
  }

  shortcut(shortcut: Shortcut): void {
    this.shortcuts.push(shortcut);
  }
}
