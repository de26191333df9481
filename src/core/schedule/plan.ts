// What runs, and in what order. A world makes a new plan whenever a plugin is added, swapped or switched.
import { PHASES, type System } from "../../../api/plugin.ts";
import type { Catalog } from "../../scene/catalog.ts";
import type { SystemInfo } from "../inspect.ts";
import type { Member } from "./member.ts";
import { orderSystems, replacements } from "./order.ts";
import { switchPipelines, withStages } from "./pipelines.ts";

export interface Step {
  readonly info: SystemInfo;
  readonly system: System;
  readonly member: Member;
}

export interface Plan {
  /** By name, in the catalog's order. */
  readonly members: ReadonlyMap<string, Member>;
  /** The scene's wish for the order. */
  readonly order: readonly string[];
  /** Every system of every member, running or not. */
  readonly all: readonly SystemInfo[];
  /** In the order of `PHASES`. */
  readonly phases: readonly { readonly steps: readonly Step[]; readonly systems: readonly System[] }[];
  /** The functions of the systems that run. */
  readonly runs: ReadonlySet<unknown>;
  readonly running: ReadonlySet<string>;
  /** The members that are enabled, less those whose every system is replaced. */
  readonly active: readonly Member[];
  /** The members with a parameter that names an entity. */
  readonly referrers: readonly Member[];
}

export function makePlan(catalog: Catalog, present: readonly Member[], order: readonly string[]): Plan {
  const place = (member: Member) => catalog.plugins.values.indexOf(member.known);
  const listed = withStages(
    catalog,
    present.toSorted((a, b) => place(a) - place(b)),
  );
  const members = new Map(listed.map((member) => [member.known.name, member]));
  const enabled = listed.filter((member) => member.enabled);
  const known = (some: readonly Member[]) => some.map((member) => member.known);
  const takers = replacements(known(enabled));
  switchPipelines(catalog, listed, takers);
  const all = orderSystems(catalog, known(listed), order).map(({ name, phase, plugin, system }): Step => {
    const member = members.get(plugin) as Member;
    const replacedBy = takers.get(name) === plugin ? undefined : takers.get(name);
    const info = Object.freeze({ name, phase, plugin, enabled: member.enabled, ...(replacedBy && { replacedBy }) });
    return { info, system, member };
  });
  const running = all.filter(({ info }) => info.enabled && !info.replacedBy);
  const phases = PHASES.map((phase) => {
    const steps = running.filter(({ info }) => info.phase === phase);
    return { steps, systems: steps.map(({ system }) => system) };
  });
  const isActive = (member: Member) =>
    !member.known.plugin.systems?.length || running.some((step) => step.member === member);
  return {
    members,
    order,
    all: all.map(({ info }) => info),
    phases,
    runs: new Set(running.map(({ system }) => system.run)),
    running: new Set(running.filter(({ info }) => !takers.has(info.name)).map(({ info }) => info.name)),
    active: enabled.filter(isActive),
    referrers: listed.filter(({ known }) => known.layout.references.length > 0),
  };
}
