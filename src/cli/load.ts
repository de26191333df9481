// From the command's arguments to a scene and its plugins.

import type { Plugin } from "../../api/plugin.ts";
import { isLevel } from "../import/formats.ts";
import { CaromError, createSimulation, parseScene, type Scene } from "../index.ts";
import { codeIn } from "../lab/scene-code.ts";
import { warningsOf } from "../lab/warnings.ts";
import { suggestion } from "../scene/names.ts";
import { textOf } from "../scene/text.ts";
import { bundle, type PluginSources } from "./bundle.ts";
import { evaluate } from "./evaluate.ts";
import { inFile, isFile, readBytes } from "./files.ts";
import { LevelFile } from "./levels.ts";
import type { Arguments } from "./options.ts";
import { warn } from "./terminal.ts";

export interface Loaded {
  readonly scene: Scene;
  readonly plugins: readonly Plugin[];
  readonly sources: PluginSources;
  /** The plugins as one module, for worker threads. */
  readonly code: string;
  /** Set if the scene was imported. */
  readonly level?: LevelFile;
  /** What the import left out. */
  readonly warnings: readonly string[];
}

const files = import.meta.glob<string>("../../scenes/*.json", { eager: true, query: "?raw", import: "default" });
export const presets = new Map(Object.entries(files).map(([path, text]) => [path.replace(/^.*\/|\.json$/g, ""), text]));

/** A file comes before a preset of the same name. */
async function sourceOf(name: string): Promise<Uint8Array | string> {
  if (isFile(name)) return readBytes(name);
  const preset = presets.get(name.toLowerCase());
  if (preset) return preset;
  const names = [...presets.keys()];
  const advice = suggestion(name, names) || ` The presets are ${names.join(", ")}.`;
  throw new CaromError(`"${name}" is neither a scene file nor a preset.${advice}`);
}

export async function sceneText(name: string): Promise<string> {
  const source = await sourceOf(name);
  return inFile(name, () => textOf(source));
}

export async function loadPlugins(sources: PluginSources): Promise<Omit<Loaded, "scene" | "warnings">> {
  const code = await bundle(sources);
  const plugins = await evaluate(code);
  inFile("--plugin", () => createSimulation({}, { plugins }));
  return { plugins, sources, code };
}

export async function load(args: Arguments, name = args.scene): Promise<Loaded> {
  if (name === undefined) throw new CaromError("expected a scene file or the name of a preset. See --help.");
  const source = await sourceOf(name);
  const files = args.all("plugin");
  if (typeof source !== "string" && inFile(name, () => isLevel(name, source))) {
    const loaded = await loadPlugins({ files, embedded: {} });
    const level = new LevelFile(name, args, loaded.plugins);
    const { scene, warnings } = await level.import(source);
    for (const warning of warnings) warn(warning);
    return { ...loaded, scene, level, warnings };
  }
  const stray = ["solid", "level"].find((option) => args.has(option));
  if (stray) throw new CaromError(`--${stray} is for a level editor's file, and ${name} is a scene`);

  const text = inFile(name, () => textOf(source));
  const embedded = inFile(name, () => codeIn(text));
  const withheld = args.has("allow-code") ? [] : Object.keys(embedded);
  const notice = `${name} holds code (${withheld.join(", ")}), which was not run. Read it, then pass --allow-code.`;
  const loaded = await loadPlugins({ files, embedded: withheld.length > 0 ? {} : embedded });
  const { plugins } = loaded;
  const scene = inFile(name, () => parseScene(text, { plugins }), withheld.length > 0 ? `\n${notice}` : "");
  if (withheld.length > 0) warn(notice);
  for (const { text } of warningsOf(createSimulation(scene, { plugins }))) warn(`${name}: warning: ${text}`);
  return { ...loaded, scene, warnings: [] };
}
