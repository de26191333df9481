// The entities of one world: their slots and components.
//
// bitECS hears of a loss before it happens and of a gain once the edit is complete, so that an observer always finds
// the entity whole, with its name and values.
import { query } from "bitecs";
import type { Cell } from "../../scene/codec.ts";
import type { Instance } from "../../scene/component.ts";
import type { Layout } from "../../scene/layout.ts";
import type { Ecs } from "./ecs.ts";
import { Query } from "./query.ts";
import { Referrers } from "./referrers.ts";
import { RowLog } from "./row-log.ts";
import { Slots } from "./slots.ts";
import { Table } from "./table.ts";

/** One field that names an entity. */
export interface Reference {
  readonly table: Table;
  readonly slot: number;
  readonly referrers: Referrers;
}

export class Store {
  readonly ecs: Ecs;
  readonly slots = new Slots();
  readonly tables: Table[] = [];
  /** Those of all the tables. */
  references: readonly Reference[] = [];
  /** The query of no components, from which the others are found. */
  readonly everything = new Query([]);
  readonly #byLayout = new Map<Layout, Table>();
  readonly #membership = new RowLog();
  readonly #unannounced: number[] = [];
  #zeros = new Float64Array(0);
  #nothings: Cell[] = [];

  constructor(ecs: Ecs) {
    this.ecs = ecs;
    this.reserve(0);
  }

  table(layout: Layout): Table {
    return this.#byLayout.get(layout) ?? this.#addTable(layout);
  }

  #addTable(layout: Layout): Table {
    const table = new Table(layout);
    table.borrow(this.#zeros, this.#nothings);
    this.#byLayout.set(layout, table);
    this.tables.push(table);
    const references = layout.references.map((slot) => ({ table, slot, referrers: new Referrers(table, slot) }));
    this.references = [...this.references, ...references];
    return table;
  }

  allocate(table: Table): void {
    if (!table.allocated) table.resize(this.slots.serials.length);
  }

  /** Frees the columns of a component that a swapped plugin no longer has. */
  retire(table: Table): void {
    this.#byLayout.delete(table.layout);
    this.tables.splice(this.tables.indexOf(table), 1);
    this.references = this.references.filter((reference) => reference.table !== table);
    this.everything.narrower.clear();
  }

  /** Makes room for indices up to this one. */
  reserve(index: number): void {
    const { length } = this.slots.serials;
    if (index < length) return;
    const capacity = Math.max(index + 16, Math.ceil(length * 1.4));
    this.slots.resize(capacity);
    this.#membership.capacity = capacity;
    this.#zeros = new Float64Array(capacity);
    this.#nothings = new Array(capacity).fill(undefined);
    for (const table of this.tables) {
      if (table.allocated) table.resize(capacity);
      else table.borrow(this.#zeros, this.#nothings);
    }
  }

  create(name: string, instances: readonly Instance[]): number {
    this.reserve(this.slots.indices.size + 1);
    const entity = this.slots.create(name);
    for (const instance of instances) this.#write(entity, instance);
    this.noteMembership(entity);
    return entity;
  }

  destroy(entities: readonly number[]): void {
    for (const entity of entities) this.ecs.clear(entity);
    for (const entity of entities) {
      for (const table of this.tables) if (table.has(entity)) table.take(entity);
      this.slots.destroy(entity);
      this.#membership.add(entity);
    }
  }

  put(entity: number, instance: Instance): void {
    if (!this.table(instance.layout).has(entity)) this.noteMembership(entity);
    this.#write(entity, instance);
  }

  #write(entity: number, { layout, row, preset }: Instance): void {
    const table = this.table(layout);
    this.allocate(table);
    table.put(entity, row, preset);
  }

  take(entity: number, table: Table): void {
    if (!table.has(entity)) return;
    this.ecs.remove(entity, table.layout.component);
    table.take(entity);
    this.#membership.add(entity);
  }

  /** Any value of this entity may have been written. */
  markEntity(entity: number): void {
    for (const table of this.tables) if (table.has(entity)) table.markRow(entity);
  }

  /** The entity is new, or has other components than it had. */
  noteMembership(entity: number): void {
    this.#membership.add(entity);
    if (this.ecs.isWanted) this.#unannounced.push(entity);
  }

  /** The first call fills it. */
  ecsWorld(): object {
    if (!this.ecs.isWanted) {
      this.ecs.isWanted = true;
      for (const entity of this.select()) this.#unannounced.push(entity);
      this.announce();
    }
    return this.ecs.world;
  }

  /** Tells bitECS of the components gained since the last call. */
  announce(): void {
    const { ecs, tables } = this;
    const unannounced = this.#unannounced;
    if (unannounced.length === 0) return;
    ecs.reach(this.slots.extent - 1);
    for (const entity of unannounced) {
      for (const table of tables) if (table.has(entity)) ecs.add(entity, table.layout.component);
    }
    unannounced.length = 0;
  }

  instance(entity: number, layout: Layout): Instance | undefined {
    const table = this.#byLayout.get(layout);
    return table?.has(entity) ? { layout, row: table.row(entity), preset: table.presets[entity] } : undefined;
  }

  /** The query with one more component. */
  narrow(query: Query, table: Table): Query {
    let narrower = query.narrower.get(table);
    if (!narrower) {
      narrower = new Query([...query.tables, table]);
      query.narrower.set(table, narrower);
    }
    return narrower;
  }

  select(query = this.everything): Int32Array {
    return query.entities(this.#membership, this.slots);
  }

  /** For any of bitECS's terms. It finds them in an order that depends on history, and for `Not` the free slots too. */
  selectByTerms(terms: object[]): Int32Array {
    const { serials } = this.slots;
    const matches = query(this.ecsWorld(), terms);
    const found = new Int32Array(matches.length);
    let [count, isSorted] = [0, true];
    for (let i = 0; i < matches.length; i++) {
      const entity = matches[i];
      if (!serials[entity]) continue;
      if (count > 0 && entity < found[count - 1]) isSorted = false;
      found[count++] = entity;
    }
    return isSorted ? found.subarray(0, count) : found.subarray(0, count).sort();
  }

  entitiesWith(table: Table): Int32Array {
    return this.select(this.narrow(this.everything, table));
  }
}
