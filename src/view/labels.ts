import { CanvasSource, Container, Sprite, Texture } from "pixi.js";
import type { Label } from "./screen-pen.ts";

const ANCHORS = { left: 0, center: 0.5, right: 1 };
const LINE_HEIGHT = 1.25;
/** In canvas pixels. Every GPU takes a texture of this size. */
const MAX_SIDE = 4096;

/** White, to be tinted. Pixi's own Text would bring its vector graphics into the download. */
function spriteOf(text: string, size: number, resolution: number): Sprite {
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const font = `500 ${size}px Inter, system-ui, sans-serif`;
  const lines = text.split(/\r\n?|\n/);
  const leading = Math.ceil(LINE_HEIGHT * size);
  context.font = font;
  const width = Math.ceil(lines.reduce((widest, line) => Math.max(widest, context.measureText(line).width), 1));
  const height = lines.length * leading;
  const density = Math.min(resolution, MAX_SIDE / Math.max(width, height));
  canvas.width = Math.ceil(width * density);
  canvas.height = Math.ceil(height * density);
  // A new size resets the context.
  Object.assign(context, { font, fillStyle: "white", textBaseline: "middle" }).scale(density, density);
  for (const [i, line] of lines.entries()) context.fillText(line, 0, (i + 0.5) * leading);
  const texture = new Texture({ source: new CanvasSource({ resource: canvas, transparent: true }) });
  return new Sprite({ texture, scale: 1 / density, roundPixels: true }).once("destroyed", () => texture.destroy(true));
}

/** Text is slow to rasterise, so each sprite is kept for as long as some label says the same thing. */
export class Labels {
  readonly display = new Container({ eventMode: "none" });
  private shown = new Map<string, Sprite>();

  show(labels: readonly Label[], resolution: number): void {
    const next = new Map<string, Sprite>();
    const copies = new Map<string, number>();
    for (const { x, y, text, color, size, align, opacity } of labels) {
      const fontSize = Math.max(1, Math.round(size));
      const content = `${resolution} ${fontSize} ${text}`;
      const copy = copies.get(content) ?? 0;
      copies.set(content, copy + 1);
      const key = `${copy} ${content}`;
      const item = this.shown.get(key) ?? this.display.addChild(spriteOf(text, fontSize, resolution));
      this.shown.delete(key);
      next.set(key, item);
      item.anchor.set(ANCHORS[align] ?? 0.5, 0.5);
      item.position.set(x, y);
      item.tint = color;
      item.alpha = opacity;
    }
    for (const unused of this.shown.values()) unused.destroy();
    this.shown = next;
  }
}
