import type { App } from "../app.ts";
import { button, el } from "../dom.ts";

/** An event on the root: a dialog is waiting for the user. */
export const ASKING = "carom-asking";

/** A modal dialog that leaves the page when it closes. Escape and the first button close it. */
export function showDialog(
  app: App,
  title: string,
  body: (Node | false)[],
  actions: HTMLElement[] = [],
  dismiss = "Close",
): HTMLDialogElement {
  const dialog = el("dialog", { class: "carom-dialog carom-sheet", "aria-label": title }, el("h2", {}, title), ...body);
  actions.at(-1)?.classList.add("carom-primary");
  dialog.append(
    el(
      "footer",
      {},
      button(dismiss, () => dialog.close()),
      ...actions,
    ),
  );
  dialog.addEventListener("close", () => dialog.remove());
  app.root.append(dialog);
  dialog.showModal();
  app.root.dispatchEvent(new Event(ASKING));
  return dialog;
}

/** Copies a field's text. Where the browser refuses, as on plain http, the text is left selected. */
export function copyButton(
  label: string,
  field: HTMLInputElement | HTMLTextAreaElement,
  status: HTMLElement,
): HTMLElement {
  return button(label, async () => {
    try {
      await navigator.clipboard.writeText(field.value);
      status.textContent = "Copied.";
    } catch {
      field.focus();
      field.select();
      status.textContent = "The browser would not copy it. It is selected, so that you can.";
    }
  });
}
