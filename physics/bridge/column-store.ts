// Columns that the kernel fills for a system. They are copied out, as the kernel's memory may move while the system runs.
import type { Kernel } from "../generated/bindings.ts";
import { viewsOf } from "./memory.ts";

export class ColumnStore {
  count = 0;
  /** The columns that are filled. */
  fetched = 0;
  /** The rows that each column has room for, here and in the kernel's table. */
  readonly stride: number;
  readonly columns: readonly Float64Array[];
  /** A system has them, and the kernel has yet to take them back. */
  isOut = false;

  /** What systems are given. */
  facade: object | undefined;
  readonly #all: Float64Array;

  constructor(columnCount: number, rows: number) {
    this.stride = rows + (rows >> 2) + 2;
    this.#all = new Float64Array(columnCount * this.stride);
    this.columns = Array.from({ length: columnCount }, (_, column) =>
      this.#all.subarray(column * this.stride, (column + 1) * this.stride),
    );
  }

  fits(rows: number): boolean {
    return rows <= this.stride && this.stride <= 2 * rows + 16;
  }

  /** Copies the columns from `first` up to `end` out of the kernel's table. */
  fetch(kernel: Kernel, first: number, end: number): void {
    this.fetched = end;
    const start = kernel.tableAddress() >>> 3;
    copy(
      viewsOf(kernel).numbers,
      start + first * this.stride,
      this.#all,
      first * this.stride,
      (end - first) * this.stride,
    );
  }

  send(kernel: Kernel, first: number, end: number): void {
    const start = kernel.reserveTable(this.#all.length) >>> 3;
    copy(
      this.#all,
      first * this.stride,
      viewsOf(kernel).numbers,
      start + first * this.stride,
      (end - first) * this.stride,
    );
  }
}

function copy(from: Float64Array, start: number, to: Float64Array, target: number, count: number): void {
  // Making a view costs as much as copying about this many.
  if (count > 100) to.set(from.subarray(start, start + count), target);
  else for (let i = 0; i < count; i++) to[target + i] = from[start + i];
}
