// Which entities name which, as a joint names its bodies.
import type { Component, EntityInput, Schema } from "../../../components/schema.ts";
import { inspect } from "../../core/inspect.ts";
import type { Simulation } from "../../index.ts";

export interface Reference {
  readonly component: Component;
  readonly field: string;
  readonly target: string;
}

export const entityFields = (schema: Schema): string[] =>
  Object.keys(schema).filter((key) => "type" in schema[key] && schema[key].type === "entity");

/** The names in a written entity or patch. */
export function referencesIn(entity: EntityInput, components: readonly Component[]): Reference[] {
  return components.flatMap((component) =>
    entityFields(component.fields).flatMap((field) => {
      const target = (entity[component.name] as Record<string, unknown> | undefined)?.[field];
      return typeof target === "string" ? [{ component, field, target }] : [];
    }),
  );
}

export const componentsIn = (sim: Simulation): Component[] =>
  inspect(sim)
    .components()
    .map((info) => info.component);

/** The entities that name any of these. */
export function referrersOf(sim: Simulation, names: ReadonlySet<string>): Set<string> {
  const { world } = inspect(sim);
  const found = new Set<string>();
  for (const component of componentsIn(sim)) {
    for (const field of entityFields(component.fields)) {
      for (const e of world.query(component)) {
        if (names.has((world.read(component)[field] as unknown as string[])[e])) found.add(world.nameOf(e));
      }
    }
  }
  return found;
}

/** "ball", else "ball 2", "ball 3" and so on. A number that `wanted` ends in is counted on from. */
export function freeName(wanted: string, isTaken: (name: string) => boolean): string {
  if (!isTaken(wanted)) return wanted;
  const [, stem = `${wanted} `, last = "1"] = /^(.*[ #-])(\d{1,9})$/s.exec(wanted) ?? [];
  let number = Number(last) + 1;
  while (isTaken(stem + number)) number++;
  return stem + number;
}
