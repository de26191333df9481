// The entities that have some components, ascending. bitECS orders a query by its history, which a snapshot cannot
// hold, and sorting it at every call would cost more than most systems do. These are kept in order, when asked for.
import type { RowLog } from "./row-log.ts";
import type { Slots } from "./slots.ts";
import type { Table } from "./table.ts";

const NONE = new Int32Array(0);

/** The place of the first item that is at least `value`. */
function lowerBound(sorted: Int32Array, value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class Query {
  /** Queries with one more component, so that finding a query allocates nothing. */
  readonly narrower = new Map<Table, Query>();
  readonly tables: readonly Table[];
  #result: Int32Array = NONE;
  /** By entity: 1 if it is in the result. */
  #included = new Uint8Array(0);
  #version = -1;

  constructor(tables: readonly Table[]) {
    this.tables = tables;
  }

  /** `log` has the entities that came, went, or gained or lost a component. A result never changes. */
  entities(log: RowLog, slots: Slots): Int32Array {
    if (this.#version === log.version) return this.#result;
    for (const table of this.tables) if (table.count === 0) return NONE;
    const changed = log.since(this.#version);
    if (changed && this.#included.length === slots.serials.length) this.#update(changed, slots);
    else this.#rebuild(slots);
    this.#version = log.version;
    return this.#result;
  }

  #matches(entity: number, { serials }: Slots): boolean {
    for (const table of this.tables) if (!table.has(entity)) return false;
    return serials[entity] !== 0;
  }

  #rebuild(slots: Slots): void {
    const found = new Int32Array(Math.min(slots.indices.size, ...this.tables.map((table) => table.count)));
    this.#included = new Uint8Array(slots.serials.length);
    let count = 0;
    for (let entity = 0; entity < slots.extent; entity++) {
      if (!this.#matches(entity, slots)) continue;
      this.#included[entity] = 1;
      found[count++] = entity;
    }
    this.#result = found.subarray(0, count);
  }

  #update(changed: Int32Array, slots: Slots): void {
    const included = this.#included;
    const old = this.#result;
    const flipped: number[] = [];
    let length = old.length;
    for (let i = 0; i < changed.length; i++) {
      const entity = changed[i];
      if (this.#matches(entity, slots) === (included[entity] === 1)) continue;
      included[entity] ^= 1;
      length += included[entity] ? 1 : -1;
      flipped.push(entity);
    }
    if (flipped.length === 0) return;
    const result = new Int32Array(length);
    let [from, to] = [0, 0];
    for (const entity of Int32Array.from(flipped).sort()) {
      const place = lowerBound(old, entity);
      if (place > from) result.set(old.subarray(from, place), to);
      to += place - from;
      from = included[entity] ? place : place + 1;
      if (included[entity]) result[to++] = entity;
    }
    result.set(old.subarray(from), to);
    this.#result = result;
  }
}
