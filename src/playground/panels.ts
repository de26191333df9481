// Puts the panels in the right-hand column, with the session as their host.
import { inspect } from "../core/inspect.ts";
import { Mass } from "../index.ts";
import type { PanelHost } from "../panel/host.ts";
import { Panels } from "../panel/panels.ts";
import { Section } from "../panel/section.ts";
import { fileOfPlugin } from "./code/sources.ts";
import type { Session } from "./session.ts";

/** Asking for the last hit makes the timeline list every impact, which would slow a larger scene. */
const CROWD = 2000;

const OVERLAYS = {
  velocity: ["velocity", "An arrow to where each body would be in 0.15 s."],
  force: ["force", "The applied forces, such as gravity and drag. Contacts are apart."],
  contacts: ["contacts", "Green sticks, blue rolls and red slides. The line grows with the normal force."],
  sleep: ["sleep", "Dims the bodies that are asleep."],
  whatIf: ["what-if paths", "The coming seconds, while paused or dragging a slider."],
  grid: ["grid", ""],
} as const;

function hostOf(app: Session): PanelHost {
  return {
    get sim() {
      return app.sim;
    },
    get edits() {
      return app.document;
    },
    get selection() {
      return app.selection;
    },
    get tuning() {
      return app.tuning;
    },
    get selectionHint() {
      return app.layout.isPhone()
        ? "Tap a body, a wall or a joint."
        : "Click a body, a wall or a joint. Shift adds more.";
    },
    authored: {
      get dormant() {
        return app.document.dormant;
      },
      has: (name) => app.document.has(name),
      discard: (values) => app.document.discard(values),
      rename: (name, to) => app.rename(name, to),
    },
    select: (names) => app.select(names),
    tune: (edit, dragging) => app.tune(edit, dragging),
    endTuning: () => app.endTuning(),
    refuse: (error) => app.refuse(error),
    code: {
      fileOf: (plugin) => fileOfPlugin(app, plugin),
      edit: (plugin, text) => app.emit("edit code", plugin, text),
    },
    lastImpact(name) {
      const racing = app.playing && inspect(app.sim).world.query(Mass).length > CROWD;
      return racing ? undefined : app.timeline.lastImpact(name);
    },
  };
}

function overlaySection(app: Session, host: PanelHost): Section {
  return new Section(host, "Show", {
    shape: () => 0,
    build(section) {
      section.element.classList.add("carom-switches");
      for (const key of Object.keys(OVERLAYS) as (keyof typeof OVERLAYS)[]) {
        const [label, doc] = OVERLAYS[key];
        const binding = section.pane?.addBinding(app.shown, key, { label });
        binding?.element.setAttribute("title", doc);
        binding?.element.querySelector("input")?.setAttribute("aria-label", `Show ${label}`);
        section.onRefresh(() => binding?.refresh());
      }
    },
  });
}

function selectNext(app: Session, direction: 1 | -1): void {
  const names = inspect(app.sim).names();
  const now = names.indexOf(app.selection[0]);
  const next = names.at(((now < 0 && direction < 0 ? 0 : now) + direction) % names.length);
  if (next !== undefined) app.select([next]);
}

export function installPanels(app: Session): void {
  const { panel } = app.layout;
  const host = hostOf(app);
  const panels = new Panels(host, [overlaySection(app, host)], app.signal);
  const [featured, ...rest] = panels.sections.map(({ element }) => element);
  panel.prepend(featured);
  panel.append(...rest);

  /** Unless a building tool's form is what matters. */
  function scrollToSelection(): void {
    if (app.selection.length > 0 && app.tool === undefined) panels.selection.reveal(app.layout.isPhone());
  }
  app.on("selected", () => {
    panels.showSelection(app.selection.length === 0);
    scrollToSelection();
  });
  app.on("opened", () => {
    panels.invalidate();
    panel.scrollTo(0, 0);
  });
  app.on("plugins", () => panels.invalidate());
  let wasHidden = false;
  app.on("refresh", () => {
    if (!panel.hidden) panels.refresh();
    if (wasHidden && !panel.hidden) scrollToSelection();
    wasHidden = Boolean(panel.hidden);
  });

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
