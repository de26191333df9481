// Turns a plugin's TypeScript into the plugin. Types are stripped, not checked, and every line keeps its number.
import { transform } from "sucrase";
import type { Plugin } from "../../../api/plugin.ts";
import * as carom from "../../index.ts";
import { messageOf } from "../../lab/errors.ts";
import { CodeError, pluginOf } from "./module.ts";

/** As a real module would, it refuses a name that is not exported. */
const library = new Proxy<Record<string | symbol, unknown>>(
  { ...carom, __esModule: true },
  {
    get(exported, key) {
      if (key in exported || typeof key === "symbol") return exported[key];
      throw new Error(`"carom" has no export named ${key}`);
    },
  },
);

function importOf(specifier: string): unknown {
  if (specifier === "carom") return library;
  throw new Error(`a plugin in the page can import only "carom", not "${specifier}"`);
}

export function compile(file: string, source: string): Plugin {
  const address = `carom-plugin/${encodeURIComponent(file)}`;
  try {
    const { code } = transform(source, { transforms: ["typescript", "imports"], disableESTransforms: true });
    const exports = {};
    // The Function constructor puts two lines of its own before the body.
    new Function("require", "exports", `${code}\n//# sourceURL=${address}`)(importOf, exports);
    return pluginOf(exports);
  } catch (error) {
    const { loc, stack = "" } = Object(error) as { loc?: { line: number }; stack?: string };
    const line = loc?.line ?? Number.parseInt(stack.split(`${address}:`)[1], 10) - 2;
    throw new CodeError(file, messageOf(error).replace(/ \(\d+:\d+\)$/, ""), line > 0 ? line : undefined);
  }
}
