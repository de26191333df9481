// The scene as its author made it, kept apart from the run. Every edit goes to both, so a reset loses none.

import type { Plugin } from "../../../api/plugin.ts";
import type { Component, EntityInput } from "../../../components/schema.ts";
import { type Edit, inspect } from "../../core/inspect.ts";
import type { Scene, Simulation } from "../../index.ts";
import { CaromError } from "../../scene/error.ts";
import { difference, same } from "./difference.ts";
import { Draft } from "./draft.ts";
import { componentsIn, exists, freeName, referencesIn } from "./references.ts";

export interface Run {
  readonly sim: Simulation;
  /** The user's plugins. A new array whenever they change. */
  readonly plugins: readonly Plugin[];
}

/** A scene, and the plugins that it is known to load with. */
interface Version {
  readonly scene: Scene;
  readonly plugins: readonly Plugin[];
}

/** What no simulation depends on, and undo leaves alone. */
type Notes = Pick<Scene, "name" | "code" | "view">;

const MOST_UNDO_STEPS = 200;

export class SceneDocument {
  private readonly run: Run;
  private readonly listeners = new Set<() => void>();
  private readonly past: Version[] = [];
  private future: Version[] = [];
  private first: Version;
  private notes: Notes = {};
  /** Made on the first edit, since most scenes are only watched. */
  private loaded: Draft | undefined;
  private version: Version;
  private shown: { from: Scene; notes: Notes; scene: Scene } | undefined;
  /** Where the open step began. */
  private stepStart: Version | undefined;
  private grouped = false;

  constructor(scene: Scene, run: Run) {
    this.run = run;
    this.first = this.version = { scene, plugins: run.plugins };
  }

  /** Never changed in place, and the same object until the next edit. */
  get scene(): Scene {
    const from = this.current().scene;
    const { notes } = this;
    if (this.shown?.from !== from || this.shown.notes !== notes) {
      this.shown = { from, notes, scene: Object.keys(notes).length > 0 ? { ...from, ...notes } : from };
    }
    return this.shown.scene;
  }

  /** The scene as it was opened. */
  get original(): Scene {
    return this.first.scene;
  }

  /** For a scene restored from an autosave, whose changes count from the scene that it was made from. */
  set original(scene: Scene) {
    this.first = { scene, plugins: this.run.plugins };
  }

  get canUndo(): boolean {
    return this.past.length > 0 || (this.stepStart !== undefined && this.stepStart.scene !== this.current().scene);
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** False for an entity that the run made. Edits to one last until the next reset. */
  has(name: string): boolean {
    return exists(this.draft.sim, name);
  }

  /** A name that neither the scene nor the run has. */
  freeName(wanted: string): string {
    return freeName(wanted, (name) => this.has(name) || exists(this.run.sim, name));
  }

  spawn(entity: EntityInput): string {
    const name = entity.name ?? this.freeName("entity");
    if (exists(this.run.sim, name)) throw new CaromError(`duplicate name: ${JSON.stringify(name)} is taken`, "name");
    this.edit({ verb: "spawn", entity: { ...entity, name } });
    return name;
  }

  set(name: string, patch: EntityInput): void {
    if (this.has(name)) this.edit({ verb: "set", name, patch });
    else this.run.sim.set(name, patch);
  }

  remove(name: string, component?: Component): void {
    if (this.has(name) && (!component || this.draft.sim.get(name, component))) {
      this.edit({ verb: "remove", name, component });
    } else this.run.sim.remove(name, component);
  }

  configure(plugin: string, settings: Readonly<Record<string, unknown>>): void {
    this.edit({ verb: "configure", plugin, settings });
  }

  reorder(order: readonly string[]): void {
    this.edit({ verb: "reorder", order });
  }

  annotate(notes: Notes): void {
    this.notes = { ...this.notes, ...notes };
    this.announce();
  }

  /** Until `end`, all edits are one step of undo. */
  begin(): void {
    this.stepStart ??= this.current();
  }

  end(): void {
    const start = this.stepStart;
    this.stepStart = undefined;
    if (!start || same(start.scene, this.current().scene)) return;
    this.past.push(start);
    if (this.past.length > MOST_UNDO_STEPS) this.past.shift();
    this.future = [];
    this.announce();
  }

  /** Takes back the edits since `begin`. */
  cancel(): void {
    const start = this.stepStart;
    this.stepStart = undefined;
    if (start && start.scene !== this.current().scene) this.goTo(start);
    this.announce();
  }

  /** Several edits as one. If one is refused, those before it are taken back. */
  group(edits: () => void): void {
    if (this.grouped) {
      edits();
      return;
    }
    const isWholeStep = !this.stepStart;
    const before = this.current();
    this.begin();
    this.grouped = true;
    try {
      edits();
    } catch (error) {
      if (before.scene !== this.current().scene) this.goTo(before);
      throw error;
    } finally {
      this.grouped = false;
      if (isWholeStep) this.end();
      else this.announce();
    }
  }

  undo(): void {
    this.end();
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.end();
    this.travel(this.future, this.past);
  }

  /** The edits that turn the original into the scene. */
  changes(): Edit[] {
    return difference(this.load(this.first).sim, this.draft.sim);
  }

  onChange(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  private get draft(): Draft {
    this.loaded ??= this.load(this.version);
    if (this.loaded.plugins !== this.run.plugins) this.loaded.usePlugins(this.run.plugins);
    return this.loaded;
  }

  private current(): Version {
    const { plugins } = this.run;
    if (this.loaded || plugins !== this.version.plugins) this.version = { scene: this.draft.scene, plugins };
    return this.version;
  }

  private load({ scene, plugins }: Version): Draft {
    const draft = new Draft(scene, plugins);
    draft.usePlugins(this.run.plugins);
    return draft;
  }

  private edit(edit: Edit): void {
    this.group(() => {
      const { sim } = this.run;
      const written = edit.verb === "spawn" ? edit.entity : edit.verb === "set" ? edit.patch : {};
      for (const { component, field, target } of referencesIn(written, componentsIn(sim))) {
        if (this.has(target) || !exists(sim, target)) continue;
        const problem = `"${target}" was made during the run, so the scene cannot name it`;
        throw new CaromError(problem, `${component.name}.${field}`);
      }
      this.draft.apply(edit);
      // As the draft wrote it, so that random values come out the same in both.
      const entity = edit.verb === "spawn" && inspect(this.draft.sim).entity(edit.entity.name as string);
      perform(sim, entity ? { verb: "spawn", entity } : edit);
    });
  }

  private travel(from: Version[], to: Version[]): void {
    const target = from.at(-1);
    if (!target) return;
    const left = this.current();
    this.goTo(target);
    from.pop();
    to.push(left);
    this.announce();
  }

  private goTo(version: Version): void {
    const draft = this.load(version);
    const edits = difference(this.draft.sim, draft.sim);
    this.loaded = draft;
    for (const edit of edits) {
      try {
        perform(this.run.sim, edit);
      } catch (error) {
        // The run may have moved on, as when a drain has taken the entity. The scene has the edit all the same.
        if (!(error instanceof CaromError)) throw error;
      }
    }
  }

  private announce(): void {
    for (const listener of [...this.listeners]) listener();
  }
}

/** Through the public verbs, so that a timeline hears of it. */
function perform(sim: Simulation, edit: Edit): void {
  if (edit.verb === "spawn") sim.spawn(edit.entity);
  else if (edit.verb === "set") sim.set(edit.name, edit.patch);
  else if (edit.verb === "remove") sim.remove(edit.name, edit.component);
  else if (edit.verb === "configure") sim.configure(edit.plugin, edit.settings);
  else if (edit.verb === "reorder") inspect(sim).reorder(edit.order);
  else if (edit.verb === "removePlugin") inspect(sim).removePlugin(edit.plugin);
}
