// The controls for each kind of schema field.
import type { FolderApi } from "tweakpane";
import type { Field, NumberField, Point } from "../../components/schema.ts";
import { type Binding, bind, type Naming, type Row } from "./binding.ts";
import { el } from "./dom.ts";
import type { PanelHost } from "./host.ts";
import { MIXED, shortNumber, type Value } from "./values.ts";

type NumberLimits = Omit<NumberField, "default"> & { readonly default?: number };

function numberBinding(field: NumberLimits, now: unknown): Binding {
  const start = typeof now === "number" ? now : 0;
  const limits = field.min !== undefined && field.max !== undefined && field.max - field.min <= 1000;
  const hint = field.slider ?? (limits ? [field.min as number, field.max as number] : undefined);
  // The range widens to hold the value, as in a scene measured in pixels.
  const range = hint && {
    min: start < hint[0] && start < 0 ? 2 * start : hint[0],
    max: start > hint[1] ? 2 * start : hint[1],
  };
  const span = range ? range.max - range.min : field.integer ? 1 : Math.max(10, Math.abs(start));
  const step = Math.max(field.integer ? 1 : 0, 10 ** Math.floor(Math.log10(span / 100)));
  const least = field.min ?? (field.above === undefined ? -Infinity : field.above + step);
  const allowed = (value: number) => Math.max(least, Math.min(field.max ?? Infinity, Number(value.toPrecision(12))));
  return {
    show: (value) => (typeof value === "number" ? value : (range?.min ?? 0)),
    take: (shown: number) => allowed(Math.round(shown / step) * step),
    step: (text, steps) => (Number.isNaN(Number(text)) ? text : allowed(Number(text) + steps * step)),
    at: (fraction) => range && range.min + fraction * span,
    text: {
      print: shortNumber,
      // What is not a number goes on as text, to be refused in the engine's own words.
      parse: (text) => (text.trim() === "" ? null : Number.isNaN(Number(text)) ? text : Number(text)),
      empty: field.default === undefined ? "unset" : "",
      required: field.default !== undefined,
    },
    params: { ...range, keyScale: step, pointerScale: step },
  };
}

const textBinding = (text: Binding["text"]): Binding => ({ show: () => "", text, params: { view: "text" } });

/** A mask that leaves a few layers out reads better as "~2" than as 4294967293. The engine reads either. */
const bitsBinding = textBinding({
  print: (bits: number) => (bits >= 2 ** 31 ? `~${~bits}` : String(bits)),
  parse: (text) => (text.trim() === "" || Number.isNaN(Number(text)) ? text.trim() : Number(text)),
});

function colorRow(host: PanelHost, folder: FolderApi, naming: Naming, value: Value): Row {
  const row = bind(
    host,
    folder,
    naming,
    value,
    textBinding({ print: String, parse: (text) => text || null, empty: "unset" }),
  );
  const well = el("input", { type: "color", "aria-label": `Pick ${naming.name ?? naming.label}` });
  well.addEventListener("input", () => host.tune(() => value.write(well.value), true));
  well.addEventListener("change", () => host.endTuning());
  row.element.querySelector(".tp-lblv_v")?.prepend(well);
  const refresh = () => {
    row.refresh();
    const now = value.read();
    well.value = typeof now === "string" ? now : "#222b39";
  };
  refresh();
  return { element: row.element, refresh };
}

function coordinate(point: Value, axis: 0 | 1): Value {
  const read = () => {
    const now = point.read();
    return Array.isArray(now) ? (now as unknown as Point) : undefined;
  };
  return {
    read: () => read()?.[axis] ?? MIXED,
    write: (value) => point.write((read() ?? [0, 0]).map((old, i) => (i === axis ? value : old))),
  };
}

export function addRows(host: PanelHost, folder: FolderApi, field: Field, naming: Naming, value: Value): Row[] {
  const named = { unit: field.unit, doc: field.doc, ...naming };
  const row = (binding: Binding) => [bind(host, folder, named, value, binding)];
  const type = "type" in field ? field.type : typeof field.default;
  if ("choices" in field) {
    const options = field.choices.map((choice) => ({ text: choice, value: choice }));
    return row({ show: (now) => (typeof now === "string" ? now : ""), params: { options } });
  }
  if ("bits" in field && field.bits) return row(bitsBinding);
  if ("keys" in field && field.keys)
    return row({ ...textBinding({ print: String, parse: String, empty: "press keys" }), keys: true });
  if (type === "number") return row(numberBinding(field as NumberLimits, value.read()));
  if (type === "boolean") return row({ show: (now) => now === true });
  if (type === "color") return [colorRow(host, folder, named, value)];
  if (type === "string") return row(textBinding({ print: String, parse: String }));
  if (type === "entity") return row(textBinding({ print: String, parse: (text) => text || null, empty: "none" }));
  if (type !== "point") return row(textBinding({ print: (now) => JSON.stringify(now), parse: JSON.parse }));
  return ([0, 1] as const).flatMap((axis) => {
    const label = `${naming.label} ${"xy"[axis]}`;
    return addRows(host, folder, { default: 0 }, { ...named, label, name: label }, coordinate(value, axis));
  });
}
