// A scene with an entity or a plugin under another name, wherever it is named.
import type { EntityInput, Schema } from "../../../components/schema.ts";
import { inspect } from "../../core/inspect.ts";
import type { Scene, Simulation } from "../../index.ts";
import { type Bag, isBag } from "../../scene/fault.ts";
import { Names } from "../../scene/names.ts";

const mapValues = (bag: Bag, change: (value: unknown, key: string) => unknown) =>
  Object.fromEntries(Object.entries(bag).map(([key, value]) => [key, change(value, key)]));

const withKey = <T>(bag: Readonly<Record<string, T>>, from: string, to: string) =>
  Object.fromEntries(Object.entries(bag).map(([key, value]) => [key === from ? to : key, value]));

/** Changes the keys that the object has, and adds none. */
function changed<T extends object>(
  whole: T,
  changes: { [Key in keyof T]?: (value: NonNullable<T[Key]>) => T[Key] },
): T {
  const change = changes as Record<string, ((value: unknown) => unknown) | undefined>;
  return mapValues(whole as Bag, (value, key) =>
    value !== undefined && Object.hasOwn(change, key) ? change[key]?.(value) : value,
  ) as T;
}

/** `sim` has the scene's components and plugins. The entity must have a row of its own, and so must those that name it. */
export function withEntityRenamed(scene: Scene, sim: Simulation, from: string, to: string): Scene {
  const inside = inspect(sim);
  const components = new Names<Schema>(
    "component",
    inside.components().map(({ component }) => [component.name, component.fields]),
  );
  const plugins = new Names<Schema>(
    "plugin",
    inside.plugins().map(({ name, plugin }) => [name, plugin.params ?? {}]),
  );
  const name = <T>(value: T) => (value === from ? to : value);
  const inFields = (values: unknown, schema: Schema = {}): unknown => {
    if (!isBag(values)) return values;
    const fields = new Names("field", Object.entries(schema));
    return mapValues(values, (value, key) => {
      // A dormant field's type is not known. One that holds this very name is taken for a reference.
      const field = fields.get(key) ?? { type: key === "preset" ? "text" : "entity" };
      const type = "type" in field && field.type;
      return type === "entity" ? name(value) : type === "template" ? inEntity(value as EntityInput) : value;
    });
  };
  const inEntity = (entity: EntityInput) => mapValues(entity, (values, key) => inFields(values, components.get(key)));
  const inSettings = (settings: Bag) =>
    mapValues(settings, (values, key) => inFields(values, plugins.get(key))) as Record<string, Bag>;
  const inPatches = (patches: Bag) =>
    mapValues(withKey(patches, from, to), (patch) => inEntity(patch as EntityInput)) as Record<string, EntityInput>;
  return changed(scene, {
    entities: (entities) => entities.map((entity) => changed<EntityInput>(inEntity(entity), { name })),
    settings: inSettings,
    follow: name,
    controls: (controls) => controls.map((control) => changed(control, { set: inPatches, configure: inSettings })),
    featured: (featured) => featured.map((feature) => changed(feature, { entity: name })),
    plot: (plot) => (typeof plot === "string" ? plot : changed(plot, { entities: (names) => names.map(name) })),
  });
}

/** A system that has no name of its own has its plugin's, so the order follows too. */
export function withPluginRenamed(scene: Scene, from: string, to: string): Scene {
  if (!JSON.stringify({ ...scene, entities: [], code: {} }).includes(JSON.stringify(from))) return scene;
  const name = (value: string) => (value === from ? to : value);
  const inSettings = <T>(settings: Readonly<Record<string, T>>) => withKey(settings, from, to);
  return changed(scene, {
    plugins: (plugins) => [...new Set(plugins.map(name))],
    order: (order) => order.map(name),
    settings: inSettings,
    controls: (controls) => controls.map((control) => changed(control, { configure: inSettings })),
    featured: (featured) => featured.map((feature) => changed(feature, { plugin: name })),
  });
}
