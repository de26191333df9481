import type { Pen } from "../../../api/pen.ts";

const COLOR = 0x8fa6c8;
/** The main lines are at least this many pixels apart. */
const CLOSEST = 28;

/** The distance between the main lines: a power of ten. */
export const gridStep = (pixel: number): number => 10 ** Math.ceil(Math.log10(CLOSEST * pixel));

function drawLines(pen: Pen, step: number, opacity: number): void {
  const { left, right, bottom, top } = pen.bounds;
  const style = { stroke: COLOR, width: 1, opacity };
  // On the middle of a pixel, a line is sharp.
  const sharp = (offset: number) => (Math.floor(offset / pen.pixel) + 0.5) * pen.pixel;
  for (let n = 0; n < (right - left) / step; n++) {
    const x = left + sharp((Math.ceil(left / step) + n) * step - left);
    pen.line(x, bottom, x, top, style);
  }
  for (let n = 0; n < (top - bottom) / step; n++) {
    const y = top - sharp(top - (Math.ceil(bottom / step) + n) * step);
    pen.line(left, y, right, y, style);
  }
}

export function drawGrid(pen: Pen): void {
  const step = gridStep(pen.pixel);
  // The tenths fade in as there is room for them.
  const room = Math.min(1, (step / 10 / pen.pixel - 8) / 16);
  if (room > 0) drawLines(pen, step / 10, 0.035 * room);
  drawLines(pen, step, 0.075);
}
