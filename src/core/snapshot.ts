// The whole state as plain data, and back. Swapping a plugin goes the same way: save, change the catalog, load.

import type { Catalog, KnownPlugin } from "../scene/catalog.ts";
import { EntityReader } from "../scene/entity.ts";
import { type Bag, expected, Fault, isBag, show } from "../scene/fault.ts";
import { differences } from "../scene/write.ts";
import type { Snapshot } from "./api.ts";
import { copyState } from "./schedule/copy.ts";
import { carriedState, Member, stateShape } from "./schedule/member.ts";
import { makePlan } from "./schedule/plan.ts";
import type { State } from "./state.ts";
import { loadStore, type SavedStore, saveStore } from "./store/saved.ts";

/** By name and without code, so that a restore keeps the newest code. */
interface SavedMember {
  readonly name: string;
  readonly settings: Bag;
  readonly state: unknown;
  readonly shape: string;
}

type Kept =
  "tick" | "notes" | "input" | "previousInput" | "generatedNames" | "edited" | "removed" | "removedNames" | "emitted";

export interface Saved extends Snapshot, Readonly<Pick<State, Kept>> {
  readonly store: SavedStore;
  readonly members: readonly SavedMember[];
  readonly order: readonly string[];
  readonly random: number;
  readonly resources: ReadonlyMap<string, unknown>;
}

function copyKept(from: Readonly<Pick<State, Kept>>): Pick<State, Kept> {
  const { tick, notes, input, previousInput, generatedNames, edited } = from;
  const removedNames = from.removedNames.map((names) => new Map(names));
  return {
    tick,
    notes,
    input,
    previousInput,
    generatedNames,
    edited,
    removedNames,
    removed: new Set(from.removed),
    emitted: [...from.emitted],
  };
}

export function save(state: State): Saved {
  const resources = new Map(state.savedResources);
  for (const [resource, live] of state.resources) if (resource.save) resources.set(resource.name, resource.save(live));
  const members = [...state.plan.members.values()].map(({ known: { name, layout, plugin }, row, context }) => ({
    name,
    settings: differences(layout, row),
    state: copyState(name, context.state),
    shape: stateShape(plugin),
  }));
  const store = saveStore(state.store, state.reader);
  return { ...copyKept(state), store, members, order: state.plan.order, random: state.random.state, resources };
}

/** All that can fail comes before the first change. Members and components that `catalog` lacks are left out. */
export function load(state: State, saved: Saved, catalog: Catalog, newcomer?: KnownPlugin): void {
  const isSame = catalog === state.reader.catalog && saved.notes.presets === state.notes.presets;
  const reader = isSame ? state.reader : new EntityReader(catalog, saved.notes.presets);
  const members = saved.members.flatMap(({ name, settings, state, shape }) => {
    const known = catalog.plugins.get(name);
    if (!known) return [];
    return new Member(known, reader.salvage(known.layout, settings).row, carriedState(known.plugin, state, shape));
  });
  if (newcomer && !members.some(({ known }) => known === newcomer))
    members.push(new Member(newcomer, newcomer.layout.defaults));
  const plan = makePlan(catalog, members, saved.order);

  Object.assign(state, copyKept(saved), { reader, plan, savedResources: saved.resources, failure: undefined });
  state.random.state = saved.random;
  for (const [resource, live] of state.resources) state.displacedResources.set(resource, live);
  state.resources.clear();
  state.settingsVersion++;
  state.finalEvents = new Map();
  state.tableCache.clear();
  state.revision++;
  loadStore(state.store, saved.store, reader);
}

export function restore(state: State, snapshot: Snapshot): void {
  const saved = snapshot as Saved;
  if (!isBag(snapshot) || !(saved.resources instanceof Map)) throw expected("what snapshot() returned", snapshot);
  const { plugins } = state.reader.catalog;
  const missing = saved.members.find(({ name }) => !plugins.get(name) && !state.removedPlugins.has(name));
  if (missing) throw new Fault(`the snapshot needs the plugin ${show(missing.name)}, which is not loaded`);
  load(state, saved, state.reader.catalog);
}
