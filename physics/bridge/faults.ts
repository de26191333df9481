// Errors met while the kernel is at work. Throwing would abandon it in mid-step, so the first one waits here.

import type { World } from "../../api/world.ts";
import type { Component } from "../../components/schema.ts";

let waiting: { error: unknown } | undefined;

export function throwLater(error: unknown): void {
  waiting ??= { error };
}

export function throwWaiting(): void {
  const thrown = waiting;
  waiting = undefined;
  if (thrown) throw thrown.error;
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
