// Draws one kind of shape: by a drag, by clicking its points, or from typed values.

import type { Pen } from "../../../api/pen.ts";
import type { Point } from "../../../components/schema.ts";
import { inspect } from "../../core/inspect.ts";
import { Material } from "../../index.ts";
import { distance, minus, plus, roundStep } from "../../lab/authoring/geometry.ts";
import { type BodyKind, bodyOf, type Figure, figureThrough, type Shape } from "../../lab/authoring/shapes.ts";
import type { App, StagePointer } from "../app.ts";
import type { Grid } from "./grid.ts";
import { ICONS } from "./icons.ts";
import { ShapeForm } from "./shape-form.ts";
import { type BuildTool, CLICK, Clicks, GHOST, GUIDE, reachOf } from "./tool.ts";

const OUTLINE = "Click each point. Click the last one again, or press Enter, to finish. Backspace takes one back.";
const HINTS: Record<Shape, string> = {
  circle: "Drag from the centre to the edge, or click.",
  box: "Drag from corner to corner, or click.",
  segment: "Drag from end to end. With a radius it is a capsule.",
  polygon: OUTLINE,
  chain: `${OUTLINE} Click the first to close it.`,
  plane: "Drag along the surface: to the right for a floor, down for a wall on the left.",
};

export class ShapeTool implements BuildTool {
  readonly cursor = "crosshair";
  readonly label: string;
  readonly icon: string;
  readonly hint: string;
  readonly form: HTMLElement;
  private readonly app: App;
  private readonly grid: Grid;
  private readonly shape: Shape;
  private readonly values: ShapeForm;
  private readonly isOutline: boolean;
  private readonly clicks = new Clicks();
  private points: Point[] = [];
  private hover: Point | undefined;

  constructor(app: App, grid: Grid, shape: Shape) {
    this.app = app;
    this.grid = grid;
    this.shape = shape;
    this.label = shape[0].toUpperCase() + shape.slice(1);
    this.icon = ICONS[shape];
    this.hint = HINTS[shape];
    this.isOutline = shape === "polygon" || shape === "chain";
    this.values = new ShapeForm(shape, () => app.attempt(() => this.add(this.values.figure())));
    this.form = this.values.element;
  }

  get busy(): boolean {
    return this.points.length > 0;
  }

  refresh(): void {
    const material = inspect(this.app.sim)
      .components()
      .find((info) => info.component === Material);
    this.values.offer(Object.keys(material?.presets ?? {}), roundStep(40 * this.grid.pixel));
  }

  down({ x, y, event }: StagePointer): boolean {
    const point = this.grid.point([x, y], event);
    const isOn = (other?: Point) =>
      other && Math.min(distance(other, [x, y]), distance(other, point)) <= reachOf(event) * this.grid.pixel;
    this.hover = point;
    if (isOn(this.points.at(-1))) this.finish();
    else if (this.points.length > 2 && isOn(this.points[0])) this.finish(true);
    else this.points.push(point);
    return true;
  }

  move({ x, y, event }: StagePointer): void {
    this.hover = this.grid.point([x, y], event);
  }

  up(pointer: StagePointer): void {
    if (this.isOutline || !this.busy) return;
    this.move(pointer);
    const [from, to] = [this.points[0], this.hover as Point];
    this.points = [];
    const [across, up] = minus(to, from).map(Math.abs);
    const isClick = Math.hypot(across, up) < CLICK * this.grid.pixel;
    // A box dragged along a grid line is one step thick.
    const corner = this.shape === "box" ? plus(to, [across ? 0 : this.grid.step, up ? 0 : this.grid.step]) : to;
    if (isClick && this.clicks.isSecond(this.app, pointer)) return;
    // A plane's solid side is on the right hand as the screen shows it.
    const through = this.shape === "plane" && this.app.camera.yDown ? [to, from] : [from, corner];
    this.app.attempt(() => {
      this.add(isClick ? this.values.figure(from) : figureThrough(this.shape, through, this.values.radius));
      this.clicks.note(this.app, pointer);
    });
  }

  retract(): void {
    this.points.pop();
  }

  finish(closed = false): void {
    if (!this.isOutline) return;
    const { position, collider } = figureThrough(this.shape, this.points);
    const loop = closed && this.shape === "chain" ? { loop: true } : {};
    // An outline that is refused stays on screen, to be continued or cancelled.
    if (this.app.attempt(() => this.add({ position, collider: { ...collider, ...loop } }))) this.points = [];
  }

  cancel(): void {
    this.points = [];
  }

  private add(figure: Figure): void {
    const { document } = this.app;
    const { name, kind, material } = this.values;
    const body = bodyOf(figure, kind as BodyKind, material);
    this.app.select([document.spawn({ name: document.freeName(name), ...body })]);
  }

  draw(pen: Pen): void {
    const { hover, points, shape } = this;
    for (const point of hover ? [...points, hover] : points) pen.disc(...point, 2.5 * pen.pixel, GUIDE.stroke);
    if (!hover || !this.busy) return;
    const [first] = points;
    if (shape === "circle") pen.circle(...first, distance(first, hover), GHOST);
    else if (shape === "box") pen.polygon([first, [hover[0], first[1]], hover, [first[0], hover[1]]], GHOST);
    else pen.path([...points, hover], GUIDE);
    if (shape === "polygon") pen.line(...hover, ...first, { ...GUIDE, dashed: true, width: 1 });
    if (shape === "plane") {
      const [x, y] = minus(hover, first);
      const depth = ((this.app.camera.yDown ? -18 : 18) * pen.pixel) / (Math.hypot(x, y) || 1);
      const below: Point = [y * depth, -x * depth];
      pen.polygon([first, hover, plus(hover, below), plus(first, below)], { fill: GHOST.fill, opacity: 0.25 });
    }
    const size = shape === "box" ? minus(hover, first).map(Math.abs) : [distance(points.at(-1) as Point, hover)];
    const text = size.map((length) => Number(length.toPrecision(3))).join(" × ");
    pen.text(hover[0] + 12 * pen.pixel, hover[1] + 12 * pen.pixel, text, { color: GUIDE.stroke, align: "left" });
  }
}
