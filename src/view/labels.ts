import { Container, Text } from "pixi.js";
import type { Label } from "./screen-pen.ts";

const FONT = ["Inter", "system-ui", "sans-serif"];
const ANCHORS = { left: 0, center: 0.5, right: 1 };

/** Text is slow to rasterise, so each Text is kept for as long as some label says the same thing. */
export class Labels {
  readonly display = new Container({ eventMode: "none" });
  private shown = new Map<string, Text>();

  show(labels: readonly Label[]): void {
    const next = new Map<string, Text>();
    const copies = new Map<string, number>();
    for (const { x, y, text, color, size, align, opacity } of labels) {
      const fontSize = Math.max(1, Math.round(size));
      const content = `${fontSize} ${text}`;
      const copy = copies.get(content) ?? 0;
      copies.set(content, copy + 1);
      const key = `${copy} ${content}`;
      const style = { fontFamily: FONT, fontSize, fontWeight: "500", fill: 0xffffff } as const;
      const item = this.shown.get(key) ?? this.display.addChild(new Text({ text, style, roundPixels: true }));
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
