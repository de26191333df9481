// Hands a file to the reader for its format, and checks the scene that comes of it.
import type { Plugin } from "../../api/plugin.ts";
import { engine } from "../../systems/index.ts";
import { Catalog } from "../scene/catalog.ts";
import { CaromError } from "../scene/error.ts";
import { at, expected, Fault, publishing } from "../scene/fault.ts";
import { MAX_BYTES, tooLong } from "../scene/limits.ts";
import { readScene } from "../scene/scene.ts";
import { type SceneSource, textOf } from "../scene/text.ts";
import type { Scene } from "../scene/types.ts";
import { listOf, readText, recordOf } from "../scene/values.ts";
import { Data } from "./data.ts";
import { Files, type ParsedFile, parseFile, type ReadFile } from "./files.ts";
import { formatOf } from "./formats.ts";
import { readLdtk } from "./ldtk.ts";
import { type Frame, Level } from "./level.ts";
import { Budget } from "./limits.ts";
import { readPhysicsEditor } from "./physics-editor.ts";
import { readRube } from "./rube/bodies.ts";
import { Selection } from "./selection.ts";
import { readSvg } from "./svg/drawing.ts";
import { readTiled } from "./tiled/map.ts";
import { unpack } from "./unpack.ts";

export interface ImportOptions {
  /** The file's name, after which the scene is named. The format is told from the content. */
  readonly name?: string;
  /** Gives a file that the level refers to. The path starts from the level's own folder. */
  readonly read?: (path: string) => string | ArrayBuffer | ArrayBufferView | null | undefined;
  /** Tiled: layers whose every cell is solid. LDtk and SVG: the only layers, values, groups or ids that are. */
  readonly solid?: readonly string[];
  /** LDtk: the level, by default the first. PhysicsEditor: the shape, by default all. */
  readonly level?: string;
  /** Your plugins, so that properties can set their components too. */
  readonly plugins?: readonly Plugin[];
}

export interface Imported {
  readonly scene: Scene;
  /** What was left out, in sentences. */
  readonly warnings: string[];
}

const readNameOrNumber = (input: unknown) => (typeof input === "number" ? `${input}` : readText(input));

const readOptions = recordOf({
  name: readText,
  read(input: unknown) {
    if (typeof input !== "function") throw expected("a function from a path to the file's bytes", input);
    return input as ReadFile;
  },
  solid: (input: unknown) => listOf(readNameOrNumber, "a list of names")(typeof input === "string" ? [input] : input),
  level: readNameOrNumber,
  plugins: listOf((plugin) => plugin as Plugin, "a list of plugins"),
});

const unknownFormat = (found: string) =>
  new Fault(
    `unknown format: ${found}. Carom reads Tiled maps (.tmx, .tmj), LDtk projects (.ldtk), SVG, ` +
      "R.U.B.E.'s JSON export and PhysicsEditor's export for Phaser (Matter.js).",
  );

/** Inkscape's .svgz is gzip. */
function unzipped(source: SceneSource): SceneSource {
  const isView = ArrayBuffer.isView(source);
  if (!isView && !(source instanceof ArrayBuffer)) return source;
  const bytes = isView ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength) : new Uint8Array(source);
  const whole = bytes[0] === 0x1f && bytes[1] === 0x8b ? unpack(bytes, "gzip", MAX_BYTES) : bytes;
  if (!whole) throw tooLong();
  return whole;
}

function read(file: ParsedFile, level: Level, solid: Selection, chosen: string | undefined): Frame {
  const tag = file.xml?.name.replace(/^svg:/, "");
  const format = file.json ? formatOf(file.json) : /^(map|tileset|template)$/.test(tag ?? "") ? "tiled" : tag;
  const ignore = (option: string, isGiven: boolean) => {
    if (isGiven) level.warnings.add(`The option "${option}" does nothing for this format.`);
  };
  ignore("level", chosen !== undefined && format !== "ldtk" && format !== "physics-editor");
  ignore("solid", !solid.isEmpty && (format === "rube" || format === "physics-editor"));
  if (format === "tiled") return readTiled(file, level, solid);
  if (file.xml) {
    if (format === "svg") return readSvg(file.xml, file, level, solid);
    throw unknownFormat(`XML that starts with <${file.xml.name.slice(0, 60)}>`);
  }
  const root = new Data(file.json, file);
  if (format === "ldtk") return readLdtk(root, level, solid, chosen);
  if (format === "rube") return readRube(root, level);
  if (format === "physics-editor") return readPhysicsEditor(root, level, chosen);
  throw unknownFormat("entities" in file.json ? "this is a scene already, for parseScene" : "JSON of another kind");
}

/** `choices` are the names that the options could have picked. */
export function readLevel(
  source: SceneSource,
  options: ImportOptions,
): Imported & { choices: { solid: string[]; levels: string[] } } {
  return publishing(() => {
    const given = at("options", () => readOptions(options));
    const text = textOf(unzipped(source));
    if (!/^\s*[<{/]/.test(text))
      throw unknownFormat(text.trim() ? "this is neither XML nor a JSON object" : "the file is empty");
    const catalog = new Catalog(engine, given.plugins ?? []);
    const budget = new Budget();
    const level = new Level(catalog, budget, new Files(given.read, budget));
    const solid = new Selection(given.solid ?? []);
    const { levels = [], ...frame } = read(parseFile("", text, budget), level, solid, given.level);
    const name = frame.name || given.name?.replace(/^.*[\\/]/s, "").replace(/\.\w+$/, "") || undefined;

    // Through JSON, so that the scene is the one that its file would give.
    const json = JSON.stringify(level.finish({ ...frame, name }));
    if (json.length > MAX_BYTES) throw new Fault("the scene would be over the limit of 64 MB");
    const scene: Scene = JSON.parse(json);
    try {
      readScene(catalog, scene);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      const [key, index, ...field] = error.path;
      const entity = key === "entities" ? scene.entities?.[Number(index)]?.name : undefined;
      throw new CaromError(error.message, (entity ? [entity, ...field] : error.path).join("."));
    }
    return { scene, warnings: level.warnings.list(), choices: { solid: solid.choices, levels } };
  });
}
