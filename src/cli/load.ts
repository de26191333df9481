// From the command's arguments to a scene and its plugins.

import type { Plugin } from "../../api/plugin.ts";
import { CaromError, createSimulation, parseScene, type Scene } from "../index.ts";
import { codeIn } from "../lab/scene-code.ts";
import { warningsOf } from "../lab/warnings.ts";
import { suggestion } from "../scene/names.ts";
import { textOf } from "../scene/text.ts";
import { bundle, type PluginSources } from "./bundle.ts";
import { evaluate } from "./evaluate.ts";
import { isFile, readBytes } from "./files.ts";
import type { Arguments } from "./options.ts";
import { warn } from "./terminal.ts";

export interface Loaded {
  readonly scene: Scene;
  readonly plugins: readonly Plugin[];
  readonly sources: PluginSources;
  /** The plugins as one module, for worker threads. */
  readonly code: string;
}

const files = import.meta.glob<string>("../../scenes/*.json", { eager: true, query: "?raw", import: "default" });
export const presets = new Map(Object.entries(files).map(([path, text]) => [path.replace(/^.*\/|\.json$/g, ""), text]));

function inFile<Result>(name: string, read: () => Result, advice = ""): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof CaromError ? new CaromError(`${name}: ${error.message}${advice}`) : error;
  }
}

/** A file comes before a preset of the same name. */
export async function sceneText(name: string): Promise<string> {
  if (isFile(name)) {
    const bytes = await readBytes(name);
    return inFile(name, () => textOf(bytes));
  }
  const preset = presets.get(name.toLowerCase());
  if (preset) return preset;
  const names = [...presets.keys()];
  const advice = suggestion(name, names) || ` The presets are ${names.join(", ")}.`;
  throw new CaromError(`"${name}" is neither a scene file nor a preset.${advice}`);
}

export async function load(args: Arguments, name = args.scene): Promise<Loaded> {
  if (name === undefined) throw new CaromError("expected a scene file or the name of a preset. See --help.");
  const text = await sceneText(name);
  const embedded = inFile(name, () => codeIn(text));
  const withheld = args.has("allow-code") ? [] : Object.keys(embedded);
  const notice = `${name} holds code (${withheld.join(", ")}), which was not run. Read it, then pass --allow-code.`;
  const sources = { files: args.all("plugin"), embedded: withheld.length > 0 ? {} : embedded };
  const code = await bundle(sources);
  const plugins = await evaluate(code);
  inFile("--plugin", () => createSimulation({}, { plugins }));
  const scene = inFile(name, () => parseScene(text, { plugins }), withheld.length > 0 ? `\n${notice}` : "");
  if (withheld.length > 0) warn(notice);
  for (const { text } of warningsOf(createSimulation(scene, { plugins }))) warn(`${name}: warning: ${text}`);
  return { scene, plugins, sources, code };
}
