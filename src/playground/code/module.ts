// What a plugin's file must give, whether it comes from plugins/ or from the editor.
import type { Plugin } from "../../../api/plugin.ts";

export class CodeError extends Error {
  readonly line: number | undefined;

  constructor(file: string, problem: string, line?: number) {
    super(`${file}${line ? `, line ${line}` : ""}: ${problem}`);
    this.line = line;
  }
}

/** The simulation checks the rest when it is given the plugin. */
export function pluginOf(exports: unknown): Plugin {
  const plugin = (exports as { default?: Plugin }).default;
  if (typeof plugin === "object" && typeof plugin?.name === "string") return plugin;
  throw new Error("expected `export default definePlugin({ name, ... })`");
}

/** What stack traces call the code of the editor. */
export const ADDRESS = "carom-plugin";

/** The line of the editor's code at which an error, or its cause, was thrown. */
export function lineOf(error: unknown): number | undefined {
  const { stack = "", cause } = Object(error) as { stack?: string; cause?: unknown };
  // The Function constructor puts two lines of its own before the body.
  const line = Number(new RegExp(`${ADDRESS}/[^:]*:(\\d+)`).exec(stack)?.[1]) - 2;
  return line > 0 ? line : cause === undefined ? undefined : lineOf(cause);
}

export function withLine(message: string, error: unknown): string {
  const line = lineOf(error);
  return line ? `${message.replace(/\.$/, "")} (line ${line}).` : message;
}
