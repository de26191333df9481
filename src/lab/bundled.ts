// Runs the plugins that the command line has bundled: in Node, in a worker or in the page.
import type { Plugin } from "../../api/plugin.ts";
import * as carom from "../index.ts";

/** Names the global symbol under which a bundle finds what it imported from "carom". */
export const ENGINE_KEY = "carom.engine";

export async function importPlugins(address: string): Promise<Plugin[]> {
  Reflect.set(globalThis, Symbol.for(ENGINE_KEY), carom);
  return (await import(/* @vite-ignore */ address)).default;
}
