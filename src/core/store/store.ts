// The entities of one world: their slots, names and components.
import {
  $internal,
  addComponent,
  addEntity,
  createWorld,
  type InternalWorld,
  registerComponent,
  removeComponent,
} from "bitecs";
import type { Cell } from "../../scene/codec.ts";
import { type Instance, instanceIn } from "../../scene/component.ts";
import type { Layout } from "../../scene/layout.ts";
import { ChangeLog, Query } from "./query.ts";
import { Table } from "./table.ts";

function lengthened(old: Float64Array, capacity: number): Float64Array {
  const array = new Float64Array(capacity);
  array.set(old);
  return array;
}

export class Store {
  /** Every entity's index is below this. */
  extent = 0;
  serials: Float64Array = new Float64Array(0);
  lastSerial = 0;
  editedAt: Float64Array = new Float64Array(0);
  edits = 0;
  /** By index. A free slot has "". */
  names: string[] = [];
  readonly indices = new Map<string, number>();
  readonly tables: Table[] = [];
  /** No slot below this is free. */
  firstFree = 0;

  // Each slot keeps one bitECS entity for good, because bitECS would recycle ids in an order that depends on history.
  private readonly ecs = createWorld();
  private pooled = 0;
  /** bitECS keeps a set of components for each entity, at over 200 bytes. Nothing reads them, so all share this one. */
  private readonly unreadComponents = new Set<object>();
  private readonly byLayout = new Map<Layout, Table>();
  private readonly log = new ChangeLog();
  private readonly queries = new Query([]);
  private zeros = new Float64Array(0);
  private nothings: Cell[] = [];

  table(layout: Layout): Table {
    let table = this.byLayout.get(layout);
    if (!table) {
      table = new Table(layout, this);
      table.borrow(this.zeros, this.nothings);
      this.byLayout.set(layout, table);
      this.tables.push(table);
    }
    return table;
  }

  allocate(table: Table): void {
    if (!table.allocated) table.resize(this.serials.length);
  }

  /** Frees the columns of a component that a swapped plugin no longer has. */
  retire(table: Table): void {
    this.byLayout.delete(table.layout);
    this.tables.splice(this.tables.indexOf(table), 1);
  }

  /** For after a restore, which changes who has what without saying so. */
  forgetQueries(): void {
    this.queries.narrower.clear();
    this.log.forget();
  }

  /** Makes room for indices below `extent`. */
  reserve(extent: number): void {
    if (extent > this.serials.length) {
      const capacity = Math.max(extent + 16, Math.ceil(this.serials.length * 1.4));
      this.serials = lengthened(this.serials, capacity);
      this.editedAt = lengthened(this.editedAt, capacity);
      this.zeros = new Float64Array(capacity);
      this.nothings = new Array(capacity).fill(undefined);
      for (const table of this.tables) {
        if (table.allocated) table.resize(capacity);
        else table.borrow(this.zeros, this.nothings);
      }
    }
    for (; this.pooled < extent; this.pooled++) {
      const id = addEntity(this.ecs);
      (this.ecs as InternalWorld)[$internal].entityComponents.set(id, this.unreadComponents);
      // Left to bitECS, the masks would have holes, which are slow to read.
      for (const masks of this.masks()) masks[id] = 0;
    }
  }

  private masks(): number[][] {
    return (this.ecs as InternalWorld)[$internal].entityMasks;
  }

  /** Takes the lowest free slot, so that indices follow from the state alone. */
  create(name: string, instances: readonly Instance[]): number {
    const isFull = this.indices.size === this.extent;
    if (isFull) this.reserve(++this.extent);
    const entity = isFull ? this.extent - 1 : this.serials.indexOf(0, this.firstFree);
    this.serials[entity] = ++this.lastSerial;
    this.names[entity] = name;
    this.indices.set(name, entity);
    this.firstFree = this.indices.size === this.extent ? this.extent : entity + 1;
    for (const table of this.tables) {
      if (table.isMarked(entity) && !instanceIn(instances, table.layout)) this.mark(entity, table, false);
    }
    for (const instance of instances) this.add(entity, this.table(instance.layout), instance);
    return entity;
  }

  /** The slot keeps its marks in bitECS, where changing them is dear: its next entity is usually of the same kind. */
  destroy(entity: number): void {
    for (const table of this.tables) if (table.has(entity)) this.vacate(entity, table);
    this.indices.delete(this.names[entity]);
    this.names[entity] = "";
    this.serials[entity] = 0;
    this.firstFree = Math.min(this.firstFree, entity);
  }

  touch(entity: number): void {
    this.editedAt[entity] = ++this.edits;
  }

  editedSince(edits: number): Int32Array {
    const found: number[] = [];
    for (let e = 0; e < this.extent && edits < this.edits; e++) if (this.editedAt[e] > edits) found.push(e);
    return Int32Array.from(found);
  }

  put(entity: number, instance: Instance): void {
    const table = this.table(instance.layout);
    if (table.has(entity)) table.write(entity, instance.row, instance.preset);
    else this.add(entity, table, instance);
  }

  take(entity: number, table: Table): void {
    this.mark(entity, table, false);
    this.vacate(entity, table);
  }

  private add(entity: number, table: Table, { row, preset }: Instance): void {
    this.mark(entity, table, true);
    table.write(entity, row, preset);
    this.recount(entity, table, 1);
  }

  private vacate(entity: number, table: Table): void {
    table.write(entity, table.layout.blanks, undefined);
    this.recount(entity, table, -1);
  }

  private recount(entity: number, table: Table, change: number): void {
    table.count += change;
    table.membership++;
    this.log.add(entity);
  }

  instance(entity: number, layout: Layout): Instance | undefined {
    const table = this.byLayout.get(layout);
    return table?.has(entity) ? { layout, row: table.row(entity), preset: table.presets[entity] } : undefined;
  }

  mark(entity: number, table: Table, marked: boolean): void {
    if (table.isMarked(entity) === marked) return;
    if (table.bit === 0) {
      const { generationId, bitflag } = registerComponent(this.ecs, table.token);
      table.masks = this.masks()[generationId];
      table.bit = bitflag;
      for (let id = 0; id <= this.pooled; id++) table.masks[id] |= 0;
      this.allocate(table);
    }
    if (marked) addComponent(this.ecs, entity + 1, table.token);
    else removeComponent(this.ecs, entity + 1, table.token);
  }

  /** `query` starts as undefined, and gains one table with each call. */
  narrow(query: Query | undefined, table: Table): Query {
    const wider = query ?? this.queries;
    let narrower = wider.narrower.get(table);
    if (!narrower) {
      narrower = new Query([...wider.tables, table]);
      wider.narrower.set(table, narrower);
    }
    return narrower;
  }

  /** With no query, every entity. */
  select(query?: Query): Int32Array {
    if (query) return query.entities(this.log, this.serials, this.extent);
    return Int32Array.from(this.indices.values()).sort();
  }

  entitiesWith(table: Table): Int32Array {
    return this.select(this.narrow(undefined, table));
  }
}
