import type { Pen, Style } from "../../api/pen.ts";
import type { Point } from "../../components/schema.ts";

/** A circle of no more pixels than this is a dot, and is measured to its centre. */
const DOT = 5;

/** A Pen that draws nothing, and measures how far a point is from what it is given. So what is seen can be picked. */
export class Ruler implements Pen {
  readonly bounds: Pen["bounds"];
  readonly pixel: number;
  private readonly x: number;
  private readonly y: number;
  private nearest = Infinity;

  constructor(x: number, y: number, pixel: number) {
    this.x = x;
    this.y = y;
    this.pixel = pixel;
    this.bounds = { left: x - pixel, right: x + pixel, bottom: y - pixel, top: y + pixel };
  }

  /** 0 inside a filled shape. */
  distanceTo(draw: (pen: Pen) => void): number {
    this.nearest = Infinity;
    draw(this);
    return Math.max(0, this.nearest);
  }

  disc(x: number, y: number, radius: number): void {
    this.circle(x, y, radius, { fill: 0 });
  }

  circle(x: number, y: number, radius: number, { fill }: Style): void {
    const outside = Math.hypot(this.x - x, this.y - y) - (radius > DOT * this.pixel ? radius : 0);
    this.nearest = Math.min(this.nearest, fill === undefined ? Math.abs(outside) : outside);
  }

  line(x0: number, y0: number, x1: number, y1: number, { width = 1 }: Style): void {
    const [dx, dy, px, py] = [x1 - x0, y1 - y0, this.x - x0, this.y - y0];
    const share = Math.max(0, Math.min(1, (px * dx + py * dy) / (dx * dx + dy * dy) || 0));
    this.nearest = Math.min(this.nearest, Math.hypot(px - share * dx, py - share * dy) - (width * this.pixel) / 2);
  }

  path(points: readonly Point[], style: Style): void {
    for (let i = 1; i < points.length; i++) this.line(...points[i - 1], ...points[i], style);
  }

  polygon(points: readonly Point[], style: Style): void {
    this.path([...points, points[0]], style);
    const crossings = points.filter(([x0, y0], i) => {
      const [x1, y1] = points[(i + 1) % points.length];
      return y0 > this.y !== y1 > this.y && this.x < x0 + ((this.y - y0) * (x1 - x0)) / (y1 - y0);
    });
    if (style.fill !== undefined && crossings.length % 2 === 1) this.nearest = 0;
  }

  text(): void {}

  readout(): void {}
}
