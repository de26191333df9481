// Turns a plugin's TypeScript into the plugin. Types are stripped, not checked, and every line keeps its number.
import { transform } from "sucrase";
import type { Plugin } from "../../../api/plugin.ts";
import { LIBRARIES } from "../../lab/bundled.ts";
import { messageOf } from "../../lab/errors.ts";
import { ADDRESS, CodeError, lineOf, pluginOf } from "./module.ts";

/** As a real module would, it refuses a name that is not exported. */
function importOf(specifier: string): unknown {
  if (!Object.hasOwn(LIBRARIES, specifier)) {
    throw new Error(`a plugin in the page can import only "carom" and "carom/extras", not "${specifier}"`);
  }
  return new Proxy<Record<string | symbol, unknown>>(
    { ...LIBRARIES[specifier], __esModule: true },
    {
      get(exported, key) {
        if (key in exported || typeof key === "symbol") return exported[key];
        throw new Error(`"${specifier}" has no export named ${key}`);
      },
    },
  );
}

const NAMESPACE = /(?<!\bdeclare\s+)\b(namespace|module)\s+[\w$.]+\s*\{/g;

/** Sucrase drops a namespace with the types, values and all. One in a comment or a string comes through. */
export function refuseNamespaces(file: string, source: string): void {
  if (source.search(NAMESPACE) < 0) return;
  let kept: string[];
  try {
    kept = transform(source, { transforms: ["typescript"], disableESTransforms: true }).code.split("\n");
  } catch {
    // `compile` explains a fault of syntax.
    return;
  }
  for (const { 1: keyword, index } of source.matchAll(NAMESPACE)) {
    const line = source.slice(0, index).split("\n").length;
    if (kept[line - 1].includes(keyword)) continue;
    const problem = "the editor cannot run a namespace. Use a plain object, or `declare namespace` for types alone";
    throw new CodeError(file, problem, line);
  }
}

export function compile(file: string, source: string): Plugin {
  const address = `${ADDRESS}/${encodeURIComponent(file)}`;
  try {
    const { code } = transform(source, { transforms: ["typescript", "imports"], disableESTransforms: true });
    const exports = {};
    new Function("require", "exports", `${code}\n//# sourceURL=${address}`)(importOf, exports);
    return pluginOf(exports);
  } catch (error) {
    const line = (Object(error) as { loc?: { line: number } }).loc?.line ?? lineOf(error);
    throw new CodeError(file, messageOf(error).replace(/ \(\d+:\d+\)$/, ""), line);
  }
}
