// Checks a whole scene, whether it came as text or as an object.

import type { Catalog, KnownPlugin } from "./catalog.ts";
import type { Instance } from "./component.ts";
import { EntityReader, type Patch } from "./entity.ts";
import { type Draft, expand } from "./expand.ts";
import { at, expected, Fault, show } from "./fault.ts";
import { MAX_ENTITIES, tooManyEntities } from "./limits.ts";
import { fold, Names, suggestion } from "./names.ts";
import { readControl, readFeature, readPlot, readPresets, readSettings, readView } from "./notes.ts";
import { checkReferences } from "./references.ts";
import type { Scene } from "./types.ts";
import {
  dictionaryOf,
  listOf,
  numberReader,
  readBag,
  readBoolean,
  readName,
  readNumber,
  readText,
  recordOf,
} from "./values.ts";

export const VERSION = 1;

export interface ReadScene {
  /** With every key and value in its proper form. */
  readonly tidy: Omit<Scene, "entities">;
  readonly patches: readonly Patch[] | undefined;
  readonly reader: EntityReader;
  /** The plugins that are present, with their settings. */
  readonly present: ReadonlyMap<KnownPlugin, Instance>;
  readonly drafts: readonly Draft[];
  /** How many names have been generated. */
  readonly generated: number;
}

function readVersion(input: unknown): number {
  const version = readNumber(input);
  if (version === VERSION) return version;
  if (version < VERSION) throw expected(`${VERSION}`, input);
  throw new Fault(
    `this scene is version ${version}, newer than the version ${VERSION} that this Carom reads. Update Carom.`,
  );
}

function readPluginName({ plugins }: Catalog, input: unknown): string {
  const name = readText(input);
  const known = plugins.get(name);
  if (known) return known.name;
  throw new Fault(`the scene needs the plugin ${show(name)}, which is not loaded.${suggestion(name, plugins.names)}`);
}

export function readOrder(catalog: Catalog, input: unknown): string[] {
  const systems = new Names(
    "system",
    catalog.systemNames.map((name) => [name, name]),
  );
  // A name may come twice, since a plugin may use it in two phases.
  return listOf((name) => systems.need(name), "a list of system names")(input);
}

export function readScene(catalog: Catalog, input: unknown): ReadScene {
  const given = readBag(input, `a scene, as an object${typeof input === "string" ? " (parseScene reads text)" : ""}`);
  // A newer scene may have keys that are unknown here, and its version is the better explanation.
  const versionKey = Object.keys(given).find((key) => fold(key) === "version" && given[key] !== undefined);
  if (versionKey) at(versionKey, () => readVersion(given[versionKey]));
  let reader = new EntityReader(catalog);
  // In this order: a missing plugin explains an unknown component, and entities use the presets.
  const { entities: patches, ...tidy } = recordOf({
    $schema: readText,
    version: readVersion,
    name: readText,
    description: readText,
    hint: readText,
    seed: numberReader({ integer: true }),
    tickRate: numberReader({ min: 20, max: 480 }),
    yDown: readBoolean,
    view: readView,
    follow: readName,
    plugins: listOf((name) => readPluginName(catalog, name), "a list of plugin names"),
    code: dictionaryOf(readText),
    presets(input: unknown) {
      const presets = readPresets(reader, input);
      reader = new EntityReader(catalog, presets);
      return presets;
    },
    settings: (input: unknown) => readSettings(reader, input),
    order: (input: unknown) => readOrder(catalog, input),
    controls: listOf((input) => readControl(reader, input)),
    featured: listOf((input) => readFeature(catalog, input)),
    plot: (input: unknown) => readPlot(catalog, input),
    entities(input: unknown) {
      if (Array.isArray(input) && input.length > MAX_ENTITIES) throw tooManyEntities();
      return listOf((entity) => reader.read(entity, true), "a list of entities")(input);
    },
  })(given);
  const { drafts, names, generated } = expand(reader, patches ?? [], tidy.seed ?? 1);

  const settings = new Map(Object.entries(tidy.settings ?? {}));
  const mentioned = new Set([...settings.keys(), ...(tidy.plugins ?? [])]);
  for (const layout of new Set(patches?.flatMap(({ changes }) => changes.map(({ layout }) => layout)))) {
    for (const used of [{ layout }, ...catalog.needsOf(layout)])
      mentioned.add(catalog.extraOf(used.layout)?.name ?? "");
  }
  const plugins = catalog.plugins.values.filter(({ name, origin }) => origin !== "extra" || mentioned.has(name));
  const present = new Map(
    plugins.map((known) => [known, reader.salvage(known.layout, settings.get(known.name) ?? {})]),
  );
  at("settings", () => {
    for (const instance of present.values()) checkReferences(instance, names);
  });
  return { tidy, patches, reader, present, drafts, generated };
}
