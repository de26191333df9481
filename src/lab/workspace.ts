// The playground without a screen: the open scene, its run, and the code that they use.
import type { Plugin } from "../../api/plugin.ts";
import { engine } from "../../systems/index.ts";
import { createSimulation, type Scene, type Simulation } from "../index.ts";
import type { SceneControl } from "../scene/types.ts";
import { SceneDocument } from "./authoring/document.ts";
import { hasMistake } from "./scene-code.ts";
import type { Timeline } from "./timeline.ts";

/** A scene's own plugins, by the name of their file in its `code`. */
export type OwnPlugins = ReadonlyMap<string, Plugin>;

/** A swapped plugin keeps its place, since the list decides the running order. */
const withPlugin = (plugins: readonly Plugin[], added: Plugin, replaced = added.name) =>
  plugins.some(({ name }) => name === replaced)
    ? plugins.map((plugin) => (plugin.name === replaced ? added : plugin))
    : [...plugins, added];

const isBundled = (name: string) => [...engine.builtIns, ...engine.extras].some((plugin) => plugin.name === name);

export const pluginsOf = (site: readonly Plugin[], own: OwnPlugins): readonly Plugin[] =>
  [...own.values()].reduce((all, plugin) => withPlugin(all, plugin), site);

export class Workspace {
  /** The authored scene. Every edit that should outlast a reset goes through it. */
  document: SceneDocument;
  /** The user's plugins that are there whichever scene is open. */
  sitePlugins: readonly Plugin[];
  ownPlugins: OwnPlugins = new Map();

  constructor(plugins: readonly Plugin[] = []) {
    this.sitePlugins = plugins;
    this.document = new SceneDocument({}, plugins);
  }

  get sim(): Simulation {
    return this.document.run.sim;
  }

  get timeline(): Timeline {
    return this.document.run.timeline;
  }

  /** The site's and the scene's own. A new array after each change. */
  get plugins(): readonly Plugin[] {
    return this.document.plugins;
  }

  /**
   * What the plugins cannot run of the scene lies dormant. What looks like a slip of the pen is refused, except in the
   * user's own work. If it throws, the open scene stays.
   */
  load(scene: Scene, own: OwnPlugins = new Map(), isOwnWork = false): void {
    const plugins = pluginsOf(this.sitePlugins, own);
    const document = new SceneDocument(scene, plugins);
    if (!isOwnWork && hasMistake(scene, document.dormant)) createSimulation(scene, { plugins });
    this.timeline.dispose();
    this.document = document;
    this.ownPlugins = own;
  }

  /** Runs the authored scene from its start. */
  reset(): void {
    this.document.reset();
  }

  /** A scene's button acts on the run, as a key does, and leaves the scene's start alone. */
  press({ set = {}, configure = {} }: SceneControl): void {
    this.document.run.prepare();
    for (const [name, patch] of Object.entries(set)) if (this.sim.exists(name)) this.sim.set(name, patch);
    for (const [plugin, settings] of Object.entries(configure)) this.sim.configure(plugin, settings);
  }

  /** Adds one of the site's plugins, or swaps it for the one named `replaced`. If it throws, nothing has changed. */
  use(plugin: Plugin, replaced = plugin.name): void {
    this.changeCode(withPlugin(this.sitePlugins, plugin, replaced), this.ownPlugins, [replaced, plugin.name]);
  }

  /** Takes one of the site's plugins out. Its values lie dormant. */
  drop(name: string): void {
    const rest = this.sitePlugins.filter((plugin) => plugin.name !== name);
    this.changeCode(rest, this.ownPlugins);
  }

  /** As `use`, for a file of the scene's own, which takes the place of the file `replaced`. */
  useOwn(file: string, plugin: Plugin, replaced = file): void {
    const old = this.ownPlugins.get(replaced) ?? plugin;
    const files = [...this.ownPlugins].map(([name, each]) =>
      name === replaced ? ([file, plugin] as const) : ([name, each] as const),
    );
    this.changeCode(this.sitePlugins, new Map(files).set(file, plugin), [old.name, plugin.name]);
  }

  dropOwn(file: string): void {
    this.changeCode(this.sitePlugins, new Map([...this.ownPlugins].filter(([name]) => name !== file)));
  }

  /** `swap` has the old and new name of a plugin that is added or swapped. */
  protected changeCode(site: readonly Plugin[], own: OwnPlugins, swap?: readonly [string, string]): void {
    const plugins = [...pluginsOf(site, own)];
    // A bundled plugin whose copy is given another name keeps its own settings.
    const isRenamed = swap && !plugins.some(({ name }) => name === swap[0]) && !isBundled(swap[0]);
    this.document.usePlugins(plugins, swap !== undefined, isRenamed ? swap : undefined);
    this.sitePlugins = site;
    this.ownPlugins = own;
  }
}
