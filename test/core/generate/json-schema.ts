// The JSON Schema of scene files. It describes the tidy spelling, which is what an editor should suggest.
import { kindOf } from "../../../src/scene/codec.ts";
import { MAX_ENTITIES } from "../../../src/scene/limits.ts";

const ref = (name) => ({ $ref: `#/definitions/${name}` });
const either = (...anyOf) => ({ anyOf });
const list = (items, rest = {}) => ({ type: "array", items, ...rest });
const pair = (items) => list(items, { minItems: 2, maxItems: 2 });
const record = (properties, ...required) => ({
  type: "object",
  properties,
  ...(required.length > 0 && { required }),
  additionalProperties: false,
});
const dictionary = (additionalProperties) => ({ type: "object", additionalProperties });
const text = (description) => ({ type: "string", description });
const number = { type: "number" };
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

function valueSchema(field) {
  const { min: minimum, max: maximum, above: exclusiveMinimum, integer, choices } = field;
  return {
    number: { type: integer ? "integer" : "number", minimum, maximum, exclusiveMinimum },
    boolean: { type: "boolean" },
    choice: { enum: choices },
    color: either({ type: "string", format: "color-hex" }, { type: ["string", "integer"] }),
    text: { type: "string" },
    point: ref("point"),
    points: list(ref("point")),
    entity: { type: field.required ? "string" : ["string", "null"] },
    template: ref("entity"),
  }[kindOf(field)];
}

function fieldSchema(field, varies) {
  const kind = kindOf(field);
  const forms = field.bits
    ? [
        { type: "integer", minimum: -0x80000000, maximum: field.max },
        { type: "string", pattern: "^~" },
      ]
    : [valueSchema(field)];
  if (field.default === undefined && (kind === "number" || kind === "color")) forms.push({ type: "null" });
  if (varies) forms.push(ref(kind === "number" ? "variedNumber" : "varied"));
  return {
    description: [field.doc, field.unit && `(${field.unit})`].filter(Boolean).join(" ") || undefined,
    default: Math.abs(field.default) === Infinity ? undefined : field.default,
    ...(forms.length > 1 ? either(...forms) : forms[0]),
  };
}

const asPoint = ({ x, y }) => (x && y ? [pair(either(number, ref("variedNumber")))] : []);

function componentSchema({ doc, fields, shorthands = {}, worldPoints = {}, presets = {} }) {
  // A scene may name presets of its own.
  const preset = { type: "string", examples: Object.keys(presets).length > 0 ? Object.keys(presets) : undefined };
  const properties = {
    preset: either(preset, ref("varied")),
    ...mapValues(shorthands, (all) => ({
      ...fieldSchema({ ...fields[all[0]], doc: `Sets ${all.join(" and ")}.` }, true),
      default: undefined,
    })),
    ...mapValues(worldPoints, (frames) =>
      fieldSchema({ type: "point", doc: `A world point that sets ${Object.keys(frames).join(" and ")}.` }, true),
    ),
    ...mapValues(fields, (field) => fieldSchema(field, true)),
  };
  return { description: doc, ...either(record(properties), preset, ref("varied"), ...asPoint(fields)) };
}

const settingsSchema = ({ doc, params = {} }) => ({
  description: doc,
  ...record({
    enabled: { type: "boolean", default: true },
    ...mapValues(params, (field) => fieldSchema(field, false)),
  }),
});

const count = { type: "integer", minimum: 1, maximum: MAX_ENTITIES };

const repeat = {
  description: "Makes copies, in rows.",
  ...either(
    count,
    record({
      count: { ...count, description: "Copies in the first row." },
      step: { ...either(ref("point")), description: "From one copy to the next." },
      rows: count,
      rowStep: { ...either(ref("point")), description: "From one row to the next." },
      stagger: { type: "boolean", description: "Shifts every second row by half a step." },
      grow: { type: "integer", description: "Adds this many to each next row, and keeps it centred." },
    }),
  ),
};

export function jsonSchema(components, plugins) {
  const byName = (items, schemaOf) => Object.fromEntries(items.map((item) => [item.name, schemaOf(item)]));
  const coordinate = either(number, ref("variedNumber"));
  const size = { type: "number", exclusiveMinimum: 0 };
  const name = { type: "string" };
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "Carom scene, version 1",
    allowComments: true,
    allowTrailingCommas: true,
    ...record({
      $schema: name,
      version: { const: 1 },
      name,
      description: text("One line for the gallery."),
      hint: text("One line on what to try."),
      seed: { type: "integer", default: 1 },
      tickRate: { ...number, minimum: 20, maximum: 480, default: 60, description: "Ticks a second." },
      yDown: { type: "boolean", default: false, description: "Draws the scene with y growing downwards." },
      view: {
        description: "The centre and size of what to show.",
        ...record({ x: number, y: number, width: size, height: size }, "x", "y", "width", "height"),
      },
      follow: text("An entity that the playground keeps near the middle as it moves."),
      controls: list(
        record(
          {
            label: name,
            keys: text("KeyboardEvent codes, separated by spaces."),
            pointer: text("The gesture that does it."),
            thumb: { type: "boolean", description: "A phone shows the button large, apart from the others." },
            set: dictionary(ref("entity")),
            configure: ref("settings"),
          },
          "label",
        ),
      ),
      featured: list(
        either(
          record({ label: name, entity: name, component: name, field: name }, "entity", "component", "field"),
          record({ label: name, plugin: name, field: name }, "plugin", "field"),
        ),
      ),
      plot: either(
        { const: "energy" },
        record({ entities: list(name), component: name, field: name }, "entities", "component", "field"),
      ),
      plugins: list(name, { description: "The user's own plugins that the scene needs." }),
      code: { ...dictionary(name), description: "Plugin sources by file name. Loading a scene never runs them." },
      settings: ref("settings"),
      order: list(name, { description: "System names, in the order in which they run within their phases." }),
      presets: {
        ...dictionary(dictionary({ type: "object" })),
        properties: byName(components, ({ name }) => dictionary(ref(`component-${name}`))),
      },
      entities: list(ref("entity"), { maxItems: MAX_ENTITIES }),
    }),
    definitions: {
      // Both are open, because a user's plugins add keys.
      settings: { ...dictionary({ type: "object" }), properties: byName(plugins, settingsSchema) },
      entity: {
        ...dictionary({ type: ["object", "string", "array"] }),
        properties: {
          name: { type: "string", minLength: 1 },
          repeat,
          ...byName(components, ({ name }) => ref(`component-${name}`)),
        },
      },
      point: either(pair(coordinate), record({ x: coordinate, y: coordinate }, "x", "y")),
      varied: either(...["pick", "cycle"].map((key) => record({ [key]: list({}, { minItems: 1 }) }, key))),
      variedNumber: either(...["random", "ramp"].map((key) => record({ [key]: pair(number) }, key)), ref("varied")),
      ...Object.fromEntries(components.map((component) => [`component-${component.name}`, componentSchema(component)])),
    },
  };
}

/** One line for each value that fits on one, which keeps the file short and its changes easy to read. */
export function compactJson(value, indent = "") {
  const flat = JSON.stringify(value);
  if (flat.length <= 240 || typeof value !== "object") return flat;
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  const isList = Array.isArray(value);
  const lines = entries.map(
    ([key, item]) => `${indent} ${isList ? "" : `"${key}": `}${compactJson(item, `${indent} `)}`,
  );
  return `${isList ? "[" : "{"}\n${lines.join(",\n")}\n${indent}${isList ? "]" : "}"}`;
}
