// Bundles the source for the benchmarks, the physics tests and the hash check, so that none depends on a stale dist/.
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { root } from "./programs.mjs";

export const LIBRARY_BUNDLE = join(root, "node_modules/.cache/carom/index.mjs");
export const CHECKED_BUNDLE = join(root, "node_modules/.cache/carom/checked.mjs");
/** The alias that puts the kernel with assertions in place of the one that ships. */
export const CHECKED_KERNEL = {
  find: /^.*\/generated\/binary\.ts$/,
  replacement: join(root, "physics/generated/checked.ts"),
};

/** The code of one file and all that it imports. As an "iife", it defines the global `bundled`. */
export async function bundle(entry, format, aliases = []) {
  const { build } = await import("vite");
  const [{ output }] = await build({
    root,
    configFile: false,
    logLevel: "warn",
    resolve: { alias: [{ find: /^carom$/, replacement: join(root, "src/index.ts") }, ...aliases] },
    build: { write: false, minify: false, target: "es2023", lib: { entry, formats: [format], name: "bundled" } },
  });
  return output[0].code;
}

export async function bundleLibrary({ checked = false } = {}) {
  const file = checked ? CHECKED_BUNDLE : LIBRARY_BUNDLE;
  // Renaming into place keeps a run that is under way from reading half a file.
  const draft = `${file}.${process.pid}`;
  mkdirSync(dirname(draft), { recursive: true });
  writeFileSync(draft, await bundle("src/index.ts", "es", checked ? [CHECKED_KERNEL] : []));
  renameSync(draft, file);
}
