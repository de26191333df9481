// The components inside a template field, such as the ball that an emitter makes, as controls of their own.
import type { Component, EntityInput } from "../../../components/schema.ts";
import { inspect } from "../../core/inspect.ts";
import { type Bag, isBag } from "../../scene/fault.ts";
import type { PanelHost } from "../host.ts";
import type { Section } from "../section.ts";
import { fieldsThatApply, MIXED, rivalsOf, spaced, starterShape, type Value } from "../values.ts";

type Presets = Readonly<Record<string, Bag>>;

/** One component of a template, as it is written there. */
class Written {
  readonly component: Component;
  private readonly presets: Presets;
  private readonly template: Value;

  constructor(template: Value, component: Component, presets: Presets) {
    this.template = template;
    this.component = component;
    this.presets = presets;
  }

  private get given(): Bag {
    const given = (this.template.read() as EntityInput | undefined)?.[this.component.name];
    return typeof given === "string" ? { preset: given } : isBag(given) ? given : {};
  }

  /** A value that is drawn at random has no one number to show. */
  read(key: string): unknown {
    const { given, component } = this;
    const field = component.fields[key];
    const shorthand = Object.entries(component.shorthands ?? {}).find(([, keys]) => keys.includes(key))?.[0];
    const start = isBag(given.preset) ? given.preset : this.presets[given.preset as string]?.[key];
    const value = given[key] ?? given[shorthand ?? key] ?? start ?? ("default" in field ? field.default : undefined);
    return isBag(value) ? MIXED : value;
  }

  get fields() {
    return fieldsThatApply(this.component.fields, (key) => this.read(key)).filter(
      ([, field]) => !("type" in field && field.type === "template"),
    );
  }

  write(key: string, value: unknown): void {
    const { component } = this;
    const shape = component.name === "collider" && key === "shape" ? starterShape(value) : {};
    const next = { ...shape, ...this.given, [key]: value };
    const applying = new Map(fieldsThatApply(component.fields, (other) => next[other] ?? this.read(other)));
    const isKept = ([other, given]: [string, unknown]) =>
      given !== null && !rivalsOf(component, key).includes(other) && (applying.has(other) || !component.fields[other]);
    const fields = Object.fromEntries(Object.entries(next).filter(isKept));
    this.template.write({ ...(this.template.read() as EntityInput), [component.name]: fields });
  }
}

/** A component that is picked from several is left to the template's text. */
export function componentsOfTemplate(host: PanelHost, template: Value): Written[] {
  const entity = template.read();
  if (!isBag(entity)) return [];
  return inspect(host.sim)
    .components()
    .filter(({ component: { name } }) => entity[name] !== undefined && !Object.hasOwn(Object(entity[name]), "pick"))
    .map(({ component, presets }) => new Written(template, component, presets));
}

export function addTemplate(host: PanelHost, section: Section, owner: string, template: Value): void {
  for (const written of componentsOfTemplate(host, template)) {
    const { name } = written.component;
    const folder = section.folder(
      `${owner} › ${name}`,
      name === "material",
      "Of each entity that it makes from now on.",
    );
    for (const [key, field] of written.fields) {
      const value = { read: () => written.read(key), write: (next: unknown) => written.write(key, next) };
      section.field(field, { label: spaced(key), name: `template ${name} ${spaced(key)}` }, value, folder);
    }
  }
}
