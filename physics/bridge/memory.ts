// Views of a kernel's memory. Any call into the kernel may grow that, which empties the views taken before it.
import type { Kernel } from "../generated/bindings.ts";

interface Views {
  readonly numbers: Float64Array;
  readonly integers: Int32Array;
  /** Laid out by one of the `Field` enums. */
  readonly record: Float64Array;
}

const known = new WeakMap<Kernel, Views>();

export function viewsOf(kernel: Kernel): Views {
  let views = known.get(kernel);
  if (!views || views.numbers.length === 0) {
    const numbers = new Float64Array(kernel.memory.buffer);
    views = {
      numbers,
      integers: new Int32Array(numbers.buffer),
      record: numbers.subarray(kernel.recordAddress() >>> 3),
    };
    known.set(kernel, views);
  }
  return views;
}

export const recordOf = (kernel: Kernel): Float64Array => viewsOf(kernel).record;

/** The first `length` numbers of the kernel's table, which is made that long if need be. */
export function tableOf(kernel: Kernel, length: number): Float64Array {
  const start = kernel.reserveTable(length) >>> 3;
  return viewsOf(kernel).numbers.subarray(start, start + length);
}

/** The rows that a call has just left in the table. */
export function rowsOf(kernel: Kernel, count: number, width: number): Float64Array[] {
  const table = tableOf(kernel, count * width).slice();
  return Array.from({ length: count }, (_, row) => table.subarray(row * width, (row + 1) * width));
}
