// Paints on a 2D canvas: for thumbnails, and for renderers that cannot run the mesh's shader.
import { cssColor } from "../../systems/render/palette.ts";
import { DASH_LENGTH, DASH_PERIOD, SMALLEST_MARKED, type Stroke, type Surface } from "./surface.ts";

export class CanvasSurface implements Surface {
  /** Canvas pixels to one of ours. */
  density = 1;
  readonly canvas: HTMLCanvasElement;
  private readonly context: CanvasRenderingContext2D;
  private filling = -1;

  constructor(canvas: HTMLCanvasElement) {
    this.canvas = canvas;
    const context = canvas.getContext("2d");
    if (!context) throw new Error("This browser gave no 2D canvas to draw on.");
    this.context = context;
  }

  begin(width: number, height: number): void {
    const { canvas, context, density } = this;
    if (canvas.width !== Math.round(width * density)) canvas.width = Math.round(width * density);
    if (canvas.height !== Math.round(height * density)) canvas.height = Math.round(height * density);
    context.setTransform(density, 0, 0, density, 0, 0);
    context.clearRect(0, 0, width, height);
    this.filling = -1;
  }

  private fillPath(color: number, opacity: number): void {
    // Parsing a colour costs more than painting a small disc.
    if (color !== this.filling) this.context.fillStyle = cssColor(color);
    this.filling = color;
    this.context.globalAlpha = opacity;
    this.context.fill();
  }

  private strokePath({ color, opacity, width, dashed }: Stroke, travelled: number): void {
    const { context } = this;
    context.strokeStyle = cssColor(color);
    context.globalAlpha = opacity;
    context.lineWidth = width;
    context.lineCap = opacity < 1 || dashed ? "butt" : "round";
    context.setLineDash(dashed ? [DASH_LENGTH, DASH_PERIOD - DASH_LENGTH] : []);
    context.lineDashOffset = travelled;
    context.stroke();
  }

  disc(x: number, y: number, radius: number, color: number, opacity: number, angle: number): void {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.fillPath(color, opacity);
    if (radius < SMALLEST_MARKED || Number.isNaN(angle)) return;
    const dx = radius * Math.cos(angle);
    const dy = radius * Math.sin(angle);
    const width = Math.min(3, Math.max(1.1, 0.14 * radius));
    const mark = { color: 0x0d1219, opacity: 0.6 * opacity, width, dashed: false };
    this.line(x + 0.25 * dx, y + 0.25 * dy, x + 0.78 * dx, y + 0.78 * dy, mark, 0);
  }

  ring(x: number, y: number, radius: number, stroke: Stroke): void {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.strokePath(stroke, 0);
  }

  line(x0: number, y0: number, x1: number, y1: number, stroke: Stroke, travelled: number): void {
    this.context.beginPath();
    this.context.moveTo(x0, y0);
    this.context.lineTo(x1, y1);
    this.strokePath(stroke, travelled);
  }

  fill(corners: number[], color: number, opacity: number): void {
    this.context.beginPath();
    for (let i = 0; i < corners.length; i += 2) this.context.lineTo(corners[i], corners[i + 1]);
    this.fillPath(color, opacity);
  }

  end(): void {}
}
