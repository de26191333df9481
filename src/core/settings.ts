// Changes to the plugins of a running world.

import { at } from "../scene/fault.ts";
import { MIDDLE_COPY, type Piece, readPart, settlePart } from "../scene/part.ts";
import { checkReferences } from "../scene/references.ts";
import { population } from "./references.ts";
import type { KnownPlugin } from "./schedule/catalog.ts";
import { Member } from "./schedule/member.ts";
import { makePlan } from "./schedule/plan.ts";
import type { State } from "./state.ts";

function replan(state: State, newcomers: readonly Member[] = []): void {
  state.plan = makePlan(state.reader.catalog, [...state.plan.members.values(), ...newcomers], state.plan.order);
  state.settingsVersion++;
}

/** A bundled extra comes on with its component. */
export function bringInExtras(state: State, pieces: readonly Piece[]): void {
  let absent: Set<KnownPlugin> | undefined;
  for (const { layout } of pieces) {
    const extra = state.reader.catalog.extraOf(layout);
    if (extra && !state.plan.members.has(extra.name)) absent = new Set(absent).add(extra);
  }
  if (!absent) return;
  const newcomers = [...absent].map((extra) => new Member(extra, extra.layout.defaults));
  replan(state, newcomers);
}

export function configure(state: State, name: string, settings: unknown): void {
  state.checkWritable("configure");
  const known = state.reader.catalog.plugins.need(name);
  const { layout } = known;
  const member = state.plan.members.get(known.name);
  const before = member?.row ?? layout.defaults;
  const piece = at(known.name, () => {
    const part = readPart(state.reader, layout, settings, "none");
    return settlePart(part, MIDDLE_COPY, { layout, row: before, preset: undefined });
  });
  checkReferences(piece, population(state));
  member?.configure(piece.row);
  try {
    if (!member) replan(state, [new Member(known, piece.row)]);
    else if (before[0] !== piece.row[0]) replan(state);
  } catch (error) {
    member?.configure(before);
    throw error;
  }
  state.settingsVersion++;
  state.markEdited();
}
