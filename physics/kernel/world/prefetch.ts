// A loop that works on records waits for them one or two at a time. A loop that only reads a word of each has dozens
// on their way at once, so in a world too large for the cache it pays to run one first.

import { CACHE_LINE } from "../world/list.ts";
import { awakeBodies } from "./body.ts";

/** Fewer bodies than this stay in the cache by themselves. */
const MANY_BODIES = 4096;
/** How many records are fetched ahead at a time. */
export const BATCH = 128;

/** WebAssembly has no instruction for this, and a load whose value goes nowhere is dropped. */
const sink = memory.data(4, 4);

export function outgrowsCache(): bool {
  return awakeBodies.length > MANY_BODIES;
}

/** Reads from the first `lines` cache lines of a record. Pass the sum of what it returns to `fetched`. */
// @inline
export function prefetch<T>(record: T, lines: i32): i32 {
  const address = changetype<usize>(record);
  let sum = load<i32>(address);
  if (lines > 1) sum += load<i32>(address, CACHE_LINE);
  if (lines > 2) sum += load<i32>(address, 2 * CACHE_LINE);
  if (lines > 3) sum += load<i32>(address, 3 * CACHE_LINE);
  return sum;
}

export function fetched(sum: i32): void {
  store<i32>(sink, sum);
}
