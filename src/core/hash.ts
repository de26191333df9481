// A digest of what a world is, and not of how it is stored: free slots and unused plugins play no part.

import { differences } from "../scene/write.ts";
import { Digest } from "./digest.ts";
import { DEFAULT_TICK_RATE, type State } from "./state.ts";

const byName = <T>(items: Iterable<T>, nameOf: (item: T) => string) =>
  [...items].sort((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1));

export function hash({ store, plan, tick, tickRate, random }: State): string {
  const digest = new Digest();
  digest.number(tick);
  if (tickRate !== DEFAULT_TICK_RATE) digest.number(tickRate);
  digest.word(random.state);
  const ranks = new Int32Array(store.slots.extent);
  store.select().forEach((entity, rank) => {
    ranks[entity] = rank;
    digest.text(store.slots.names[entity]);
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
