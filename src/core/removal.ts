// Takes entities out of the world, with those that cannot do without them.
import type { EntityField } from "../../components/schema.ts";
import type { State } from "./state.ts";
import type { Table } from "./store/table.ts";

/** Call it before a component is changed or taken off: values of the entities that it names may follow from it. */
export function noteTargets(state: State, entity: number, table: Table): void {
  if (table.layout.references.length === 0 || !table.has(entity)) return;
  for (const slot of table.layout.references) {
    const target = table.arrays[slot][entity] as string | null;
    if (target !== null) state.formerTargets.add(target);
  }
}

function clearSettings(state: State, names: ReadonlySet<unknown>): void {
  for (const member of state.plan.referrers) {
    const { references } = member.known.layout;
    if (!references.some((slot) => names.has(member.row[slot]))) continue;
    member.configure(member.row.map((cell, slot) => (references.includes(slot) && names.has(cell) ? null : cell)));
    state.settingsVersion++;
  }
}

/** Removes those of the names that exist, and adds to the set what goes with them. Other references to them become null. */
export function removeEntities(state: State, names: Set<string>): void {
  const { store } = state;
  const { slots } = store;
  const entities: number[] = [];
  const dangling: { table: Table; slot: number; holder: number }[] = [];
  for (const name of names) {
    const entity = slots.indices.get(name);
    if (entity !== undefined) entities.push(entity);
    for (const { table, slot, referrers } of store.references) {
      if (table.count === 0) continue;
      const { cascade, required } = table.layout.codecs[slot].field as EntityField;
      for (const holder of referrers.of(name)) {
        if (cascade || required) names.add(slots.names[holder]);
        else dangling.push({ table, slot, holder });
      }
    }
  }
  // The order of the tables depends on history, and must not show.
  if (entities.length > 1) entities.sort((a, b) => a - b);
  for (const entity of entities) {
    state.removed.add(slots.names[entity]);
    state.removedNames[0].set(slots.serials[entity], slots.names[entity]);
    for (const { table } of store.references) if (table.count > 0) noteTargets(state, entity, table);
  }
  store.destroy(entities);
  if (dangling.length > 1) dangling.sort((a, b) => a.holder - b.holder);
  for (const { table, slot, holder } of dangling) {
    if (!table.has(holder)) continue;
    table.arrays[slot][holder] = null;
    table.markRow(holder);
    slots.touch(holder);
  }
  clearSettings(state, names);
}
