// The whole state as plain data, and back. Swapping a plugin goes the same way: save, change the catalog, load.

import type { Catalog, KnownPlugin } from "../scene/catalog.ts";
import { sameCell } from "../scene/codec.ts";
import { EntityReader } from "../scene/entity.ts";
import { type Bag, expected, Fault, isBag, show } from "../scene/fault.ts";
import type { Snapshot } from "./api.ts";
import { copyState } from "./schedule/copy.ts";
import { carriedState, Member, stateShape } from "./schedule/member.ts";
import { makePlan, type Plan } from "./schedule/plan.ts";
import type { State } from "./state.ts";
import { beginLoad, type SavedStore, saveStore } from "./store/saved.ts";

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
  const members: SavedMember[] = [];
  for (const { known, changedSettings, context } of state.plan.members.values()) {
    const { name, plugin } = known;
    members.push({ name, settings: changedSettings, state: copyState(name, context.state), shape: stateShape(plugin) });
  }
  const store = saveStore(state.store, state.reader.catalog);
  return Object.assign(copyKept(state), {
    store,
    members,
    order: state.plan.order,
    random: state.random.state,
    resources,
  });
}

/** Whether the plan has the very plugins, settings and order that were saved, as it usually does in a rollback. */
function planFits({ members, order }: Plan, saved: Saved): boolean {
  const isSame = ({ name, settings }: SavedMember) => sameCell(settings, members.get(name)?.changedSettings);
  return members.size === saved.members.length && sameCell(order, saved.order) && saved.members.every(isSame);
}

function planOf(saved: Saved, reader: EntityReader, newcomer?: KnownPlugin): Plan {
  const members = saved.members.flatMap(({ name, settings }) => {
    const known = reader.catalog.plugins.get(name);
    return known ? new Member(known, reader.salvage(known.layout, settings).row) : [];
  });
  if (newcomer && !members.some(({ known }) => known === newcomer)) {
    members.push(new Member(newcomer, newcomer.layout.defaults));
  }
  return makePlan(reader.catalog, members, saved.order);
}

/** All that can fail comes before the first change. Members and components that `catalog` lacks are left out. */
export function load(state: State, saved: Saved, catalog: Catalog, newcomer?: KnownPlugin): void {
  const sameCatalog = catalog === state.reader.catalog;
  const sameReader = sameCatalog && sameCell(saved.notes.presets, state.notes.presets);
  const reader = sameReader ? state.reader : new EntityReader(catalog, saved.notes.presets);
  const plan = sameCatalog && planFits(state.plan, saved) ? state.plan : planOf(saved, reader, newcomer);
  const carried: [Member, unknown][] = [];
  for (const { name, state, shape } of saved.members) {
    const member = plan.members.get(catalog.plugins.get(name)?.name ?? name);
    if (member) carried.push([member, carriedState(member.known.plugin, state, shape)]);
  }

  const finishLoad = beginLoad(state.store, saved.store, reader);
  if (plan !== state.plan || saved.notes.tickRate !== state.notes.tickRate) state.settingsVersion++;
  for (const [member, memberState] of carried) member.context.state = memberState;
  Object.assign(state, copyKept(saved), { reader, plan, savedResources: saved.resources, failure: undefined });
  state.random.state = saved.random;
  for (const [resource, live] of state.resources) state.displacedResources.set(resource, live);
  state.resources.clear();
  state.finalEvents.clear();
  state.eventsAreFinal = true;
  if (!sameCatalog) state.tableCache.clear();
  state.revision++;
  finishLoad();
}

export function readSnapshot(input: unknown): Saved {
  if (!isBag(input) || !(input.resources instanceof Map)) throw expected("what snapshot() returned", input);
  return input as unknown as Saved;
}

export function restore(state: State, snapshot: Snapshot): void {
  const saved = readSnapshot(snapshot);
  const { plugins } = state.reader.catalog;
  const missing = saved.members.find(({ name }) => !plugins.get(name) && !state.removedPlugins.has(name));
  if (missing) throw new Fault(`the snapshot needs the plugin ${show(missing.name)}, which is not loaded`);
  load(state, saved, state.reader.catalog);
}
