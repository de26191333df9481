// A line chart as SVG, with one panel for each outcome, since their units differ.
import type { Point } from "../../components/schema.ts";
import { INK } from "../../systems/render/palette.ts";
import { SvgPen } from "./svg-pen.ts";

export interface Column {
  readonly label: string;
  readonly values: readonly number[];
}

const [WIDTH, PANEL_HEIGHT] = [800, 320];
const MARGIN = { left: 72, right: 28, top: 40, bottom: 52 };
const COLORS = [0x6cb6f5, 0xff8f6b, 0x7ddc9a, 0xe3b3ff];

/** Round values that span the data, and the pixel of any value. */
function axis(values: readonly number[], from: number, to: number) {
  const finite = values.filter(Number.isFinite);
  const least = finite.reduce((a, b) => Math.min(a, b), finite[0] ?? 0);
  const most = finite.reduce((a, b) => Math.max(a, b), least);
  const rough = (most - least > 1e-9 * Math.abs(most) ? most - least : Math.abs(most) || 1) / 6;
  const decade = 10 ** Math.floor(Math.log10(rough));
  const step = decade * ([1, 2, 5].find((factor) => factor * decade >= rough) ?? 10);
  const first = Math.floor(least / step + 1e-9);
  const count = Math.max(1, Math.ceil(most / step - 1e-9) - first);
  return {
    ticks: Array.from({ length: count + 1 }, (_, i) => Number(((first + i) * step).toPrecision(12))),
    place: (value: number) => from + ((value / step - first) / count) * (to - from),
  };
}

export function chartSvg(across: Column, outcomes: readonly Column[]): string {
  const height = PANEL_HEIGHT * outcomes.length;
  const pen = new SvgPen({ width: WIDTH, height, bounds: { left: 0, right: WIDTH, bottom: 0, top: height } });
  const [left, right] = [MARGIN.left, WIDTH - MARGIN.right];
  const x = axis(across.values, left, right);
  const grid = { stroke: INK, opacity: 0.14 };
  outcomes.forEach(({ label, values }, panel) => {
    const top = height - panel * PANEL_HEIGHT - MARGIN.top;
    const bottom = height - (panel + 1) * PANEL_HEIGHT + MARGIN.bottom;
    const y = axis(values, bottom, top);
    const color = COLORS[panel % COLORS.length];
    for (const tick of x.ticks) {
      pen.line(x.place(tick), bottom, x.place(tick), top, grid);
      pen.text(x.place(tick), bottom - 14, `${tick}`, { opacity: 0.7 });
    }
    for (const tick of y.ticks) {
      pen.line(left, y.place(tick), right, y.place(tick), grid);
      pen.text(left - 8, y.place(tick), `${tick}`, { align: "right", opacity: 0.7 });
    }
    pen.text(left, top + 20, label, { align: "left", size: 14, color });
    pen.text((left + right) / 2, bottom - 36, across.label, { size: 14 });
    const points = values.map((value, i): Point => [x.place(across.values[i]), y.place(value)]);
    points.forEach((point, i) => {
      if (i > 0) pen.line(...points[i - 1], ...point, { stroke: color, width: 2 });
      pen.disc(...point, 3, color);
    });
  });
  return pen.toString();
}
