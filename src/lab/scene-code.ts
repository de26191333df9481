import { parseScene } from "../index.ts";
import { fold } from "../scene/names.ts";
import { readJson, type SceneSource } from "../scene/text.ts";

/** A scene's plugin sources, by file name. The rest cannot be checked without the components that they define. */
export function codeIn(source: SceneSource): Readonly<Record<string, string>> {
  const code = Object.entries(readJson(source) ?? {}).filter(([key]) => fold(key) === "code");
  return parseScene(JSON.stringify(Object.fromEntries(code))).code ?? {};
}
