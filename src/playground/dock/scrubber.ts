// The timeline: range inputs for the playhead and the loop's ends, over a canvas that marks the impacts.
import type { Timeline } from "../../lab/timeline.ts";
import { el } from "../dom.ts";
import type { Session } from "../session.ts";

/** A young run fills so many seconds from the left. */
const SHORTEST = 10;
const HEIGHT = 28;
const BASELINE = 19;

function paint(canvas: HTMLCanvasElement, width: number, timeline: Timeline, end: number, now: number): void {
  if (canvas.width !== Math.round(width * devicePixelRatio)) {
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(HEIGHT * devicePixelRatio);
  }
  const context = canvas.getContext("2d");
  if (!context) return;
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width, HEIGHT);
  const { first, last, loop, marks } = timeline;
  const xOf = (tick: number) => (width * (tick - first)) / (end - first);
  const band = (from: number, to: number, y: number, height: number, color: string) => {
    context.fillStyle = color;
    context.fillRect(xOf(from), y, xOf(to) - xOf(from), height);
  };
  if (loop) band(loop.from, loop.to, 2, HEIGHT - 4, "#5fd4c422");
  band(first, end, BASELINE, 2, "#252f3e");
  band(first, last, BASELINE, 2, "#4b5a70");
  band(first, now, BASELINE, 2, "#5fd4c4");

  const strongest = new Float64Array(Math.ceil(width / 2) + 1);
  for (const { tick, impulse } of marks) {
    const column = Math.floor(xOf(tick) / 2);
    strongest[column] = Math.max(strongest[column], impulse);
  }
  const most = Math.max(...strongest);
  context.fillStyle = "#f5c98ab0";
  for (const [column, impulse] of strongest.entries()) {
    const height = 2 + 12 * Math.sqrt(impulse / most);
    if (impulse > 0) context.fillRect(2 * column, BASELINE - 1 - height, 1, height);
  }
}

export function createScrubber(app: Session): HTMLElement {
  const range = (name: string) => el("input", { type: "range", step: 1, "aria-label": name });
  const canvas = el("canvas", { "aria-hidden": "true", width: 0 });
  const playhead = range("Timeline");
  const ends = { from: range("Loop start"), to: range("Loop end") };
  let end = 1;
  let width = 0;
  let painted = "";
  let wanted: number | undefined;
  new ResizeObserver(([entry]) => {
    width = entry.contentRect.width;
  }).observe(canvas);

  // A drag can ask for many ticks in one frame, and only the last is worth replaying to.
  playhead.addEventListener("input", () => {
    app.playing = false;
    wanted = playhead.valueAsNumber;
  });
  const seek = () => {
    if (wanted !== undefined) app.seek(wanted);
    wanted = undefined;
  };
  playhead.addEventListener("change", seek);
  app.on("frame", seek);
  for (const input of Object.values(ends)) {
    input.addEventListener("input", () => {
      const [from, to] = [Math.min(ends.from.valueAsNumber, app.timeline.last), ends.to.valueAsNumber];
      if (from < to) app.timeline.loop = { from, to };
    });
  }

  const place = (input: HTMLInputElement, tick: number) => {
    input.min = String(app.timeline.first);
    input.max = String(end);
    input.value = String(tick);
    input.setAttribute("aria-valuetext", `${(tick * app.sim.dt).toFixed(2)} seconds`);
  };
  app.on("refresh", () => {
    const { first, last, loop } = app.timeline;
    if (wanted !== undefined) return;
    const state = `${first} ${last} ${app.sim.tick} ${loop?.from} ${loop?.to} ${width}`;
    // The scale holds still under a handle that is being dragged.
    if (!ends.to.matches(":active")) end = Math.max(last, first + Math.round(SHORTEST / app.sim.dt), loop?.to ?? 0);
    place(playhead, app.sim.tick);
    for (const side of ["from", "to"] as const) {
      ends[side].hidden = !loop;
      if (loop) place(ends[side], loop[side]);
    }
    if (state !== painted) paint(canvas, width, app.timeline, end, app.sim.tick);
    painted = state;
  });
  return el("div", { class: "carom-scrubber" }, canvas, playhead, ends.from, ends.to);
}
