// What a plugin's file must give, whether it comes from plugins/ or from the editor.
import type { Plugin } from "../../../api/plugin.ts";
import { inspect } from "../../core/inspect.ts";
import type { App } from "../app.ts";

export class CodeError extends Error {
  readonly line: number | undefined;

  constructor(file: string, problem: string, line?: number) {
    super(`${file}${line ? `, line ${line}` : ""}: ${problem}`);
    this.line = line;
  }
}

/** The simulation checks the rest when it is given the plugin. */
export function pluginOf(exports: unknown): Plugin {
  const plugin = (exports as { default?: Plugin }).default;
  if (typeof plugin === "object" && typeof plugin?.name === "string") return plugin;
  throw new Error("expected `export default definePlugin({ name, ... })`");
}

/** Puts a file's new plugin in the place of its old one. If it is refused, the old one stays. */
export function swapPlugin(app: App, old: Plugin | undefined, plugin: Plugin, own: boolean): void {
  if (!old || old.name === plugin.name) {
    app.use(plugin, own);
    return;
  }
  // A renamed plugin would clash with its own components, so the old one goes first, once a trial has passed.
  const trial = app.sim.fork();
  inspect(trial).removePlugin(old.name);
  trial.use(plugin);
  const inherited = old.components?.filter(({ name }) => plugin.components?.some((each) => each.name === name)) ?? [];
  const { world } = inspect(app.sim);
  const holdings = inherited.flatMap((component) =>
    Array.from(world.query(component), (e) => {
      const name = world.nameOf(e);
      return { name, patch: { [component.name]: inspect(app.sim).entity(name)[component.name] } };
    }),
  );
  if (!own && inherited.length > 0 && app.document.scene.plugins?.includes(old.name)) {
    throw new Error(`the open scene needs the plugin "${old.name}". Open another scene, then save this file again`);
  }
  app.drop(old.name);
  app.use(plugin, own);
  app.attempt(() =>
    app.document.group(() => {
      for (const { name, patch } of holdings) app.document.set(name, patch);
    }),
  );
}
