// Draws a recording with uPlot. It is loaded when a plot is first opened.
import uPlot from "uplot";
import css from "uplot/dist/uPlot.min.css?inline";
import type { Recording } from "../../lab/recording.ts";
import { adoptStyles } from "../../panel/dom.ts";
import { shortNumber } from "../../panel/values.ts";
import { el, setText } from "../dom.ts";

/** The chart shows at least this many seconds, and at most the latest LONGEST. */
const SHORTEST = 10;
const LONGEST = 30;
/** A line that stays below this share of the largest one is rounding. */
const NEGLIGIBLE = 1e-6;

const AXIS: uPlot.Axis = {
  stroke: "#8695ab",
  font: "10px ui-monospace, Menlo, Consolas, monospace",
  grid: { stroke: "#8fa6c814", width: 1 },
  ticks: { show: false },
  gap: 4,
};

const peak = (values: Float64Array) => values.reduce((most, value) => Math.max(most, Math.abs(value) || 0), 0);

export class Chart {
  private readonly plot: uPlot;
  private readonly recording: Recording;
  private readonly parent: HTMLElement;
  private readonly keys: HTMLElement[];
  private now = 0;
  private shown = "";

  constructor(parent: HTMLElement, legend: HTMLElement, recording: Recording) {
    this.parent = parent;
    this.recording = recording;
    const { lines, unit } = recording;
    this.keys = lines.map(({ label, color, dashed }) => {
      const swatch = el("i");
      swatch.style.borderTop = `2px ${dashed ? "dotted" : "solid"} ${color}`;
      return el("li", {}, swatch, el("span", {}, label), el("code"));
    });
    legend.replaceChildren(...this.keys);
    parent.replaceChildren();
    adoptStyles(parent, css);
    const options: uPlot.Options = {
      width: 0,
      height: 0,
      pxAlign: 0,
      padding: [8, 14, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false }, points: { size: 5 } },
      scales: { x: { time: false, range: (_, first, last) => this.window(first, last) } },
      axes: [
        { ...AXIS, size: 18, space: 60, values: (_, ticks) => ticks.map((tick) => `${tick} s`) },
        { ...AXIS, size: 56, space: 22, values: (_, ticks) => ticks.map((tick) => `${shortNumber(tick)} ${unit}`) },
      ],
      series: [
        {},
        ...lines.map(({ color, dashed }) => ({
          stroke: color,
          width: 1.25,
          dash: dashed ? [3, 3] : [],
          points: { show: false },
        })),
      ],
      hooks: { draw: [() => this.drawPlayhead()] },
    };
    this.plot = new uPlot(options, undefined, parent);
  }

  private window(first: number | null, last: number | null): [number, number] {
    const start = Math.max(first ?? 0, Math.min(this.now, (last ?? 0) - LONGEST));
    return [start, Math.max(start + SHORTEST, Math.min(last ?? 0, start + LONGEST))];
  }

  private drawPlayhead(): void {
    const { plot } = this;
    plot.ctx.fillStyle = "#5fd4c470";
    plot.ctx.fillRect(plot.valToPos(this.now, "x", true), plot.bbox.top, devicePixelRatio, plot.bbox.height);
  }

  update(now: number): void {
    const { plot, parent, recording } = this;
    const [times, ...columns] = recording.series.data();
    const { clientWidth: width, clientHeight: height } = parent;
    const pointed = plot.cursor.idx ?? times.findLastIndex((time) => time <= now);
    const state = `${now} ${times.length} ${columns.map((column) => column.at(-1))} ${width} ${height} ${pointed}`;
    if (state === this.shown) return;
    this.shown = state;
    this.now = now;

    const peaks = columns.map(peak);
    const floor = NEGLIGIBLE * Math.max(...peaks);
    for (const [i, key] of this.keys.entries()) {
      key.hidden = recording.lines[i].optional === true && peaks[i] <= floor;
      plot.series[i + 1].show = !key.hidden;
      const value = columns[i][pointed];
      setText(key.children[2], Number.isFinite(value) ? shortNumber(Number(value.toFixed(peaks[i] < 1 ? 4 : 2))) : "");
    }
    // uPlot takes null for a gap, and a typed array cannot hold one.
    const gapped = columns.map((column) =>
      column.includes(Number.NaN) ? Array.from(column, (value) => (Number.isNaN(value) ? null : value)) : column,
    );
    if (plot.width !== width || plot.height !== height) plot.setSize({ width, height });
    plot.setData([times, ...gapped]);
  }

  destroy(): void {
    this.plot.destroy();
  }
}
