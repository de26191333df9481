// Growable arrays in the kernel's memory. A list moves when it grows, so an element fetched before a push is stale
// after it, and whatever outlives a call refers to elements by index.
import { onOutOfMemory } from "../host.ts";

@unmanaged
export class Storage {
  base: usize;
  length: i32;
  capacity: i32;
  /** Bytes per element, or 0 before the first use. */
  stride: i32;
  /** How many of its cache lines an overlay may leave to the base image, and where they are among those of all lists. */
  baseLines: i32;
  firstLine: i32;
}

/** As `baseLines`: the list belongs to the instance, and no overlay has or changes it. */
export const PRIVATE = i32.MAX_VALUE;

@unmanaged
export class List<T> extends Storage {
  @inline at(index: i32): T {
    assert(<u32>index <= <u32>this.capacity, "an index is outside its list");
    return changetype<T>(this.base + <usize>index * strideOf<T>());
  }
  @inline indexOf(element: T): i32 {
    return <i32>((changetype<usize>(element) - this.base) / strideOf<T>());
  }
  @inline reserve(count: i32): void {
    if (count > this.capacity) grow(this, count, <i32>strideOf<T>());
  }
  /** The new element is not cleared. */
  @inline push(): T {
    this.reserve(this.length + 1);
    return this.at(this.length++);
  }
  @inline resize(count: i32): void {
    this.reserve(count);
    this.length = count;
  }
  @inline removeBySwap(index: i32): void {
    copy<T>(this.at(index), this.at(--this.length));
  }
}

@unmanaged
export class Numbers<T> extends Storage {
  @inline address(index: i32): usize {
    assert(<u32>index <= <u32>this.capacity, "an index is outside its list");
    return this.base + <usize>index * sizeof<T>();
  }
  @inline get(index: i32): T {
    return load<T>(this.address(index));
  }
  @inline set(index: i32, value: T): void {
    store<T>(this.address(index), value);
  }
  @inline reserve(count: i32): void {
    if (count > this.capacity) grow(this, count, <i32>sizeof<T>());
  }
  /** Not inlined: it has so many callers that this would add half a kilobyte to the package, and save under 1% of a tick. */
  push(value: T): void {
    this.reserve(this.length + 1);
    this.set(this.length++, value);
  }
  @inline resize(count: i32): void {
    this.reserve(count);
    this.length = count;
  }
  zeros(count: i32): void {
    this.resize(count);
    memory.fill(this.base, 0, <usize>count * sizeof<T>());
  }
}

/** The bytes of a list's header, for `memory.data`. */
export const LIST = 24;

function strideOf<T>(): usize {
  return (offsetof<T>() + 7) & ~7;
}

// For one record, a loop is several times as fast as `memory.copy` or `memory.fill`, which leave WebAssembly.
export function copy<T>(to: T, from: T): void {
  for (let at: usize = 0; at < strideOf<T>(); at += 8) {
    store<u64>(changetype<usize>(to) + at, load<u64>(changetype<usize>(from) + at));
  }
}

export function swap<T>(one: T, other: T): void {
  for (let at: usize = 0; at < strideOf<T>(); at += 8) {
    const word = load<u64>(changetype<usize>(one) + at);
    store<u64>(changetype<usize>(one) + at, load<u64>(changetype<usize>(other) + at));
    store<u64>(changetype<usize>(other) + at, word);
  }
}

export function clear<T>(record: T): void {
  for (let at: usize = 0; at < strideOf<T>(); at += 8) store<u64>(changetype<usize>(record) + at, 0);
}

@unmanaged
class Arena {
  top: usize;
  /** Whether a list has moved and left a hole. */
  holed: bool;
  count: i32;
}

/** Well above the number that the kernel declares. */
const MAX_LISTS = 160;
const arena = changetype<Arena>(memory.data(16));
/** The lists in use, in the order of their storage. */
const registry = memory.data(4 * MAX_LISTS, 4);
export const CACHE_LINE: usize = 64;

export function listCount(): i32 {
  return arena.count;
}

export function listAt(index: i32): Storage {
  return load<Storage>(registry + 4 * index);
}

export function listAddress(index: i32): usize {
  return listAt(index).base;
}

export function listBytes(index: i32): usize {
  return <usize>listAt(index).length * <usize>listAt(index).stride;
}

/** Everything but the lists' contents lies below this address. */
export function staticBytes(): usize {
  return __heap_base;
}

/** Gives a list room at `address`, which becomes the top of the arena. Vector loads may overrun by a cache line. */
function lay(list: Storage, address: usize): void {
  list.base = (address + CACHE_LINE - 1) & ~(CACHE_LINE - 1);
  const top = <u64>list.base + <u64>list.capacity * <u64>list.stride + CACHE_LINE;
  const missingPages = <i32>((top + 0xffff) >> 16) - memory.size();
  if (missingPages > 0 && memory.grow(missingPages) < 0) onOutOfMemory();
  arena.top = <usize>top;
}

function grow(list: Storage, count: i32, stride: i32): void {
  move(list, max(count, list.capacity + (list.capacity >> 2)) + 16, stride);
}

function move(list: Storage, capacity: i32, stride: i32): void {
  let index = 0;
  while (index < arena.count && listAt(index) !== list) index++;
  if (index === arena.count) arena.count++;
  assert(arena.count <= MAX_LISTS);
  const oldBase = list.base;
  const onTop = list.stride !== 0 && index === arena.count - 1;
  if (list.stride !== 0 && !onTop) arena.holed = true;
  memory.copy(registry + 4 * index, registry + 4 * index + 4, 4 * (arena.count - 1 - index));
  store<Storage>(registry + 4 * (arena.count - 1), list);

  list.stride = stride;
  list.capacity = capacity;
  lay(list, onTop ? oldBase : max(arena.top, __heap_base));
  if (!onTop) memory.copy(list.base, oldBase, <usize>list.length * <usize>stride);
}

/** Lays the lists end to end. Without `keepContents`, the caller fills them. */
export function layOutLists(keepContents: bool): void {
  arena.top = __heap_base;
  for (let index = 0; index < arena.count; index++) {
    const list = listAt(index);
    const oldBase = list.base;
    lay(list, arena.top);
    if (keepContents && list.base !== oldBase) memory.copy(list.base, oldBase, listBytes(index));
  }
  arena.holed = false;
}

/** Takes in a copy of some static memory, which it spoils. The lists keep their storage, and get the copy's lengths. */
export function adoptStatics(copied: usize): void {
  const copiedArena = changetype<Arena>(copied + changetype<usize>(arena));
  for (let index = 0; index < copiedArena.count; index++) {
    const list = load<Storage>(copied + registry + 4 * index);
    const wanted = changetype<Storage>(copied + changetype<usize>(list));
    if (list.baseLines === PRIVATE) copy<Storage>(wanted, list);
    if (wanted.capacity > list.capacity) move(list, wanted.capacity, wanted.stride);
  }
  for (let index = 0; index < arena.count; index++) {
    const list = listAt(index);
    const wanted = changetype<Storage>(copied + changetype<usize>(list));
    if (list.baseLines !== PRIVATE) list.length = wanted.length;
    copy<Storage>(wanted, list);
  }
  copy<Arena>(copiedArena, arena);
  memory.copy(copied + registry, registry, 4 * MAX_LISTS);
  memory.copy(0, copied, staticBytes());
}

/** Call only where no element is in hand. */
export function closeHoles(): void {
  if (arena.holed) layOutLists(true);
}

/** Grows a large list where it is by moving the later ones up, which leaves no hole. No element may be in hand. */
export function widen<T>(list: List<T>, count: i32): void {
  if (count <= list.capacity) return;
  list.reserve(1);
  growInPlace(list, max(count, list.capacity));
}

function growInPlace(list: Storage, count: i32): void {
  const extra = count + (count >> 4) - list.capacity;
  const bytes = (<usize>extra * <usize>list.stride + CACHE_LINE - 1) & ~(CACHE_LINE - 1);
  const last = listAt(arena.count - 1);
  list.capacity += extra;
  lay(last, last === list ? last.base : last.base + bytes);
  for (let index = arena.count - 1; listAt(index) !== list; index--) {
    const moved = listAt(index);
    if (moved !== last) moved.base += bytes;
    memory.copy(moved.base, moved.base - bytes, listBytes(index));
  }
}
