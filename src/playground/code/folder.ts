// The plugins/ folder. This module accepts its own updates, so saving a plugin runs it again and reloads nothing else.
import type { App } from "../app.ts";
import { loadFiles, PluginFiles } from "./plugin-files.ts";

// Lazy, so that one broken file cannot take the others, or the page, with it.
const found = import.meta.glob(["../../../plugins/*.{ts,mts,js,mjs}", "!**/*.{d,test,spec}.*", "!**/_*"]);
const loaders = Object.fromEntries(Object.entries(found).map(([path, load]) => [path.replaceAll("../", ""), load]));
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
