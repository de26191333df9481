// The running order: by phase, then by `before` and `after`, then by the scene's `order`, then by the list.
import { PHASES, type Phase, type Plugin, type System } from "../../../api/plugin.ts";
import type { Catalog, KnownPlugin } from "../../scene/catalog.ts";
import { clash } from "../../scene/definitions.ts";
import { Fault, show, under } from "../../scene/fault.ts";
import { fold, unknown } from "../../scene/names.ts";

export interface Placed {
  readonly name: string;
  readonly phase: Phase;
  readonly plugin: string;
  readonly system: System;
  /** The systems whose place its plugin takes. */
  readonly replaces: readonly string[];
  /** Those of them for which its plugin has no system of the same name. */
  readonly aliases: readonly string[];
}

export const listed = (names: string | readonly string[] = []): readonly string[] =>
  typeof names === "string" ? [names] : names;

const systemsOf = ({ name: plugin, systems = [], replaces }: Plugin): Placed[] =>
  systems.map((system) => ({
    name: system.name ?? plugin,
    phase: system.phase,
    plugin,
    system,
    replaces: listed(replaces),
    aliases: listed(replaces).filter((replaced) => !systems.some(({ name = plugin }) => name === replaced)),
  }));

function checkNames(catalog: Catalog, { name, plugin }: KnownPlugin, names: readonly string[]): void {
  const replaces = listed(plugin.replaces);
  const mentions = (plugin.systems ?? []).flatMap(({ before, after }, place) => [
    { path: ["systems", place, "before"], named: listed(before) },
    { path: ["systems", place, "after"], named: listed(after) },
  ]);
  for (const { path, named } of [{ path: ["replaces"], named: replaces }, ...mentions]) {
    const stranger = named.find((system) => !names.includes(system));
    if (stranger !== undefined) throw under(unknown("system", stranger, names), name, ...path);
  }
  for (const group of catalog.engine.inseparable ?? []) {
    const taken = group.filter((system) => replaces.includes(system)).length;
    if (taken === 0 || taken === group.length) continue;
    throw under(new Fault(`${group.join(", ")} work as one, so a replacement takes them all`), name, "replaces");
  }
}

function checkTwins(systems: readonly Placed[]): void {
  systems.forEach((a, place) => {
    for (const b of systems.slice(0, place)) {
      if (fold(a.name) !== fold(b.name)) continue;
      const takesOver = a.replaces.includes(b.name) || b.replaces.includes(a.name);
      if (a.plugin === b.plugin ? a.phase !== b.phase && a.name === b.name : takesOver) continue;
      const owners = [...new Set([b.plugin, a.plugin])].map((name) => show(name)).join(" and ");
      throw new Fault(`${clash(b.name, a.name, "systems").message}, in ${owners}. Give one another name.`);
    }
  });
}

/** Whether `a` must run before `b`. A replacement answers to the names of the systems that it replaces. */
function precedes(a: Placed, b: Placed): boolean {
  const answers = (named: System["before"], to: Placed, from: Placed) =>
    listed(named).some((name) => name === to.name || (to.plugin !== from.plugin && to.aliases.includes(name)));
  return a !== b && (answers(a.system.before, b, a) || answers(b.system.after, a, b));
}

const describe = ({ name, plugin }: Placed) => (name === plugin ? show(name) : `${show(name)} of ${show(plugin)}`);

function checkAcrossPhases(systems: readonly Placed[]): void {
  for (const placed of systems) {
    for (const side of ["before", "after"] as const) {
      for (const name of listed(placed.system[side])) {
        const others = systems.filter((other) => other.name === name && other !== placed);
        const lead = (other: Placed) => PHASES.indexOf(other.phase) - PHASES.indexOf(placed.phase);
        if (!others.length || others.some((other) => (side === "before" ? lead(other) : -lead(other)) >= 0)) continue;
        const [mine, theirs] = [placed, others[0]].map((one) => `${describe(one)} in the ${one.phase} phase`);
        throw new Fault(`${mine} cannot run ${side} ${theirs}`);
      }
    }
  }
}

/** Keeps the list's order, except that a system is preceded by whatever must run before it. */
function sortPhase(list: readonly Placed[]): Placed[] {
  const sorted = new Set<Placed>();
  const visit = (placed: Placed, waiting: readonly Placed[]) => {
    if (sorted.has(placed)) return;
    if (waiting.includes(placed)) {
      const cycle = [...waiting.slice(waiting.indexOf(placed)), placed];
      throw new Fault(`before and after form a cycle: ${cycle.map(describe).join(" runs after ")}`);
    }
    for (const other of list) if (precedes(other, placed)) visit(other, [...waiting, placed]);
    sorted.add(placed);
  };
  for (const placed of list) visit(placed, []);
  return [...sorted];
}

function orderPhase(list: readonly Placed[], order: readonly string[]): Placed[] {
  const slotOf = (placed: Placed) =>
    list.findIndex((other) => other === placed || placed.replaces.includes(other.name));
  const slotted = sortPhase(list.toSorted((a, b) => slotOf(a) - slotOf(b)));
  // The systems that `order` names trade places among themselves.
  const named = slotted.filter(({ name }) => order.includes(name));
  const queue = named.toSorted((a, b) => order.indexOf(a.name) - order.indexOf(b.name));
  return sortPhase(slotted.map((placed) => (named.includes(placed) ? queue[named.indexOf(placed)] : placed)));
}

/** An extra's system whose name one of the user's has too, and does not replace it, goes by another. */
function yieldingTo(own: readonly Placed[], placed: Placed): Placed {
  const isRival = ({ name, replaces }: Placed) => fold(name) === fold(placed.name) && !replaces.includes(placed.name);
  return own.some(isRival) ? { ...placed, name: `carom/${placed.name}` } : placed;
}

/** Switches play no part in it, so that switching a plugin on never meets a fault of order. */
export function orderSystems(catalog: Catalog, present: readonly KnownPlugin[], order: readonly string[]): Placed[] {
  const names = catalog.systemNames;
  for (const known of present) checkNames(catalog, known, names);
  const own = catalog.userPlugins.flatMap(systemsOf);
  const systems = present.flatMap(({ plugin, origin }) =>
    origin === "extra" ? systemsOf(plugin).map((placed) => yieldingTo(own, placed)) : systemsOf(plugin),
  );
  checkTwins(systems);
  checkAcrossPhases(systems);
  const inPhase = (phase: Phase) => systems.filter((placed) => placed.phase === phase);
  return PHASES.flatMap((phase) => orderPhase(inPhase(phase), order));
}

/** Which plugin takes the place of each replaced system. */
export function replacements(enabled: readonly KnownPlugin[]): Map<string, string> {
  const takers = new Map<string, string>();
  for (const { name, plugin } of enabled) {
    for (const system of listed(plugin.replaces)) {
      const rival = takers.get(system) ?? name;
      if (rival !== name)
        throw new Fault(`${show(rival)} and ${show(name)} both replace ${show(system)}. Switch one off.`);
      takers.set(system, name);
    }
  }
  return takers;
}
