// The live state as a scene.
import type { EntityInput } from "../../components/schema.ts";
import type { Instance } from "../scene/component.ts";
import { Fault, under } from "../scene/fault.ts";
import { readControl, readFeature, readPlot } from "../scene/notes.ts";
import { VERSION } from "../scene/scene.ts";
import type { SceneNotes } from "../scene/types.ts";
import { differences } from "../scene/write.ts";
import type { Simulation } from "./api.ts";
import type { State } from "./state.ts";

export function instancesOf({ reader, store }: State, entity: number): Instance[] {
  return reader.catalog.components.values.flatMap(({ layout }) => store.instance(entity, layout) ?? []);
}

export function writeEntity(state: State, entity: number, strict = false): EntityInput {
  const { reader } = state;
  const name = state.store.slots.names[entity];
  const instances = instancesOf(state, entity);
  const implied = instances.flatMap(({ layout }) => reader.catalog.needsOf(layout).map((needed) => needed.layout));
  const written: Record<string, unknown> = { name };
  try {
    for (const { layout, row, preset: presetName } of instances) {
      const preset = presetName === undefined ? undefined : reader.presetsOf(layout).get(presetName);
      const values = differences(layout, row, preset?.row, strict);
      const isPlain = Object.keys(values).length === 0;
      if (preset) written[layout.name] = isPlain ? preset.name : { preset: preset.name, ...values };
      else if (!isPlain || !implied.includes(layout)) written[layout.name] = values;
    }
  } catch (error) {
    throw under(error, name);
  }
  return written;
}

/** Leaves out what refers to plugins or fields that have since gone, so that the scene still loads. */
function currentNotes({ notes, reader }: State): SceneNotes {
  const holds = (read: (input: unknown) => unknown) => (input: unknown) => {
    try {
      return read(input) !== undefined;
    } catch (error) {
      if (error instanceof Fault) return false;
      throw error;
    }
  };
  const { catalog } = reader;
  const presets = Object.entries(notes.presets ?? {}).flatMap(([component, named]) => {
    const layout = catalog.components.get(component)?.layout;
    if (!layout) return [];
    const values = (name: string) => differences(layout, reader.presetsOf(layout).need(name).row);
    return [[layout.name, Object.fromEntries(Object.keys(named).map((name) => [name, values(name)]))]];
  });
  const current = {
    ...notes,
    presets: notes.presets && Object.fromEntries(presets),
    controls: notes.controls?.filter(holds((input) => readControl(reader, input))),
    featured: notes.featured?.filter(holds((input) => readFeature(catalog, input))),
    plot: holds((input) => readPlot(catalog, input))(notes.plot) ? notes.plot : undefined,
  };
  return JSON.parse(JSON.stringify(current));
}

export function writeScene(state: State): ReturnType<Simulation["toScene"]> {
  const members = [...state.plan.members.values()];
  const plugins = members.filter(({ known }) => known.origin === "user").map(({ known }) => known.name);
  const settings = members
    .map(({ known, row }) => ({ known, values: differences(known.layout, row) }))
    .filter(({ known, values }) => known.origin === "extra" || Object.keys(values).length > 0)
    .map(({ known, values }) => [known.name, values]);
  const systems = state.reader.catalog.systemNames;
  const order = state.plan.order.filter((name) => systems.includes(name));
  const { $schema, ...notes } = currentNotes(state);
  return {
    ...($schema !== undefined && { $schema }),
    version: VERSION,
    ...notes,
    ...(plugins.length > 0 && { plugins }),
    ...(settings.length > 0 && { settings: Object.fromEntries(settings) }),
    ...(order.length > 0 && { order }),
    entities: Array.from(state.store.select(), (entity) => writeEntity(state, entity, true)),
  };
}
