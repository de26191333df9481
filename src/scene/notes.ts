// The keys of a scene that are for the page: controls, featured values, the plot and the view.

import type { Catalog } from "./catalog.ts";
import { MIDDLE_COPY, readComponent, resolveComponent, writeComponent } from "./component.ts";
import { type EntityReader, writePatch } from "./entity.ts";
import { at, type Bag, expected, Fault, under } from "./fault.ts";
import type { Layout } from "./layout.ts";
import { fold, givenTwice } from "./names.ts";
import type { Scene, SceneControl, SceneFeature, ScenePlot } from "./types.ts";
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

const readSize = numberReader({ above: 0 });

export const readView = recordOf(
  { x: readNumber, y: readNumber, width: readSize, height: readSize },
  ...(["x", "y", "width", "height"] as const),
);

/** Settings by plugin name. */
export function readSettings(reader: EntityReader, input: unknown): Record<string, Bag> {
  const { plugins } = reader.catalog;
  const read = (settings: unknown, name: string) => {
    const change = readComponent(reader, plugins.need(name).layout, settings, "none");
    resolveComponent(change, MIDDLE_COPY);
    return writeComponent(change) as Bag;
  };
  return dictionaryOf(read, (key) => plugins.needKey(key).name)(input);
}

/** Presets by component. One may start from a preset of the component's own. */
export function readPresets(reader: EntityReader, input: unknown): Scene["presets"] {
  const { components } = reader.catalog;
  const readNamed = (named: unknown, component: string) => {
    const seen = new Set<string>();
    const read = (values: unknown, name: string) => {
      if (seen.has(fold(name))) throw givenTwice(name);
      seen.add(fold(name));
      const change = readComponent(reader, components.need(component).layout, readBag(values), "none");
      resolveComponent(change, MIDDLE_COPY);
      const written = writeComponent(change);
      return typeof written === "string" ? { preset: written } : (written as Bag);
    };
    return dictionaryOf(read)(named);
  };
  return dictionaryOf(readNamed, (key) => components.needKey(key).layout.name)(input);
}

export function readControl(reader: EntityReader, input: unknown): SceneControl {
  const readers = {
    label: readText,
    keys: readText,
    pointer: readText,
    thumb: readBoolean,
    set: dictionaryOf((patch) => writePatch(reader.read(patch))),
    configure: (settings: unknown) => readSettings(reader, settings),
  };
  const control = recordOf(readers, "label")(input);
  if (Object.keys(control).every((key) => key === "label" || key === "thumb"))
    throw new Fault("a control needs keys, pointer, set or configure");
  return control;
}

function fieldOf(layout: Layout, typed: string): string {
  const { name, slots } = at("field", () => layout.keys.need(typed));
  const fields = slots.map((slot) => layout.fields[slot]);
  if (fields[0] !== name) throw under(expected(fields.join(" or "), typed), "field");
  return name;
}

// The entities that these name are not checked, because they may come and go as the scene runs.
export function readFeature({ components, plugins }: Catalog, input: unknown): SceneFeature {
  const readers = {
    label: readText,
    entity: readName,
    component: (name: unknown) => components.need(name).layout.name,
    plugin: (name: unknown) => plugins.need(name).name,
    field: readText,
  };
  const feature = recordOf(readers, "field")(input);
  const { entity, component, plugin, field } = feature;
  if (plugin ? entity || component : !entity || !component) {
    throw new Fault('a featured value needs "entity" and "component", or else "plugin"');
  }
  return { ...feature, field: fieldOf((plugin ? plugins.need(plugin) : components.need(component)).layout, field) };
}

export function readPlot({ components }: Catalog, input: unknown): ScenePlot | string {
  if (typeof input === "string" && fold(input) === "energy") return "energy";
  const readers = {
    entities: listOf(readName),
    component: (name: unknown) => components.need(name).layout.name,
    field: readText,
  };
  const given = readBag(input, '"energy" or { entities, component, field }');
  const plot = recordOf(readers, "entities", "component", "field")(given);
  return { ...plot, field: fieldOf(components.need(plot.component).layout, plot.field) };
}
