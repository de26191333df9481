import { ICONS } from "../build/icons.ts";
import { later } from "../build/later.ts";
import { button } from "../dom.ts";
import type { Session } from "../session.ts";
import { readDrafts } from "./drafts.ts";
import type { Editor } from "./editor.ts";

export function installCode(app: Session): void {
  let editor: Promise<Editor> | undefined;
  const withEditor = (use: (editor: Editor) => void) =>
    later(app, async () => {
      editor ??= import("./editor.ts").then(({ Editor }) => new Editor(app, opener));
      use(await editor);
      if (opener.getAttribute("aria-expanded") !== "true") return;
      // Code needs the room.
      app.layout.folds.gallery.show(false);
      if (app.layout.isPhone()) app.layout.folds.panel.show(false);
    });
  const toggle = withEditor((shown) => shown.toggle());
  app.on("edit code", (plugin, text) => withEditor((shown) => shown.open(plugin, text))());
  const opener = button("Plugin editor", toggle, ICONS.code);
  opener.setAttribute("aria-expanded", "false");
  app.slots.actions.append(opener);
  if (readDrafts().length > 0)
    app.notify({
      text: "Code that you typed and have not run is in the plugin editor.",
      actions: [{ label: "Show it", run: () => opener.getAttribute("aria-expanded") === "true" || toggle() }],
    });
}
