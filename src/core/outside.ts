// Changes that come from outside the tick, as records that a timeline can keep and make again.

import { readComponent, writeComponent } from "../scene/component.ts";
import { writePatch } from "../scene/entity.ts";
import { type Bag, Fault } from "../scene/fault.ts";
import { listOf, readBoolean, readNumber, readText, recordOf } from "../scene/values.ts";
import { explosionArgument, pointArgument, pushOptions } from "./arguments.ts";
import { remove, set, spawn } from "./edits.ts";
import type { Edit } from "./inspect.ts";
import { removePlugin, reorder, use } from "./plugins.ts";
import { setPreset } from "./presets.ts";
import { configure } from "./settings.ts";
import { load, restore, save } from "./snapshot.ts";
import type { State } from "./state.ts";
import { OBSERVER } from "./store/ecs.ts";

export function checkBetweenTicks(state: State, verb: string): void {
  if (state.ticking || state.readOnly)
    throw new Fault(`${verb} cannot be called from inside ${state.readOnly === OBSERVER ? OBSERVER : "a system"}`);
}

const readInput = recordOf({
  keys: listOf(readText, 'a list of key codes, such as ["KeyW"]'),
  pointer: recordOf({ x: readNumber, y: readNumber, down: readBoolean, cancelled: readBoolean, reach: readNumber }),
});

function changeInput(state: State, change: unknown): void {
  const { keys = state.input.keys, pointer } = readInput(change);
  // `cancelled` and `reach` describe one change of the pointer, and go with the next.
  const { x, y, down } = state.input.pointer;
  state.input = Object.freeze({
    keys: Object.freeze(keys),
    pointer: pointer ? Object.freeze({ x, y, down, ...pointer }) : state.input.pointer,
  });
}

export function apply(state: State, edit: Edit): unknown {
  if (edit.verb === "spawn") return spawn(state, edit.entity);
  if (edit.verb === "set") return set(state, edit.name, edit.patch);
  if (edit.verb === "remove") return remove(state, edit.name, edit.component);
  if (edit.verb === "configure") return configure(state, edit.plugin, edit.settings);
  if (edit.verb === "applyImpulse" || edit.verb === "applyForce")
    return state.world[edit.verb](edit.name, edit.vector, edit.options);
  if (edit.verb === "explode") return state.world.explode(edit.center, edit.explosion);
  checkBetweenTicks(state, edit.verb);
  if (edit.verb === "input") return changeInput(state, edit.input);
  if (edit.verb === "preset") return setPreset(state, edit.component, edit.preset, edit.values);
  if (edit.verb === "use") return use(state, edit.plugin);
  if (edit.verb === "removePlugin") return removePlugin(state, edit.plugin);
  if (edit.verb === "reorder") return reorder(state, edit.order);
  if (edit.verb === "notes")
    return load(state, { ...save(state), notes: { ...state.notes, ...edit.notes } }, state.reader.catalog);
  return restore(state, edit.snapshot);
}

/** A copy of an edit that has just succeeded, in its proper spelling, which the caller can no longer change. */
export function recordOfEdit({ reader, input, plan }: State, edit: Edit): Edit {
  if (edit.verb === "spawn") return { ...edit, entity: writePatch(reader.read(edit.entity)) };
  if (edit.verb === "set") return { ...edit, patch: writePatch(reader.read(edit.patch)) };
  if (edit.verb === "preset") return { ...edit, values: structuredClone(edit.values) };
  if (edit.verb === "applyImpulse" || edit.verb === "applyForce")
    return { ...edit, vector: [...pointArgument("vector", edit.vector)], options: pushOptions(edit.options) };
  if (edit.verb === "explode")
    return { ...edit, center: [...pointArgument("center", edit.center)], explosion: explosionArgument(edit.explosion) };
  if (edit.verb === "input") return { ...edit, input };
  if (edit.verb === "reorder") return { ...edit, order: plan.order };
  if (edit.verb !== "configure") return edit;
  const { name, layout } = reader.catalog.plugins.need(edit.plugin);
  return {
    ...edit,
    plugin: name,
    settings: writeComponent(readComponent(reader, layout, edit.settings, "none")) as Bag,
  };
}
