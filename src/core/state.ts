// Everything that one simulation holds. The other files of the core are functions of it.

import type { Host, Resource } from "../../api/host.ts";
import type { Input } from "../../api/world.ts";
import type { Component } from "../../components/schema.ts";
import { isComponent, layoutOf } from "../scene/definitions.ts";
import type { EntityReader } from "../scene/entity.ts";
import type { Draft } from "../scene/expand.ts";
import { expected, Fault, show } from "../scene/fault.ts";
import type { Layout } from "../scene/layout.ts";
import { Random } from "../scene/random.ts";
import { noSuchEntity } from "../scene/references.ts";
import type { SceneNotes } from "../scene/types.ts";
import type { Failure, Inspector, Probe } from "./inspect.ts";
import { makePlan, type Plan } from "./schedule/plan.ts";
import { Ecs } from "./store/ecs.ts";
import { Store } from "./store/store.ts";
import type { Table } from "./store/table.ts";

export interface Emitted {
  readonly type: string;
  readonly event: object;
}

export const DEFAULT_TICK_RATE = 60;

const NO_INPUT: Input = Object.freeze({ keys: Object.freeze([]), pointer: Object.freeze({ x: 0, y: 0, down: false }) });

export class State {
  // What a snapshot holds.
  readonly store = new Store(new Ecs(this));
  plan: Plan;
  notes: SceneNotes = {};
  tick = 0;
  input = NO_INPUT;
  previousInput = NO_INPUT;
  random = new Random(1, 0);
  generatedNames = 0;
  /** The contact phase must catch up before the next tick. */
  edited = true;
  /** The names removed since this tick began. Removing one again does nothing. */
  removed = new Set<string>();
  /** Names by serial, of the entities removed since this tick began, and in the tick before. Events name them. */
  removedNames = [new Map<number, string>(), new Map<number, string>()];
  emitted: Emitted[] = [];
  readonly resources = new Map<Resource<unknown>, unknown>();
  /** By name: what a restore brought for resources that have not been asked for since. */
  savedResources: ReadonlyMap<string, unknown> = new Map();

  // What it does not.
  readonly world: Host;
  /** Holds the catalog of plugins and components. */
  reader: EntityReader;
  readonly tableCache = new Map<Component, Table>();
  /** Earlier snapshots are restored without these. */
  removedPlugins: ReadonlySet<string> = new Set();
  revision = 0;
  settingsVersion = 0;
  /** What the resources were before the last restore, until each is asked for again. */
  readonly displacedResources = new Map<Resource<unknown>, unknown>();
  /** From the start of a tick to the end of its react phase. Spawns and removals wait meanwhile. */
  ticking = false;
  /** What is running that may not change the world, such as "the draw phase". */
  readOnly = "";
  dt = 0;
  /** Counts the systems that have returned. */
  systemRuns = 0;
  /** The entities that an edited or removed component used to name, which are to be completed again. */
  readonly formerTargets = new Set<string>();
  readonly pendingSpawns = new Map<string, Draft>();
  /** Pushes on entities that are yet to join the world. */
  readonly pendingPushes: (() => void)[] = [];
  readonly pendingRemovals = new Set<string>();
  pendingComponentRemovals: { readonly name: string; readonly layout: Layout }[] = [];
  /** From the react phase on. Before it there are more events to come. */
  eventsAreFinal = true;
  /** The built-in events by type, kept once they are final. */
  readonly finalEvents = new Map<string, readonly object[]>();
  probes: readonly Probe[] = [];
  phaseListeners: readonly Parameters<Inspector["onPhaseEnd"]>[0][] = [];
  failure: Failure | undefined;

  constructor(reader: EntityReader, makeWorld: (state: State) => Host) {
    this.reader = reader;
    this.plan = makePlan(reader.catalog, [], []);
    this.world = makeWorld(this);
  }

  get tickRate(): number {
    return this.notes.tickRate ?? DEFAULT_TICK_RATE;
  }

  markEdited(): void {
    this.edited = true;
    this.revision++;
  }

  checkWritable(verb: string): void {
    if (this.readOnly) throw new Fault(`${verb} changes the world, which ${this.readOnly} may not do`);
  }

  /** The index of an entity that exists now. */
  indexOf(name: string): number {
    const entity = this.store.slots.indices.get(name);
    if (entity !== undefined) return entity;
    if (typeof name !== "string") throw expected("an entity's name", name);
    if (this.pendingSpawns.has(name)) throw new Fault(`${show(name)} joins the world when this system returns`);
    throw this.removed.has(name)
      ? new Fault(`${show(name)} has been removed`)
      : noSuchEntity(name, this.store.slots.indices.keys());
  }

  tableOf(component: Component): Table {
    let table = this.tableCache.get(component);
    if (!table) {
      table = this.store.table(this.#layoutOf(component));
      table.distrustReads = !this.reader.catalog.engine.components.includes(table.layout.component);
      this.tableCache.set(component, table);
    }
    return table;
  }

  #layoutOf(component: Component): Layout {
    if (!isComponent(component)) throw expected("a component, such as Position", component);
    const { components, shadowed } = this.reader.catalog;
    if (shadowed.has(component)) return layoutOf(component);
    const known = components.get(component.name);
    // Code from before a swap still holds the old definition.
    if (known && (known.layout.component === component || known.owner?.origin === "user")) return known.layout;
    throw new Fault(`the component ${show(component.name)} is unknown here. List it in a plugin's components.`);
  }
}
