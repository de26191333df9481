// The live state as a scene.
import type { EntityInput } from "../../components/schema.ts";
import type { Simulation } from "../core/api.ts";
import { systemNames } from "../core/schedule/order.ts";
import type { State } from "../core/state.ts";
import { sameCell } from "./codec.ts";
import { type Bag, expected, Fault, under } from "./fault.ts";
import type { Layout, Row } from "./layout.ts";
import { readControl, readFeature, readPlot } from "./notes.ts";
import type { Piece } from "./part.ts";
import { VERSION } from "./scene.ts";
import type { SceneNotes } from "./types.ts";
import { writeCell } from "./variation.ts";

/** The values that differ from those in `start`. With `strict`, a number that JSON cannot hold is a fault. */
export function differences(layout: Layout, row: Readonly<Row>, start = layout.defaults, strict = false): Bag {
  const { codecs, fields, conditions, alternatives } = layout;
  // Of fields that exclude each other, the earlier may only follow from the later, as kg does from density.
  const outranked = alternatives.flatMap((group) => {
    const chosen = group.findLast((slot) => !sameCell(row[slot], layout.defaults[slot]));
    return chosen === undefined ? [] : group.filter((slot) => slot !== chosen);
  });
  const values: Record<string, unknown> = {};
  row.forEach((cell, slot) => {
    // A choice on which other fields depend is what a reader looks for first.
    const leads = start === layout.defaults && conditions.some(({ choice }) => choice === slot);
    if (sameCell(cell, start[slot]) && !leads) return;
    if (outranked.includes(slot)) return;
    if (conditions.some((when) => when.slot === slot && !when.allowed.includes(row[when.choice]))) return;
    const value = writeCell(codecs[slot], cell);
    if (typeof value !== "number")
      values[fields[slot]] = typeof value === "object" ? JSON.parse(JSON.stringify(value)) : value;
    else if (Number.isFinite(value) || value === codecs[slot].initial) values[fields[slot]] = value + 0;
    else if (strict && !Number.isNaN(codecs[slot].initial))
      throw under(expected("a finite number", value), layout.name, fields[slot]);
  });
  return values;
}

export function piecesOf({ reader, store }: State, entity: number): Piece[] {
  return reader.catalog.components.values.flatMap(({ layout }) => store.piece(entity, layout) ?? []);
}

export function writeEntity(state: State, entity: number, strict = false): EntityInput {
  const { reader } = state;
  const name = state.store.names[entity];
  const pieces = piecesOf(state, entity);
  const implied = pieces.flatMap(({ layout }) => reader.catalog.needsOf(layout).map((needed) => needed.layout));
  const written: Record<string, unknown> = { name };
  try {
    for (const { layout, row, preset: presetName } of pieces) {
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
  const systems = systemNames(state.reader.catalog);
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
