// What has been tuned, as text to copy.
import { button, el, setText } from "../dom.ts";
import type { PanelHost } from "../host.ts";
import type { ChangesFormat } from "../index.ts";
import { Section } from "../section.ts";

const FORMATS = { JSON: "json", TypeScript: "typescript" } as const;

export function changesSection(host: PanelHost, changes: (format: ChangesFormat) => string): Section {
  let format: ChangesFormat = "json";
  return new Section(host, "Changes", {
    shape: () => 0,
    build(section) {
      const text = el("pre", { class: "carom-changes", tabindex: 0, role: "region", "aria-label": "Changes as text" });
      const tabs = Object.entries(FORMATS).map(([label, own]) => {
        const tab = button(label, () => {
          format = own;
        });
        section.onRefresh(() => tab.setAttribute("aria-pressed", String(format === own)));
        return tab;
      });
      const status = el("span", { class: "carom-note", role: "status" });
      const copy = button("Copy", async () => {
        try {
          await navigator.clipboard.writeText(changes(format));
          setText(status, "Copied.");
        } catch {
          getSelection()?.selectAllChildren(text);
          setText(status, "Selected.");
        }
      });
      section.add("above", el("div", { class: "carom-buttons" }, ...tabs, status, copy), text);
      section.onRefresh(() => {
        const now = changes(format);
        if (now !== text.textContent) setText(status, "");
        setText(text, now);
      });
    },
  });
}
