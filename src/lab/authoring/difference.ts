// The edits that turn one simulation into another. Undo, redo and the list of changes all come from here.

import type { Component, EntityInput } from "../../../components/schema.ts";
import { type Edit, inspect } from "../../core/inspect.ts";
import type { Simulation } from "../../index.ts";
import type { Bag } from "../../scene/fault.ts";
import { applies } from "../fields.ts";
import { componentsIn, referencesIn } from "./references.ts";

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
  // Of two fields that stand in for each other, giving either one clears the other.
  for (const [key, field] of Object.entries(component.fields)) {
    const other = "insteadOf" in field ? field.insteadOf : undefined;
    if (other === undefined || !(key in patch || other in patch)) continue;
    const [given, cleared] = after[key] === undefined ? [other, key] : [key, other];
    patch[given] = after[given];
    delete patch[cleared];
  }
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
      if (target === name || !(component.name in entity)) continue;
      if (!open.has(target)) visit(target);
      else if ("required" in component.fields[field]) {
        // Without that field there can be no component, nor any that needs it.
        const held = components.filter((each) => each === component || each.needs?.includes(component));
        const isHeld = ([key]: [string, unknown]) => held.some((each) => each.name === key);
        const entries: [string, unknown][] = Object.entries(entity);
        sets.unshift({ verb: "set", name, patch: Object.fromEntries(entries.filter(isHeld)) });
        entity = Object.fromEntries(entries.filter((entry) => !isHeld(entry)));
      } else {
        entity = { ...entity, [component.name]: { ...(entity[component.name] as Bag), [field]: null } };
        sets.push({ verb: "set", name, patch: { [component.name]: { [field]: target } } });
      }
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

function presetEdits(from: Simulation, to: Simulation): Edit[] {
  if (same(inspect(from).notes.presets, inspect(to).notes.presets)) return [];
  const earlier = new Map(
    Array.from(inspect(from).components(), ({ component, presets }) => [component.name, presets]),
  );
  return inspect(to)
    .components()
    .flatMap(({ component: { name }, presets }) =>
      Object.entries(presets).flatMap(([preset, after]): Edit[] => {
        const values = changedFields(earlier.get(name)?.[preset] ?? after, after);
        return Object.keys(values).length > 0 ? [{ verb: "preset", component: name, preset, values }] : [];
      }),
    );
}

/** The notes that depend on plugins and entities. */
function notesEdits(from: Simulation, to: Simulation): Edit[] {
  const [before, notes] = [from, to].map((sim) => {
    const { presets, controls, featured, plot } = inspect(sim).notes;
    return { presets, controls, featured, plot };
  });
  return same(before, notes) ? [] : [{ verb: "notes", notes }];
}

export function difference(from: Simulation, to: Simulation): Edit[] {
  // One edit may bring others with it, as a body takes its joints, so each stage starts from the outcome of the last.
  const trial = from.fork();
  const edits: Edit[] = [];
  const make = (stage: readonly Edit[]) => {
    for (const edit of stage) {
      inspect(trial).apply(edit);
      edits.push(edit);
    }
  };
  const names = inspect(to).names();
  make(presetEdits(trial, to));
  make(notesEdits(trial, to));
  const added = names.filter((name) => !from.exists(name)).map((name) => inspect(to).entity(name));
  make(spawnEdits(added, componentsIn(to)));
  for (const name of names) if (from.exists(name)) make(entityEdits(trial, to, name));
  make(settingsEdits(trial, to));
  for (const name of inspect(from).names())
    if (!to.exists(name) && trial.exists(name)) make([{ verb: "remove", name }]);
  const { order } = inspect(to);
  if (!same(inspect(trial).order, order)) make([{ verb: "reorder", order }]);
  return edits;
}
