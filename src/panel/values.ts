// Where a control's value lives: in a component of some entities, or in a plugin's settings.

import type { Component, Field } from "../../components/schema.ts";
import { inspect } from "../core/inspect.ts";
import { Material } from "../index.ts";
import { applies } from "../lab/fields.ts";
import { pairsOf } from "../lab/pairs.ts";
import type { PanelHost } from "./host.ts";

/** What `read` gives when the selected entities disagree. */
export const MIXED = Symbol("mixed");
/** Of a large selection, only this many are compared. All are written. */
export const MAX_COMPARED = 100;

export interface Value {
  read(): unknown;
  /** Throws if the value is refused. `null` clears an optional field. */
  write(value: unknown): void;
}

export function agreed(values: readonly unknown[]): unknown {
  const first = JSON.stringify(values[0]);
  return values.every((value) => JSON.stringify(value) === first) ? values[0] : MIXED;
}

export const living = (host: PanelHost, names: readonly string[]): string[] =>
  names.filter((name) => inspect(host.sim).world.indexOf(name) >= 0);

/** What a component or shape cannot do without, so that one choice from a list is enough to make it. */
export function starterShape(shape: unknown): object {
  const outline = [
    [-0.3, -0.2],
    [0.3, -0.2],
    [0, 0.3],
  ];
  if (shape === "circle") return { radius: 0.2 };
  return shape === "polygon" || shape === "chain" ? { points: outline } : {};
}

export function startingValues(host: PanelHost, name: string, component: Component): object {
  if (component.name === "collider") return starterShape("circle");
  if (component !== Material) return {};
  // A bare collider takes its partner's values, so starting from those changes nothing.
  const [partner] = living(
    host,
    pairsOf(host.sim, name, host).map(({ other }) => other),
  );
  return { ...(partner !== undefined && host.sim.get(partner, Material)), color: undefined };
}

export function entityValue(host: PanelHost, names: readonly string[], component: Component, field: string): Value {
  return {
    read: () =>
      agreed(living(host, names.slice(0, MAX_COMPARED)).map((name) => host.sim.get(name, component)?.[field])),
    write(value) {
      for (const name of living(host, names)) {
        const start = host.sim.get(name, component) ? {} : startingValues(host, name, component);
        const shape = component.name === "collider" && field === "shape" ? starterShape(value) : {};
        host.edits.set(name, { [component.name]: { ...start, ...shape, [field]: value } });
      }
    },
  };
}

export const settingValue = (host: PanelHost, plugin: string, field: string): Value => ({
  read: () => inspect(host.sim).world.settings(plugin)?.[field] ?? (field === "enabled" ? false : undefined),
  write: (value) => host.edits.configure(plugin, { [field]: value }),
});

/** The fields whose `when` holds. */
export const fieldsThatApply = (fields: Readonly<Record<string, Field>>, read: (field: string) => unknown) =>
  Object.entries(fields).filter(([, field]) => applies(field, read));

/** The fields that go back to their defaults when this one is given. */
export function rivalsOf({ fields, alternatives = [] }: Component, key: string): string[] {
  const standsFor = (one: string, other: string) => "insteadOf" in fields[one] && fields[one].insteadOf === other;
  const excludes = (other: string) =>
    (alternatives.includes(key) && alternatives.includes(other)) || standsFor(key, other) || standsFor(other, key);
  return Object.hasOwn(fields, key) ? Object.keys(fields).filter((other) => other !== key && excludes(other)) : [];
}

/** "staticFriction" as "static friction". */
export const spaced = (name: string): string => name.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();

export function shortNumber(value: number): string {
  if (Number.isInteger(value)) return String(value);
  if (Math.abs(value) < 1e-4) return value.toExponential(1);
  return String(Number(Math.abs(value) < 1000 ? value.toPrecision(4) : value.toFixed(1)));
}
