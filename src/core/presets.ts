// Changing a preset of a running world.
import { sameCell } from "../scene/codec.ts";
import { checkInstance, MIDDLE_COPY, readComponent, resolveComponent } from "../scene/component.ts";
import { EntityReader } from "../scene/entity.ts";
import { at, type Bag } from "../scene/fault.ts";
import { differences } from "../scene/write.ts";
import { set } from "./edits.ts";
import type { State } from "./state.ts";

/** The world becomes what its scene would give with the new preset. Everything is checked before anything changes. */
export function setPreset(state: State, component: string, preset: string, values: Bag): void {
  const { reader, store, notes } = state;
  const { layout } = reader.catalog.components.need(component);
  const { name, row: old } = reader.presetsOf(layout).need(preset);
  const { row } = at(name, () => {
    const change = readComponent(reader, layout, values, "none");
    const instance = resolveComponent(change, MIDDLE_COPY, { layout, row: old, preset: undefined });
    checkInstance(instance);
    return instance;
  });

  const table = store.table(layout);
  const patches = Array.from(store.entitiesWith(table))
    .filter((entity) => table.presets[entity] === name)
    .map((entity) => {
      const before = table.row(entity);
      const after = before.map((cell, slot) => (sameCell(cell, old[slot]) ? row[slot] : cell));
      at(store.slots.names[entity], () => checkInstance({ layout, row: after, preset: name }));
      return [
        store.slots.names[entity],
        layout.fields.filter((_, slot) => !sameCell(before[slot], after[slot])),
      ] as const;
    });

  const named = { ...notes.presets?.[layout.name], [name]: differences(layout, row) };
  state.notes = { ...notes, presets: { ...notes.presets, [layout.name]: named } };
  state.reader = new EntityReader(reader.catalog, state.notes.presets);
  const now = layout.values(row);
  for (const [entity, fields] of patches) {
    set(state, entity, { [layout.name]: Object.fromEntries(fields.map((field) => [field, now[field] ?? null])) });
  }
  state.markEdited();
}
