// Checks what a plugin's author wrote, which may be plain JavaScript.

import { PHASES, type Plugin } from "../../api/plugin.ts";
import type { Component, EntityField, Field, Schema } from "../../components/schema.ts";
import { type Kind, kindOf } from "./codec.ts";
import { readComponent } from "./component.ts";
import { at, expected, Fault, isBag, show, under } from "./fault.ts";
import { Layout } from "./layout.ts";
import { fold, Names, unknown } from "./names.ts";
import { dictionaryOf, listOf, type Reader, readBag, readText } from "./values.ts";

const ofType = (type: string, what: string) => (input: unknown) => {
  if (typeof input !== type || Number.isNaN(input)) throw expected(what, input);
};
const aFunction = ofType("function", "a function");
const aNumber = ofType("number", "a number");
const aBoolean = ofType("boolean", "true or false");
const anything = () => {};
const oneOrMore = (input: unknown) => typeof input === "string" || listOf(readText, "a name or a list of names")(input);

const oneOf = (what: string, names: readonly string[]) => (input: unknown) => {
  if (!names.includes(readText(input))) throw unknown(what, input as string, names);
};

/** Unlike scene files, definitions are code, which reads these keys in their exact case. */
function checkKeys(input: unknown, checks: Record<string, Reader<unknown>>, ...needed: string[]): void {
  const bag = readBag(input);
  for (const key of new Set([...Object.keys(bag), ...needed])) {
    if (!Object.hasOwn(checks, key)) throw under(unknown("key", key, Object.keys(checks)), key);
    if (bag[key] !== undefined || needed.includes(key)) at(key, () => checks[key](bag[key]));
  }
}

function aName(input: unknown): string {
  if (typeof input !== "string" || !input || input !== input.trim() || fold(input) === "__proto__") {
    throw expected("a name, with no space at either end", input);
  }
  return input;
}

function checkDistinct(names: readonly unknown[], reserved: readonly string[] = []): void {
  const seen = new Map<string, string>();
  for (const name of names.map(aName)) {
    if (reserved.includes(fold(name))) throw new Fault(`the name ${show(name)} is reserved`);
    const twin = seen.get(fold(name));
    if (twin) throw clash(twin, name);
    seen.set(fold(name), name);
  }
}

export const clash = (a: string, b: string, what = "definitions"): Fault =>
  new Fault(a === b ? `two ${what} are named ${show(a)}` : `${what} ${show(a)} and ${show(b)} differ only by case`);

const RESERVED = ["name", "preset", "enabled"];

function checkField(field: Field, fields: Schema): void {
  const checks = {
    ...{ default: anything, doc: readText, unit: readText, min: aNumber, max: aNumber, above: aNumber },
    ...{ integer: aBoolean, bits: aBoolean, keys: aBoolean, required: aBoolean, cascade: aBoolean, when: readBag },
    type: oneOf("type", ["number", "color", "point", "points", "entity", "template"]),
    insteadOf: oneOf("field", Object.keys(fields)),
    choices: (input: unknown) => checkDistinct(listOf(readText)(input)),
    slider(input: unknown) {
      const fits = Array.isArray(input) && input.length === 2 && input.every(Number.isFinite) && input[0] < input[1];
      if (!fits) throw expected("[low, high]", input);
    },
  };
  checkKeys(readBag(field, "a field such as { default: 0 }"), checks);
  const given = "default" in field ? field.default : undefined;
  if (!("type" in field) && !["number", "boolean", "string"].includes(typeof given)) {
    throw under(expected('a number, a boolean or text, or else a "type"', given), "default");
  }
  for (const [on, choices] of Object.entries(field.when ?? {})) {
    const choice = fields[on];
    if (!isBag(choice) || !("choices" in choice)) throw under(expected("the name of a choice field", on), "when");
    at("when", () => at(on, () => listOf(oneOf("choice", choice.choices as string[]))(choices)));
  }
}

function checkSchema(input: unknown): void {
  const fields = readBag(input, "an object of fields") as Schema;
  checkDistinct(Object.keys(fields), RESERVED);
  for (const [name, field] of Object.entries(fields)) at(name, () => checkField(field, fields));
}

function checkComponent(component: Component): Layout {
  const fieldNames = (input: unknown) => listOf(oneOf("field", Object.keys(component.fields)))(input);
  const shorthands = (input: unknown) => {
    checkDistinct([...Object.keys(component.fields), ...Object.keys(readBag(input))], RESERVED);
    for (const [name, fields] of Object.entries(input as Record<string, string[]>)) {
      at(name, () => fieldNames(fields));
      const kinds = new Set(fields.map((field) => kindOf(component.fields[field])));
      if (kinds.size !== 1) throw under(expected("fields of one type", fields), name);
    }
  };
  const ofKind = (kind: Kind) =>
    oneOf(
      `${kind} field`,
      Object.keys(component.fields).filter((field) => kindOf(component.fields[field]) === kind),
    );
  const worldPoints = (input: unknown) => {
    checkDistinct([component.fields, component.shorthands ?? {}, readBag(input)].flatMap(Object.keys), RESERVED);
    dictionaryOf((frames) => {
      if (Object.keys(readBag(frames)).length === 0) throw expected("at least one field", frames);
      dictionaryOf((frame, field) => [ofKind("point")(field), ofKind("entity")(frame)])(frames);
    })(input);
  };
  checkDistinct([component.name], [...RESERVED, "repeat"]);
  checkSchema(component.fields);
  checkKeys(component, {
    ...{ name: anything, fields: anything, doc: readText, check: aFunction, alternatives: fieldNames, shorthands },
    worldPoints,
    errors: aFunction,
    needs: listOf(layoutOf),
    presets: (input) => checkDistinct(Object.keys(readBag(input))),
  });
  const layout = new Layout(component);
  const reading = { presetsOf: () => new Names<never>("preset"), readTemplate: readBag };
  for (const [name, values] of Object.entries(component.presets ?? {})) {
    at("presets", () => at(name, () => readComponent(reading, layout, values, "none")));
  }
  return layout;
}

/** Definitions do not change, so each is checked once. */
const layouts = new WeakMap<object, Layout>();

function checked<T extends object>(definition: T, check: (definition: T) => Layout): Layout {
  const layout = layouts.get(definition) ?? check(definition);
  layouts.set(definition, layout);
  return layout;
}

export const isComponent = (input: unknown): input is Component =>
  isBag(input) && typeof input.name === "string" && "fields" in input;

export function layoutOf(input: unknown): Layout {
  if (!isComponent(input)) throw expected("a component made by defineComponent", input);
  return at(input.name, () => checked(input, checkComponent));
}

function checkPlugin(plugin: Plugin): Layout {
  const placement = { name: aName, before: oneOrMore, after: oneOrMore };
  const checks = {
    ...{ name: aName, doc: readText, params: checkSchema, state: aFunction, replaces: oneOrMore, preview: aFunction },
    components: listOf(layoutOf),
    systems: listOf((input) =>
      checkKeys(input, { ...placement, phase: oneOf("phase", PHASES), run: aFunction }, "phase", "run"),
    ),
    contact: (input: unknown) => checkKeys(input, { component: layoutOf, run: aFunction }, "component", "run"),
  };
  checkKeys(plugin, checks);
  const fields = { enabled: { default: true }, ...plugin.params };
  const layout = at("params", () => new Layout({ name: plugin.name, fields }));
  const required = layout.references.find((slot) => (layout.codecs[slot].field as EntityField).required);
  if (required) throw under(new Fault("a parameter cannot be required"), "params", layout.fields[required]);
  return layout;
}

/** A plugin's settings are read like a component, whose first field is `enabled`. */
export function settingsLayoutOf(input: unknown): Layout {
  if (!isBag(input) || typeof input.name !== "string" || isComponent(input)) {
    throw expected("a plugin made by definePlugin, with a name", input);
  }
  return at(input.name, () => checked(input as unknown as Plugin, checkPlugin));
}
