import type { Pen } from "../../api/pen.ts";
import { definePlugin } from "../../api/plugin.ts";
import type { BodyState, World } from "../../api/world.ts";
import { Collider, Material } from "../../components/index.ts";
import { defineComponent } from "../../components/schema.ts";
import { Respawn, sendBack } from "../extras/respawn.ts";

export const Specimen = defineComponent(
  "specimen",
  { test: { choices: ["drop", "slide"], default: "drop", doc: "Drop a ball from rest, or slide a block to a stop." } },
  {
    needs: [Respawn, Material, Collider],
    doc: "Shows a bounce or a slide beside the textbook's. The ground must be level and have no material.",
  },
);

const DROP = Specimen.fields.test.choices.indexOf("drop");
/** A slide is over when less than this share of a tick's braking is left to do. */
const STOPPED = 0.01;
const PREDICTED = 0xffd479;
const MEASURED = 0xdbe4f0;

/** The height of the bounce or the length of the slide, and for a slide its time. */
type Result = { metres: number; seconds?: number };

interface Run {
  /** What the prediction was made from. */
  given: string;
  /** Where the body's centre is when it has covered no ground, or has no height. */
  zero: { x: number; y: number };
  predicted: Result;
  measured: Result | null;
  started: number;
  last: BodyState;
  /** How much vx fell in the tick before. */
  slowing: number;
}

/** Starts the test again after a respawn, or when anything that the prediction needs has changed. */
function prepare(world: World, e: number, run: Run | undefined): Run {
  const name = world.nameOf(e);
  const { x, y, vx } = world.read(Respawn);
  const isDrop = world.read(Specimen).test[e] === DROP;
  const [bounce, grip] = [world.read(Material).restitution[e], world.read(Material).kineticFriction[e]];
  const radius = world.read(Collider).radius[e];
  const g = -Number(world.settings("gravity")?.y);
  const given = [isDrop, x[e], y[e], vx[e], radius, bounce, grip, g].join();
  if (run?.given === given && !world.events("respawn").some(({ body }) => body === name)) return run;

  sendBack(world, e, false);
  const fall = (world.raycast([x[e], y[e]], [x[e], y[e] - 1000 * radius])?.distance ?? Infinity) - radius;
  const seconds = Math.abs(vx[e]) / (grip * g);
  const predicted = isDrop ? { metres: fall * bounce * bounce } : { metres: (vx[e] * seconds) / 2, seconds };
  const zero = { x: x[e], y: isDrop ? y[e] - fall : y[e] };
  return { given, zero, predicted, measured: null, started: world.time, last: world.body(name), slowing: 0 };
}

/** Tops and stops fall between ticks. They are placed from the body's own motion, with no help from the formulas. */
function measure({ last, zero, predicted, slowing }: Run, now: BodyState, elapsed: number, dt: number): Result | null {
  if (predicted.seconds !== undefined) {
    if (Math.abs(now.vx) > STOPPED * Math.abs(slowing)) return null;
    return { metres: now.x - zero.x, seconds: elapsed + (slowing ? dt * Math.min(1, last.vx / slowing) : 0) };
  }
  if (last.vy < 0 && now.vy === 0) return { metres: 0 };
  if (last.vy <= 0 || now.vy > 0) return null;
  return { metres: last.y - zero.y + (0.5 * dt * last.vy * last.vy) / (last.vy - now.vy) };
}

function words(result: Result | null): string {
  if (!result || !Number.isFinite(result.metres)) return "…";
  return `${result.metres.toFixed(3)} m${result.seconds === undefined ? "" : ` in ${result.seconds.toFixed(3)} s`}`;
}

/** The prediction is a long thin mark, and the measurement a short thick one. */
function drawRun(world: World, pen: Pen, e: number, { zero, predicted, measured }: Run): void {
  const { radius, width } = world.read(Collider);
  const isDrop = predicted.seconds === undefined;
  const [x, y] = [zero.x, zero.y - radius[e]];
  if (isDrop) pen.text(x, y - 22 * pen.pixel, world.nameOf(e));
  for (const [row, result] of [predicted, measured].entries()) {
    const color = row ? MEASURED : PREDICTED;
    const down = 14 * row * pen.pixel;
    if (isDrop) pen.text(x, y - 36 * pen.pixel - down, words(result), { color });
    else pen.text(x - width[e], y + 7 * pen.pixel - down, words(result), { color, align: "right" });
    if (!result || !Number.isFinite(result.metres)) continue;
    const half = (row ? 5 : 11) * pen.pixel;
    const style = { stroke: color, width: row ? 3 : 1.5 };
    if (isDrop) pen.line(x - 2 * half, y + result.metres, x + 2 * half, y + result.metres, style);
    else pen.line(x + result.metres, y - half, x + result.metres, y + half, style);
  }
}

export default definePlugin({
  name: "specimen",
  doc: "Tests specimens, and emits `measure` with `{ body, measured, predicted }`.",
  components: [Specimen],
  state: () => ({ runs: new Map<string, Run>() }),
  systems: [
    {
      phase: "input",
      run(world, { state }) {
        const known = state.runs;
        state.runs = new Map();
        for (const e of world.query(Specimen)) {
          state.runs.set(world.nameOf(e), prepare(world, e, known.get(world.nameOf(e))));
        }
      },
    },
    {
      phase: "react",
      run(world, { state, dt }) {
        for (const [body, run] of state.runs) {
          if (run.measured || world.indexOf(body) < 0) continue;
          const now = world.body(body);
          run.measured = measure(run, now, world.time - run.started, dt);
          run.slowing = run.last.vx - now.vx;
          run.last = now;
          if (run.measured) world.emit("measure", { body, measured: run.measured, predicted: run.predicted });
        }
      },
    },
    {
      phase: "draw",
      run(world, { state, pen }) {
        for (const e of world.query(Specimen)) {
          const run = state.runs.get(world.nameOf(e));
          if (run && Number.isFinite(run.zero.y)) drawRun(world, pen, e, run);
        }
      },
    },
  ],
});
