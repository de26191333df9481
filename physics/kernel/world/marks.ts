// A byte for each body, with what a pass over the pairs asks first. They stay in the cache, so most of a still heap is
// passed over without fetching a body.
import { LIST, Numbers } from "./list.ts";

/** Since the contacts were last updated. */
export const MOVED: u8 = 1 << 0;
/** Until the contacts are next updated: it is in a crowd, and too slow to pass through any other such body. */
export const SLOW: u8 = 1 << 1;
/** It is dynamic and asleep. */
export const ASLEEP: u8 = 1 << 2;
/** It is among `awakeBodies`. */
export const AWAKE: u8 = 1 << 3;
/** The edits under way have taken its shapes out of the broad phase. */
export const WITHDRAWN: u8 = 1 << 4;
/** A hook looks at its contacts in every tick, whether it moved or not. */
export const WATCHED: u8 = 1 << 5;
/** Until the contacts are next updated: its path needs no more than the boxes that it has. */
export const COVERED: u8 = 1 << 6;
/** While islands are being put to sleep, or ghosts or mechanisms are being found. */
export const VISITED: u8 = 1 << 7;

export const marks = changetype<Numbers<u8>>(memory.data(LIST));

export function isMarked(body: i32, any: u8): bool {
  return (marks.get(body) & any) !== 0;
}

// @inline
export function eitherMarked(a: i32, b: i32, any: u8): bool {
  return ((marks.get(a) | marks.get(b)) & any) !== 0;
}

export function mark(body: i32, added: u8): void {
  marks.set(body, marks.get(body) | added);
}

export function unmark(body: i32, removed: u8): void {
  marks.set(body, marks.get(body) & ~removed);
}

/** The bodies that are WATCHED. */
export const watchedBodies = changetype<Numbers<i32>>(memory.data(LIST));

export function setWatched(body: i32, watched: bool): void {
  if (isMarked(body, WATCHED) === watched) return;
  if (watched) {
    mark(body, WATCHED);
    watchedBodies.push(body);
    return;
  }
  unmark(body, WATCHED);
  let at = watchedBodies.length - 1;
  while (watchedBodies.get(at) !== body) at--;
  watchedBodies.set(at, watchedBodies.get(--watchedBodies.length));
}
