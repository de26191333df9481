import type { Pen } from "../../api/pen.ts";
import { definePlugin } from "../../api/plugin.ts";
import type { BodyState, World } from "../../api/world.ts";
import { Collider, Mass, Material } from "../../components/index.ts";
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
/** In sizes of the body: how far down to look for the ground. */
const LONGEST_DROP = 10_000;
const PREDICTED = 0xffd479;
const MEASURED = 0xdbe4f0;

/** The height of the bounce or the length of the slide, and for a slide its time. Or the reason why there is none. */
type Result = { metres: number; seconds?: number } | string;

interface Run {
  /** What the test was started with. */
  given: string;
  isDrop: boolean;
  /** Where the body's centre is when it has covered no ground, or has no height. */
  zero: { x: number; y: number };
  /** 1 for a slide to the right, and -1 to the left. */
  heading: number;
  predicted: Result;
  measured: Result | null;
  started: number;
  landed: boolean;
  last: BodyState;
  /** How much vx fell in the tick before. */
  slowing: number;
}

/** From the body's underside down to the ground. */
function clearance(world: World, e: number, x: number, y: number): number {
  const { radius, height, mask } = world.read(Collider);
  const half = radius[e] || height[e] / 2;
  const filter = { mask: mask[e] };
  if (world.queryPoint([x, y], filter).some((name) => name !== world.nameOf(e))) return -half;
  return (world.raycast([x, y], [x, y - LONGEST_DROP * half], filter)?.distance ?? Infinity) - half;
}

function predict(world: World, e: number, isDrop: boolean, fall: number, g: number): Result {
  const { restitution, kineticFriction } = world.read(Material);
  const speed = Math.abs(world.read(Respawn).vx[e]);
  if (!(g > 0)) return "needs gravity";
  if (fall === Infinity) return "no ground below";
  if (isDrop) return fall < 0 ? "starts too low" : { metres: fall * restitution[e] * restitution[e] };
  if (speed > 0 && kineticFriction[e] === 0) return "never stops";
  const seconds = speed && speed / (kineticFriction[e] * g);
  return { metres: (speed * seconds) / 2, seconds };
}

/** Starts the test again after a respawn, or when anything about the body or gravity has changed. */
function prepare(world: World, e: number, run: Run | undefined): Run {
  const name = world.nameOf(e);
  const gravity = world.settings("gravity");
  const values = [
    world.get(name, Respawn),
    world.get(name, Material),
    world.get(name, Collider),
    world.get(name, Mass),
  ];
  const isDrop = world.read(Specimen).test[e] === DROP;
  const given = JSON.stringify([isDrop, gravity, values]);
  if (run?.given === given && !world.events("respawn").some(({ body }) => body === name)) return run;

  sendBack(world, e, false);
  const last = world.body(name);
  const fall = clearance(world, e, last.x, last.y);
  const predicted = predict(world, e, isDrop, fall, gravity?.enabled ? -Number(gravity.y) : 0);
  const zero = { x: last.x, y: isDrop && fall >= 0 && fall < Infinity ? last.y - fall : last.y };
  const measured = typeof predicted === "string" ? "not measured" : null;
  const heading = last.vx < 0 ? -1 : 1;
  return { given, isDrop, zero, heading, predicted, measured, started: world.time, landed: false, last, slowing: 0 };
}

// Tops and stops fall between ticks. They are placed from the body's own motion, with no help from the formulas.

function measureSlide(
  world: World,
  name: string,
  { last, zero, heading, slowing, started }: Run,
  now: BodyState,
): Result | null {
  const e = world.indexOf(name);
  if (clearance(world, e, now.x, now.y) > world.read(Collider).height[e]) return "slid off the end";
  if (heading * now.vx > STOPPED * Math.abs(slowing || last.vx)) return null;
  const share = slowing ? Math.min(1, last.vx / slowing) : 0;
  return { metres: Math.abs(now.x - zero.x), seconds: world.time - started + world.dt * share };
}

function measureDrop(world: World, name: string, run: Run, now: BodyState): Result | null {
  const { last, zero } = run;
  run.landed ||= world.events("impact").some(({ a, b }) => a === name || b === name) || world.contacts(name).length > 0;
  if (!run.landed || now.vy > 0) return null;
  // A bounce that is over within one tick is under a millimetre high.
  if (last.vy <= 0) return { metres: Math.max(0, now.y - zero.y) };
  return { metres: last.y - zero.y + (0.5 * world.dt * last.vy * last.vy) / (last.vy - now.vy) };
}

function words(result: Result | null): string {
  if (result === null || typeof result === "string") return result ?? "…";
  return `${result.metres.toFixed(3)} m${result.seconds === undefined ? "" : ` in ${result.seconds.toFixed(3)} s`}`;
}

/** The prediction is a long thin mark, and the measurement a short thick one. */
function drawRun(world: World, pen: Pen, e: number, { isDrop, zero, heading, predicted, measured }: Run): void {
  const { radius, width } = world.read(Collider);
  const [x, y] = [zero.x, zero.y - radius[e]];
  if (isDrop) pen.text(x, y - 22 * pen.pixel, world.nameOf(e));
  for (const [row, result] of [predicted, measured].entries()) {
    const color = row ? MEASURED : PREDICTED;
    const down = 14 * row * pen.pixel;
    if (isDrop) pen.text(x, y - 36 * pen.pixel - down, words(result), { color });
    else pen.text(x - width[e], y + 7 * pen.pixel - down, words(result), { color, align: "right" });
    if (result === null || typeof result === "string") continue;
    const half = (row ? 5 : 11) * pen.pixel;
    const style = { stroke: color, width: row ? 3 : 1.5 };
    const end = x + heading * result.metres;
    if (isDrop) pen.line(x - 2 * half, y + result.metres, x + 2 * half, y + result.metres, style);
    else pen.line(end, y - half, end, y + half, style);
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
      run(world, { state }) {
        for (const [body, run] of state.runs) {
          if (run.measured || !world.exists(body)) continue;
          const now = world.body(body);
          const measured = (run.isDrop ? measureDrop : measureSlide)(world, body, run, now);
          Object.assign(run, { measured, slowing: run.last.vx - now.vx, last: now });
          if (measured && typeof measured !== "string")
            world.emit("measure", { body, measured, predicted: run.predicted });
        }
      },
    },
    {
      phase: "draw",
      run(world, { state, pen }) {
        for (const e of world.query(Specimen)) {
          const run = state.runs.get(world.nameOf(e));
          if (run) drawRun(world, pen, e, run);
        }
      },
    },
  ],
});
