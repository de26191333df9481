// The plugins that belong to a scene, whose sources are its `code`.
import type { Plugin } from "../../../api/plugin.ts";
import type { SceneDocument } from "../../lab/authoring/document.ts";
import type { App } from "../app.ts";
import { CodeError, swapPlugin } from "./module.ts";

/** By file name. */
export const ownPlugins = new WeakMap<SceneDocument, Map<string, Plugin>>();

export async function compileAll(code: Readonly<Record<string, string>>): Promise<Map<string, Plugin>> {
  const plugins = new Map<string, Plugin>();
  for (const [file, source] of Object.entries(code)) {
    const plugin = (await import("./compile.ts")).compile(file, source);
    const twin = [...plugins].find(([, { name }]) => name === plugin.name);
    if (twin) throw new CodeError(file, `${twin[0]} also defines the plugin "${plugin.name}"`);
    plugins.set(file, plugin);
  }
  return plugins;
}

function store(app: App, change: (code: Map<string, string>) => void): void {
  const code = new Map(Object.entries(app.document.scene.code ?? {}));
  change(code);
  app.document.annotate({ code: code.size > 0 ? Object.fromEntries(code) : undefined });
}

/**
 * Adds or swaps a file's plugin and keeps the world. If it throws, the old code is still running.
 * The file takes its plugin's name where `isFree` allows.
 */
export async function runInScene(app: App, given: string, source: string, isFree?: (file: string) => boolean) {
  const plugin = (await import("./compile.ts")).compile(given, source);
  const own = ownPlugins.get(app.document) ?? new Map<string, Plugin>();
  const twin = [...own].find(([other, { name }]) => other !== given && name === plugin.name);
  if (twin) throw new CodeError(given, `${twin[0]} already defines the plugin "${plugin.name}"`);
  swapPlugin(app, own.get(given), plugin, true);
  const file = isFree?.(`${plugin.name}.ts`) ? `${plugin.name}.ts` : given;
  own.delete(given);
  ownPlugins.set(app.document, own.set(file, plugin));
  store(app, (code) => {
    if (file !== given) code.delete(given);
    code.set(file, source);
  });
  return { file, plugin };
}

/** Its components go from every entity. */
export function removeFromScene(app: App, file: string): void {
  const own = ownPlugins.get(app.document);
  const plugin = own?.get(file);
  if (plugin) app.drop(plugin.name);
  own?.delete(file);
  store(app, (code) => code.delete(file));
}
