// Tells the formats apart. It loads no reader, so the command and the page can ask before they load any.
import { type Bag, isBag } from "../scene/fault.ts";
import { parseJson, type SceneSource, textOf } from "../scene/text.ts";

export type JsonFormat = "tiled" | "ldtk" | "rube" | "physics-editor";

/** Top-level keys that no scene has. */
const KEYS: Record<JsonFormat, string[]> = {
  tiled: ["tiledversion", "tilewidth", "tilesets"],
  ldtk: ["__header__", "jsonVersion", "layerInstances"],
  rube: ["body", "velocityIterations", "metaworld"],
  "physics-editor": ["generator_info"],
};
const ANY_KEY = new RegExp(`"(${Object.values(KEYS).flat().join("|")}|fixtures)"`);

/** Endings that are never a scene's or a plugin's. */
export const LEVEL_ENDINGS = [".tmx", ".tmj", ".ldtk", ".ldtkl", ".svg", ".svgz", ".rube"];
/** Those of the files that a level refers to. */
export const REFERRED_ENDINGS = [".tsx", ".tsj", ".tx", ".tj"];

export const hasEnding = (name: string, endings: readonly string[]): boolean =>
  endings.some((ending) => name.toLowerCase().endsWith(ending));

export const isXml = (text: string): boolean => /^\s*</.test(text);

export function formatOf(json: Bag): JsonFormat | undefined {
  if (Object.values(json).some((value) => isBag(value) && Array.isArray(value.fixtures))) return "physics-editor";
  return (Object.keys(KEYS) as JsonFormat[]).find((format) => KEYS[format].some((key) => Object.hasOwn(json, key)));
}

/** Whether a file is for `importScene`, not `parseScene`. */
export function isLevel(name: string, source: SceneSource): boolean {
  if (hasEnding(name, [...LEVEL_ENDINGS, ...REFERRED_ENDINGS])) return true;
  const text = textOf(source);
  if (isXml(text)) return true;
  const json = ANY_KEY.test(text) && parseJson(text);
  return isBag(json) && !("entities" in json) && formatOf(json) !== undefined;
}

/** Whether it is one of Tiled's tilesets or templates, which may also be saved as .json or .xml. */
export const isReferred = (name: string, source: SceneSource): boolean =>
  hasEnding(name, REFERRED_ENDINGS) ||
  (hasEnding(name, [".json", ".xml"]) &&
    /^(?!.*(<map|"layers")).*?(<tileset|"tilecount"|"template")/s.test(textOf(source)));
