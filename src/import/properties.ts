// An editor's custom properties, as components.
import { Collider } from "../../components/index.ts";
import type { Catalog } from "../scene/catalog.ts";
import { EntityReader } from "../scene/entity.ts";
import { expand } from "../scene/expand.ts";
import { type Bag, expected, Fault, isBag } from "../scene/fault.ts";
import { fold, Names } from "../scene/names.ts";
import { parseJson } from "../scene/text.ts";
import { numberReader, readBoolean } from "../scene/values.ts";
import type { Warnings } from "./warnings.ts";

export type BodyType = "static" | "kinematic" | "dynamic";
export type Properties = Iterable<readonly [name: string, value: unknown]>;

export interface Traits {
  readonly bodyType?: BodyType;
  readonly density?: number;
  /** By name. `false` takes away one that would be inherited. */
  readonly components?: Bag;
}

const BODY_TYPES = new Names<BodyType>(
  "body type",
  (["static", "kinematic", "dynamic"] as const).map((type) => [type, type]),
);
const readAmount = numberReader({ min: 0 });
const sensor = (value: unknown): Traits => ({ components: { collider: { sensor: readBoolean(value) } } });

/** By name in lower case, without hyphens or underscores. */
const SHORTHANDS = new Map<string, (value: unknown) => Traits>([
  ["bodytype", (value) => ({ bodyType: BODY_TYPES.need(value) })],
  ["density", (value) => ({ density: readAmount(value) })],
  ["friction", (value) => ({ components: { material: { friction: readAmount(value) } } })],
  ["restitution", (value) => ({ components: { material: { restitution: readAmount(value) } } })],
  ["sensor", sensor],
  ["issensor", sensor],
]);
const bare = (name: string) => fold(name).replace(/[-_ ]/g, "");

export const isShorthand = (name: string): boolean => SHORTHANDS.has(bare(name));

/** Later traits win, field by field. A preset starts its component afresh. */
export function merged(...layers: Traits[]): Traits {
  const components: Record<string, unknown> = {};
  const traits = { components } as { bodyType?: BodyType; density?: number; components: Bag };
  for (const layer of layers) {
    traits.bodyType = layer.bodyType ?? traits.bodyType;
    traits.density = layer.density ?? traits.density;
    for (const [name, value] of Object.entries(layer.components ?? {})) {
      const earlier = components[name];
      if (!isBag(earlier) || !isBag(value) || "preset" in value) components[name] = value;
      else if (!("friction" in value)) components[name] = { ...earlier, ...value };
      else components[name] = { ...earlier, staticFriction: undefined, kineticFriction: undefined, ...value };
    }
  }
  return traits;
}

/** Editors that have only text and switches get a component's other forms through those. */
function componentOf(name: string, value: unknown): unknown {
  if (typeof value === "string" && /^\s*[[{]/.test(value)) return parseJson(value);
  if (typeof value !== "object" && /^(true|false)$/i.test(`${value}`)) return readBoolean(value) && {};
  if (name === "mass" && !isBag(value)) return { kg: value };
  return typeof value === "string" ? { preset: value } : value;
}

const textsIn = (value: unknown): string[] =>
  typeof value === "string" ? [value] : isBag(value) ? Object.values(value).flatMap(textsIn) : [];

export class PropertyReader {
  private readonly catalog: Catalog;
  private readonly reader: EntityReader;
  private readonly warnings: Warnings;
  private readonly componentNames: Map<string, string>;
  private readonly faults = new Map<string, string | undefined>();

  constructor(catalog: Catalog, warnings: Warnings) {
    this.catalog = catalog;
    this.reader = new EntityReader(catalog);
    this.warnings = warnings;
    this.componentNames = new Map(catalog.components.names.map((name) => [bare(name), name]));
    // A level's own structure says what is a part of what.
    this.componentNames.delete("part");
  }

  /** A game has properties of its own, which may share a name with ours, so one that does not fit is only a warning. */
  read(properties: Properties, owner: string): Traits {
    const whole: Traits[] = [];
    const fields: Traits[] = [];
    for (const [name, value] of properties) {
      if (value === undefined || value === null || value === "") continue;
      const [start, field] = name.split(/\.(.*)/s);
      const shorthand = SHORTHANDS.get(bare(name));
      const component = this.componentNames.get(bare(start));
      try {
        if (shorthand) fields.push(shorthand(value));
        else if (!component) this.warnings.leaveOut("properties that mean nothing to Carom", name);
        else if (field) fields.push({ components: { [component]: { [field]: value } } });
        else whole.push({ components: { [component]: componentOf(component, value) } });
      } catch (error) {
        this.warnings.leaveOut(`the property ${name.slice(0, 60)} (${(error as Error).message}) of`, owner);
      }
    }
    return merged(...whole, ...fields);
  }

  /** Those that a scene would take. They may refer to entities, so this waits until all have their names. */
  accepted(components: Bag, owner: string, exists: (name: string) => boolean): Bag {
    const entries = Object.entries(components).filter(([name, value]) => {
      if (value === false) return false;
      const key = `${name} ${JSON.stringify(value)}`;
      if (!this.faults.has(key)) this.faults.set(key, this.faultOf(name, value, exists));
      const fault = this.faults.get(key);
      if (fault) this.warnings.leaveOut(`the property ${name} (${fault}) of`, owner);
      return !fault;
    });
    return Object.fromEntries(entries);
  }

  private faultOf(name: string, value: unknown, exists: (name: string) => boolean): string | undefined {
    const { reader } = this;
    const others = [...new Set(textsIn(value))].filter(exists).map((name) => ({ name, mass: {} }));
    try {
      if (name === "collider") this.checkCollider(value);
      const entity = { [name]: name === "collider" ? { shape: "box", ...(value as Bag) } : value };
      const patches = [...others, entity].map((each) => reader.read(each, true));
      expand(reader, patches, 1);
      return undefined;
    } catch (error) {
      if (error instanceof Fault) return error.message;
      throw error;
    }
  }

  private checkCollider(value: unknown): void {
    const { keys } = this.catalog.components.need(Collider.name).layout;
    const isGeometry = (key: string) => !["sensor", "layer", "mask", "group"].includes(keys.get(key)?.name ?? "");
    if (!isBag(value) || Object.keys(value).some(isGeometry)) throw expected("sensor, layer, mask or group", value);
  }
}
