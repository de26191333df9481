// Tweakpane controls made from schema fields.
import type { BindingParams, FolderApi } from "tweakpane";
import type { Field, NumberField, Point } from "../../components/schema.ts";
import { el } from "./dom.ts";
import type { PanelHost } from "./host.ts";
import { slideByTouch } from "./slider-touch.ts";
import { MIXED, shortNumber, type Value } from "./values.ts";

export interface Naming {
  readonly label: string;
  /** The accessible name, where the label alone would not do. */
  readonly name?: string;
  readonly unit?: string;
  readonly doc?: string;
}

export interface Row {
  readonly element: HTMLElement;
  refresh(): void;
}

interface Binding {
  /** The model's value as Tweakpane should hold it. */
  show(value: unknown): unknown;
  /** From Tweakpane's value. */
  take?(shown: never): unknown;
  /** For a row with a text box, whose text is ours: Tweakpane would clamp it to the slider's range. */
  text?: { print(value: never): string; parse(text: string): unknown; empty?: string };
  /** For a number: the value so many steps from what its box holds. */
  step?(text: string, steps: number): unknown;
  /** For a slider: Tweakpane's value at a fraction of its length. */
  at?(fraction: number): unknown;
  params?: BindingParams;
}

/** Set while Tweakpane only copies the model, since it writes rounded values back as it does. */
let refreshing = false;

function bind(host: PanelHost, folder: FolderApi, naming: Naming, value: Value, binding: Binding): Row {
  const { show, take = (chosen) => chosen, text, step, at, params } = binding;
  let dragging = false;
  let typing = false;
  let shown: unknown;
  let printed = "";
  /** The control may differ from the model, as after a value that was refused. */
  let stale = true;
  const commit = (next: () => unknown) => {
    stale = true;
    host.tune(() => value.write(next()), dragging);
  };
  const model = {
    get value() {
      return show(value.read());
    },
    set value(chosen) {
      // A text box is read by `onTyped`, so there Tweakpane speaks only for a drag.
      if (!refreshing && (dragging || !text)) commit(() => take(chosen as never));
    },
  };
  refreshing = true;
  const api = folder.addBinding(model, "value", { ...params, label: naming.label });
  const { element } = api;
  const input = element.querySelector("input, select") as HTMLInputElement;
  input.setAttribute("aria-label", naming.name ?? naming.label);
  element.title = naming.doc ?? "";
  if (naming.unit && naming.unit !== naming.label)
    element.querySelector(".tp-lblv_l")?.append(el("small", {}, naming.unit));
  // The text box takes the arrow keys, so the slider needs no stop of its own.
  element.querySelector(".tp-sldv_t")?.removeAttribute("tabindex");

  function refresh(): void {
    if (typing) return;
    refreshing = true;
    api.refresh();
    refreshing = false;
    const now = value.read();
    stale = false;
    shown = now;
    if (input.type === "checkbox") input.indeterminate = now === MIXED;
    if (input instanceof HTMLSelectElement && now === MIXED) input.selectedIndex = -1;
    if (!text) return;
    printed = now === MIXED || now === undefined || now === null ? "" : text.print(now as never);
    if (input.value !== printed) input.value = printed;
    input.placeholder = now === MIXED ? "mixed" : (text.empty ?? "");
  }

  const onPress = ({ target }: Event) => {
    dragging = (target as Element).closest(".tp-sldv, .tp-txtv_k") !== null;
  };
  element.addEventListener("pointerdown", onPress, true);
  element.addEventListener("keydown", onPress, true);
  if (step) slideByTouch(element, (fraction) => commit(() => take(at?.(fraction) as never)));
  if (text) {
    const settle = (next?: () => unknown) => {
      dragging = false;
      if (next) commit(next);
      typing = false;
      refresh();
      typing = input.matches(":focus");
    };
    const onTyped = (event: Event) => {
      if (event.target !== input) return;
      event.stopPropagation();
      const typed = input.value;
      if (typed !== printed) settle(() => text.parse(typed));
    };
    element.addEventListener("change", onTyped, true);
    // A moving value holds still from the moment that its box has the focus, or it could never be typed over.
    input.addEventListener("focus", () => {
      typing = true;
    });
    input.addEventListener("input", () => {
      typing = true;
    });
    input.addEventListener("blur", () => {
      typing = false;
      stale = true;
    });
    input.addEventListener("keydown", (event) => {
      if (event.key === "Escape") settle();
    });
    // Before Tweakpane, which would step from the slider's end and not from a value beyond it.
    const onArrow = (event: KeyboardEvent) => {
      const direction = Number(event.key === "ArrowUp") - Number(event.key === "ArrowDown");
      if (!step || direction === 0) return;
      event.preventDefault();
      event.stopPropagation();
      const typed = input.value;
      settle(() => step(typed, direction * (event.shiftKey ? 10 : 1)));
    };
    element.addEventListener("keydown", onArrow, true);
    element.addEventListener("pointerdown", () => {
      if (dragging) typing = false;
    });
  }
  refresh();
  return { element, refresh: () => (stale || value.read() !== shown ? refresh() : undefined) };
}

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
    },
    params: { ...range, keyScale: step, pointerScale: step },
  };
}

const textBinding = (text: Binding["text"]): Binding => ({ show: () => "", text, params: { view: "text" } });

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
