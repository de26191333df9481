// Bundles the source for the benchmarks, the physics tests and the hash check, so that none depends on a stale dist/.
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { root } from "./programs.mjs";

export const LIBRARY_BUNDLE = join(root, "node_modules/.cache/carom/index.mjs");

/** The code of one file and all that it imports. As an "iife", it defines the global `bundled`. */
export async function bundle(entry, format) {
  const { build } = await import("vite");
  const [{ output }] = await build({
    root,
    configFile: false,
    logLevel: "warn",
    resolve: { alias: { carom: join(root, "src/index.ts") } },
    build: { write: false, minify: false, target: "es2023", lib: { entry, formats: [format], name: "bundled" } },
  });
  return output[0].code;
}

export async function bundleLibrary() {
  // Renaming into place keeps a run that is under way from reading half a file.
  const draft = `${LIBRARY_BUNDLE}.${process.pid}`;
  mkdirSync(dirname(draft), { recursive: true });
  writeFileSync(draft, await bundle("src/index.ts", "es"));
  renameSync(draft, LIBRARY_BUNDLE);
}
