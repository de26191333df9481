// carom/import: levels from Tiled, LDtk, SVG, R.U.B.E. and PhysicsEditor, as scenes.
import { type Imported, type ImportOptions, readLevel } from "./read.ts";

export type { Imported, ImportOptions };

/** Reads a level editor's file. The scene keeps the file's units and axes. Bad input throws a CaromError. */
export function importScene(source: string | ArrayBuffer | ArrayBufferView, options: ImportOptions = {}): Imported {
  const { scene, warnings } = readLevel(source, options);
  return { scene, warnings };
}
