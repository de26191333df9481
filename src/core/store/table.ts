// One component's columns in one world. A slot whose entity lacks the component holds blanks.
import type { Cell } from "../../scene/codec.ts";
import type { Layout, Row } from "../../scene/layout.ts";

export type Column = Float64Array | Cell[];

export class Table {
  readonly layout: Layout;
  /** By field name, as systems get them. */
  readonly columns: Record<string, Column>;
  /** By slot of the layout. Empty until the component is first used, since most never are. */
  arrays: Column[] = [];
  /** By entity: the preset that it started from. */
  presets: (string | undefined)[] = [];
  allocated = false;
  /** How many entities have the component. */
  count = 0;
  /** Rises whenever an entity gains or loses it. */
  membership = 0;
  writeVersion = 0;
  changeVersion = 0;
  /** Where bitECS keeps its bit. Until the first entity gets the component, the bit is 0. */
  masks: number[] = [];
  bit = 0;
  /** What bitECS knows it by. */
  readonly token = {};

  private readonly slots: { readonly serials: Float64Array };

  constructor(layout: Layout, slots: Table["slots"]) {
    this.slots = slots;
    this.layout = layout;
    this.columns = Object.fromEntries(layout.fields.map((field) => [field, [] as Column]));
  }

  /** bitECS numbers its entities from 1. A free slot may still be marked: see `Store.destroy`. */
  isMarked(entity: number): boolean {
    return this.bit !== 0 && (this.masks[entity + 1] & this.bit) !== 0;
  }

  has(entity: number): boolean {
    return this.isMarked(entity) && this.slots.serials[entity] !== 0;
  }

  /** For reading only: every table that is not allocated shares these two. */
  borrow(zeros: Float64Array, nothings: Cell[]): void {
    this.layout.codecs.forEach(({ numeric }, slot) => {
      this.columns[this.layout.fields[slot]] = numeric ? zeros : nothings;
    });
  }

  resize(capacity: number): void {
    const lengthened = <T>(old: T[], blank: T) => old.concat(new Array(capacity - old.length).fill(blank));
    this.arrays = this.layout.codecs.map(({ numeric, initial }, slot) => {
      const old = this.arrays[slot] ?? [];
      const column = numeric ? new Float64Array(capacity) : lengthened(old as Cell[], initial);
      if (column instanceof Float64Array) column.set(old as Float64Array);
      this.columns[this.layout.fields[slot]] = column;
      return column;
    });
    this.presets = lengthened(this.presets, undefined);
    this.allocated = true;
  }

  row(entity: number): Row {
    return this.arrays.map((column) => column[entity]);
  }

  write(entity: number, row: Readonly<Row>, preset: string | undefined): void {
    const { arrays } = this;
    const { codecs } = this.layout;
    for (let slot = 0; slot < arrays.length; slot++) {
      // Two statements, so that each sees one kind of array and stays fast.
      if (codecs[slot].numeric) (arrays[slot] as Float64Array)[entity] = row[slot] as number;
      else (arrays[slot] as Cell[])[entity] = row[slot];
    }
    this.presets[entity] = preset;
  }
}
