import type { Pen } from "../../api/pen.ts";

type Bounds = Pen["bounds"];

/** A rectangle on the screen, in pixels from the top left. */
export interface Area {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** Maps the world to pixels and back. */
export class Camera {
  pixelsPerMetre = 100;
  /** Where the world's origin is on the screen. */
  originX = 0;
  originY = 0;
  /** Whether the world's y axis points down the screen. */
  yDown = false;

  private get scaleY(): number {
    return this.yDown ? this.pixelsPerMetre : -this.pixelsPerMetre;
  }

  toScreen(x: number, y: number): { x: number; y: number } {
    return { x: this.originX + x * this.pixelsPerMetre, y: this.originY + y * this.scaleY };
  }

  toWorld(x: number, y: number): { x: number; y: number } {
    return { x: (x - this.originX) / this.pixelsPerMetre, y: (y - this.originY) / this.scaleY };
  }

  /** Moves the picture by so many pixels. */
  pan(x: number, y: number): void {
    this.originX += x;
    this.originY += y;
  }

  /** Magnifies about a point on the screen, which stays put. */
  zoom(factor: number, x: number, y: number): void {
    const scale = Math.min(1e8, Math.max(1e-8, this.pixelsPerMetre * factor));
    const change = scale / this.pixelsPerMetre;
    this.originX = x + (this.originX - x) * change;
    this.originY = y + (this.originY - y) * change;
    this.pixelsPerMetre = scale;
  }

  /** Centres a part of the world in a part of the screen, as large as it will go. */
  fit({ left, right, bottom, top }: Bounds, area: Area): void {
    const scale = Math.min(area.width / (right - left), area.height / (top - bottom));
    if (scale > 0 && scale < Infinity) this.pixelsPerMetre = scale;
    this.originX = area.x + area.width / 2 - ((left + right) / 2) * this.pixelsPerMetre;
    this.originY = area.y + area.height / 2 - ((bottom + top) / 2) * this.scaleY;
  }
}
