// Reading a scene that may need code which is not there.
import type { Plugin } from "../../api/plugin.ts";
import { CaromError, parseScene, type Scene } from "../index.ts";
import { fold } from "../scene/names.ts";
import { readJson, type SceneSource } from "../scene/text.ts";
import { keyIn, loadLeniently, merged, type Split } from "./authoring/dormant.ts";

/** A scene's plugin sources, by file name. The rest cannot be checked without the components that they define. */
export function codeIn(source: SceneSource): Readonly<Record<string, string>> {
  const code = Object.entries(readJson(source) ?? {}).filter(([key]) => fold(key) === "code");
  return parseScene(JSON.stringify(Object.fromEntries(code))).code ?? {};
}

/** In a scene that names no code, a fault is a mistake unless it is a name that resembles none of those known. */
export function hasMistake(scene: Scene, faults: readonly { readonly reason: string }[]): boolean {
  const namesCode = ["plugins", "code"].some((key) => keyIn(scene, key));
  return (
    !namesCode && faults.some(({ reason }) => !/^unknown (component|plugin|system) .*Expected one of/.test(reason))
  );
}

/** As `parseScene`, but what these plugins cannot run stays as it was written. `isOwnWork`: even a mistake does. */
export function parseLeniently(source: SceneSource, plugins: readonly Plugin[], isOwnWork = false): Scene {
  try {
    return parseScene(source, { plugins });
  } catch (strict) {
    const scene = readJson(source) as Scene;
    let split: Split;
    try {
      split = loadLeniently(scene, plugins);
    } catch (error) {
      // Only the first has a line and a column, but its fault may be one that could have been set aside.
      throw error instanceof CaromError && error.path !== (strict as CaromError).path ? error : strict;
    }
    const { live, held, heldOf } = split;
    if (!isOwnWork && hasMistake(scene, [...held, ...[...heldOf.values()].flat()])) throw strict;
    const tidy = parseScene(JSON.stringify(live), { plugins });
    const entities = tidy.entities?.map((entity, place) => merged(entity, heldOf.get(place) ?? []));
    return merged({ ...tidy, entities }, held);
  }
}
