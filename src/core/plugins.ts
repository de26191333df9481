// Adding, swapping, removing and reordering the plugins of a running world.
import type { Plugin } from "../../api/plugin.ts";
import { Catalog } from "../scene/catalog.ts";
import { settingsLayoutOf } from "../scene/definitions.ts";
import { Fault, show } from "../scene/fault.ts";
import { readOrder } from "../scene/scene.ts";
import { makePlan } from "./schedule/plan.ts";
import { load, save } from "./snapshot.ts";
import type { State } from "./state.ts";

export function use(state: State, plugin: Plugin): void {
  const { name } = settingsLayoutOf(plugin);
  const { engine, userPlugins } = state.reader.catalog;
  const place = userPlugins.findIndex((other) => other.name === name);
  const catalog = new Catalog(engine, place < 0 ? [...userPlugins, plugin] : userPlugins.with(place, plugin));
  load(state, save(state), catalog, catalog.plugins.get(name));
  state.markEdited();
}

export function removePlugin(state: State, name: string): void {
  const { engine, userPlugins, plugins, components } = state.reader.catalog;
  const known = plugins.need(name);
  if (known.origin === "built-in") throw new Fault(`${show(known.name)} is built in. Switch it off instead.`);
  const rest = userPlugins.filter((plugin) => plugin !== known.plugin);
  const catalog = new Catalog(engine, rest);
  // Another of the user's plugins may list the same component.
  const isOrphan = (component: string) =>
    components.get(component)?.owner === known && catalog.components.get(component)?.owner?.origin !== "user";
  const returning = catalog.plugins.get(name)?.origin === "built-in";
  const saved = save(state);
  const members = saved.members.filter((member) => returning || member.name !== known.name);
  const tables = saved.store.tables.filter((table) => !isOrphan(table.name));
  load(state, { ...saved, members, store: { ...saved.store, tables } }, catalog);
  state.removedPlugins = new Set(state.removedPlugins).add(known.name);
  state.markEdited();
}

export function reorder(state: State, input: readonly string[]): void {
  const { catalog } = state.reader;
  const order = readOrder(catalog, input);
  const plan = makePlan(catalog, [...state.plan.members.values()], order);
  const named = plan.all.filter(({ name }) => order.includes(name));
  named.slice(1).forEach((later, place) => {
    const earlier = named[place];
    if (earlier.phase !== later.phase || order.indexOf(earlier.name) <= order.indexOf(later.name)) return;
    throw new Fault(`${show(earlier.name)} must run before ${show(later.name)}`);
  });
  state.plan = plan;
  state.settingsVersion++;
  state.markEdited();
}
