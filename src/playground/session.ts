// The state of the page: which scene is open, its run, and what is selected.
import type { Plugin } from "../../api/plugin.ts";
import { inspect } from "../core/inspect.ts";
import { createSimulation, type Scene, type Simulation } from "../index.ts";
import { SceneDocument } from "../lab/authoring/document.ts";
import { Clock } from "../lab/clock.ts";
import { messageOf } from "../lab/errors.ts";
import { Timeline } from "../lab/timeline.ts";
import { Camera } from "../view/camera.ts";
import { pick } from "../view/pick.ts";
import type { App, AppEvents, Notice, PointerTool, Shortcut } from "./app.ts";
import type { Layout } from "./layout.ts";
import { Notices } from "./notices.ts";
import { SceneInput } from "./scene-input.ts";

const without = (plugins: readonly Plugin[], name: string) => plugins.filter((plugin) => plugin.name !== name);

/** A swapped plugin keeps its place, since the list decides the running order. */
const withPlugin = (plugins: readonly Plugin[], added: Plugin) =>
  plugins.some(({ name }) => name === added.name)
    ? plugins.map((plugin) => (plugin.name === added.name ? added : plugin))
    : [...plugins, added];

export class Session implements App {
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
  sim: Simulation = createSimulation();
  timeline = new Timeline(this.sim);
  document: SceneDocument;
  preset: string | undefined;
  plugins: readonly Plugin[];
  selection: readonly string[] = [];
  /** Whether a slider is being dragged. */
  tuning = false;
  /** The world as this frame shows it, between two ticks. */
  drawn = inspect(this.sim).world;

  sitePlugins: readonly Plugin[];
  private ownPlugins: readonly Plugin[] = [];
  private isPlaying = false;
  private activeTool: PointerTool | undefined;
  private readonly notices: Notices;
  private readonly listeners = new Map<string, Set<(...args: never) => void>>();

  constructor(layout: Layout, plugins: readonly Plugin[], signal: AbortSignal) {
    this.layout = layout;
    this.root = layout.root;
    this.slots = layout.slots;
    this.signal = signal;
    this.notices = new Notices(layout.notices, (action) => this.attempt(action));
    this.plugins = this.sitePlugins = plugins;
    this.document = new SceneDocument({}, this);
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

  open(scene: Scene, preset?: string, own: readonly Plugin[] = []): void {
    const plugins = own.reduce(withPlugin, this.sitePlugins);
    const sim = createSimulation(scene, { plugins });
    this.ownPlugins = own;
    this.plugins = plugins;
    this.preset = preset;
    this.document = new SceneDocument(scene, this);
    this.document.onChange(() => this.emit("edited"));
    this.selection = [];
    this.run(sim);
    this.emit("opened");
    this.emit("selected");
    this.playing = true;
  }

  reset(): void {
    this.run(createSimulation(this.document.scene, { plugins: this.plugins }));
    this.select(this.selection);
  }

  private run(sim: Simulation): void {
    this.timeline.dispose();
    this.sim = sim;
    this.timeline = new Timeline(sim);
    this.notices.close("fault");
    this.emit("restarted");
  }

  /** One tick on. False if a system failed, which pauses the run at the last good tick. */
  step(): boolean {
    this.input.deliver(this.sim, this.sim.tick < this.timeline.last);
    if (this.timeline.step()) {
      this.emit("tick");
      return true;
    }
    this.playing = false;
    const { fault } = this.timeline;
    if (fault) this.notify({ id: "fault", kind: "error", text: `Paused at the last good tick. ${fault.message}` });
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

  use(plugin: Plugin, own = false): void {
    const shadowed = !own && this.ownPlugins.some(({ name }) => name === plugin.name);
    if (!shadowed) this.sim.use(plugin);
    if (own) this.ownPlugins = withPlugin(this.ownPlugins, plugin);
    else this.sitePlugins = withPlugin(this.sitePlugins, plugin);
    this.notices.close("fault");
    this.pluginsChanged();
  }

  drop(name: string): void {
    const siteVersion = this.sitePlugins.find((plugin) => plugin.name === name);
    if (this.ownPlugins.some((plugin) => plugin.name === name)) {
      if (siteVersion) this.sim.use(siteVersion);
      else inspect(this.sim).removePlugin(name);
      this.ownPlugins = without(this.ownPlugins, name);
    } else if (siteVersion && this.loadsWithout(name)) {
      inspect(this.sim).removePlugin(name);
      this.sitePlugins = without(this.sitePlugins, name);
    } else if (siteVersion) this.sim.configure(name, { enabled: false });
    this.pluginsChanged();
  }

  private loadsWithout(name: string): boolean {
    try {
      createSimulation(this.document.scene, { plugins: without(this.plugins, name) });
      return true;
    } catch {
      return false;
    }
  }

  private pluginsChanged(): void {
    this.plugins = this.ownPlugins.reduce(withPlugin, [...this.sitePlugins]);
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
      if (this.notices.showOnce(messageOf(error), "fault")) this.playing = false;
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
