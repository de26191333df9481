// Spawn, set and remove. Each checks everything before it changes anything.
import type { Component } from "../../components/schema.ts";
import { type Instance, instanceIn } from "../scene/component.ts";
import type { Base, Patch } from "../scene/entity.ts";
import { type Draft, generatedName } from "../scene/expand.ts";
import { Fault, show, under } from "../scene/fault.ts";
import { MAX_ENTITIES, tooManyEntities } from "../scene/limits.ts";
import { link } from "../scene/references.ts";
import { baseOf, checkKeptReferences, population } from "./references.ts";
import { noteTargets, removeEntities } from "./removal.ts";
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

/** Has the engine fill in the values that follow from others. */
function complete(state: State, entity: number): void {
  state.reader.catalog.engine.complete(state.world, entity);
  state.store.markEntity(entity);
}

/** Every edit of entities ends with this. */
function finishEdits(state: State): void {
  const { store, formerTargets } = state;
  if (formerTargets.size > 0) {
    for (const name of formerTargets) if (store.slots.indices.has(name)) complete(state, state.indexOf(name));
    formerTargets.clear();
  }
  state.markEdited();
  store.announce();
}

/** They are completed once all exist, since a joint may come before its bodies. `removed` went while they waited. */
function createEntities(state: State, drafts: Iterable<Draft>, removed?: ReadonlySet<string>): void {
  const { store } = state;
  const entities: number[] = [];
  for (const { name, instances } of drafts) entities.push(store.create(name, instances));
  if (removed?.size) removeEntities(state, new Set([...removed].filter((name) => !store.slots.indices.has(name))));
  for (const entity of entities) if (store.slots.serials[entity]) complete(state, entity);
}

export function createAll(state: State, drafts: Iterable<Draft>): void {
  createEntities(state, drafts);
  finishEdits(state);
}

export function spawn(state: State, input: unknown): string {
  state.checkWritable("spawn");
  const patch = state.reader.read(input);
  let { name } = patch;
  if (name !== undefined && state.world.exists(name))
    throw under(new Fault(`duplicate name: ${show(name)} is taken`), "name");
  if (state.store.slots.indices.size + state.pendingSpawns.size >= MAX_ENTITIES) throw tooManyEntities();
  const instances = resolve(state, patch, name);
  if (name === undefined) {
    do name = generatedName(++state.generatedNames);
    while (state.store.slots.indices.has(name) || state.pendingSpawns.has(name));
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
      (removal) => removal.name !== name || !instanceIn(instances, removal.layout),
    );
  for (const instance of instances) {
    noteTargets(state, entity, state.store.table(instance.layout));
    state.store.put(entity, instance);
  }
  state.store.slots.touch(entity);
  complete(state, entity);
  finishEdits(state);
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
  if (!state.store.slots.indices.has(name) && !state.pendingSpawns.has(name)) {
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
    removeEntities(state, new Set([name]));
    finishEdits(state);
  }
}

function applyPending(state: State): void {
  const { store, pendingSpawns, pendingRemovals, pendingComponentRemovals } = state;
  try {
    for (const { name, layout } of pendingComponentRemovals) {
      const entity = state.indexOf(name);
      noteTargets(state, entity, store.table(layout));
      store.take(entity, store.table(layout));
      store.slots.touch(entity);
    }
    for (const { name } of pendingComponentRemovals) complete(state, state.indexOf(name));
    if (pendingRemovals.size > 0) removeEntities(state, pendingRemovals);
    if (pendingSpawns.size > 0) createEntities(state, pendingSpawns.values(), pendingRemovals);
  } finally {
    if (pendingSpawns.size > 0) pendingSpawns.clear();
    if (pendingRemovals.size > 0) pendingRemovals.clear();
    pendingComponentRemovals.length = 0;
    finishEdits(state);
  }
  for (const push of state.pendingPushes.splice(0)) push();
}

/** Applies the removals, spawns and pushes that are waiting, in that order. */
export function flush(state: State): void {
  if (state.pendingSpawns.size + state.pendingRemovals.size + state.pendingComponentRemovals.length > 0)
    applyPending(state);
}
