// Makes the dev server treat every change in plugins/ as an update of the module that lists the folder.
import { join } from "node:path";
import { normalizePath, type Plugin } from "vite";

const LIST = "src/playground/code/folder.ts";

export function hotPlugins(): Plugin {
  return {
    name: "carom:hot-plugins",
    // The page shows a broken plugin's error itself. With the overlay up, the next update would reload the page.
    config: () => ({ server: { hmr: { overlay: false } } }),
    hotUpdate({ type, file, modules, server }) {
      const inRoot = (path: string) => normalizePath(join(server.config.root, path));
      if (!file.startsWith(inRoot("plugins/"))) return;
      // Vite ignores a module that it never managed to analyse, such as a file that was created with a syntax error.
      for (const module of modules) module.isSelfAccepting ??= false;
      const { moduleGraph } = this.environment;
      const list = moduleGraph.getModulesByFile(inRoot(LIST)) ?? [];
      // If a file goes while the list is compiled, Vite forgets that the list accepts updates, and would reload the page.
      for (const module of list) module.isSelfAccepting = true;
      // A file that comes back under a name that it had before has no importer yet, which would reload the page.
      for (const module of moduleGraph.idToModuleMap.values()) {
        if (module.importers.size === 0 && module.file?.startsWith(inRoot("plugins/")))
          module.importers = new Set(list);
      }
      // The list may drop a deleted file at any moment, and an update of a module with no importer reloads the page.
      const changed = type === "delete" ? modules.flatMap(({ importers }) => [...importers]) : modules;
      return [...new Set([...changed, ...list])];
    },
  };
}
