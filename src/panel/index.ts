// carom/panel: the playground's panels, on a simulation that your own program runs.

import { inspect } from "../core/inspect.ts";
import type { Simulation } from "../index.ts";
import { changesAsJson, changesAsTypeScript } from "../lab/authoring/changes.ts";
import { CaromError } from "../scene/error.ts";
import { adoptStyles, el } from "./dom.ts";
import { GameHost } from "./game-host.ts";
import { routeKeys } from "./keys.ts";
import { Panels } from "./panels.ts";
import { changesSection } from "./sections/changes.ts";
import { PANEL_STYLES } from "./styles/index.ts";

export type ChangesFormat = "json" | "typescript";

export interface Panel {
  /** Shows these entities, or none. */
  select(...names: string[]): void;
  /** All that has been tuned in the panel, and nothing that the game did. JSON by default. */
  changes(format?: ChangesFormat): string;
  /** Takes the panel off the page. The simulation keeps its tuned values. */
  destroy(): void;
}

const REFRESH_MS = 100;

/** Puts the entity, world, preset and pipeline panels in an element. It never steps or replaces `sim`. */
export function mountPanel(element: HTMLElement | ShadowRoot, sim: Simulation): Panel {
  if (!(element instanceof HTMLElement || element instanceof ShadowRoot)) {
    throw new CaromError(`expected an element to mount the panel in, got ${element}`);
  }
  const inside = inspect(sim);
  const mounted = new AbortController();
  const host: GameHost = new GameHost(sim, () => {
    if (!mounted.signal.aborted) panels.showSelection(host.selection.length === 0);
  });

  function changes(format: ChangesFormat = "json"): string {
    if (format === "json") return changesAsJson(host.edits.changes());
    if (format !== "typescript") throw new CaromError(`expected "json" or "typescript", got ${JSON.stringify(format)}`);
    const isBuiltIn = (name: string) =>
      inside.components().some((info) => !info.plugin && info.component.name === name);
    return changesAsTypeScript(host.edits.changes(), isBuiltIn);
  }

  const panels = new Panels(host, [changesSection(host, changes)], mounted.signal);
  const root = el("aside", { class: "carom carom-panel carom-alone", "aria-label": "Carom" }, host.refusal);
  root.append(...panels.sections.map((section) => section.element));
  element.append(root);
  routeKeys(root);

  function refresh(): void {
    // Each time, since the element may be moved into a shadow root after it is mounted.
    adoptStyles(root, ...PANEL_STYLES);
    host.select(host.selection);
    panels.refresh();
  }
  refresh();
  const timer = setInterval(() => root.offsetWidth > 0 && refresh(), REFRESH_MS);
  const stopWatching = inside.onEdit(({ verb }) => (verb === "use" || verb === "removePlugin") && panels.invalidate());

  return {
    select(...names) {
      const unknown = names.find((name) => inside.world.indexOf(name) < 0);
      if (unknown !== undefined) throw new CaromError(`no entity is named ${JSON.stringify(unknown)}`);
      if (!mounted.signal.aborted) host.select(names);
    },
    changes,
    destroy() {
      mounted.abort();
      clearInterval(timer);
      stopWatching();
      host.select([]);
      root.remove();
    },
  };
}
