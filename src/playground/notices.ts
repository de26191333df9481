import type { Notice } from "./app.ts";
import { button, el } from "./dom.ts";
import { ICONS } from "./icons.ts";

const INFO_MS = 4000;

export class Notices {
  private readonly list: HTMLElement;
  private readonly attempt: (action: () => void) => void;
  private readonly byId = new Map<string, HTMLElement>();
  private readonly repeats = new Map<string, string>();

  constructor(list: HTMLElement, attempt: (action: () => void) => void) {
    this.list = list;
    this.attempt = attempt;
  }

  show({ text, kind = "info", id = text, actions = [] }: Notice): () => void {
    const role = kind === "error" ? "alert" : "status";
    const card = el("div", { class: `carom-card carom-notice carom-${kind}`, role }, el("p", {}, text));
    const close = () => {
      card.remove();
      if (this.byId.get(id) === card) this.byId.delete(id);
    };
    const buttons = actions.map(({ label, run }) =>
      button(label, () => {
        close();
        this.attempt(run);
      }),
    );
    card.append(el("div", {}, ...buttons, button("Close notice", close, ICONS.close)));
    this.byId.get(id)?.remove();
    this.byId.set(id, card);
    this.list.append(card);
    if (kind === "info" && actions.length === 0) setTimeout(close, INFO_MS + 40 * text.length);
    return close;
  }

  /** For an error that recurs on every frame: once closed, it stays closed. True the first time. */
  showOnce(text: string, id = "recurring"): boolean {
    if (this.repeats.get(id) === text) return false;
    this.repeats.set(id, text);
    this.show({ id, kind: "error", text });
    return true;
  }

  close(id: string): void {
    this.byId.get(id)?.remove();
    this.byId.delete(id);
    this.repeats.delete(id);
  }
}
