// The plugins/ folder. This module accepts its own updates, so saving a plugin runs it again and reloads nothing else.
import type { App } from "../app.ts";
import { pluginOf } from "./module.ts";
import { loadFiles, PluginFiles } from "./plugin-files.ts";
import { filesOnDisk } from "./sources.ts";

// Lazy, so that one broken file cannot take the others, or the page, with it.
const found = import.meta.glob(["../../../plugins/*.{ts,mts,js,mjs}", "!**/*.{d,test,spec}.*", "!**/_*"]);
const texts = import.meta.glob<string>(["../../../plugins/*.{ts,mts,js,mjs}", "!**/*.{d,test,spec}.*", "!**/_*"], {
  query: "?raw",
  import: "default",
});

function loaderOf(path: string, name: string): () => Promise<unknown> {
  return async () => {
    const exports = await found[path]();
    filesOnDisk.set(pluginOf(exports), async () => ({ name, text: await texts[path](), isInScene: false }));
    return exports;
  };
}

const named = Object.keys(found).map((path) => [path, path.replaceAll("../", "")]);
const loaders = Object.fromEntries(named.map(([path, name]) => [name, loaderOf(path, name)]));
const files: PluginFiles = import.meta.hot?.data.files ?? new PluginFiles();

if (import.meta.hot) {
  if (import.meta.hot.data.files) files.update(loaders);
  import.meta.hot.data.files = files;
  import.meta.hot.on("vite:error", ({ err }) => files.hear(err));
  import.meta.hot.accept();
}

/** Loads the folder. The function that it gives switches the plugins on, and keeps them up to date. */
export async function loadFolder(): Promise<(app: App) => void> {
  const loaded = await loadFiles(loaders);
  return (app) => files.attach(app, loaded);
}
