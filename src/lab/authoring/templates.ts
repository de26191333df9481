// Which template an entity of the run was made from.
import type { Component, EntityInput } from "../../../components/schema.ts";
import { inspect } from "../../core/inspect.ts";
import type { Simulation } from "../../index.ts";
import { type Bag, isBag } from "../../scene/fault.ts";
import { same } from "./difference.ts";
import { componentsIn } from "./references.ts";

/** A template field of an entity, such as an emitter's `entity`. */
export interface Template {
  readonly entity: string;
  readonly component: Component;
  readonly field: string;
}

/** Whatever spawns from a template decides these itself. */
const PLACED = ["name", "position", "velocity"];

const asFields = (values: unknown): Bag => (isBag(values) ? values : values === undefined ? {} : { preset: values });
const contentsOf = (sim: Simulation, { entity, component, field }: Template) =>
  sim.get(entity, component)?.[field] as EntityInput;

/** Of the templates whose components it all has, the one with the most of its values. */
export function templateOf(sim: Simulation, name: string): Template | undefined {
  const inside = inspect(sim);
  const { world } = inside;
  const has = inside.componentsOf(name).map((component) => component.name);
  const written = inside.entity(name);
  let best: { template: Template; likeness: number } | undefined;
  for (const component of componentsIn(sim)) {
    for (const [field, schema] of Object.entries(component.fields)) {
      if (!("type" in schema && schema.type === "template")) continue;
      for (const e of world.query(component)) {
        const template = { entity: world.nameOf(e), component, field };
        const given = Object.entries(contentsOf(sim, template)).filter(([key]) => key !== "name");
        if (given.length === 0 || !given.every(([key]) => has.includes(key))) continue;
        const likeness = given.flatMap(([key, values]) =>
          Object.entries(asFields(values)).filter(([each, value]) => same(asFields(written[key])[each], value)),
        ).length;
        if (likeness > (best?.likeness ?? -1)) best = { template, likeness };
      }
    }
  }
  return best?.template;
}

/** The patch that gives a template these components as an entity has them now. Undefined if it has no say in them. */
export function copyToTemplate(
  sim: Simulation,
  name: string,
  keys: readonly string[],
  template: Template,
): EntityInput | undefined {
  const written = inspect(sim).entity(name);
  const copied = keys.filter((key) => !PLACED.includes(key)).map((key) => [key, written[key]]);
  if (copied.length === 0) return undefined;
  return {
    [template.component.name]: { [template.field]: { ...contentsOf(sim, template), ...Object.fromEntries(copied) } },
  };
}
