// A store as plain data, and back.
import type { Field } from "../../../components/schema.ts";
import { type Cell, codecOf } from "../../scene/codec.ts";
import type { EntityReader } from "../../scene/entity.ts";
import type { Store } from "./store.ts";
import type { Column, Table } from "./table.ts";

/** The cells of a run of entities, or the one cell that they all have. */
type Run = Column | { readonly all: Cell };

interface SavedTable {
  readonly name: string;
  readonly signature: string;
  /** The run of entities goes from the first that has the component to the last. */
  readonly first: number;
  readonly has: Uint8Array;
  readonly columns: readonly Run[];
  readonly presets: Run;
}

export interface SavedStore {
  readonly names: readonly string[];
  readonly serials: Float64Array;
  readonly lastSerial: number;
  readonly editedAt: Float64Array;
  readonly edits: number;
  readonly tables: readonly SavedTable[];
  readonly writeVersion: ReadonlyMap<string, number>;
}

function saveNumbers(column: Float64Array, from: number, to: number): Run {
  const all = column[from];
  for (let i = from + 1; i < to; i++) if (!Object.is(column[i], all)) return column.slice(from, to);
  return { all };
}

function saveOthers(column: Cell[], from: number, to: number): Run {
  const all = column[from];
  for (let i = from + 1; i < to; i++) if (column[i] !== all) return column.slice(from, to);
  return { all };
}

function saveTable(store: Store, table: Table): SavedTable {
  const members = store.entitiesWith(table);
  const [first, end] = [members[0], members[members.length - 1] + 1];
  const has = new Uint8Array(end - first);
  for (let i = 0; i < members.length; i++) has[members[i] - first] = 1;
  const save = (column: Column) =>
    Array.isArray(column) ? saveOthers(column, first, end) : saveNumbers(column, first, end);
  const { name, signature } = table.layout;
  return { name, signature, first, has, columns: table.arrays.map(save), presets: save(table.presets) };
}

const isCurrent = ({ layout }: Table, { catalog }: EntityReader) =>
  catalog.components.get(layout.name)?.layout === layout;

export function saveStore(store: Store, reader: EntityReader): SavedStore {
  const tables = store.tables.filter((table) => isCurrent(table, reader));
  return {
    names: store.names.slice(),
    serials: store.serials.slice(0, store.extent),
    lastSerial: store.lastSerial,
    editedAt: store.editedAt.slice(0, store.extent),
    edits: store.edits,
    tables: tables.filter((table) => table.count > 0).map((table) => saveTable(store, table)),
    writeVersion: new Map(tables.map((table) => [table.layout.name, table.writeVersion])),
  };
}

function loadRun(column: Column, run: Run, { first, has }: SavedTable): void {
  if ("all" in run) column.fill(run.all as number, first, first + has.length);
  else if (Array.isArray(column)) for (let i = 0; i < run.length; i++) column[first + i] = run[i];
  else column.set(run as Float64Array, first);
}

/** `extent` covers the entities of before and after. */
function loadTable(store: Store, table: Table, saved: SavedTable | undefined, extent: number): void {
  const [first, end] = saved ? [saved.first, saved.first + saved.has.length] : [0, 0];
  table.count = 0;
  for (let entity = 0; entity < extent && (saved || table.allocated); entity++) {
    const has = entity >= first && entity < end && saved?.has[entity - first] === 1;
    store.mark(entity, table, has);
    if (has) table.count++;
  }
  [...table.arrays, table.presets].forEach((column, slot) => {
    const blank = table.layout.blanks[slot] as number;
    column.fill(blank, 0, first);
    column.fill(blank, end, extent);
    if (saved) loadRun(column, saved.columns[slot] ?? saved.presets, saved);
  });
}

/** For a component whose schema has changed: keeps each value that the new one accepts under the same name. */
function migrateTable(store: Store, table: Table, saved: SavedTable, reader: EntityReader): void {
  const cellAt = (run: Run, i: number) => ("all" in run ? run.all : run[i]);
  const fields = Object.entries(JSON.parse(saved.signature) as Record<string, Field>);
  const decoders = fields.map(([, field]) => codecOf(field).decode);
  saved.has.forEach((has, i) => {
    if (!has) return;
    const values = fields.map(([name], slot) => [name, decoders[slot](cellAt(saved.columns[slot], i))] as const);
    const instance = reader.salvage(
      table.layout,
      Object.fromEntries(values.filter(([name]) => table.layout.keys.get(name))),
    );
    store.put(saved.first + i, { ...instance, preset: cellAt(saved.presets, i) as string | undefined });
  });
}

function loadNames(store: Store, names: readonly string[]): void {
  const old = store.names;
  for (let entity = 0; entity < old.length; entity++)
    if (old[entity] !== names[entity]) store.indices.delete(old[entity]);
  for (let entity = 0; entity < names.length; entity++) {
    if (names[entity] !== old[entity] && names[entity]) store.indices.set(names[entity], entity);
  }
  store.names = names.slice();
}

/** Components that the catalog does not know are left out. */
export function loadStore(store: Store, saved: SavedStore, reader: EntityReader): void {
  const { components, shadowed } = reader.catalog;
  const extent = Math.max(store.extent, saved.names.length);
  store.reserve(extent);
  store.forgetQueries();
  loadNames(store, saved.names);
  store.serials.fill(0).set(saved.serials);
  store.editedAt.fill(0).set(saved.editedAt);
  Object.assign(store, { extent: saved.names.length, lastSerial: saved.lastSerial, edits: saved.edits, firstFree: 0 });

  for (const { layout } of components.values) if (saved.writeVersion.has(layout.name)) store.table(layout);
  for (const table of [...store.tables]) {
    const { name, signature, component } = table.layout;
    const source = isCurrent(table, reader) ? saved.tables.find((other) => other.name === name) : undefined;
    loadTable(store, table, source?.signature === signature ? source : undefined, extent);
    if (source && source.signature !== signature) migrateTable(store, table, source, reader);
    table.writeVersion = isCurrent(table, reader) ? (saved.writeVersion.get(name) ?? 0) : 0;
    if (!isCurrent(table, reader) && !shadowed.has(component)) store.retire(table);
  }
  // A swapped plugin's component may need others that it did not need before.
  for (const { layout, owner } of components.values) {
    for (const needed of owner?.origin === "user" ? reader.catalog.needsOf(layout) : []) {
      const table = store.table(needed.layout);
      for (const entity of store.entitiesWith(store.table(layout))) {
        if (table.has(entity)) continue;
        store.put(entity, needed);
        store.touch(entity);
      }
    }
  }
}
