import type { Session } from "../session.ts";
import { featuredSection } from "./featured.ts";
import { selectNext } from "./picker.ts";
import { pipelineSection } from "./pipeline.ts";
import { selectionSection } from "./selection.ts";
import { overlaySection, worldSection } from "./world.ts";

export function installPanels(app: Session): void {
  const { panel } = app.layout;
  const { signal } = app;
  const sections = [featuredSection, selectionSection, worldSection, pipelineSection, overlaySection].map((make) =>
    make(app),
  );
  panel.prepend(sections[0].element);
  panel.append(...sections.slice(1).map(({ element }) => element));
  // The top of a new selection's values is brought into sight, unless a building tool's form is what matters.
  app.on("selected", () => {
    const top = sections[1].element.getBoundingClientRect().top - panel.getBoundingClientRect().top;
    const wanted = app.selection.length > 0 && app.tool === undefined;
    if (wanted && (top < 0 || top > panel.clientHeight - 240)) panel.scrollTop += top;
  });
  app.on("opened", () => panel.scrollTo(0, 0));
  app.on("refresh", () => {
    if (!panel.hidden) for (const section of sections) section.refresh();
  });
  // Tweakpane's last write of a drag comes with the mouse or touch event, which follows the pointer's.
  for (const type of ["mouseup", "touchend", "touchcancel", "blur"])
    addEventListener(type, () => app.endTuning(), { signal });

  app.shortcut({ keys: ["KeyN"], label: "Select the next entity", run: () => selectNext(app, 1) });
  app.shortcut({ keys: ["Shift+KeyN"], label: "Select the one before", run: () => selectNext(app, -1) });
  app.shortcut({ keys: ["Escape"], label: "Select nothing", run: () => app.select([]) });
  app.shortcut({
    keys: ["KeyG"],
    label: "Show or hide what-if paths",
    run() {
      app.shown.whatIf = !app.shown.whatIf;
    },
  });
}
