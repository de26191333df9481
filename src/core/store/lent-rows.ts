// Finds the rows that were written through lent columns, so that the physics need not take in the whole world again.
import type { Cell } from "../../scene/codec.ts";
import type { Column } from "./pages.ts";
import type { Store } from "./store.ts";
import type { Table } from "./table.ts";

// Numbers and other cells have a function each, so that its loop sees one kind of array.
function syncNumbers(
  column: Float64Array,
  copy: Float64Array,
  rows: Int32Array,
  marks: Uint8Array,
  mark: number,
): void {
  for (let i = 0; i < rows.length; i++) {
    const e = rows[i];
    if (column[e] === copy[e] || Object.is(column[e], copy[e])) continue;
    copy[e] = column[e];
    marks[e] |= mark;
  }
}

function syncCells(column: Cell[], copy: Cell[], rows: Int32Array, marks: Uint8Array, mark: number): void {
  for (let i = 0; i < rows.length; i++) {
    const e = rows[i];
    if (column[e] === copy[e]) continue;
    copy[e] = column[e];
    marks[e] |= mark;
  }
}

export class LentRows {
  /** The table's `writeVersion` from which on the marks are complete. */
  since = Number.NaN;
  /** Its rows have been asked for. Until then, lending costs nothing. */
  #isFollowed = false;
  /** The columns have been lent, and may differ from their copies in any row. */
  #isOut = false;
  /** The version of the table's log at which they last did not. */
  #copiedAt = -1;
  readonly #singleRows = new Set<number>();
  #copies: Column[] = [];
  #marks = new Uint8Array(0);

  /** Call before the columns are lent. `isHeld`: the running system has had them before. */
  lend(table: Table, store: Store, isHeld: boolean): void {
    if (!this.#isFollowed || (this.#isOut && isHeld)) return;
    this.#sync(
      table.arrays,
      (this.#isOut ? undefined : table.written.since(this.#copiedAt)) ?? store.entitiesWith(table),
    );
    this.#isOut = true;
  }

  lendRow(row: number): void {
    this.#singleRows.add(row);
  }

  /** The rows that have changed since the last call. A system that holds the columns may go on writing. */
  take(table: Table, store: Store, isHeld: boolean): number[] {
    const taken = [...this.#singleRows];
    this.#singleRows.clear();
    if (this.#isOut) {
      const all = store.entitiesWith(table);
      this.#sync(table.arrays, all);
      const marks = this.#marks;
      for (let i = 0; i < all.length; i++) if (marks[all[i]]) taken.push(all[i]);
      for (const e of taken) marks[e] = 0;
      this.#copiedAt = table.written.version;
    }
    this.#isFollowed = true;
    this.#isOut &&= isHeld;
    return taken;
  }

  /** For a table that has been restored. */
  reset(table: Table): void {
    this.#isOut = false;
    if (this.#isFollowed) this.since = table.writeVersion;
  }

  /** Brings the copies up to date, and marks the rows that differed if the columns are out. */
  #sync(columns: readonly Column[], rows: Int32Array): void {
    if (this.#marks.length < columns[0].length) {
      // The rows that differed can no longer be told.
      if (this.#isOut) this.since = Number.NaN;
      this.#copies = columns.map((column) => column.slice());
      this.#marks = new Uint8Array(columns[0].length);
    }
    const copies = this.#copies;
    const marks = this.#marks;
    const mark = Number(this.#isOut);
    for (let slot = 0; slot < columns.length; slot++) {
      const column = columns[slot];
      if (Array.isArray(column)) syncCells(column, copies[slot] as Cell[], rows, marks, mark);
      else syncNumbers(column, copies[slot] as Float64Array, rows, marks, mark);
    }
  }
}
