import type { App } from "../app.ts";
import { ICONS } from "../build/icons.ts";
import { later } from "../build/later.ts";
import { button } from "../dom.ts";
import type { Editor } from "./editor.ts";

export function installCode(app: App): void {
  let editor: Promise<Editor> | undefined;
  const toggle = later(app, async () => {
    editor ??= import("./editor.ts").then(({ Editor }) => new Editor(app, opener));
    (await editor).toggle();
  });
  const opener = button("Plugin editor", toggle, ICONS.code);
  opener.setAttribute("aria-expanded", "false");
  app.slots.actions.append(opener);
}
