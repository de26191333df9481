// Building, sharing and writing plugins. Only the buttons load with the page: what they open loads on first use.
import { adoptStyles } from "../../panel/dom.ts";
import type { App } from "../app.ts";
import { installCode } from "../code/index.ts";
import { button, el } from "../dom.ts";
import type { Session } from "../session.ts";
import { installSharing } from "../share/index.ts";
import { installAdvice } from "./advice.ts";
import css from "./build.css?inline";
import { ICONS } from "./icons.ts";
import { later } from "./later.ts";
import type { BuildMode } from "./mode.ts";
import { duplicateSelection, removeSelection } from "./selection.ts";

export async function installBuilder(app: Session): Promise<void> {
  adoptStyles(app.root, css);
  const palette = el("div", { class: "carom-palette", role: "group", "aria-label": "Building tools", hidden: true });
  let mode: Promise<BuildMode> | undefined;
  const toggle = later(app, async () => {
    mode ??= import("./mode.ts").then(({ BuildMode }) => new BuildMode(app, build, palette));
    (await mode).toggle();
  });
  const build = button("Build", toggle, ICONS.build);
  build.setAttribute("aria-pressed", "false");
  app.shortcut({ keys: ["KeyB"], label: "Build: add, move and join things", run: toggle });
  app.slots.tools.append(build, ...historyButtons(app), palette);

  const onSelection = (action: (app: App) => void) => () => (app.selection.length > 0 ? action(app) : false);
  app.shortcut({ keys: ["Mod+KeyD"], label: "Duplicate the selection", run: onSelection(duplicateSelection) });
  app.shortcut({ keys: ["Delete", "Backspace"], label: "Delete the selection", run: onSelection(removeSelection) });

  installAdvice(app);
  const sharing = installSharing(app, toggle);
  installCode(app);
  await sharing;
}

function historyButtons(app: App): HTMLElement[] {
  const undo = () => void app.attempt(() => app.document.undo());
  const redo = () => void app.attempt(() => app.document.redo());
  const back = button("Undo", undo, ICONS.undo);
  const forward = button("Redo", redo, ICONS.redo);
  // Not `disabled`, which would throw the keyboard's focus away at the last step.
  const refresh = () => {
    back.setAttribute("aria-disabled", String(!app.document.canUndo));
    forward.setAttribute("aria-disabled", String(!app.document.canRedo));
  };
  app.on("edited", refresh);
  app.on("restarted", refresh);
  refresh();
  app.shortcut({ keys: ["Mod+KeyZ"], label: "Undo", run: undo });
  app.shortcut({ keys: ["Mod+Shift+KeyZ", "Mod+KeyY"], label: "Redo", run: redo });
  return [back, forward];
}
