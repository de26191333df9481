// The reference page: every bundled component and parameter.
import { kindOf } from "../../../src/scene/codec.ts";

const code = (value) => `\`${value}\``;
const codes = (values) => values.map(code).join(", ");
const literal = (value) => code(typeof value === "string" || Array.isArray(value) ? JSON.stringify(value) : value);
const row = (cells) => `| ${cells.map((cell) => `${cell ?? ""}`.replaceAll("|", "\\|")).join(" | ")} |`;
const table = (heads, rows) => rows.length > 0 && [heads, heads.map(() => "---"), ...rows].map(row).join("\n");
const sentences = (...parts) => parts.filter(Boolean).join(" ");

function valuesOf(field) {
  const { min, max, above, integer, choices } = field;
  const kind = kindOf(field);
  if (kind === "choice") return codes(choices);
  if (kind !== "number") return { color: "colour", entity: "an entity's name", template: "an entity" }[kind] ?? kind;
  if (field.bits) return "32 bits, such as `6` or `~2`";
  const limits = [
    above !== undefined && `> ${above}`,
    min !== undefined && `≥ ${min}`,
    max !== undefined && `≤ ${max}`,
  ];
  return sentences(integer ? "whole number" : "number", limits.filter(Boolean).join(", "));
}

function fieldTable(head, fields) {
  const rows = Object.entries(fields).map(([name, field]) => {
    const only = Object.entries(field.when ?? {}).map(([on, choices]) => `For ${on} ${codes(choices)}.`);
    const fallback = field.required ? "required" : "none";
    return [
      code(name),
      valuesOf(field),
      field.default === undefined ? fallback : literal(field.default),
      field.unit,
      sentences(field.doc, field.insteadOf && `Stands in for ${code(field.insteadOf)}.`, ...only),
    ];
  });
  return table([head, "Values", "Default", "Unit", "Meaning"], rows);
}

function componentSection({ name, doc, fields, needs = [], shorthands = {}, worldPoints = {}, presets = {} }, heading) {
  const columns = [...new Set(Object.values(presets).flatMap(Object.keys))];
  return [
    heading,
    sentences(doc, needs.length > 0 && `Brings ${codes(needs.map((needed) => needed.name))}.`),
    fieldTable("Field", fields),
    ...Object.entries(shorthands).map(([key, all]) => `${code(key)} sets ${all.map(code).join(" and ")} together.`),
    ...Object.entries(worldPoints).map(
      ([key, frames]) => `${code(key)} sets ${Object.keys(frames).map(code).join(" and ")} from one world point.`,
    ),
    table(
      [`${code(name)} preset`, ...columns.map(code)],
      Object.entries(presets).map(([preset, values]) => [code(preset), ...columns.map((column) => values[column])]),
    ),
  ];
}

function pluginSection({ name, doc, params = {}, systems = [], replaces = [] }, components = []) {
  const phases = [...new Set(systems.map(({ phase }) => phase))];
  const replaced = [replaces].flat();
  return [
    `### ${name}`,
    sentences(
      doc,
      phases.length > 0 && `Runs in ${codes(phases)}.`,
      replaced.length > 0 && `Replaces ${codes(replaced)}.`,
    ),
    fieldTable("Parameter", params),
    ...components.flatMap((component) => componentSection(component, `Component ${code(component.name)}:`)),
  ];
}

/** `components` and `plugins` are as `inspect` lists them. */
export function reference(components, plugins) {
  const ownedBy = (owner) => components.filter(({ plugin }) => plugin === owner).map(({ component }) => component);
  const sections = (wanted) =>
    plugins
      .filter(({ origin }) => origin === wanted)
      .flatMap(({ name, plugin }) => pluginSection(plugin, ownedBy(name)));
  const blocks = [
    "<!-- Made from the schemas by: npx vitest run test/core/generated --update -->",
    "# Reference",
    "Every bundled component and parameter. [Scenes](scenes.md) says where they go in a file.",
    "## Components",
    ...ownedBy(undefined).flatMap((component) => componentSection(component, `### ${component.name}`)),
    "## Built-in plugins",
    "Parameters go in a scene's `settings` or in `sim.configure`. Every plugin also takes `enabled`.",
    ...sections("built-in"),
    "## Bundled extras",
    "An extra comes on when a scene names it in `settings`, or uses one of its components.",
    ...sections("extra"),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
