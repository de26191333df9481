// The scene as its author made it, in all its versions, and the run that follows it.

import type { Plugin } from "../../../api/plugin.ts";
import type { Component, EntityInput } from "../../../components/schema.ts";
import { type Edit, inspect } from "../../core/inspect.ts";
import type { Scene, Simulation } from "../../index.ts";
import { CaromError } from "../../scene/error.ts";
import type { Bag } from "../../scene/fault.ts";
import type { Moment } from "../history.ts";
import { difference, same } from "./difference.ts";
import { loadLeniently } from "./dormant.ts";
import { type Dormant, Draft } from "./draft.ts";
import { changesMotion, withRespawn } from "./motion.ts";
import { freeName } from "./references.ts";
import { checkAccepted, checkReferable } from "./refusals.ts";
import { withPluginRenamed } from "./rename.ts";
import { Run, type Source, type Version } from "./run.ts";

/** What no simulation depends on, and undo leaves alone. */
type Notes = Pick<Scene, "name" | "code">;

/** A group of edits under way. */
interface Change {
  /** Where its first edit went into the run. */
  moment?: Moment;
  transient: Edit[];
  rewinds: boolean;
}

const MAX_UNDO_STEPS = 200;
const NONE: readonly Dormant[] = [];

export class SceneDocument implements Source {
  /** The scene as it was opened. One from an autosave counts its changes from the scene that it was made from. */
  original: Scene;
  version: Version;
  /** The user's plugins. A new array whenever they change. */
  plugins: readonly Plugin[];
  run: Run;
  private readonly listeners = new Set<() => void>();
  private past: Version[] = [];
  private future: Version[] = [];
  private serial = 0;
  private notes: Notes = {};
  /** Made on the first edit, since most scenes are only watched. */
  private loaded: Draft | undefined;
  private shown: { from: Scene; notes: Notes; scene: Scene } | undefined;
  /** Where the open step began. */
  private stepStart: Version | undefined;
  private change: Change | undefined;

  constructor(scene: Scene, plugins: readonly Plugin[] = []) {
    const { sim, live } = loadLeniently(scene, plugins);
    this.original = scene;
    this.plugins = plugins;
    this.version = { serial: 0, scene, transient: [], undoneBy: "values" };
    if (live !== scene) this.loaded = new Draft(scene, plugins);
    this.run = new Run(this, sim);
  }

  /** With its dormant values. Never changed in place, and the same object until the next edit. */
  get scene(): Scene {
    const from = this.version.scene;
    const { notes } = this;
    if (this.shown?.from !== from || this.shown.notes !== notes) {
      this.shown = { from, notes, scene: Object.keys(notes).length > 0 ? { ...from, ...notes } : from };
    }
    return this.shown.scene;
  }

  /** The values that are kept and saved, though no loaded plugin understands them. The same array until they change. */
  get dormant(): readonly Dormant[] {
    return this.loaded?.dormant ?? NONE;
  }

  /** The scene at its start. Only read it. */
  get start(): Simulation {
    return this.draft.sim;
  }

  get canUndo(): boolean {
    return this.past.length > 0 || (this.stepStart ?? this.version) !== this.version;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  load(): Simulation {
    return loadLeniently(this.scene, this.plugins).sim;
  }

  transientSince({ serial }: Version): Edit[] {
    return [...this.past, this.version].flatMap((version) => (version.serial > serial ? version.transient : []));
  }

  /** Begins a new run. Steps that changed only what the last one made go with it. */
  reset(): void {
    this.end();
    const sim = this.load();
    const all = [...this.past, this.version, ...this.future.toReversed()];
    const steps = all.filter(({ scene }, i) => i === 0 || scene !== all[i - 1].scene);
    const now = steps.findLastIndex(({ serial }) => serial <= this.version.serial);
    const lasting = steps.map((step) => ({ ...step, transient: [] }));
    [this.past, this.version, this.future] = [lasting.slice(0, now), lasting[now], lasting.slice(now + 1).reverse()];
    this.run.timeline.dispose();
    this.run = new Run(this, sim);
  }

  /** False for an entity that the run made. Edits to one last until the next reset. */
  has(name: string): boolean {
    return this.draft.sim.exists(name);
  }

  /** A name that neither the scene nor the run has. */
  freeName(wanted: string): string {
    return freeName(wanted, (name) => this.has(name) || this.run.sim.exists(name));
  }

  spawn(entity: EntityInput): string {
    const name = entity.name ?? this.freeName("entity");
    if (this.run.sim.exists(name)) throw new CaromError(`duplicate name: ${JSON.stringify(name)} is taken`, "name");
    this.edit({ verb: "spawn", entity: { ...entity, name } });
    return name;
  }

  set(name: string, patch: EntityInput): void {
    this.edit({ verb: "set", name, patch }, this.has(name));
  }

  remove(name: string, component?: Component): void {
    const isAuthored = this.has(name) && (!component || this.draft.sim.get(name, component) !== undefined);
    this.edit({ verb: "remove", name, component }, isAuthored);
  }

  configure(plugin: string, settings: Bag): void {
    this.edit({ verb: "configure", plugin, settings });
  }

  setPreset(component: string, preset: string, values: Bag): void {
    this.edit({ verb: "preset", component, preset, values });
  }

  reorder(order: readonly string[]): void {
    this.edit({ verb: "reorder", order });
  }

  /** Deletes dormant values for good, or until an undo. */
  discard(values: readonly Dormant[]): void {
    this.group(() => {
      this.touchRun();
      this.draft.discard(values);
    });
  }

  /** Whatever names the entity follows. Plugins keep names in their state, so the run starts again. */
  rename(name: string, to: string): void {
    if (to === name) return;
    this.end();
    const draft = new Draft(new Draft(this.version.scene, this.plugins).renamed(name, to), this.plugins);
    this.begin();
    this.version = { serial: ++this.serial, scene: draft.scene, transient: [], undoneBy: "reload" };
    this.loaded = draft;
    this.run.restart();
    this.end();
  }

  annotate(notes: Notes): void {
    this.notes = { ...this.notes, ...notes };
    this.announce();
  }

  /**
   * Changes the code and keeps the world. Values that the new code lacks go dormant, and dormant ones that it knows return.
   * With `strict`, code that rejects a value is refused. If it throws, nothing has changed.
   */
  usePlugins(plugins: readonly Plugin[], strict: boolean, renamed?: readonly [from: string, to: string]): void {
    this.end();
    const follow = (scene: Scene) => (renamed ? withPluginRenamed(scene, ...renamed) : scene);
    const followed = new Map([...this.past, this.version, ...this.future].map(({ scene }) => [scene, follow(scene)]));
    const moved = (version: Version) => ({ ...version, scene: followed.get(version.scene) as Scene });
    const draft = new Draft(moved(this.version).scene, plugins);
    if (strict) checkAccepted(this.dormant, draft.dormant);
    this.run.usePlugins(plugins, () => {
      this.plugins = plugins;
      this.loaded = draft;
      if (renamed)
        [this.past, this.version, this.future] = [this.past.map(moved), moved(this.version), this.future.map(moved)];
    });
    if (renamed) this.announce();
  }

  /** Until `end`, all edits are one step of undo. */
  begin(): void {
    this.stepStart ??= this.version;
  }

  end(): void {
    const { stepStart: start, version } = this;
    this.stepStart = undefined;
    if (!start || start === version) return;
    if (version.undoneBy === "values" && same(start.scene, version.scene)) {
      const isAtEnd = !this.run.isAhead;
      this.version = start;
      if (isAtEnd) this.run.stamp(this.run.timeline.now);
    } else {
      this.past = [...this.past, start].slice(-MAX_UNDO_STEPS);
      this.future = [];
    }
    this.announce();
  }

  /** Takes back the edits since `begin`. */
  cancel(): void {
    const start = this.stepStart;
    this.stepStart = undefined;
    if (start && start !== this.version) this.goBack(start, this.version.undoneBy);
    this.announce();
  }

  /** Several edits as one. If one is refused, those before it are taken back. */
  group(edits: () => void): void {
    if (this.change) {
      edits();
      return;
    }
    const isWholeStep = !this.stepStart;
    const before = this.version;
    const change: Change = { transient: [], rewinds: false };
    this.begin();
    this.change = change;
    try {
      try {
        edits();
      } finally {
        this.change = undefined;
        this.commit(change);
      }
    } catch (error) {
      if (before !== this.version) this.goBack(before, "rewind");
      throw error;
    } finally {
      if (isWholeStep) this.end();
      else this.announce();
    }
  }

  undo(): void {
    this.end();
    const target = this.past.pop();
    if (!target) return;
    this.future.push(this.version);
    this.goBack(target, this.version.undoneBy);
    this.announce();
  }

  redo(): void {
    this.end();
    const target = this.future.pop();
    if (!target) return;
    this.past.push(this.version);
    this.goTo(target);
    this.run.redo(target.undoneBy);
    this.announce();
  }

  /** The edits that turn the original into the scene. */
  changes(): Edit[] {
    const from = loadLeniently(this.original, this.plugins).sim;
    const to = this.draft.sim;
    const isReordered = !same(from.systems, to.systems);
    return difference(from, to).filter(({ verb }) => verb !== "notes" && (verb !== "reorder" || isReordered));
  }

  onChange(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  private get draft(): Draft {
    this.loaded ??= new Draft(this.version.scene, this.plugins);
    return this.loaded;
  }

  private edit(edit: Edit, isAuthored = true): void {
    this.group(() => {
      const { run, draft } = this;
      if (isAuthored) {
        checkReferable(edit, draft.sim, run.sim);
        draft.apply(edit);
      }
      const change = this.touchRun();
      // A drain may have taken the entity.
      if (isAuthored && "name" in edit && !run.sim.exists(edit.name)) return;
      // A spawn goes as the draft wrote it, so that random values come out the same in both.
      const entity = edit.verb === "spawn" && inspect(draft.sim).entity(edit.entity.name as string);
      const made: Edit = entity ? { verb: "spawn", entity } : isAuthored ? withRespawn(draft.sim, edit) : edit;
      if (changesMotion(run.sim, edit, () => run.make(made)) || !isAuthored) change.rewinds = true;
      if (!isAuthored) change.transient.push(edit);
    });
  }

  private touchRun(): Change {
    const change = this.change as Change;
    change.moment ??= this.run.prepare();
    return change;
  }

  private commit({ moment, transient, rewinds }: Change): void {
    if (!moment) return;
    const step = this.version === this.stepStart ? undefined : this.version;
    this.version = {
      serial: ++this.serial,
      scene: this.draft.scene,
      transient: [...(step?.transient ?? []), ...transient],
      undoneBy: rewinds ? "rewind" : (step?.undoneBy ?? "values"),
    };
    this.run.stamp(moment);
  }

  private goTo(version: Version): void {
    this.loaded = new Draft(version.scene, this.plugins);
    this.version = version;
  }

  private goBack(version: Version, by: Version["undoneBy"]): void {
    this.goTo(version);
    this.run.undo(by);
  }

  private announce(): void {
    for (const listener of [...this.listeners]) listener();
  }
}
