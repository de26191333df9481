// The world that systems get: checks on the way in, and otherwise a thin front for the state.

import type { BoundContactHook, Host, Resource } from "../../api/host.ts";
import type { EventOf, QueryFilter } from "../../api/world.ts";
import type { Columns, Component, Point, PointInput, Schema, Values } from "../../components/schema.ts";
import { at, type Bag, expected, Fault, isBag, published, publishing, show } from "../scene/fault.ts";
import { pieceIn } from "../scene/part.ts";
import { numberReader, readBag, readBoolean, readPoint, readText, recordOf } from "../scene/values.ts";
import { remove, set, spawn } from "./edits.ts";
import { eventsOf } from "./events.ts";
import type { Plan } from "./schedule/plan.ts";
import { configure } from "./settings.ts";
import type { State } from "./state.ts";
import type { Query } from "./store/query.ts";
import type { Table } from "./store/table.ts";
import { bindContactHooks } from "./tick.ts";

/** Anything with an x and a y will do, such as a body. */
function pointOf(name: string, input: PointInput): Point {
  const point = isBag(input) ? [input.x, input.y] : input;
  return publishing(() => at(name, () => readPoint(point)));
}

// `~LAYER` is negative, and means the same bits.
const readFilter = recordOf({ mask: numberReader({ integer: true }), sensors: readBoolean });

const filterOf = (filter: unknown): QueryFilter | undefined =>
  filter === undefined ? undefined : publishing(() => at("filter", () => readFilter(filter)));

export class CoreWorld implements Host {
  private readonly state: State;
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
  private get verbs() {
    return this.state.reader.catalog.engine.verbs;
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
    if (!this.state.looking) table.timesLent++;
    return table.columns as Columns<S>;
  }

  read<S extends Schema>(component: Component<S>): Columns<S> {
    return this.table(component).columns as Columns<S>;
  }

  timesLent(component: Component): number {
    return this.table(component).timesLent;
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
    const { store, departed } = this.state;
    if (store.serials[entity] === serial) return store.names[entity];
    return departed[0].get(serial) ?? departed[1].get(serial) ?? "";
  }

  indexOf(name: string): number {
    return this.state.store.indices.get(name) ?? -1;
  }

  get<S extends Schema>(name: string, component: Component<S>): Values<S> | undefined {
    const { layout } = this.table(component);
    const draft = this.state.births.get(name);
    const piece = draft ? pieceIn(draft.pieces, layout) : this.state.store.piece(this.need(name), layout);
    return piece && (layout.values(piece.row) as Values<S>);
  }

  private need(name: string): number {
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
    if (this.state.looking) publishing(() => this.state.checkWritable("random"));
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
    const { resources, savedResources } = this.state;
    let live = resources.get(resource) as Live | undefined;
    if (live === undefined) {
      live = resource.create(savedResources.get(resource.name) as Saved | undefined);
      resources.set(resource, live);
    }
    return live;
  }

  body(name: string) {
    const position = this.state.reader.catalog.components.need("position").layout;
    if (!this.state.store.table(position).has(this.need(name)))
      throw published(new Fault(`${show(name)} has no position`));
    return this.verbs.body(this, name);
  }

  contacts(name?: string) {
    if (name !== undefined) this.need(name);
    return this.verbs.contacts(this, name);
  }

  asleep(name: string) {
    this.need(name);
    return this.verbs.asleep(this, name);
  }

  queryPoint(point: PointInput, filter?: QueryFilter) {
    return this.verbs.queryPoint(this, pointOf("point", point), filterOf(filter));
  }

  queryBox(corner: PointInput, opposite: PointInput, filter?: QueryFilter) {
    return this.verbs.queryBox(this, pointOf("corner", corner), pointOf("opposite", opposite), filterOf(filter));
  }

  raycast(from: PointInput, to: PointInput, filter?: QueryFilter) {
    return this.verbs.raycast(this, pointOf("from", from), pointOf("to", to), filterOf(filter));
  }
}
