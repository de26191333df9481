// Edits a running game and keeps the net result. A difference of two worlds would hold all that the game did, too.
import type { Component, EntityInput } from "../../components/schema.ts";
import { type Edit, inspect } from "../core/inspect.ts";
import type { Simulation } from "../index.ts";
import { applies } from "../lab/fields.ts";
import type { Bag } from "../scene/fault.ts";
import type { Edits } from "./host.ts";
import { rivalsOf } from "./values.ts";

/** The tuned fields of a component, a plugin or a preset. */
class Tuned {
  /** As they were before the first edit. Undefined if there was nothing, or the edits start from a preset. */
  readonly start: Bag | undefined;
  readonly fields: Record<string, unknown> = {};

  constructor(start?: Bag) {
    this.start = start;
  }

  /** A value that is put back is no change. */
  merge(fields: Bag): void {
    for (const [key, value] of Object.entries(fields)) {
      const isAsItWas = this.start && JSON.stringify(this.start[key] ?? null) === JSON.stringify(value);
      if (value === undefined || isAsItWas) delete this.fields[key];
      else this.fields[key] = value;
    }
  }

  get isChange(): boolean {
    return !this.start || Object.keys(this.fields).length > 0;
  }
}

interface TunedEntity {
  readonly had: readonly Component[];
  readonly removed: Set<Component>;
  readonly components: Map<Component, Tuned>;
}

function entry<Key, Value>(map: Map<Key, Value>, key: Key, made: Value): Value {
  if (!map.has(key)) map.set(key, made);
  return map.get(key) as Value;
}

/** Setting one field can clear others, and the record must clear them too when it is applied. */
function recordFields(tuned: Tuned, component: Component, fields: Bag, now: Bag): void {
  tuned.merge(fields);
  for (const [key, field] of Object.entries(component.fields)) {
    const wasTurned = Object.keys(field.when ?? {}).some((choice) => choice in fields);
    if (!applies(field, (other) => now[other])) delete tuned.fields[key];
    else if (wasTurned) tuned.merge({ [key]: now[key] });
    if ((fields[key] ?? null) === null) continue;
    for (const rival of rivalsOf(component, key)) {
      delete tuned.fields[rival];
      if (tuned.start?.[rival] !== now[rival]) tuned.fields[key] = fields[key];
    }
  }
}

export class Tunings implements Edits {
  private readonly sim: Simulation;
  private readonly entities = new Map<string, TunedEntity>();
  private readonly plugins = new Map<string, Tuned>();
  private readonly presets = new Map<string, Map<string, Tuned>>();
  private order: readonly string[] | undefined;

  constructor(sim: Simulation) {
    this.sim = sim;
  }

  private entity(name: string): TunedEntity {
    const had = inspect(this.sim).componentsOf(name);
    return entry(this.entities, name, { had, removed: new Set(), components: new Map() });
  }

  set(name: string, patch: EntityInput): void {
    const { sim } = this;
    const { components } = this.entity(name);
    const before = new Map(
      Array.from(inspect(sim).componentsOf(name), (component) => [component, sim.get(name, component)]),
    );
    sim.set(name, patch);
    for (const component of inspect(sim).componentsOf(name)) {
      const given = patch[component.name];
      // One that was not asked for came with another, and stays if that one is removed.
      if (given === undefined && before.has(component)) continue;
      if (typeof given === "string") components.set(component, new Tuned());
      const tuned = entry(components, component, new Tuned(before.get(component)));
      const fields = typeof given === "string" ? { preset: given } : ((given ?? {}) as Bag);
      recordFields(tuned, component, fields, sim.get(name, component) as Bag);
    }
  }

  remove(name: string, component: Component): void {
    const { had, removed, components } = this.entity(name);
    this.sim.remove(name, component);
    components.delete(component);
    if (had.includes(component)) removed.add(component);
  }

  configure(plugin: string, settings: Bag): void {
    const before = inspect(this.sim).world.settings(plugin);
    const tuned = new Tuned(before && { ...before });
    this.sim.configure(plugin, settings);
    entry(this.plugins, plugin, tuned).merge(settings);
  }

  reorder(order: readonly string[]): void {
    inspect(this.sim).reorder(order);
    this.order = order;
  }

  private presetValues(component: string, preset: string): Bag | undefined {
    return inspect(this.sim)
      .components()
      .find((info) => info.component.name === component)?.presets[preset];
  }

  setPreset(component: string, preset: string, values: Bag): void {
    const tuned = new Tuned(this.presetValues(component, preset));
    inspect(this.sim).setPreset(component, preset, values);
    entry(entry(this.presets, component, new Map()), preset, tuned).merge(values);
  }

  /** The edits that take the game as it was written to the game as it is tuned. A preset is given whole. */
  changes(): Edit[] {
    const edits: Edit[] = [];
    for (const [component, named] of this.presets) {
      for (const [preset, { isChange }] of named) {
        if (isChange)
          edits.push({ verb: "preset", component, preset, values: this.presetValues(component, preset) ?? {} });
      }
    }
    for (const [plugin, { isChange, fields }] of this.plugins) {
      if (isChange) edits.push({ verb: "configure", plugin, settings: fields });
    }
    if (this.order) edits.push({ verb: "reorder", order: this.order });
    for (const [name, { removed, components }] of this.entities) {
      for (const component of removed) edits.push({ verb: "remove", name, component });
      const changed = [...components].filter(([, { isChange }]) => isChange);
      const patch = Object.fromEntries(changed.map(([component, { fields }]) => [component.name, fields]));
      if (changed.length > 0) edits.push({ verb: "set", name, patch });
    }
    return edits;
  }
}
