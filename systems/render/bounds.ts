// Upright boxes, for choosing what to show.
import type { Bounds } from "./outline.ts";

/** A share of the longer side. */
const MARGIN = 0.08;

/** The box around a centre. With no size, it is the point alone. */
export function around({
  x,
  y,
  width = 0,
  height = 0,
}: {
  x: number;
  y: number;
  width?: number;
  height?: number;
}): Bounds {
  return { left: x - width / 2, right: x + width / 2, bottom: y - height / 2, top: y + height / 2 };
}

export const union = (a: Bounds, b: Bounds): Bounds => ({
  left: Math.min(a.left, b.left),
  right: Math.max(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
  top: Math.max(a.top, b.top),
});

export function withMargin({ left, right, bottom, top }: Bounds): Bounds {
  const margin = MARGIN * Math.max(right - left, top - bottom) || 1;
  return { left: left - margin, right: right + margin, bottom: bottom - margin, top: top + margin };
}
