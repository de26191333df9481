// Spawn, set and remove. Each checks everything before it changes anything.
import type { Component, EntityField } from "../../components/schema.ts";
import { type Instance, instanceIn } from "../scene/component.ts";
import type { Base, Patch } from "../scene/entity.ts";
import { type Draft, generatedName } from "../scene/expand.ts";
import { Fault, show, under } from "../scene/fault.ts";
import { MAX_ENTITIES, tooManyEntities } from "../scene/limits.ts";
import { link } from "../scene/references.ts";
import { baseOf, checkKeptReferences, population } from "./references.ts";
import { bringInExtras } from "./settings.ts";
import type { State } from "./state.ts";

function resolve(state: State, patch: Patch, self: string | undefined, base?: Base): Instance[] {
  const random = state.random.state;
  try {
    const instances = state.reader.resolve(patch, { index: 0, count: 1, random: state.world.random }, base);
    link(state.reader, population(state), self, instances, base);
    if (base && self) checkKeptReferences(state, self, instances, base);
    bringInExtras(state, instances);
    return instances;
  } catch (error) {
    state.random.state = random;
    throw error;
  }
}

function create({ store }: State, { name, instances }: Draft): number {
  const entity = store.create(name, instances);
  store.touch(entity);
  return entity;
}

/** Values that follow from others are filled in once all exist, since a joint may come before its bodies. */
export function createAll(state: State, drafts: Iterable<Draft>, missing?: Set<string>): void {
  const entities: number[] = [];
  for (const draft of drafts) entities.push(create(state, draft));
  if (missing?.size) dropReferences(state, missing);
  for (const entity of entities)
    if (state.store.serials[entity]) state.reader.catalog.engine.complete(state.world, entity);
  state.markEdited();
}

export function spawn(state: State, input: unknown): string {
  state.checkWritable("spawn");
  const patch = state.reader.read(input);
  let { name } = patch;
  if (name !== undefined && state.world.exists(name))
    throw under(new Fault(`duplicate name: ${show(name)} is taken`), "name");
  if (state.store.indices.size + state.pendingSpawns.size >= MAX_ENTITIES) throw tooManyEntities();
  const instances = resolve(state, patch, name);
  if (name === undefined) {
    do name = generatedName(++state.generatedNames);
    while (state.store.indices.has(name) || state.pendingSpawns.has(name));
  }
  if (state.ticking) state.pendingSpawns.set(name, { name, instances });
  else createAll(state, [{ name, instances }]);
  return name;
}

export function set(state: State, name: string, input: unknown): void {
  state.checkWritable("set");
  const base = baseOf(state, name);
  let instances: Instance[];
  try {
    const patch = state.reader.read(input);
    if ((patch.name ?? name) !== name) throw under(new Fault("a name lasts as long as its entity"), "name");
    instances = resolve(state, patch, name, base);
  } catch (error) {
    throw under(error, name);
  }
  const draft = state.pendingSpawns.get(name);
  if (draft) {
    const kept = draft.instances.filter(({ layout }) => !instanceIn(instances, layout));
    state.pendingSpawns.set(name, { name, instances: [...kept, ...instances] });
    return;
  }
  const entity = state.indexOf(name);
  if (state.pendingComponentRemovals.length)
    state.pendingComponentRemovals = state.pendingComponentRemovals.filter(
      (loss) => loss.name !== name || !instanceIn(instances, loss.layout),
    );
  for (const instance of instances) state.store.put(entity, instance);
  finishEdit(state, entity);
}

function finishEdit(state: State, entity: number): void {
  state.store.touch(entity);
  state.reader.catalog.engine.complete(state.world, entity);
  state.markEdited();
}

function removeComponent(state: State, name: string, component: Component): void {
  const { layout } = state.tableOf(component);
  const { catalog } = state.reader;
  const base = baseOf(state, name);
  if (!base(layout)) return;
  try {
    const user = catalog.components.values.find(
      (other) => instanceIn(catalog.needsOf(other.layout), layout) && base(other.layout),
    );
    if (user) throw under(new Fault(`${user.layout.name} needs it, so remove that first`), layout.name);
    state.reader.checkTogether((other) => (other === layout ? undefined : base(other)));
  } catch (error) {
    throw under(error, name);
  }
  const draft = state.pendingSpawns.get(name);
  if (draft)
    state.pendingSpawns.set(name, {
      name,
      instances: draft.instances.filter((instance) => instance.layout !== layout),
    });
  else state.pendingComponentRemovals.push({ name, layout });
}

export function remove(state: State, name: string, component?: Component): void {
  state.checkWritable("remove");
  if (!state.store.indices.has(name) && !state.pendingSpawns.has(name)) {
    if (state.removed.has(name)) return;
    state.indexOf(name);
  }
  if (component !== undefined) {
    removeComponent(state, name, component);
    if (!state.ticking) flush(state);
  } else if (state.ticking) {
    state.pendingSpawns.delete(name);
    state.pendingRemovals.add(name);
    state.removed.add(name);
  } else {
    destroy(state, state.indexOf(name));
    if (hasReferences(state)) dropReferences(state, new Set([name]));
    state.markEdited();
  }
  for (const push of state.pendingPushes.splice(0)) push();
}

function destroy(state: State, entity: number): void {
  const { store } = state;
  state.removed.add(store.names[entity]);
  state.removedNames[0].set(store.serials[entity], store.names[entity]);
  store.destroy(entity);
  store.touch(entity);
}

function hasReferences({ store, plan }: State): boolean {
  for (const table of store.tables) if (table.count > 0 && table.layout.references.length > 0) return true;
  return plan.referrers.length > 0;
}

/** Clears the references to names that have left, or removes the entities that cannot do without them. */
function dropReferences(state: State, missing: Set<string>): void {
  const { store } = state;
  const dangles = (target: unknown) => missing.has(target as string) && !store.indices.has(target as string);
  for (let known = -1; known < missing.size; ) {
    known = missing.size;
    for (const table of store.tables) {
      if (table.count === 0) continue;
      for (const slot of table.layout.references) {
        const { cascade, required } = table.layout.codecs[slot].field as EntityField;
        const targets = table.arrays[slot] as unknown[];
        for (const entity of store.entitiesWith(table)) {
          if (!dangles(targets[entity])) continue;
          if (cascade || required) {
            missing.add(store.names[entity]);
            destroy(state, entity);
          } else {
            targets[entity] = null;
            store.touch(entity);
          }
        }
      }
    }
  }
  for (const member of state.plan.referrers) {
    const { references } = member.known.layout;
    if (!references.some((slot) => dangles(member.row[slot]))) continue;
    member.configure(member.row.map((cell, slot) => (references.includes(slot) && dangles(cell) ? null : cell)));
    state.settingsVersion++;
  }
}

/** Applies the removals and spawns that are waiting, in that order. */
export function flush(state: State): void {
  const { store, pendingSpawns, pendingRemovals } = state;
  if (pendingSpawns.size === 0 && pendingRemovals.size === 0 && state.pendingComponentRemovals.length === 0) return;
  try {
    for (const { name, layout } of state.pendingComponentRemovals) store.take(state.indexOf(name), store.table(layout));
    for (const { name } of state.pendingComponentRemovals) finishEdit(state, state.indexOf(name));
    for (const name of pendingRemovals) if (store.indices.has(name)) destroy(state, state.indexOf(name));
    if (pendingRemovals.size > 0) dropReferences(state, pendingRemovals);
    if (pendingSpawns.size > 0) createAll(state, pendingSpawns.values(), pendingRemovals);
  } finally {
    if (pendingSpawns.size > 0) pendingSpawns.clear();
    if (pendingRemovals.size > 0) pendingRemovals.clear();
    state.pendingComponentRemovals.length = 0;
    state.markEdited();
  }
}
