// Every plugin and component that a simulation knows of, present or not. It never changes: `use` makes a new one.

import type { Engine } from "../../api/host.ts";
import type { Plugin } from "../../api/plugin.ts";
import type { Component } from "../../components/schema.ts";
import type { Instance } from "./component.ts";
import { clash, layoutOf, settingsLayoutOf } from "./definitions.ts";
import { Fault, show, under } from "./fault.ts";
import type { Layout } from "./layout.ts";
import { fold, Names } from "./names.ts";

export interface KnownPlugin {
  readonly name: string;
  readonly plugin: Plugin;
  readonly origin: "built-in" | "extra" | "user";
  /** Of its settings. */
  readonly layout: Layout;
}

export interface KnownComponent {
  readonly layout: Layout;
  /** The first plugin that lists it. A built-in component has none. */
  readonly owner: KnownPlugin | undefined;
}

function withNeeds(components: readonly Component[]): Set<Component> {
  const all = new Set(components);
  for (const component of all) for (const needed of component.needs ?? []) all.add(needed);
  return all;
}

const listedBy = ({ components = [], contact }: Plugin) => (contact ? [...components, contact.component] : components);

export class Catalog {
  readonly engine: Engine;
  readonly userPlugins: readonly Plugin[];
  /**
   * Built-ins, extras, then the user's. One of the user's stands in the place of the built-in of its name, and in that
   * of the extra of its name if it `replaces` it.
   */
  readonly plugins = new Names<KnownPlugin>("plugin");
  readonly components = new Names<KnownComponent>("component");
  /** Bundled components that lost their name to one of the user's. No entity has them. */
  readonly shadowed = new Set<Component>();
  /** Of the components that have kept their names. */
  readonly layouts: ReadonlyMap<Component, Layout>;
  /** The same components, as a list. */
  readonly componentList: readonly Component[];
  /** The components with a field that names an entity. */
  readonly referring: readonly Layout[];
  /** Those of plugins that are absent or swapped count too, so that naming one is never an error. */
  readonly systemNames: readonly string[];
  readonly #needs = new Map<Layout, Instance[]>();

  constructor(engine: Engine, userPlugins: readonly Plugin[]) {
    this.engine = engine;
    this.userPlugins = userPlugins;
    const taken = new Set(userPlugins.map((plugin) => fold(settingsLayoutOf(plugin).name)));
    for (const component of engine.components) this.#addComponent(component, undefined);
    for (const plugin of engine.builtIns) this.#addPlugin(plugin, "built-in");
    const heirs = userPlugins.filter(({ name, replaces }) => [replaces].flat().includes(name));
    const placed = new Set<Plugin>();
    for (const extra of engine.extras) {
      const heir = heirs.find(({ name }) => name === extra.name);
      if (heir) placed.add(heir);
      if (heir || !taken.has(fold(extra.name))) this.#addPlugin(heir ?? extra, heir ? "user" : "extra");
    }
    for (const plugin of userPlugins) if (!placed.has(plugin)) this.#addPlugin(plugin, "user");
    for (const component of withNeeds(engine.extras.flatMap(listedBy))) {
      if (this.components.get(component.name)?.layout.component !== component) this.shadowed.add(component);
    }
    const all = [...engine.builtIns, ...engine.extras, ...userPlugins];
    this.systemNames = [
      ...new Set(all.flatMap(({ name, systems = [] }) => systems.map((system) => system.name ?? name))),
    ];
    this.layouts = new Map(this.components.values.map(({ layout }) => [layout.component, layout]));
    this.componentList = [...this.layouts.keys()];
    this.referring = [...this.layouts.values()].filter(({ references }) => references.length > 0);
  }

  #addPlugin(plugin: Plugin, origin: KnownPlugin["origin"]): void {
    const known = { name: plugin.name, plugin, origin, layout: settingsLayoutOf(plugin) };
    const rival = this.plugins.get(plugin.name);
    if (rival && (rival.origin !== "built-in" || rival.name !== plugin.name)) {
      throw clash(rival.name, plugin.name, "plugins");
    }
    this.plugins.set(plugin.name, known);
    for (const component of withNeeds(listedBy(plugin))) {
      try {
        this.#addComponent(component, known);
      } catch (error) {
        throw under(error, plugin.name, "components");
      }
    }
  }

  #addComponent(component: Component, owner: KnownPlugin | undefined): void {
    const layout = layoutOf(component);
    const rival = this.components.get(component.name);
    if (rival?.layout === layout || this.shadowed.has(component)) return;
    if (rival?.owner?.origin === "user" && owner?.origin === "extra") return;
    if (rival) {
      const isNeeded = this.engine.components.some(({ needs }) => needs?.includes(rival.layout.component));
      if (owner?.origin !== "user" || rival.owner?.origin === "user" || isNeeded) {
        const other = rival.owner ? `The other belongs to ${show(rival.owner.name)}.` : "The other is built in.";
        throw new Fault(`${clash(rival.layout.name, layout.name, "components").message}. ${other}`);
      }
      this.shadowed.add(rival.layout.component);
    }
    this.components.set(component.name, { layout, owner });
  }

  /** The components that come with this one, at their defaults. */
  needsOf(layout: Layout): readonly Instance[] {
    let instances = this.#needs.get(layout);
    if (!instances) {
      const needed = [...withNeeds(layout.component.needs ?? [])].map(({ name }) => this.components.need(name).layout);
      instances = needed.map((layout) => ({ layout, row: layout.defaults, preset: undefined }));
      this.#needs.set(layout, instances);
    }
    return instances;
  }

  /** The extra that comes on with this component, if any. */
  extraOf(layout: Layout): KnownPlugin | undefined {
    const owner = this.components.get(layout.name)?.owner;
    return owner?.origin === "extra" ? owner : undefined;
  }
}
