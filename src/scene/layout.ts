// A schema made ready for use. One entity's component, or one plugin's settings, is a row of cells in field order.
import type { Component } from "../../components/schema.ts";
import { type Cell, type Codec, codecOf } from "./codec.ts";
import { at, type Bag } from "./fault.ts";
import { Names } from "./names.ts";

export type Row = Cell[];

/** What input may name: a field, or a shorthand for several. */
export interface Key {
  readonly name: string;
  /** Shorthands come first, so that a field given by its own name is applied later and wins. */
  readonly rank: number;
  readonly slots: readonly number[];
  readonly codec: Codec;
  /** For a world point: by place in `slots`, the slot that names the entity in whose frame it is stored. */
  readonly frames?: readonly number[];
}

/** The field in `slot` applies only while the choice in `choice` is one of `allowed`. */
interface Condition {
  readonly slot: number;
  readonly choice: number;
  readonly allowed: readonly Cell[];
}

/** V8 stores a list of numbers in its own way. Starting from null makes all rows alike, and the code that reads them fast. */
const rowOf = (cells: Row): Row => [null, ...cells].slice(1);

export class Layout {
  readonly component: Component;
  readonly name: string;
  readonly fields: readonly string[];
  readonly codecs: readonly Codec[];
  readonly defaults: Readonly<Row>;
  /** What the columns hold for an entity without the component. */
  readonly blanks: Readonly<Row>;
  readonly keys: Names<Key>;
  readonly conditions: readonly Condition[];
  /** Groups of slots that exclude each other. */
  readonly alternatives: readonly (readonly number[])[];
  /** The slots that name an entity. */
  readonly references: readonly number[];
  /** Equal for equal schemas, which is how a snapshot knows that a plugin's have changed. */
  readonly signature: string;
  readonly #window = {};
  #shown: Readonly<Row> = [];

  constructor(component: Component) {
    const { name, fields, shorthands = {}, worldPoints = {}, alternatives = [] } = component;
    this.component = component;
    this.name = name;
    this.fields = Object.keys(fields);
    this.codecs = this.fields.map((field) => at(field, () => at("default", () => codecOf(fields[field]))));
    this.defaults = rowOf(this.codecs.map((codec) => codec.initial));
    this.blanks = rowOf(this.codecs.map((codec) => (codec.numeric ? 0 : codec.initial)));
    const slotOf = (field: string) => this.fields.indexOf(field);
    const spellings = [
      ...Object.entries(worldPoints).map(([key, frames]) => [key, Object.keys(frames)] as const),
      ...Object.entries(shorthands),
      ...this.fields.map((field) => [field, [field]] as const),
    ];
    this.keys = new Names(
      "field",
      spellings.map(([name, targets], rank) => {
        const slots = targets.map(slotOf);
        const frames = Object.hasOwn(worldPoints, name) ? Object.values(worldPoints[name]).map(slotOf) : undefined;
        return [name, { name, rank, slots, codec: this.codecs[slots[0]], frames }];
      }),
    );
    this.conditions = this.codecs.flatMap(({ field }, slot) =>
      Object.entries(field.when ?? {}).map(([on, choices]) => {
        const choice = slotOf(on);
        return { slot, choice, allowed: choices.map((value) => this.codecs[choice].read(value)) };
      }),
    );
    const standIns = Object.entries(fields).map(([name, field]) =>
      "insteadOf" in field && field.insteadOf ? [name, field.insteadOf] : [],
    );
    this.alternatives = [alternatives, ...standIns]
      .filter((group) => group.length > 0)
      .map((group) => group.map(slotOf));
    this.references = this.codecs.flatMap(({ kind }, slot) => (kind === "entity" ? [slot] : []));
    this.signature = JSON.stringify(fields);
    this.codecs.forEach(({ decode }, slot) => {
      Object.defineProperty(this.#window, this.fields[slot], {
        enumerable: true,
        get: () => decode(this.#shown[slot]),
      });
    });
  }

  values(row: Readonly<Row>): Record<string, unknown> {
    const values: Record<string, unknown> = {};
    for (let slot = 0; slot < row.length; slot++) values[this.fields[slot]] = this.codecs[slot].decode(row[slot]);
    return values;
  }

  /** Like `values` at no cost, and good only until the next call. */
  view(row: Readonly<Row>): Bag {
    this.#shown = row;
    return this.#window;
  }
}
