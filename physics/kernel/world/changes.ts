// The cache lines of the large lists that may differ from the base image, each with what it held there. Whatever is about
// to write to a record that was at rest notes it first, so an image can leave out all that has stayed at rest.
import { CACHE_LINE, LIST, List, Numbers, Storage } from "./list.ts";

@unmanaged
export class Line {
  first: v128;
  second: v128;
  third: v128;
  fourth: v128;
  list: Storage;
  index: i32;

  /** Where it is in its list. */
  @inline get home(): usize {
    return this.list.base + CACHE_LINE * this.index;
  }
}

export const originals = changetype<List<Line>>(memory.data(LIST));
/** For each line of the base: whether it is among `originals`. */
export const noted = changetype<Numbers<bool>>(memory.data(LIST));

/** These belong to the instance and not to its world, so no image has them. */
export let isTracking = false;
let mostOriginals = 0;
/** Counts the lines of every note, repeats included. */
export let linesNoted = 0;

export function startTracking(most: i32): void {
  isTracking = true;
  mostOriginals = most;
}

/** The next image is a full one. It is for a change too large to note, and for a list that gets shorter. */
export function stopTracking(): void {
  isTracking = false;
  originals.length = noted.length = 0;
}

export function copyLine(to: usize, from: usize): void {
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, 16), 16);
  v128.store(to, v128.load(from, 32), 32);
  v128.store(to, v128.load(from, 48), 48);
}

export function pushLine(lines: List<Line>, list: Storage, index: i32): void {
  const line = lines.push();
  line.list = list;
  line.index = index;
  copyLine(changetype<usize>(line), line.home);
}

export function noteLine(list: Storage, index: i32): void {
  if (!isTracking || index >= list.baseLines || noted.get(list.firstLine + index)) return;
  noted.set(list.firstLine + index, true);
  pushLine(originals, list, index);
  if (originals.length > mostOriginals) stopTracking();
}

/** Call it before the write. A record that is newer than the base needs no note. */
export function note(list: Storage, index: i32, count: i32 = 1): void {
  if (!isTracking) return;
  const end = <usize>(index + count) * list.stride;
  for (let at = (<usize>index * list.stride) & ~(CACHE_LINE - 1); at < end; at += CACHE_LINE) {
    linesNoted++;
    noteLine(list, <i32>(at / CACHE_LINE));
  }
}
