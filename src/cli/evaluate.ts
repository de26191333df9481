// Runs bundled plugins in Node, and traces their errors back to the user's own files.
import { SourceMap } from "node:module";
import type { Plugin } from "../../api/plugin.ts";
import { CaromError } from "../index.ts";
import { importPlugins } from "../lab/bundled.ts";
import { messageOf } from "../lab/errors.ts";

/** What stack traces show in place of an address that holds the whole bundle. */
const BUNDLE_NAME = "carom-plugins";
let sourceMap: SourceMap | undefined;

export async function evaluate(code: string): Promise<Plugin[]> {
  const [, map] = /sourceMappingURL=data:application\/json;base64,(\S+)\s*$/.exec(code) ?? [];
  sourceMap = map ? new SourceMap(JSON.parse(Buffer.from(map, "base64").toString())) : undefined;
  const named = Buffer.from(`${code}\n//# sourceURL=${BUNDLE_NAME}`);
  try {
    return await importPlugins(`data:text/javascript;base64,${named.toString("base64")}`);
  } catch (error) {
    throw new CaromError(`a plugin threw while it was loading: ${messageOf(error)}${placeOf(error)}`);
  }
}

/** A line that says where in the user's code an error was thrown, or nothing. */
export function placeOf(error: unknown): string {
  const frame = new RegExp(`${BUNDLE_NAME}:(\\d+):(\\d+)`).exec((error instanceof Error && error.stack) || "");
  const entry = frame && sourceMap?.findEntry(Number(frame[1]) - 1, Number(frame[2]) - 1);
  if (!entry || !("originalSource" in entry)) return "";
  return `\n  at ${decodeURI(entry.originalSource)}:${entry.originalLine + 1}:${entry.originalColumn + 1}`;
}
