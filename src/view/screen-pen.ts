// The Pen for a screen. It turns world units into pixels in double precision, and drops what is out of sight.

import type { Color, Pen, Style, TextStyle } from "../../api/pen.ts";
import type { Point } from "../../components/schema.ts";
import { LabelLayout } from "../../systems/render/label-layout.ts";
import { INK } from "../../systems/render/palette.ts";
import type { Camera } from "./camera.ts";
import type { Stroke, Surface } from "./surface.ts";

/** A line of text to show, in pixels. */
export interface Label extends Required<TextStyle> {
  x: number;
  y: number;
  text: string;
  color: number;
}

/** A row of the scene's readout. */
export interface Readout {
  readonly label: string;
  readonly value: string;
  /** 0xRRGGBB. */
  readonly color: number | undefined;
}

/** A body is never drawn so small that it vanishes. */
const SMALLEST_RADIUS = 0.6;

function toNumber(color: Color): number {
  if (typeof color === "number") return color & 0xffffff;
  if (!/^#([\da-f]{3}){1,2}$/i.test(color)) {
    throw new Error(`A pen's colour must be 0xRRGGBB or "#rrggbb", not ${JSON.stringify(color)}.`);
  }
  return Number.parseInt(color.length === 4 ? color.slice(1).replace(/./g, "$&$&") : color.slice(1), 16);
}

const clampOpacity = (opacity = 1) => (opacity >= 1 ? 1 : Math.max(0, opacity) || 0);

export class ScreenPen implements Pen {
  bounds = { left: 0, right: 0, bottom: 0, top: 0 };
  pixel = 1;
  labels: Label[] = [];
  readouts: Readout[] = [];
  private layout = new LabelLayout(0);
  private width = 0;
  private height = 0;
  private originX = 0.5;
  private originY = 0.5;
  private scale = 0.5;
  /** -1 when the world's y points up. */
  private flip = -1;
  private readonly stroke: Stroke = { color: 0, opacity: 1, width: 1, dashed: false };

  private readonly surface: Surface;

  constructor(surface: Surface) {
    this.surface = surface;
  }

  /** Starts a frame of this size in pixels. */
  begin(camera: Camera, width: number, height: number): void {
    const corner = camera.toWorld(0, 0);
    const opposite = camera.toWorld(width, height);
    const [bottom, top] = camera.yDown ? [corner.y, opposite.y] : [opposite.y, corner.y];
    this.bounds = { left: corner.x, right: opposite.x, bottom, top };
    this.pixel = 1 / camera.pixelsPerMetre;
    this.scale = camera.pixelsPerMetre;
    this.flip = camera.yDown ? 1 : -1;
    this.originX = camera.originX;
    this.originY = camera.originY;
    this.width = width;
    this.height = height;
    this.labels = [];
    this.layout = new LabelLayout(width);
    this.readouts = [];
    this.surface.begin(width, height);
  }

  private screenX(x: number): number {
    return this.originX + x * this.scale;
  }

  private screenY(y: number): number {
    return this.originY + y * this.scale * this.flip;
  }

  /** False for NaN too. */
  private shows(x: number, y: number, reach: number): boolean {
    return x > -reach && y > -reach && x < this.width + reach && y < this.height + reach;
  }

  private strokeOf(style: Style): Stroke {
    const { stroke } = this;
    stroke.color = toNumber(style.stroke ?? style.fill ?? INK);
    stroke.opacity = clampOpacity(style.opacity);
    stroke.width = style.width ?? 1;
    stroke.dashed = style.dashed ?? false;
    return stroke;
  }

  /** Returns the piece's length in pixels. */
  private piece(fromX: number, fromY: number, toX: number, toY: number, stroke: Stroke, travelled: number): number {
    const x0 = this.screenX(fromX);
    const y0 = this.screenY(fromY);
    const x1 = this.screenX(toX);
    const y1 = this.screenY(toY);
    const length = Math.sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0));
    if (length > 0 && this.shows(x0, y0, length + stroke.width)) this.surface.line(x0, y0, x1, y1, stroke, travelled);
    return length;
  }

  disc(x: number, y: number, radius: number, color: Color, opacity = 1, angle = Number.NaN): void {
    const screenX = this.screenX(x);
    const screenY = this.screenY(y);
    const size = radius < SMALLEST_RADIUS * this.pixel ? SMALLEST_RADIUS : radius * this.scale;
    if (!this.shows(screenX, screenY, size)) return;
    this.surface.disc(screenX, screenY, size, toNumber(color), clampOpacity(opacity), angle * this.flip);
  }

  circle(x: number, y: number, radius: number, style: Style): void {
    if (style.fill !== undefined) this.disc(x, y, radius, style.fill, style.opacity);
    if (style.fill !== undefined && style.stroke === undefined) return;
    const stroke = this.strokeOf(style);
    if (!this.shows(this.screenX(x), this.screenY(y), radius * this.scale + stroke.width)) return;
    this.surface.ring(this.screenX(x), this.screenY(y), radius * this.scale, stroke);
  }

  line(x0: number, y0: number, x1: number, y1: number, style: Style): void {
    this.piece(x0, y0, x1, y1, this.strokeOf(style), 0);
  }

  path(points: readonly Point[], style: Style): void {
    const stroke = this.strokeOf(style);
    for (let i = 1, travelled = 0; i < points.length; i++) {
      travelled += this.piece(points[i - 1][0], points[i - 1][1], points[i][0], points[i][1], stroke, travelled);
    }
  }

  polygon(points: readonly Point[], style: Style): void {
    if (points.length < 2) return;
    const opacity = clampOpacity(style.opacity);
    if (style.fill !== undefined) {
      const corners: number[] = [];
      for (const point of points) corners.push(this.screenX(point[0]), this.screenY(point[1]));
      this.surface.fill(corners, toNumber(style.fill), opacity);
    }
    // A hairline in its own colour smooths the edge of a bare fill, unless it would show through.
    if (style.stroke !== undefined || style.fill === undefined || opacity === 1)
      this.path([...points, points[0]], style);
  }

  text(x: number, y: number, text: string, style: TextStyle = {}): void {
    const { size = 12, align = "center", color = INK } = style;
    const label = { x: this.screenX(x), y: this.screenY(y), text: String(text), size, align };
    if (!this.shows(label.x, label.y, size * label.text.length)) return;
    const look = { color: toNumber(color), opacity: clampOpacity(style.opacity) };
    const place = this.layout.place(label.x, label.y, label.text, label);
    if (place) this.labels.push({ ...label, ...place, ...look });
  }

  readout(label: string, value: string, color?: Color): void {
    this.readouts.push({ label, value: String(value), color: color === undefined ? undefined : toNumber(color) });
  }
}
