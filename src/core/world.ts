// The half of a world that concerns entities and plugins: checks on the way in, and otherwise a thin front for the state.

import type { BoundContactHook, Resource } from "../../api/host.ts";
import type { EventOf } from "../../api/world.ts";
import type { Columns, Component, Schema, Values } from "../../components/schema.ts";
import { instanceIn } from "../scene/component.ts";
import { type Bag, expected, published, publishing } from "../scene/fault.ts";
import { readBag, readText } from "../scene/values.ts";
import { remove, set, spawn } from "./edits.ts";
import { eventsOf } from "./events.ts";
import type { Plan } from "./schedule/plan.ts";
import { configure } from "./settings.ts";
import type { State } from "./state.ts";
import type { Query } from "./store/query.ts";
import type { Table } from "./store/table.ts";
import { bindContactHooks } from "./tick.ts";

export class EntityWorld {
  protected readonly state: State;
  private hooks: { readonly plan: Plan; readonly bound: BoundContactHook[] } | undefined;

  constructor(state: State) {
    this.state = state;
  }

  get tick() {
    return this.state.tick;
  }
  get time() {
    return this.state.tick / this.state.tickRate;
  }
  get dt() {
    return 1 / this.state.tickRate;
  }
  get input() {
    return this.state.input;
  }
  get previousInput() {
    return this.state.previousInput;
  }
  get extent() {
    return this.state.store.extent;
  }
  get serials() {
    return this.state.store.serials;
  }
  get edits() {
    return this.state.store.edits;
  }
  get editedAt() {
    return this.state.store.editedAt;
  }
  get contactHooks() {
    const { plan } = this.state;
    if (this.hooks?.plan !== plan) this.hooks = { plan, bound: bindContactHooks(this.state) };
    return this.hooks.bound;
  }
  get settingsVersion() {
    return this.state.settingsVersion;
  }

  private table(component: Component): Table {
    try {
      return this.state.tableOf(component);
    } catch (error) {
      throw published(error);
    }
  }

  columns<S extends Schema>(component: Component<S>): Columns<S> {
    const table = this.table(component);
    this.state.store.allocate(table);
    // Looking at a world must not alter how it goes on.
    if (!this.state.readOnly) {
      table.writeVersion++;
      table.changeVersion++;
    }
    return table.columns as Columns<S>;
  }

  read<S extends Schema>(component: Component<S>): Columns<S> {
    return this.table(component).columns as Columns<S>;
  }

  writeVersion(component: Component): number {
    return this.table(component).writeVersion;
  }

  changeVersion(component: Component): number {
    return this.table(component).changeVersion;
  }

  markWritten(component: Component, _entities: Int32Array, count: number): void {
    if (count > 0) this.table(component).changeVersion++;
  }

  editedSince(edits: number): Int32Array {
    return this.state.store.editedSince(edits);
  }

  exists(name: string): boolean {
    const { store, pendingSpawns, pendingRemovals } = this.state;
    return pendingSpawns.has(name) || (store.indices.has(name) && !pendingRemovals.has(name));
  }

  query(...components: Component[]): Int32Array {
    const { store } = this.state;
    let query: Query | undefined;
    for (const component of components) query = store.narrow(query, this.table(component));
    return store.select(query);
  }

  has(entity: number, component: Component): boolean {
    if (typeof entity !== "number") throw published(expected("an entity's index", entity, "indexOf gives it."));
    return this.table(component).has(entity);
  }

  nameOf(entity: number): string {
    const name = this.state.store.names[entity];
    if (!name) throw published(expected("the index of an entity", entity));
    return name;
  }

  nameOfSerial(entity: number, serial: number): string {
    const { store, removedNames } = this.state;
    if (store.serials[entity] === serial) return store.names[entity];
    return removedNames[0].get(serial) ?? removedNames[1].get(serial) ?? "";
  }

  indexOf(name: string): number {
    return this.state.store.indices.get(name) ?? -1;
  }

  get<S extends Schema>(name: string, component: Component<S>): Values<S> | undefined {
    const { layout } = this.table(component);
    const draft = this.state.pendingSpawns.get(name);
    const instance = draft ? instanceIn(draft.instances, layout) : this.state.store.instance(this.need(name), layout);
    return instance && (layout.values(instance.row) as Values<S>);
  }

  protected need(name: string): number {
    return this.state.store.indices.get(name) ?? publishing(() => this.state.indexOf(name));
  }

  spawn(entity: unknown): string {
    return publishing(() => spawn(this.state, entity));
  }

  set(name: string, patch: unknown): void {
    publishing(() => set(this.state, name, patch));
  }

  remove(name: string, component?: Component): void {
    publishing(() => remove(this.state, name, component));
  }

  configure(plugin: string, settings: Bag): void {
    publishing(() => configure(this.state, plugin, settings));
  }

  settings(plugin: string): Bag | undefined {
    return this.state.plan.members.get(plugin)?.settings;
  }

  isRunning(system: string): boolean {
    return this.state.plan.running.has(system);
  }

  /** Bound, so that it can be passed on as a source of numbers. */
  readonly random = (): number => {
    if (this.state.readOnly) publishing(() => this.state.checkWritable("random"));
    return this.state.random.next();
  };

  emit(type: string, event: Bag = {}): void {
    publishing(() => {
      this.state.checkWritable("emit");
      this.state.emitted.push({ type: readText(type), event: Object.freeze({ ...readBag(event) }) });
    });
  }

  events<Type extends string>(type: Type): readonly EventOf<Type>[] {
    return eventsOf(this.state, type) as readonly EventOf<Type>[];
  }

  resource<Live, Saved>(resource: Resource<Live, Saved>): Live {
    const { resources, savedResources, displacedResources } = this.state;
    let live = resources.get(resource) as Live | undefined;
    if (live === undefined) {
      live = resource.create(
        savedResources.get(resource.name) as Saved | undefined,
        displacedResources.get(resource) as Live | undefined,
      );
      displacedResources.delete(resource);
      resources.set(resource, live);
    }
    return live;
  }
}
