// Errors met while the kernel is at work. Throwing would abandon it in mid-step, so the first one waits here.

import type { World } from "../../api/world.ts";
import type { Component } from "../../components/schema.ts";
import { linkOf } from "./link.ts";

export function throwLater(world: World, error: unknown): void {
  linkOf(world).waiting ??= { error };
}

export function throwWaiting(world: World): void {
  const link = linkOf(world);
  const { waiting } = link;
  link.waiting = undefined;
  if (waiting) throw waiting.error;
}

/** Columns take any number, so what a system wrote there is checked only when the physics comes to use it. */
export function unusable(
  world: World,
  e: number,
  component: Component,
  fields: readonly string[],
  expected: string,
): Error {
  const columns = world.read(component);
  const values = fields.map((field) => `${component.name}.${field} = ${columns[field][e]}`).join(", ");
  return new Error(`A system gave "${world.nameOf(e)}" ${values}; expected ${expected}.`);
}
