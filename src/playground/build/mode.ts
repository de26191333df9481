// Build mode holds the run at its start, so that what is on screen is the scene itself. Playing leaves it.

import type { Point } from "../../index.ts";
import { Arrangement, type Motion } from "../../lab/authoring/arrange.ts";
import { times } from "../../lab/authoring/geometry.ts";
import type { App } from "../app.ts";
import { button, el } from "../dom.ts";
import { chordOf } from "../key-names.ts";
import { Grid, TURN_STEP } from "./grid.ts";
import { pivotOf } from "./handles.ts";
import { ICONS } from "./icons.ts";
import { LinkTool } from "./link-tool.ts";
import { MoveTool } from "./move-tool.ts";
import { duplicateSelection, removeSelection } from "./selection.ts";
import { ShapeTool } from "./shape-tool.ts";
import type { BuildTool } from "./tool.ts";

const SHAPES = ["circle", "box", "segment", "polygon", "chain", "plane"] as const;
const LINKS = [
  "rod",
  "rope",
  "spring",
  "hinge",
  "slider",
  "weld",
  "wheel",
  "pulley",
  "gear",
  "target",
  "part",
  "checkpoint",
] as const;
const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class BuildMode {
  private readonly app: App;
  private readonly switchButton: HTMLElement;
  private readonly palette: HTMLElement;
  private readonly grid: Grid;
  private readonly mover: BuildTool;
  private readonly buttons = new Map<BuildTool, HTMLElement>();
  private readonly card = el("section", { class: "carom-build", "aria-label": "Build tool", hidden: true });
  private tool: BuildTool | undefined;

  constructor(app: App, switchButton: HTMLElement, palette: HTMLElement) {
    this.app = app;
    this.switchButton = switchButton;
    this.palette = palette;
    this.grid = new Grid(app);
    this.mover = new MoveTool(app, this.grid);
    const buttonFor = (tool: BuildTool) => {
      const element = button(tool.label, () => this.take(tool), tool.icon);
      this.buttons.set(tool, element);
      return element;
    };
    palette.append(
      el("hr"),
      buttonFor(this.mover),
      button("Duplicate", () => duplicateSelection(app), ICONS.duplicate),
      button("Delete", () => removeSelection(app), ICONS.remove),
      el("hr"),
      ...SHAPES.map((shape) => buttonFor(new ShapeTool(app, this.grid, shape))),
      el("hr"),
      ...LINKS.map((kind) => buttonFor(new LinkTool(app, this.grid, kind))),
    );
    app.slots.panel.prepend(this.card);

    const leaveIfRunning = () => {
      if (this.tool && (app.playing || app.sim.tick > 0)) this.take(undefined);
    };
    app.on("playing", leaveIfRunning);
    app.on("tick", leaveIfRunning);
    app.on("opened", () => this.take(undefined));
    app.on("edited", () => this.tool?.refresh?.());
    app.on("selected", () => this.tool?.refresh?.());
    app.on("draw", (pen) => this.tool?.draw(pen));
    this.addKeys();
  }

  toggle(): void {
    if (this.tool) {
      this.take(undefined);
      return;
    }
    this.app.reset();
    this.app.playing = false;
    this.take(this.mover);
  }

  private take(tool: BuildTool | undefined): void {
    if (this.tool?.busy) this.tool.cancel?.();
    this.tool = this.app.tool = tool;
    this.switchButton.setAttribute("aria-pressed", String(tool !== undefined));
    this.palette.hidden = this.card.hidden = !tool;
    for (const [each, element] of this.buttons) element.setAttribute("aria-pressed", String(each === tool));
    if (!tool) return;
    tool.refresh?.();
    this.card.replaceChildren(el("h2", {}, tool.label), el("p", {}, tool.hint), tool.form, this.grid.form);
    this.card.scrollIntoView({ block: "nearest" });
  }

  private addKeys(): void {
    const { app, grid } = this;
    const arrange = (keys: string[], label: string, motion: (chord: string) => Motion) => {
      const run = (event: KeyboardEvent) => {
        if (!this.tool || this.tool.busy || app.selection.length === 0) return false;
        const all = new Arrangement(app.document, app.sim, app.selection);
        const { shift: [x, y] = [0, 0], turn = 0, scale } = motion(chordOf(event));
        const up = app.camera.yDown ? -1 : 1;
        app.attempt(() => all.move({ pivot: pivotOf(app), shift: [x, up * y], turn: up * turn, scale }));
        return true;
      };
      app.shortcut({ keys, label, run });
    };
    arrange(Object.keys(ARROWS), "Build: move by one grid step", (key) => ({ shift: times(ARROWS[key], grid.step) }));
    arrange(["KeyQ", "KeyE"], "Build: turn", (key) => ({ turn: key === "KeyQ" ? TURN_STEP : -TURN_STEP }));
    arrange(["Shift+KeyQ", "Shift+KeyE"], "Build: shrink, grow", (key) => ({
      scale: key === "Shift+KeyQ" ? 0.8 : 1.25,
    }));
    const finish = () => (this.tool?.busy ? this.tool.finish?.() : false);
    app.shortcut({ keys: ["Enter"], label: "Build: finish an outline", run: finish });
    // While a tool is busy, these keys must not reach the selection, which is the body that was made before.
    const retract = () => (this.tool?.busy ? this.tool.retract?.() : false);
    app.shortcut({ keys: ["Backspace", "Delete"], label: "Build: take back an outline's last point", run: retract });
    app.shortcut({ keys: ["Escape"], label: "Build: cancel, then back to Move", run: () => this.back() });
  }

  private back(): boolean {
    if (this.tool?.busy) this.tool.cancel?.();
    else if (this.tool && this.tool !== this.mover) this.take(this.mover);
    else return false;
    return true;
  }
}
