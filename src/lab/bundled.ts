// Runs the plugins that the command line has bundled: in Node, in a worker or in the page.
import type { Plugin } from "../../api/plugin.ts";
import * as extras from "../extras.ts";
import * as carom from "../index.ts";

/** What a plugin gets from the host that runs it, by the name that it imports. */
export const LIBRARIES: Readonly<Record<string, object>> = { carom, "carom/extras": extras };

/** Names the global symbol under which a bundle finds them. */
export const ENGINE_KEY = "carom.engine";

export async function importPlugins(address: string): Promise<Plugin[]> {
  Reflect.set(globalThis, Symbol.for(ENGINE_KEY), LIBRARIES);
  return (await import(/* @vite-ignore */ address)).default;
}
