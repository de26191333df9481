// One Tweakpane control, kept in step with a value that others change too.
import type { BindingParams, FolderApi } from "tweakpane";
import { el } from "./dom.ts";
import type { PanelHost } from "./host.ts";
import { recordKeys } from "./key-box.ts";
import { slideByTouch } from "./slider-touch.ts";
import { MIXED, type Value } from "./values.ts";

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

export interface Binding {
  /** The model's value as Tweakpane should hold it. */
  show(value: unknown): unknown;
  /** From Tweakpane's value. */
  take?(shown: never): unknown;
  /** For a row with a text box, whose text is ours: Tweakpane would clamp it to the slider's range. */
  text?: { print(value: never): string; parse(text: string): unknown; empty?: string; required?: boolean };
  /** For a text box that lists keys. */
  keys?: boolean;
  /** For a number: the value so many steps from what its box holds. */
  step?(text: string, steps: number): unknown;
  /** For a slider: Tweakpane's value at a fraction of its length. */
  at?(fraction: number): unknown;
  params?: BindingParams;
}

/** Set while Tweakpane only copies the model, since it writes rounded values back as it does. */
let refreshing = false;

export function bind(host: PanelHost, folder: FolderApi, naming: Naming, value: Value, binding: Binding): Row {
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
      if (text.required && typed.trim() === "") settle();
      else if (typed !== printed) settle(() => text.parse(typed));
    };
    element.addEventListener("change", onTyped, true);
    if (binding.keys) recordKeys(input, (codes) => settle(() => codes));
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
    // Tweakpane prints its own value when the arrow goes up.
    element.addEventListener("keyup", ({ key }) => step && /^Arrow(Up|Down)/.test(key) && settle());
    element.addEventListener("pointerdown", () => {
      if (dragging) typing = false;
    });
  }
  refresh();
  return { element, refresh: () => (stale || value.read() !== shown ? refresh() : undefined) };
}
