// Selects, moves, turns and resizes.

import type { Pen } from "../../../api/pen.ts";
import type { Point } from "../../../components/schema.ts";
import { BACKGROUND } from "../../../systems/render/palette.ts";
import { CaromError, Collider } from "../../index.ts";
import { Arrangement } from "../../lab/authoring/arrange.ts";
import { distance, minus } from "../../lab/authoring/geometry.ts";
import { bodyNamed } from "../../lab/authoring/parts.ts";
import type { App, StagePointer } from "../app.ts";
import type { Grid } from "./grid.ts";
import { type Handle, handlesOf } from "./handles.ts";
import { ICONS } from "./icons.ts";
import { MoveForm } from "./move-form.ts";
import { type BuildTool, CLICK, GUIDE, reachOf } from "./tool.ts";

interface Drag {
  readonly from: Point;
  /** Left out while a box is dragged around things to select. */
  readonly handle?: Handle;
  /** Made once the pointer has gone far enough to be more than a click. */
  arrangement?: Arrangement;
  to: Point;
  /** The part to select if the press on its selected body is only a click. */
  readonly part?: string;
}

const corners = ([x0, y0]: Point, [x1, y1]: Point): Point[] => [
  [x0, y0],
  [x1, y0],
  [x1, y1],
  [x0, y1],
];

export class MoveTool implements BuildTool {
  readonly cursor = "default";
  readonly label = "Move";
  readonly icon = ICONS.move;
  readonly hint = "Drag a thing to move it, and its handles to turn or resize it. Shift selects several.";
  readonly form: HTMLElement;
  private readonly app: App;
  private readonly grid: Grid;
  private readonly values: MoveForm;
  private drag: Drag | undefined;

  constructor(app: App, grid: Grid) {
    this.app = app;
    this.grid = grid;
    this.values = new MoveForm(app);
    this.form = this.values.element;
  }

  get busy(): boolean {
    return this.drag !== undefined;
  }

  refresh(): void {
    this.values.refresh();
  }

  down({ x, y, event }: StagePointer): boolean {
    const { app, grid } = this;
    const from: Point = [x, y];
    const under = app.pick(x, y);
    // A part stands for its body until it is selected itself.
    const picked = under === undefined || app.selection.includes(under) ? under : bodyNamed(app.sim, under);
    const part = picked !== under && app.selection.join() === picked ? under : undefined;
    if (event.shiftKey) {
      if (picked === undefined || this.isPlane(picked)) this.drag = { from, to: from };
      else
        app.select(
          app.selection.includes(picked) ? app.selection.filter((name) => name !== picked) : [...app.selection, picked],
        );
      return true;
    }
    let handle = this.handleAt(from, event, picked);
    if (!handle) {
      // Floors and walls fill half the view, so the first press on one pans or selects, as on the background.
      if (picked === undefined || (this.isPlane(picked) && !app.selection.includes(picked))) return false;
      if (!app.selection.includes(picked)) app.select([picked]);
      handle = {
        at: from,
        drag: (arrangement, to, keys) => arrangement.move({ shift: grid.point(minus(to, from), keys) }),
      };
    }
    this.drag = { from, to: from, handle, part };
    return true;
  }

  move({ x, y, event }: StagePointer): void {
    const { drag, app } = this;
    if (!drag) return;
    drag.to = [x, y];
    if (!drag.handle || (!drag.arrangement && distance(drag.from, drag.to) < CLICK * this.grid.pixel)) return;
    drag.arrangement ??= new Arrangement(app.document, app.sim, app.selection);
    app.document.begin();
    try {
      drag.handle.drag(drag.arrangement, drag.to, event);
    } catch (error) {
      // Such as an outline that would cross itself: the drag stops at the last place that was allowed.
      if (!(error instanceof CaromError)) throw error;
    }
  }

  up(pointer: StagePointer): void {
    this.move(pointer);
    const { drag, app } = this;
    this.drag = undefined;
    if (drag?.part !== undefined && !drag.arrangement) app.select([drag.part]);
    else if (drag?.handle) app.document.end();
    else if (drag) {
      const inside = app.sim.queryBox(drag.from, drag.to, { sensors: true }).filter((name) => !this.isPlane(name));
      app.select([...new Set([...app.selection, ...inside])]);
    }
  }

  cancel(): void {
    if (this.drag?.arrangement) this.app.document.cancel();
    this.drag = undefined;
  }

  private isPlane(name: string): boolean {
    return this.app.sim.get(name, Collider)?.shape === "plane";
  }

  /** On the selection itself a handle reaches less far, or a small body could never be moved. */
  private handleAt(point: Point, event: PointerEvent, picked: string | undefined): Handle | undefined {
    const isOnSelection =
      this.app.sim
        .queryPoint(point, { sensors: true })
        .includes(picked === undefined ? "" : bodyNamed(this.app.sim, picked)) &&
      this.app.selection.includes(picked ?? "");
    const reach = (isOnSelection ? CLICK + 1 : reachOf(event)) * this.grid.pixel;
    const near = handlesOf(this.app, this.grid).filter(({ at }) => distance(at, point) <= reach);
    return near.sort((a, b) => distance(a.at, point) - distance(b.at, point))[0];
  }

  draw(pen: Pen): void {
    const { drag } = this;
    if (drag && !drag.handle) pen.polygon(corners(drag.from, drag.to), { ...GUIDE, width: 1, dashed: true });
    const style = { ...GUIDE, fill: BACKGROUND };
    const half = 3.5 * pen.pixel;
    for (const { at, stalk } of handlesOf(this.app, this.grid)) {
      const [x, y] = at;
      if (stalk) {
        pen.line(...stalk, x, y, { ...GUIDE, width: 1 });
        pen.circle(x, y, 5 * pen.pixel, style);
      } else pen.polygon(corners([x - half, y - half], [x + half, y + half]), style);
    }
  }
}
