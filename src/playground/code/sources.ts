// Finds the text of one of the user's plugins.
import type { Plugin } from "../../../api/plugin.ts";
import type { PluginFile } from "../../panel/host.ts";
import type { App } from "../app.ts";

/** For the plugins from plugins/, whose text is fetched when it is asked for. */
export const filesOnDisk = new WeakMap<Plugin, () => Promise<PluginFile>>();

export function ownFileOf(app: App, plugin: string): string | undefined {
  return [...app.ownPlugins].find(([, { name }]) => name === plugin)?.[0];
}

export async function fileOfPlugin(app: App, name: string): Promise<PluginFile | undefined> {
  const own = ownFileOf(app, name);
  if (own !== undefined) return { name: own, text: app.document.scene.code?.[own] ?? "", isInScene: true };
  const plugin = app.plugins.find((each) => each.name === name);
  return plugin && filesOnDisk.get(plugin)?.();
}
