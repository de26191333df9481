// The fields of every bundled component and plugin, as types. api/ may not import the systems that define them.
import { kindOf } from "../../../src/scene/codec.ts";

const quoted = (name) => (/^\w+$/.test(name) ? name : JSON.stringify(name));

function typeOf(field) {
  const kind = kindOf(field);
  if (kind === "choice") return `{ choices: ${JSON.stringify(field.choices).replaceAll(",", ", ")} }`;
  return "type" in field ? `{ type: "${kind}" }` : `{ default: ${typeof field.default} }`;
}

function member(name, fields) {
  const types = Object.entries(fields).map(([key, field]) => `${quoted(key)}: ${typeOf(field)}`);
  return `  ${quoted(name)}: ${types.length > 0 ? `{ ${types.join("; ")} }` : "Record<never, never>"};\n`;
}

function keysOf({ fields, shorthands = {}, worldPoints = {} }) {
  const others = [
    ...Object.entries(shorthands).map(([key, [first]]) => [key, fields[first]]),
    ...Object.keys(worldPoints).map((key) => [key, { type: "point" }]),
  ];
  return { ...fields, ...Object.fromEntries(others) };
}

export const bundledTypes = (components, plugins) =>
  `// Made from the schemas by: npx vitest run test/core/generated --update

export interface BundledComponents {
${components.map(({ component }) => member(component.name, keysOf(component))).join("")}}

export interface BundledPlugins {
${plugins.map(({ name, plugin }) => member(name, plugin.params ?? {})).join("")}}
`;
