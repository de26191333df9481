// Turns a plugin's TypeScript into the plugin. Types are stripped, not checked, and every line keeps its number.
import { transform } from "sucrase";
import type { Plugin } from "../../../api/plugin.ts";
import { LIBRARIES } from "../../lab/bundled.ts";
import { messageOf } from "../../lab/errors.ts";
import { CodeError, pluginOf } from "./module.ts";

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
