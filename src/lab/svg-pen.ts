// The Pen that writes SVG.

import type { Color, Pen, Style, TextStyle } from "../../api/pen.ts";
import type { Point } from "../../components/schema.ts";
import { LabelLayout } from "../../systems/render/label-layout.ts";
import type { Bounds } from "../../systems/render/outline.ts";
import { BACKGROUND, cssColor, INK } from "../../systems/render/palette.ts";

interface SvgOptions {
  /** In pixels. */
  readonly width: number;
  readonly height: number;
  /** The part of the world to show. It is centred, and widened to the picture's shape. */
  readonly bounds: Bounds;
  readonly yDown?: boolean;
}

const ANCHORS = { left: "start", center: "middle", right: "end" };
const ROW_HEIGHT = 18;
/** Everything that XML 1.0 cannot hold, even escaped. */
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

const escapeXml = (text: string) =>
  text.replace(NOT_XML, "\ufffd").replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
const css = (color: Color) => (typeof color === "number" ? cssColor(color) : color);
const rounded = (value: number) => Math.round(value * 100) / 100;

type Attributes = Record<string, string | number | undefined>;

export class SvgPen implements Pen {
  readonly bounds: Bounds;
  readonly pixel: number;
  private readonly options: SvgOptions;
  private readonly layout: LabelLayout;
  private readonly shapes: string[] = [];
  private readonly rows: string[] = [];

  constructor(options: SvgOptions) {
    const { width, height, bounds } = options;
    this.options = options;
    this.layout = new LabelLayout(width);
    this.pixel = Math.max((bounds.right - bounds.left) / width, (bounds.top - bounds.bottom) / height);
    const left = (bounds.left + bounds.right - width * this.pixel) / 2;
    const bottom = (bounds.bottom + bounds.top - height * this.pixel) / 2;
    this.bounds = { left, right: left + width * this.pixel, bottom, top: bottom + height * this.pixel };
  }

  disc(x: number, y: number, radius: number, color: Color, opacity = 1, angle?: number): void {
    this.circle(x, y, radius, { fill: color, opacity });
    if (angle === undefined || radius < 4 * this.pixel) return;
    const [dx, dy] = [radius * Math.cos(angle), radius * Math.sin(angle)];
    const mark = { stroke: 0, width: (0.16 * radius) / this.pixel, opacity: 0.4 * opacity };
    this.line(x + 0.3 * dx, y + 0.3 * dy, x + 0.8 * dx, y + 0.8 * dy, mark);
  }

  circle(x: number, y: number, radius: number, style: Style): void {
    const { left, right, bottom, top } = this.bounds;
    const reach = radius + (style.width ?? 1) * this.pixel;
    if (x + reach < left || x - reach > right || y + reach < bottom || y - reach > top) return;
    this.shapes.push(element("circle", { cx: this.x(x), cy: this.y(y), r: radius / this.pixel, ...paint(style) }));
  }

  line(x0: number, y0: number, x1: number, y1: number, style: Style): void {
    const ends = { x1: this.x(x0), y1: this.y(y0), x2: this.x(x1), y2: this.y(y1) };
    this.shapes.push(element("line", { ...ends, ...paint({ ...style, fill: undefined }) }));
  }

  path(points: readonly Point[], style: Style): void {
    this.shapes.push(element("polyline", { points: this.list(points), ...paint({ ...style, fill: undefined }) }));
  }

  polygon(points: readonly Point[], style: Style): void {
    this.shapes.push(element("polygon", { points: this.list(points), ...paint(style) }));
  }

  text(x: number, y: number, text: string, style: TextStyle = {}): void {
    const place = this.layout.place(this.x(x), this.y(y), String(text), style);
    if (place) this.shapes.push(label(place.x, place.y, text, style));
  }

  readout(name: string, value: string, color?: Color): void {
    this.rows.push(label(12, ROW_HEIGHT * (this.rows.length + 1), `${name}  ${value}`, { color, align: "left" }));
  }

  toString(): string {
    const { width, height } = this.options;
    const size = `width="${rounded(width)}" height="${rounded(height)}"`;
    return [
      `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${rounded(width)} ${rounded(height)}"`,
      ` fill="none" stroke-linecap="round" stroke-linejoin="round" font-family="system-ui, sans-serif">`,
      element("rect", { width, height, fill: css(BACKGROUND) }),
      ...this.shapes,
      ...this.rows,
      "</svg>\n",
    ].join("\n");
  }

  private x(x: number): number {
    return (x - this.bounds.left) / this.pixel;
  }

  private y(y: number): number {
    return (this.options.yDown ? y - this.bounds.bottom : this.bounds.top - y) / this.pixel;
  }

  private list(points: readonly Point[]): string {
    return points
      .filter(([x, y]) => Number.isFinite(x + y))
      .map(([x, y]) => `${rounded(this.x(x))},${rounded(this.y(y))}`)
      .join(" ");
  }
}

/** Every value passes through here, so nothing that a scene or plugin supplies can become markup. */
function element(tag: string, attributes: Attributes, content?: string): string {
  let text = `<${tag}`;
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "number" && !Number.isFinite(value)) return "";
    if (value !== undefined) text += ` ${key}="${typeof value === "number" ? rounded(value) : escapeXml(`${value}`)}"`;
  }
  return content === undefined ? `${text}/>` : `${text}>${escapeXml(`${content}`)}</${tag}>`;
}

function paint({ fill, stroke, width, opacity, dashed }: Style): Attributes {
  const outline = stroke ?? (fill === undefined ? INK : undefined);
  return {
    fill: fill === undefined ? undefined : css(fill),
    stroke: outline === undefined ? undefined : css(outline),
    "stroke-width": outline === undefined ? undefined : width,
    "stroke-dasharray": dashed ? "5 5" : undefined,
    opacity: opacity === 1 ? undefined : opacity,
  };
}

function label(x: number, y: number, text: string, { color = INK, size = 12, align = "center", opacity }: TextStyle) {
  const layout = { "font-size": size, "text-anchor": ANCHORS[align], "dominant-baseline": "central" };
  return element("text", { x, y, fill: css(color), opacity, ...layout, "xml:space": "preserve" }, text);
}
