// A byte for each body, with what a pass over the pairs or the bodies asks first. They stay in the cache, so most of a
// still or sleeping heap is passed over without fetching a body.
import { LIST, Numbers } from "../world/list.ts";

/** Since the contacts were listed. */
export const MOVED: u8 = 1 << 0;
/** It is in a crowd, and too slow for an impact with any other such body. */
export const CALM: u8 = 1 << 1;
/** A hook looks at its contacts in every tick, whether it moved or not. */
export const WATCHED: u8 = 1 << 2;
/** The edits under way have voided its pairs. */
export const WITHDRAWN: u8 = 1 << 3;
export const ASLEEP: u8 = 1 << 4;

export const marks = changetype<Numbers<u8>>(memory.data(LIST));

export function isMarked(body: i32, any: u8): bool {
  return (marks.get(body) & any) !== 0;
}

export function eitherMarked(a: i32, b: i32, any: u8): bool {
  return ((marks.get(a) | marks.get(b)) & any) !== 0;
}

export function hasMoved(body: i32): bool {
  return isMarked(body, MOVED);
}

export function sleeps(body: i32): bool {
  return isMarked(body, ASLEEP);
}

export function mark(body: i32, added: u8): void {
  marks.set(body, marks.get(body) | added);
}

export function unmark(body: i32, removed: u8): void {
  marks.set(body, marks.get(body) & ~removed);
}

/** Whether what was listed for two bodies may be out of date. */
export function needsListing(a: i32, b: i32): bool {
  return eitherMarked(a, b, MOVED | WATCHED);
}

export function forgetMoves(): void {
  for (let body = 0; body < marks.length; body += 16) {
    v128.store(marks.address(body), v128.andnot(v128.load(marks.address(body)), i8x16.splat(MOVED | CALM)));
  }
}
