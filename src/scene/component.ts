// What input says about one component, or one plugin's settings, and the row that follows from it.
import { sameCell } from "./codec.ts";
import { type Bag, expected, Fault, isBag, under } from "./fault.ts";
import type { Layout, Row } from "./layout.ts";
import { fold, givenTwice, keyFault, type Names } from "./names.ts";
import type { Reader } from "./values.ts";
import {
  type Copy,
  jsonOf,
  readCell,
  readVariation,
  resolve,
  Varied,
  type Variety,
  variationKey,
  writeCell,
} from "./variation.ts";

export interface Preset {
  readonly name: string;
  readonly row: Readonly<Row>;
}

/** What reading needs to know beyond the schema. */
export interface Reading {
  presetsOf(layout: Layout): Names<Preset>;
  readonly readTemplate: Reader<unknown>;
}

export interface ComponentPatch {
  readonly layout: Layout;
  preset: Preset | Varied<Preset> | undefined;
  /** By the rank of the key: a cell, a `Varied` of cells, or undefined when left out. */
  readonly given: unknown[];
  varies: boolean;
}

/** One component of an entity, checked and ready to store. */
export interface Instance {
  readonly layout: Layout;
  readonly row: Readonly<Row>;
  readonly preset: string | undefined;
  /** The slots that still hold a world point, each with the slot that names its frame. `link` converts them. */
  readonly worldPoints?: readonly (readonly [slot: number, frame: number])[];
}

export function instanceIn(instances: readonly Instance[], layout: Layout): Instance | undefined {
  for (let i = 0; i < instances.length; i++) if (instances[i].layout === layout) return instances[i];
  return undefined;
}

const nameOf = (preset: Preset) => preset.name;

function readPreset(reading: Reading, layout: Layout, input: unknown, variety: Variety): ComponentPatch["preset"] {
  const presets = reading.presetsOf(layout);
  if (!variationKey(input)) return presets.need(input);
  return readVariation(input as Bag, variety, (name) => presets.need(name), nameOf);
}

const isPointLike = ({ keys }: Layout) =>
  keys.get("x")?.codec.kind === "number" && keys.get("y")?.codec.kind === "number";

export function readComponent(reading: Reading, layout: Layout, input: unknown, variety: Variety): ComponentPatch {
  if (Array.isArray(input) && input.length === 2 && isPointLike(layout)) {
    return readComponent(reading, layout, { x: input[0], y: input[1] }, variety);
  }
  const change: ComponentPatch = {
    layout,
    preset: undefined,
    given: new Array(layout.keys.values.length),
    varies: false,
  };
  if (!isBag(input)) {
    const hasPresets = reading.presetsOf(layout).names.length > 0;
    if (typeof input !== "string" || !hasPresets) {
      throw expected(`an object of ${layout.name}'s fields${hasPresets ? ", or a preset's name" : ""}`, input);
    }
    change.preset = readPreset(reading, layout, input, variety);
    return change;
  }
  for (const typed in input) {
    const value = input[typed];
    if (value === undefined) continue;
    try {
      const key = layout.keys.get(typed) ?? (fold(typed) === "preset" ? undefined : layout.keys.needKey(typed));
      if ((key ? change.given[key.rank] : change.preset) !== undefined) throw givenTwice(key?.name ?? "preset");
      if (key) {
        const { codec, rank, frames } = key;
        if (frames && variety === "none") throw keyFault(new Fault(`${key.name} works only in entities`));
        change.given[rank] = readCell(
          codec,
          value,
          variety,
          codec.kind === "template" ? reading.readTemplate : codec.read,
        );
      } else change.preset = readPreset(reading, layout, value, variety);
      change.varies ||= (key ? change.given[key.rank] : change.preset) instanceof Varied;
    } catch (error) {
      throw under(error, typed);
    }
  }
  return change;
}

/** The patch as a tidy scene writes it. */
export function writeComponent({ layout, preset, given }: ComponentPatch): unknown {
  const fields = layout.keys.values
    .filter(({ rank }) => given[rank] !== undefined)
    .map(({ name, rank, codec }) => [name, jsonOf(given[rank], (cell) => writeCell(codec, cell))]);
  if (preset && !(preset instanceof Varied) && fields.length === 0) return preset.name;
  return Object.fromEntries(preset ? [["preset", jsonOf(preset, nameOf)], ...fields] : fields);
}

function keepOneAlternative({ layout, given }: ComponentPatch, group: readonly number[], row: Row): void {
  const firstField = given.length - row.length;
  let winner: number | undefined;
  for (const slot of group) {
    if (given[firstField + slot] !== undefined && !Number.isNaN(row[slot])) winner ??= slot;
  }
  if (winner === undefined) return;
  for (const slot of group) if (slot !== winner) row[slot] = layout.defaults[slot];
}

/** A field that does not apply returns to its default. A new value for one would do nothing, so it is refused. */
function dropInapplicable(layout: Layout, row: Row, start: Readonly<Row>): void {
  for (const { slot, choice, allowed } of layout.conditions) {
    if (row[slot] === layout.defaults[slot] || allowed.includes(row[choice])) continue;
    if (!sameCell(row[slot], start[slot]) && !sameCell(row[slot], layout.defaults[slot])) {
      const { decode } = layout.codecs[choice];
      const problem = `applies only when ${layout.fields[choice]} is ${allowed.map(decode).join(" or ")}`;
      throw under(keyFault(new Fault(`${problem}, and it is ${decode(row[choice])}`)), layout.fields[slot]);
    }
    row[slot] = layout.defaults[slot];
  }
}

/** Lays the patch over its preset, or else over `base`, or else over the defaults. */
export function resolveComponent(change: ComponentPatch, copy: Copy, base?: Instance): Instance {
  const { layout, given } = change;
  const preset = resolve(change.preset, copy);
  const start = preset?.row ?? base?.row ?? layout.defaults;
  const row = start.slice();
  let worldPoints: Instance["worldPoints"];
  for (let rank = 0; rank < given.length; rank++) {
    if (given[rank] === undefined) continue;
    const cell = change.varies ? resolve(given[rank], copy) : given[rank];
    const { slots, frames } = layout.keys.values[rank];
    for (let i = 0; i < slots.length; i++) row[slots[i]] = cell;
    if (!frames) continue;
    const unnamed = (slot: number) => given[given.length - row.length + slot] === undefined;
    const points = slots.map((slot, i) => [slot, frames[i]] as const).filter(([slot]) => unnamed(slot));
    worldPoints = [...(worldPoints ?? []), ...points];
  }
  for (const group of layout.alternatives) keepOneAlternative(change, group, row);
  dropInapplicable(layout, row, start);
  return { layout, row, preset: preset?.name ?? base?.preset, worldPoints };
}

export function checkInstance({ layout, row }: Instance): void {
  for (const slot of layout.references) {
    if (row[slot] !== null || !(layout.codecs[slot].field as { required?: boolean }).required) continue;
    throw under(expected("an entity's name", undefined), layout.fields[slot]);
  }
  const fault = layout.component.check?.(layout.view(row) as never);
  if (fault) throw under(expected(fault.expected, layout.view(row)[fault.field]), fault.field);
}

/** For input that does not vary, and for trying out input that does. */
export const MIDDLE_COPY: Copy = { index: 0, count: 1, random: () => 0.5 };
