// Changes to the plugins of a running world.

import type { KnownPlugin } from "../scene/catalog.ts";
import { type Instance, MIDDLE_COPY, readComponent, resolveComponent } from "../scene/component.ts";
import { at } from "../scene/fault.ts";
import { checkReferences } from "../scene/references.ts";
import { population } from "./references.ts";
import { Member } from "./schedule/member.ts";
import { makePlan } from "./schedule/plan.ts";
import type { State } from "./state.ts";

function replan(state: State, newcomers: readonly Member[] = []): void {
  state.plan = makePlan(state.reader.catalog, [...state.plan.members.values(), ...newcomers], state.plan.order);
  state.settingsVersion++;
}

/** A bundled extra comes on with its component. */
export function bringInExtras(state: State, instances: readonly Instance[]): void {
  let absent: Set<KnownPlugin> | undefined;
  for (const { layout } of instances) {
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
  const instance = at(known.name, () => {
    const change = readComponent(state.reader, layout, settings, "none");
    return resolveComponent(change, MIDDLE_COPY, { layout, row: before, preset: undefined });
  });
  checkReferences(instance, population(state));
  member?.configure(instance.row);
  try {
    if (!member) replan(state, [new Member(known, instance.row)]);
    else if (before[0] !== instance.row[0]) replan(state);
  } catch (error) {
    member?.configure(before);
    throw error;
  }
  state.settingsVersion++;
  state.markEdited();
}
