// One component's columns in one world. A slot whose entity lacks the component holds blanks.
import type { Cell } from "../../scene/codec.ts";
import type { Layout, Row } from "../../scene/layout.ts";
import { LentRows } from "./lent-rows.ts";
import { type Column, PagedColumns } from "./pages.ts";
import { RowLog } from "./row-log.ts";

/** The order of a table's paged columns. */
export const PRESENT = 0;
export const PRESET = 1;
export const FIRST_FIELD = 2;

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
  /** Counts the calls of `columns`. */
  writeVersion = 0;
  /** The value of `State.systemRuns` at the last of them. */
  lentInRun = -1;
  /** Nothing checks the promise of `read`, so a plugin's own component is saved even if the promise is broken. */
  distrustReads = false;
  readonly paged: PagedColumns;
  /** The rows whose values changed, or whose entity gained or lost the component. */
  readonly written = new RowLog();
  readonly lent = new LentRows();
  #present: Float64Array = new Float64Array(0);

  constructor(layout: Layout) {
    this.layout = layout;
    this.columns = Object.fromEntries(layout.fields.map((field) => [field, [] as Column]));
    this.paged = new PagedColumns([0, undefined, ...layout.blanks], FIRST_FIELD);
  }

  has(entity: number): boolean {
    return entity < this.#present.length && this.#present[entity] === 1;
  }

  /** For reading only: every table that is not allocated shares these two. */
  borrow(zeros: Float64Array, nothings: Cell[]): void {
    this.layout.codecs.forEach(({ numeric }, slot) => {
      this.columns[this.layout.fields[slot]] = numeric ? zeros : nothings;
    });
  }

  resize(capacity: number): void {
    this.paged.resize(capacity);
    const { columns } = this.paged;
    this.#present = columns[PRESENT] as Float64Array;
    this.presets = columns[PRESET] as Table["presets"];
    this.arrays = columns.slice(FIRST_FIELD);
    this.layout.fields.forEach((field, slot) => {
      this.columns[field] = this.arrays[slot];
    });
    this.written.capacity = capacity;
    this.allocated = true;
  }

  row(entity: number): Row {
    const row = this.layout.blanks.slice();
    for (let slot = 0; slot < row.length; slot++) row[slot] = this.arrays[slot][entity];
    return row;
  }

  /** Adds the component, or replaces its values. */
  put(entity: number, row: Readonly<Row>, preset: string | undefined): void {
    if (!this.has(entity)) this.count++;
    this.#write(entity, 1, row, preset);
  }

  take(entity: number): void {
    this.count--;
    this.#write(entity, 0, this.layout.blanks, undefined);
  }

  markRow(entity: number): void {
    this.paged.markRow(entity);
    this.written.add(entity);
  }

  #write(entity: number, present: number, row: Readonly<Row>, preset: string | undefined): void {
    const { arrays } = this;
    const { codecs } = this.layout;
    for (let slot = 0; slot < arrays.length; slot++) {
      // Two statements, so that each sees one kind of array and stays fast.
      if (codecs[slot].numeric) (arrays[slot] as Float64Array)[entity] = row[slot] as number;
      else (arrays[slot] as Cell[])[entity] = row[slot];
    }
    this.#present[entity] = present;
    this.presets[entity] = preset;
    this.markRow(entity);
  }
}
