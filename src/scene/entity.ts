// Reads entities and patches against a catalog's components and a scene's presets.
import type { ValuesOf } from "../../api/host.ts";
import type { EntityInput } from "../../components/schema.ts";
import type { Catalog } from "./catalog.ts";
import {
  type ComponentPatch,
  checkInstance,
  type Instance,
  instanceIn,
  MIDDLE_COPY,
  type Preset,
  type Reading,
  readComponent,
  resolveComponent,
  writeComponent,
} from "./component.ts";
import { type Bag, expected, Fault, under } from "./fault.ts";
import type { Layout } from "./layout.ts";
import { MAX_NESTING, tooDeep } from "./limits.ts";
import { fold, givenTwice, keyFault, Names, unknown } from "./names.ts";
import { type Repeat, readRepeat } from "./repeat.ts";
import type { Scene } from "./types.ts";
import { readBag, readName } from "./values.ts";
import { type Copy, jsonOf, readVariation, resolve, Varied, type Variety, variationKey } from "./variation.ts";

export interface Patch {
  name: string | undefined;
  repeat: Repeat | undefined;
  readonly changes: { readonly layout: Layout; readonly change: ComponentPatch | Varied<ComponentPatch> }[];
}

/** The components that an entity has before a patch. */
export type Base = (layout: Layout) => Instance | undefined;

const NO_BASE: Base = () => undefined;

export function writePatch({ name, repeat, changes }: Patch): EntityInput {
  const components = changes.map(({ layout, change }) => [layout.name, jsonOf(change, writeComponent)]);
  return { ...(name !== undefined && { name }), ...(repeat && { repeat }), ...Object.fromEntries(components) };
}

export function deepFreeze<T>(value: T): T {
  if (typeof value !== "object" || value === null || Object.isFrozen(value) || ArrayBuffer.isView(value)) return value;
  for (const item of Object.values(value)) deepFreeze(item);
  return Object.freeze(value);
}

export const varies = (change: ComponentPatch | Varied<ComponentPatch>): boolean =>
  change instanceof Varied || change.varies;

export class EntityReader implements Reading {
  readonly catalog: Catalog;
  readonly #presets = new Map<Layout, Names<Preset>>();
  #templateDepth = 0;

  /** `presets` have been through `readPresets`. What a swapped plugin no longer accepts of them is left out. */
  constructor(catalog: Catalog, presets: Scene["presets"] = {}) {
    this.catalog = catalog;
    for (const [component, named] of Object.entries(presets)) {
      const layout = catalog.components.get(component)?.layout;
      if (!layout) continue;
      const own = Object.entries(named).map(([name, values]) => this.#salvagePreset(layout, name, values));
      for (const preset of own) this.presetsOf(layout).set(preset.name, preset);
    }
  }

  presetsOf(layout: Layout): Names<Preset> {
    let presets = this.#presets.get(layout);
    if (!presets) {
      presets = new Names(`${layout.name} preset`);
      this.#presets.set(layout, presets);
      for (const [name, values] of Object.entries(layout.component.presets ?? {})) {
        presets.set(name, this.#salvagePreset(layout, name, values));
      }
    }
    return presets;
  }

  #salvagePreset(layout: Layout, name: string, values: Bag): Preset {
    return { name, row: this.salvage(layout, values).row };
  }

  /** Takes each value that the schema accepts, and the default for the rest. */
  salvage(layout: Layout, values: Bag): Instance {
    const attempt = (input: Bag, base?: Instance) => {
      try {
        return resolveComponent(readComponent(this, layout, input, "none"), MIDDLE_COPY, base);
      } catch (error) {
        if (error instanceof Fault) return base;
        throw error;
      }
    };
    const oneByOne = (base: Instance | undefined, [key, value]: [string, unknown]) => attempt({ [key]: value }, base);
    return (attempt(values) ?? Object.entries(values).reduce(oneByOne, attempt({}))) as Instance;
  }

  readonly readTemplate = (input: unknown): EntityInput => {
    try {
      // A template is two levels below its entity, which is three below the top of a scene.
      if (3 + 2 * ++this.#templateDepth >= MAX_NESTING) throw tooDeep();
      const patch = this.read(input);
      this.resolve(patch, MIDDLE_COPY);
      return deepFreeze(writePatch(patch));
    } finally {
      this.#templateDepth--;
    }
  };

  #readVaried(layout: Layout, input: unknown, variety: Variety): ComponentPatch | Varied<ComponentPatch> {
    const key = variationKey(input);
    if (key === undefined || layout.keys.get(key)) return readComponent(this, layout, input, variety);
    return readVariation(
      input as Bag,
      variety,
      (option) => readComponent(this, layout, option, variety),
      writeComponent,
    );
  }

  /** Checks every key and value on its own. Only an entity in a scene's list may repeat. */
  read(input: unknown, mayRepeat = false): Patch {
    const entity = readBag(input, "an entity, as an object of components");
    const repeats = mayRepeat && Object.keys(entity).some((key) => fold(key) === "repeat" && entity[key] !== undefined);
    const patch: Patch = { name: undefined, repeat: undefined, changes: [] };
    let anyVaries = false;
    for (const key in entity) {
      const value = entity[key];
      if (value === undefined) continue;
      try {
        const layout = key === "name" ? undefined : this.catalog.components.get(key)?.layout;
        if (layout) {
          for (const other of patch.changes) if (other.layout === layout) throw givenTwice(layout.name);
          const change = this.#readVaried(layout, value, repeats ? "repeat" : "random");
          patch.changes.push({ layout, change });
          anyVaries ||= varies(change);
        } else this.#readOwnKey(patch, key, value, mayRepeat);
      } catch (error) {
        throw under(error, key);
      }
    }
    // Random draws must not depend on the order in which the keys were typed.
    if (anyVaries) patch.changes.sort((a, b) => (a.layout.name < b.layout.name ? -1 : 1));
    return patch;
  }

  #readOwnKey(patch: Patch, key: string, value: unknown, mayRepeat: boolean): void {
    const word = key === "name" ? key : fold(key);
    if (word !== "name" && word !== "repeat") {
      const { names, values } = this.catalog.components;
      const home = values.find(({ layout }) => layout.keys.get(key))?.layout.name;
      if (!home) throw keyFault(unknown("component", key, ["name", "repeat", ...names]));
      throw keyFault(new Fault(`unknown component "${key}". It is a field: write "${home}": { "${key}": ... }.`));
    }
    if (patch[word] !== undefined) throw givenTwice(word);
    if (word === "name") patch.name = readName(value);
    else if (mayRepeat) patch.repeat = readRepeat(value);
    else throw keyFault(new Fault("repeat works only in a scene's list of entities"));
  }

  /** The components that the patch adds or changes, with those that they need, checked alone and together. */
  resolve(patch: Patch, copy: Copy, base = NO_BASE, resolved?: readonly (Instance | undefined)[]): Instance[] {
    const instances: Instance[] = [];
    for (const { layout, change } of patch.changes) {
      try {
        const known = resolved?.[instances.length];
        const instance = known ?? resolveComponent(resolve(change, copy), copy, base(layout));
        if (!known) checkInstance(instance);
        instances.push(instance);
      } catch (error) {
        throw under(error, layout.name);
      }
    }
    for (let i = 0, given = instances.length; i < given; i++) {
      for (const needed of this.catalog.needsOf(instances[i].layout)) {
        if (!instanceIn(instances, needed.layout) && !base(needed.layout)) instances.push(needed);
      }
    }
    this.checkTogether((layout) => instanceIn(instances, layout) ?? base(layout));
    return instances;
  }

  /** An entity as the engine's checks see it. */
  valuesOf(instanceOf: Base): ValuesOf {
    return (component) => {
      const layout = this.catalog.layouts.get(component);
      const instance = layout && instanceOf(layout);
      return instance?.layout.view(instance.row);
    };
  }

  checkTogether(instanceOf: Base): void {
    const valuesOf = this.valuesOf(instanceOf);
    const fault = this.catalog.engine.check(valuesOf);
    if (!fault) return;
    const { component, field } = fault;
    if (field === undefined) throw under(new Fault(`expected ${fault.expected}`), component.name);
    throw under(expected(fault.expected, valuesOf(component)?.[field]), component.name, field);
  }
}
