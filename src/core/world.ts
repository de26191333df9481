// The half of a world that concerns entities and plugins: checks on the way in, and otherwise a thin front for the state.

import type { BoundContactHook, Resource } from "../../api/host.ts";
import type { EventOf, QueryTerm } from "../../api/world.ts";
import type { Columns, Component, Schema, Values } from "../../components/schema.ts";
import { instanceIn } from "../scene/component.ts";
import { isComponent } from "../scene/definitions.ts";
import { type Bag, expected, published, publishing } from "../scene/fault.ts";
import { readBag, readText } from "../scene/values.ts";
import { remove, set, spawn } from "./edits.ts";
import { eventsOf } from "./events.ts";
import type { Plan } from "./schedule/plan.ts";
import { configure } from "./settings.ts";
import type { State } from "./state.ts";
import type { Table } from "./store/table.ts";
import { bindContactHooks } from "./tick.ts";

/** An operator such as `Not(Mass)`, or a raw component. A list of components is a slip, and gets an error. */
const isForBitEcs = (term: unknown): boolean =>
  typeof term === "object" && term !== null && !isComponent(term) && !(Array.isArray(term) && isComponent(term[0]));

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
  get ecs() {
    return this.state.store.ecsWorld();
  }
  get extent() {
    return this.state.store.slots.extent;
  }
  get serials() {
    return this.state.store.slots.serials;
  }
  get edits() {
    return this.state.store.slots.edits;
  }
  get editedAt() {
    return this.state.store.slots.editedAt;
  }
  get contactHooks() {
    const { plan } = this.state;
    if (this.hooks?.plan !== plan) this.hooks = { plan, bound: bindContactHooks(this.state) };
    return this.hooks.bound;
  }
  get components() {
    return this.state.reader.catalog.componentList;
  }
  get isProbed() {
    return this.state.probes.length > 0;
  }
  lends = 0;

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
    table.paged.markAllValues();
    // Looking at a world must not alter how it goes on.
    if (!this.state.readOnly) {
      table.lent.lend(table, this.state.store, this.isLent(component));
      table.writeVersion++;
      this.lends++;
      table.lentInRun = this.state.systemRuns;
      table.written.forget();
    }
    return table.columns as Columns<S>;
  }

  lendRow<S extends Schema>(component: Component<S>, entity: number): Columns<S> {
    const table = this.table(component);
    table.writeVersion++;
    this.lends++;
    table.markRow(entity);
    table.lent.lendRow(entity);
    return table.columns as Columns<S>;
  }

  read<S extends Schema>(component: Component<S>): Columns<S> {
    const table = this.table(component);
    if (table.distrustReads) table.paged.markAllValues();
    return table.columns as Columns<S>;
  }

  writeVersion(component: Component): number {
    return this.table(component).writeVersion;
  }

  takeLentRows(components: readonly Component[], since: number): number[] | undefined {
    let [taken, known] = [[] as number[], 0];
    for (const component of components) {
      const table = this.table(component);
      taken = taken.concat(table.lent.take(table, this.state.store, this.isLent(component)));
      known += table.lent.since;
      table.lent.since = table.writeVersion;
    }
    return known === since ? taken : undefined;
  }

  isLent(component: Component): boolean {
    return this.table(component).lentInRun === this.state.systemRuns;
  }

  changeVersion(component: Component): number {
    return this.table(component).written.version;
  }

  writtenSince(component: Component, version: number): Int32Array | undefined {
    return this.table(component).written.since(version);
  }

  markWritten(component: Component, entities: ArrayLike<number>, count: number): void {
    const { allocated, paged, written } = this.table(component);
    if (!allocated) return;
    // Listing most of the rows costs more than it saves.
    if (count > 256 && 2 * count > this.extent) {
      paged.markAllValues();
      written.forget();
      return;
    }
    paged.markValues(entities, count);
    written.addAll(entities, count);
  }

  editedSince(edits: number): Int32Array {
    return this.state.store.slots.editedSince(edits);
  }

  exists(name: string): boolean {
    const { store, pendingSpawns, pendingRemovals } = this.state;
    return pendingSpawns.has(name) || (store.slots.indices.has(name) && !pendingRemovals.has(name));
  }

  query(...terms: QueryTerm[]): Int32Array {
    const { store, tableCache } = this.state;
    let query = store.everything;
    for (let i = 0; i < terms.length; i++) {
      const term = terms[i] as Component;
      if (!tableCache.has(term) && isForBitEcs(term)) return this.queryBitEcs(terms);
      query = store.narrow(query, this.table(term));
    }
    return store.select(query);
  }

  private queryBitEcs(terms: QueryTerm[]): Int32Array {
    const current = (term: QueryTerm) => (isForBitEcs(term) ? term : this.table(term as Component).layout.component);
    return this.state.store.selectByTerms(terms.map(current));
  }

  has(entity: number, component: Component): boolean {
    if (typeof entity !== "number") throw published(expected("an entity's index", entity, "indexOf gives it."));
    return this.table(component).has(entity);
  }

  nameOf(entity: number): string {
    const name = this.state.store.slots.names[entity];
    if (!name) throw published(expected("the index of an entity", entity));
    return name;
  }

  nameOfSerial(entity: number, serial: number): string {
    const { store, removedNames } = this.state;
    if (store.slots.serials[entity] === serial) return store.slots.names[entity];
    return removedNames[0].get(serial) ?? removedNames[1].get(serial) ?? "";
  }

  indexOf(name: string): number {
    return this.state.store.slots.indices.get(name) ?? -1;
  }

  get<S extends Schema>(name: string, component: Component<S>): Values<S> | undefined {
    const { layout } = this.table(component);
    const draft = this.state.pendingSpawns.get(name);
    const instance = draft ? instanceIn(draft.instances, layout) : this.state.store.instance(this.need(name), layout);
    return instance && (layout.values(instance.row) as Values<S>);
  }

  protected need(name: string): number {
    return this.state.store.slots.indices.get(name) ?? publishing(() => this.state.indexOf(name));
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

  runs(run: unknown): boolean {
    return this.state.plan.runs.has(run);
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
    // A copy of a built-in system has its own definition of the resource, and must still share it.
    live ??= [...resources].find(([{ name }]) => name === resource.name)?.[1] as Live | undefined;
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
