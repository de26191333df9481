// The labelled inputs of the building card.
import { el } from "../dom.ts";

export const labelled = (label: string, control: HTMLElement, wide = false): HTMLElement =>
  el("label", { class: wide ? "carom-wide" : undefined }, el("span", {}, label), control);

export function numberInput(value?: number): HTMLInputElement {
  return el("input", { class: "carom-field", type: "number", step: "any", required: true, value });
}

export const textInput = (placeholder: string): HTMLInputElement =>
  el("input", { class: "carom-field", type: "text", placeholder, spellcheck: "false", autocomplete: "off" });

export function fillChoices(select: HTMLSelectElement, choices: readonly string[], wanted = select.value): void {
  if ([...select.options].map((option) => option.value).join("\n") === choices.join("\n")) return;
  select.replaceChildren(
    ...choices.map((choice) => el("option", { value: choice, selected: choice === wanted }, choice)),
  );
}

export function choiceInput(choices: readonly string[], value: string): HTMLSelectElement {
  const select = el("select", { class: "carom-field" });
  fillChoices(select, choices, value);
  return select;
}

/** Enter in any field presses the button. */
export function formOf(rows: readonly (HTMLElement | false)[], action: string, submit: () => void): HTMLFormElement {
  const press = el("button", { class: "carom-button carom-wide" }, action);
  const form = el("form", { class: "carom-fields" }, ...rows, press);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return form;
}

export const toRadians = (degrees: number): number => (degrees * Math.PI) / 180;
export const toDegrees = (radians: number): number => Number(((radians * 180) / Math.PI).toFixed(6));
