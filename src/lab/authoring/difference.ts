// The edits that turn one simulation into another. Undo, redo and the list of changes all come from here.

import type { Component, EntityInput } from "../../../components/schema.ts";
import { type Edit, inspect } from "../../core/inspect.ts";
import type { Simulation } from "../../index.ts";
import type { Bag } from "../../scene/fault.ts";
import { applies } from "../fields.ts";
import { componentsIn, exists, referencesIn } from "./references.ts";

export const same = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

/** In a patch, null clears a field. */
function changedFields(from: Bag, to: Bag): Record<string, unknown> {
  const keys = Object.keys({ ...from, ...to }).filter((key) => !same(from[key], to[key]));
  return Object.fromEntries(keys.map((key) => [key, to[key] ?? null]));
}

function componentPatch(from: Simulation, to: Simulation, name: string, component: Component): unknown {
  const written = inspect(to).entity(name)[component.name] ?? {};
  const before = from.get(name, component);
  const after = to.get(name, component) as Bag;
  if (!before) return written;
  const preset = inspect(to).presetOf(name, component);
  // Naming a preset resets every field, so only the adjustments need to follow it.
  if (preset !== undefined && preset !== inspect(from).presetOf(name, component)) return written;
  const patch = changedFields(before, after);
  for (const key of Object.keys(patch)) if (!applies(component.fields[key], (field) => after[field])) delete patch[key];
  const alternatives = component.alternatives ?? [];
  if (alternatives.some((key) => key in patch)) {
    const chosen = alternatives.find((key) => Object.hasOwn(written, key)) ?? alternatives[0];
    for (const key of alternatives) delete patch[key];
    if (!same(before[chosen], after[chosen]) || chosen === alternatives[0]) patch[chosen] = after[chosen];
  }
  return Object.keys(patch).length > 0 ? patch : undefined;
}

const depthOf = ({ needs = [] }: Component): number => 1 + Math.max(0, ...needs.map(depthOf));
const dependantsFirst = (components: readonly Component[]) => components.toSorted((a, b) => depthOf(b) - depthOf(a));

function entityEdits(from: Simulation, to: Simulation, name: string): Edit[] {
  if (same(inspect(from).entity(name), inspect(to).entity(name))) return [];
  const kept = inspect(to).componentsOf(name);
  // No patch takes a preset's name off a component, so it is removed and added again.
  const losesPreset = (component: Component) =>
    inspect(from).presetOf(name, component) !== undefined &&
    inspect(to).presetOf(name, component) === undefined &&
    !kept.some(({ needs }) => needs?.includes(component));
  const dropped = dependantsFirst(inspect(from).componentsOf(name)).filter(
    (component) => !kept.includes(component) || losesPreset(component),
  );
  const edits: Edit[] = dropped.map((component) => ({ verb: "remove", name, component }));
  const patches = kept
    .map((component) => [
      component.name,
      dropped.includes(component)
        ? inspect(to).entity(name)[component.name]
        : componentPatch(from, to, name, component),
    ])
    .filter(([, patch]) => patch !== undefined);
  if (patches.length > 0) edits.push({ verb: "set", name, patch: Object.fromEntries(patches) });
  return edits;
}

/** Spawns each entity after those that it names. Where they name each other, the field is set afterwards. */
export function spawnEdits(entities: readonly EntityInput[], components: readonly Component[]): Edit[] {
  const waiting = new Map(entities.map((entity) => [entity.name as string, entity]));
  const spawns: Edit[] = [];
  const sets: Edit[] = [];
  const open = new Set<string>();
  const visit = (name: string) => {
    let entity = waiting.get(name);
    if (!entity) return;
    open.add(name);
    for (const { component, field, target } of referencesIn(entity, components)) {
      if (open.has(target)) {
        entity = { ...entity, [component.name]: { ...(entity[component.name] as Bag), [field]: null } };
        sets.push({ verb: "set", name, patch: { [component.name]: { [field]: target } } });
      } else visit(target);
    }
    open.delete(name);
    waiting.delete(name);
    spawns.push({ verb: "spawn", entity });
  };
  for (const name of waiting.keys()) visit(name);
  return [...spawns, ...sets];
}

function settingsEdits(from: Simulation, to: Simulation): Edit[] {
  const earlier = new Map(Array.from(inspect(from).plugins(), (info) => [info.name, info]));
  return inspect(to)
    .plugins()
    .flatMap(({ name: plugin, present, params, enabled }): Edit[] => {
      const before = earlier.get(plugin);
      if (!present) return before?.present ? [{ verb: "removePlugin", plugin }] : [];
      const was = { ...before?.params, enabled: before?.present ? before.enabled : undefined };
      const settings = changedFields(was, { ...params, enabled });
      return Object.keys(settings).length > 0 ? [{ verb: "configure", plugin, settings }] : [];
    });
}

export function difference(from: Simulation, to: Simulation): Edit[] {
  const names = inspect(to).names();
  const added = names.filter((name) => !exists(from, name)).map((name) => inspect(to).entity(name));
  const edits = [
    ...spawnEdits(added, componentsIn(to)),
    ...names.flatMap((name) => (exists(from, name) ? entityEdits(from, to, name) : [])),
    ...settingsEdits(from, to),
  ];
  // A body takes its joints with it, so a trial tells which removals are still needed.
  const trial = from.fork();
  for (const edit of edits) inspect(trial).apply(edit);
  for (const name of inspect(from).names()) {
    if (exists(to, name) || !exists(trial, name)) continue;
    trial.remove(name);
    edits.push({ verb: "remove", name });
  }
  const orderOf = (sim: Simulation) => [...new Set(Array.from(inspect(sim).systems(), (system) => system.name))];
  if (!same(orderOf(trial), orderOf(to))) edits.push({ verb: "reorder", order: orderOf(to) });
  return edits;
}
