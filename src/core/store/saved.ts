// A store as plain data, and back.
import type { Field } from "../../../components/schema.ts";
import type { Catalog } from "../../scene/catalog.ts";
import { codecOf } from "../../scene/codec.ts";
import type { EntityReader } from "../../scene/entity.ts";
import { PAGE_BITS, type Pages, savedCell } from "./pages.ts";
import type { SavedSlots } from "./slots.ts";
import type { Store } from "./store.ts";
import { FIRST_FIELD, PRESENT, PRESET, type Table } from "./table.ts";

interface SavedTable {
  readonly name: string;
  readonly signature: string;
  readonly count: number;
  readonly writeVersion: number;
  readonly pages: Pages;
}

export interface SavedStore {
  readonly slots: SavedSlots;
  readonly tables: readonly SavedTable[];
}

const NO_PAGES: Pages = [];

const isCurrent = ({ layout }: Table, { layouts }: Catalog) => layouts.has(layout.component);

export function saveStore(store: Store, catalog: Catalog): SavedStore {
  const tables: SavedTable[] = [];
  for (const table of store.tables) {
    const { layout, count, writeVersion, paged } = table;
    if ((count === 0 && writeVersion === 0) || !isCurrent(table, catalog)) continue;
    tables.push({ name: layout.name, signature: layout.signature, count, writeVersion, pages: paged.save() });
  }
  return { slots: store.slots.save(), tables };
}

/** For a component whose schema has changed: keeps each value that the new one accepts under the same name. */
function migrateTable(store: Store, { layout }: Table, { signature, pages }: SavedTable, reader: EntityReader): void {
  const fields = Object.entries(JSON.parse(signature) as Record<string, Field>);
  const decoders = fields.map(([, field]) => codecOf(field).decode);
  for (const entity of store.select()) {
    if (!savedCell(pages, PRESENT, entity)) continue;
    const values = fields.map(
      ([name], slot) => [name, decoders[slot](savedCell(pages, FIRST_FIELD + slot, entity))] as const,
    );
    const instance = reader.salvage(layout, Object.fromEntries(values.filter(([name]) => layout.keys.get(name))));
    store.put(entity, { ...instance, preset: savedCell(pages, PRESET, entity) as string | undefined });
  }
}

/** A swapped plugin's component may need others that it did not need when it was saved. */
function addNeeds(store: Store, catalog: Catalog, entities: Iterable<number>): void {
  for (const table of [...store.tables]) {
    if (table.count === 0 || catalog.components.get(table.layout.name)?.owner?.origin !== "user") continue;
    for (const needed of catalog.needsOf(table.layout)) {
      for (const entity of entities) {
        if (!table.has(entity) || store.table(needed.layout).has(entity)) continue;
        store.put(entity, needed);
        store.slots.touch(entity);
      }
    }
  }
}

/** Adds to `changed` the entities that gain or lose the component, and tells bitECS of the losses. */
function compareMembers(store: Store, table: Table, pages: Pages, changed: Set<number>): void {
  for (const page of table.paged.stalePages(pages)) {
    if (table.paged.isAsIn(pages, page, PRESENT)) continue;
    const end = Math.min(store.slots.serials.length, (page + 1) << PAGE_BITS);
    for (let entity = page << PAGE_BITS; entity < end; entity++) {
      const has = table.has(entity);
      if (has === (savedCell(pages, PRESENT, entity) === 1)) continue;
      changed.add(entity);
      if (has) store.ecs.remove(entity, table.layout.component);
    }
  }
}

function loadTable(store: Store, table: Table, pages: Pages): void {
  for (const page of table.paged.load(pages)) {
    table.written.addRange(page << PAGE_BITS, Math.min(store.slots.serials.length, (page + 1) << PAGE_BITS));
  }
}

/**
 * A load has two halves. This one tells bitECS what will go, while observers can still read it, and returns the other.
 * Components that the reader's catalog does not know are left out.
 */
export function beginLoad(store: Store, saved: SavedStore, reader: EntityReader): () => void {
  const { catalog } = reader;
  store.reserve(saved.slots.extent - 1);
  const sources = new Map<Table, SavedTable>();
  for (const source of saved.tables) {
    const layout = catalog.components.get(source.name)?.layout;
    if (layout?.name !== source.name) continue;
    sources.set(store.table(layout), source);
    store.allocate(store.table(layout));
  }
  const fitting = (table: Table) => {
    const source = sources.get(table);
    return source?.signature === table.layout.signature ? source : undefined;
  };

  const replaced = store.slots.replacedBy(saved.slots);
  for (const entity of replaced) store.ecs.clear(entity);
  const changed = new Set(replaced);
  for (const table of store.tables) {
    if (table.allocated) compareMembers(store, table, fitting(table)?.pages ?? NO_PAGES, changed);
  }

  return () => {
    store.slots.load(saved.slots, replaced);
    for (const table of store.tables) {
      if (table.allocated) loadTable(store, table, fitting(table)?.pages ?? NO_PAGES);
      table.count = fitting(table)?.count ?? 0;
      table.writeVersion = sources.get(table)?.writeVersion ?? 0;
      table.lent.reset(table);
    }
    for (const entity of changed) store.noteMembership(entity);
    for (const table of [...store.tables]) {
      const source = sources.get(table);
      if (!source && !isCurrent(table, catalog) && !catalog.shadowed.has(table.layout.component)) store.retire(table);
      if (!source || fitting(table)) continue;
      migrateTable(store, table, source, reader);
      for (const entity of store.entitiesWith(table)) changed.add(entity);
    }
    if (changed.size > 0) addNeeds(store, catalog, changed);
    store.announce();
  };
}
