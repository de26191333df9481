// Spawn, set and remove. Each checks everything before it changes anything.
import type { Component, EntityField } from "../../components/schema.ts";
import type { Base, Patch } from "../scene/entity.ts";
import { type Draft, generatedName } from "../scene/expand.ts";
import { Fault, show, under } from "../scene/fault.ts";
import { MOST_ENTITIES, tooManyEntities } from "../scene/limits.ts";
import { type Piece, pieceIn } from "../scene/part.ts";
import { type PlainEntity, readPlain } from "../scene/plain.ts";
import { link } from "../scene/references.ts";
import { baseOf, checkKeptReferences, population } from "./references.ts";
import { bringInExtras } from "./settings.ts";
import type { State } from "./state.ts";

function settle(state: State, patch: Patch | PlainEntity, self: string | undefined, base?: Base): Piece[] {
  const random = state.random.state;
  try {
    const pieces =
      "pieces" in patch
        ? state.reader.complete(patch.pieces)
        : state.reader.settle(patch, { index: 0, count: 1, random: state.world.random }, base);
    link(state.reader, population(state), self, pieces, base);
    if (base && self) checkKeptReferences(state, self, pieces, base);
    bringInExtras(state, pieces);
    return pieces;
  } catch (error) {
    state.random.state = random;
    throw error;
  }
}

function create({ store }: State, { name, pieces }: Draft): number {
  const entity = store.create(name, pieces);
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
  const patch = readPlain(state.reader.catalog, input) ?? state.reader.read(input);
  let { name } = patch;
  if (name !== undefined && state.world.exists(name))
    throw under(new Fault(`duplicate name: ${show(name)} is taken`), "name");
  if (state.store.indices.size + state.births.size >= MOST_ENTITIES) throw tooManyEntities();
  const pieces = settle(state, patch, name);
  if (name === undefined) {
    do name = generatedName(++state.generatedNames);
    while (state.store.indices.has(name) || state.births.has(name));
  }
  if (state.ticking) state.births.set(name, { name, pieces });
  else createAll(state, [{ name, pieces }]);
  return name;
}

export function set(state: State, name: string, input: unknown): void {
  state.checkWritable("set");
  const base = baseOf(state, name);
  let pieces: Piece[];
  try {
    const patch = state.reader.read(input);
    if ((patch.name ?? name) !== name) throw under(new Fault("a name lasts as long as its entity"), "name");
    pieces = settle(state, patch, name, base);
  } catch (error) {
    throw under(error, name);
  }
  const draft = state.births.get(name);
  if (draft) {
    const kept = draft.pieces.filter(({ layout }) => !pieceIn(pieces, layout));
    state.births.set(name, { name, pieces: [...kept, ...pieces] });
    return;
  }
  const entity = state.indexOf(name);
  if (state.losses.length)
    state.losses = state.losses.filter((loss) => loss.name !== name || !pieceIn(pieces, loss.layout));
  for (const piece of pieces) state.store.put(entity, piece);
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
      (other) => pieceIn(catalog.needsOf(other.layout), layout) && base(other.layout),
    );
    if (user) throw under(new Fault(`${user.layout.name} needs it, so remove that first`), layout.name);
    state.reader.checkTogether((other) => (other === layout ? undefined : base(other)));
  } catch (error) {
    throw under(error, name);
  }
  const draft = state.births.get(name);
  if (draft) state.births.set(name, { name, pieces: draft.pieces.filter((piece) => piece.layout !== layout) });
  else state.losses.push({ name, layout });
}

export function remove(state: State, name: string, component?: Component): void {
  state.checkWritable("remove");
  if (!state.store.indices.has(name) && !state.births.has(name)) {
    if (state.gone.has(name)) return;
    state.indexOf(name);
  }
  if (component !== undefined) {
    removeComponent(state, name, component);
    if (!state.ticking) flush(state);
  } else if (state.ticking) {
    state.births.delete(name);
    state.deaths.add(name);
    state.gone.add(name);
  } else {
    destroy(state, state.indexOf(name));
    if (hasReferences(state)) dropReferences(state, new Set([name]));
    state.markEdited();
  }
  for (const push of state.afterBirths.splice(0)) push();
}

function destroy(state: State, entity: number): void {
  const { store } = state;
  state.gone.add(store.names[entity]);
  state.departed[0].set(store.serials[entity], store.names[entity]);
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
        for (const entity of store.members(table)) {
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
  const { store, births, deaths } = state;
  if (births.size === 0 && deaths.size === 0 && state.losses.length === 0) return;
  try {
    for (const { name, layout } of state.losses) store.take(state.indexOf(name), store.table(layout));
    for (const { name } of state.losses) finishEdit(state, state.indexOf(name));
    for (const name of deaths) if (store.indices.has(name)) destroy(state, state.indexOf(name));
    if (deaths.size > 0) dropReferences(state, deaths);
    if (births.size > 0) createAll(state, births.values(), deaths);
  } finally {
    if (births.size > 0) births.clear();
    if (deaths.size > 0) deaths.clear();
    state.losses.length = 0;
    state.markEdited();
  }
}
