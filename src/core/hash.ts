// A digest of what a world is, and not of how it is stored: free slots and unused plugins play no part.

import { scramble } from "../scene/random.ts";
import { differences } from "../scene/write.ts";
import { DEFAULT_TICK_RATE, type State } from "./state.ts";

const bits = new DataView(new ArrayBuffer(8));

class Digest {
  private high = 0x243f6a88;
  private low = 0x13198a2e;
  private readonly open = new Set<object>();

  word(word: number): void {
    this.high = scramble(this.high ^ word);
    this.low = (Math.imul(this.low ^ word, 0x01000193) + this.high) | 0;
  }

  /** Engines differ in the bits of a NaN, and files cannot tell -0 from 0. */
  number(value: number): void {
    bits.setFloat64(0, value + 0);
    this.word(Number.isNaN(value) ? -1 : bits.getInt32(0));
    this.word(Number.isNaN(value) ? -1 : bits.getInt32(4));
  }

  text(text: string): void {
    this.word(text.length);
    for (let i = 0; i < text.length; i++) this.word(text.charCodeAt(i));
  }

  value(value: unknown): void {
    this.word((typeof value).charCodeAt(0));
    if (typeof value === "number") this.number(value);
    else if (typeof value !== "object" || value === null) this.text(String(value));
    else if (!this.open.has(value)) {
      this.open.add(value);
      for (const item of Symbol.iterator in value ? (value as Iterable<unknown>) : Object.entries(value))
        this.value(item);
      this.word(-2);
      this.open.delete(value);
    }
  }

  toString(): string {
    return [this.high, scramble(this.low)].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
  }
}

const byName = <T>(items: Iterable<T>, nameOf: (item: T) => string) =>
  [...items].sort((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1));

export function hash({ store, plan, tick, tickRate, random }: State): string {
  const digest = new Digest();
  digest.number(tick);
  if (tickRate !== DEFAULT_TICK_RATE) digest.number(tickRate);
  digest.word(random.state);
  const ranks = new Int32Array(store.extent);
  store.select().forEach((entity, rank) => {
    ranks[entity] = rank;
    digest.text(store.names[entity]);
  });
  for (const table of byName(store.tables, ({ layout }) => layout.name)) {
    if (table.count === 0) continue;
    const members = store.entitiesWith(table);
    digest.text(table.layout.name);
    for (const entity of members) digest.word(ranks[entity]);
    for (const column of table.arrays) {
      if (Array.isArray(column)) for (const entity of members) digest.value(column[entity]);
      else for (const entity of members) digest.number(column[entity]);
    }
  }
  for (const { known, row, context } of byName(plan.members.values(), ({ known }) => known.name)) {
    const settings = differences(known.layout, row);
    if (Object.keys(settings).length > 0 || context.state !== undefined)
      digest.value([known.name, settings, context.state]);
  }
  return digest.toString();
}
