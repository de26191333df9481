// Values against time, for plots and CSV.

import type { Component, Field } from "../../components/schema.ts";
import { inspect } from "../core/inspect.ts";
import { CaromError, type Simulation, Velocity } from "../index.ts";
import { kindOf } from "../scene/codec.ts";
import { csvRow } from "./csv.ts";
import { applies } from "./fields.ts";

export interface Probe {
  readonly label: string;
  readonly unit?: string;
  /** NaN while there is no value. */
  read(): number;
}

interface NumericField {
  readonly component: Component;
  readonly name: string;
  readonly field: Field;
}

const isNumeric = (field: Field) => kindOf(field) === "number" || kindOf(field) === "boolean";

function numericFields(sim: Simulation, entity: string): Map<string, NumericField> {
  const fields = new Map<string, NumericField>();
  for (const component of inspect(sim).componentsOf(entity)) {
    const values = sim.get(entity, component) ?? {};
    for (const [name, field] of Object.entries(component.fields)) {
      if (!isNumeric(field) || !applies(field, (key) => values[key])) continue;
      fields.set(`${component.name}.${name}`, { component, name, field });
    }
  }
  return fields;
}

/** What can be plotted of an entity: "position.x" and so on, and "speed". */
export function fieldsOf(sim: Simulation, entity: string): string[] {
  return [...numericFields(sim, entity).keys(), ...(sim.get(entity, Velocity) ? ["speed"] : [])];
}

export function fieldProbe(sim: Simulation, entity: string, path: string): Probe {
  const { world } = inspect(sim);
  const choices = fieldsOf(sim, entity);
  const key = choices.find((choice) => choice.toLowerCase() === path.toLowerCase());
  if (!key) throw new CaromError(`"${entity}" has no number "${path}". It has ${choices.join(", ") || "none"}.`);
  const reader = (component: Component, name: string) => () => {
    const e = world.indexOf(entity);
    return e >= 0 && world.has(e, component) ? Number(world.read(component)[name][e]) : Number.NaN;
  };
  const label = `${entity} ${key}`;
  const found = numericFields(sim, entity).get(key);
  if (found) return { label, unit: found.field.unit, read: reader(found.component, found.name) };
  const [x, y] = [reader(Velocity, "x"), reader(Velocity, "y")];
  return { label, unit: "m/s", read: () => Math.hypot(x(), y()) };
}

export const headingOf = ({ label, unit }: Pick<Probe, "label" | "unit">) => (unit ? `${label} (${unit})` : label);

export class Series {
  readonly probes: readonly Probe[];
  private readonly sim: Simulation;
  private readonly capacity: number;
  /** The times, then one for each probe. Twice the capacity, so that old samples are moved out only now and then. */
  private readonly columns: Float64Array[];
  private end = 0;

  /** Keeps the latest `capacity` samples: by default, a minute's. */
  constructor(sim: Simulation, probes: readonly Probe[], capacity = Math.round(60 / sim.dt)) {
    this.sim = sim;
    this.probes = probes;
    this.capacity = capacity;
    this.columns = Array.from({ length: probes.length + 1 }, () => new Float64Array(2 * capacity));
  }

  /** The time of the last sample. */
  get latest(): number {
    return this.columns[0][this.end - 1] ?? -Infinity;
  }

  dropAfter(time: number): void {
    while (this.latest > time) this.end--;
  }

  /** Adds the present, in place of any samples from this time on. */
  sample(): void {
    const { columns, capacity, probes } = this;
    const [times] = columns;
    while (this.latest >= this.sim.time) this.end--;
    if (this.end === times.length) {
      for (const column of columns) column.copyWithin(0, capacity);
      this.end = capacity;
    }
    times[this.end] = this.sim.time;
    for (let i = 0; i < probes.length; i++) columns[i + 1][this.end] = probes[i].read();
    this.end++;
  }

  /** The times, then each probe's values. Valid until the next sample. */
  data(): Float64Array[] {
    return this.columns.map((column) => column.subarray(Math.max(0, this.end - this.capacity), this.end));
  }

  toCsv(): string {
    const data = this.data();
    const rows = Array.from(data[0], (_, i) => csvRow(data.map((column) => column[i])));
    return csvRow(["time (s)", ...this.probes.map(headingOf)]) + rows.join("");
  }
}
