// The references between the entities of a running world.

import { type Instance, instanceIn } from "../scene/component.ts";
import type { Base } from "../scene/entity.ts";
import { Fault, show, under } from "../scene/fault.ts";
import { checkKind, type Population } from "../scene/references.ts";
import type { State } from "./state.ts";

/** An entity's components as they will be once the running system returns. */
export function baseOf(state: State, name: string): Base {
  const draft = state.pendingSpawns.get(name);
  if (draft) return (layout) => instanceIn(draft.instances, layout);
  const entity = state.indexOf(name);
  return (layout) => {
    for (const removal of state.pendingComponentRemovals) {
      if (removal.name === name && removal.layout === layout) return undefined;
    }
    return state.store.instance(entity, layout);
  };
}

/** The entities in the world, and those about to be. */
export const population = (state: State): Population => ({
  has: (name) => state.store.slots.indices.has(name) || state.pendingSpawns.has(name),
  keys: () => state.store.slots.indices.keys(),
  baseOf: (name) => baseOf(state, name),
});

function holdersOf({ store, pendingSpawns }: State, name: string): Set<string> {
  const holders = new Set<string>();
  for (const { table, referrers } of store.references) {
    if (table.count > 0) for (const entity of referrers.of(name)) holders.add(store.slots.names[entity]);
  }
  for (const draft of pendingSpawns.values()) {
    if (draft.instances.some(({ layout, row }) => layout.references.some((slot) => row[slot] === name)))
      holders.add(draft.name);
  }
  return holders;
}

/** A patch may make an entity unfit for the references that it keeps, or for those that others have to it. */
export function checkKeptReferences(state: State, name: string, instances: readonly Instance[], base: Base): void {
  const { reader, store, pendingSpawns } = state;
  if (pendingSpawns.size === 0 && store.references.every(({ table }) => table.count === 0)) return;
  const names = population(state);
  const patched: Base = (layout) => instanceIn(instances, layout) ?? base(layout);
  const current = (other: string) => (other === name ? patched : names.baseOf(other));
  const checkAllOf = (holder: string) => {
    const own = current(holder);
    for (const layout of reader.catalog.referring) {
      const instance = own(layout);
      if (!instance) continue;
      for (const slot of layout.references) {
        const target = instance.row[slot] as string;
        if (names.has(target)) checkKind(reader, instance, slot, own, current(target));
      }
    }
  };
  checkAllOf(name);
  const gained = instances.find(({ layout }) => !base(layout));
  if (!gained) return;
  for (const holder of holdersOf(state, name)) {
    try {
      if (!state.pendingRemovals.has(holder)) checkAllOf(holder);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      throw under(new Fault(`${error.path.join(".")} of ${show(holder)} ${error.message}`), gained.layout.name);
    }
  }
}
