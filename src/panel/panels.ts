// The sections that the playground and `carom/panel` share.
import type { PanelHost } from "./host.ts";
import type { Section } from "./section.ts";
import { featuredSection } from "./sections/featured.ts";
import { pipelineSection } from "./sections/pipeline.ts";
import { presetSection } from "./sections/presets.ts";
import { selectionSection } from "./sections/selection.ts";
import { worldSection } from "./sections/world.ts";

export class Panels {
  readonly selection: Section;
  readonly sections: readonly Section[];

  /** `own` are the host's sections, which come last. */
  constructor(host: PanelHost, own: readonly Section[], signal: AbortSignal) {
    this.selection = selectionSection(host);
    const rest = [worldSection(host), presetSection(host), pipelineSection(host, signal), ...own];
    this.sections = [featuredSection(host), this.selection, ...rest];
    // Tweakpane's last write of a drag comes with the mouse event, which follows the pointer's. A finger has none.
    for (const type of ["mouseup", "blur"]) addEventListener(type, () => host.endTuning(), { signal });
    for (const type of ["touchend", "touchcancel"]) {
      addEventListener(type, () => host.endTuning(), { signal, capture: true });
    }
    signal.addEventListener("abort", () => {
      for (const section of this.sections) section.dispose();
    });
  }

  /** Brings the values up to date. About ten times a second is enough. */
  refresh(): void {
    for (const section of this.sections) section.refresh();
  }

  /** For when the schemas may have changed, as with a new scene or plugin. */
  invalidate(): void {
    for (const section of this.sections) section.invalidate();
  }

  /** For when the host's selection has changed. */
  showSelection(isEmpty: boolean): void {
    this.selection.invalidate();
    if (!isEmpty) this.selection.open();
    this.selection.refresh();
  }
}
