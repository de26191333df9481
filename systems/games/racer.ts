import { definePlugin } from "../../api/plugin.ts";
import { held } from "../../api/presses.ts";
import type { World } from "../../api/world.ts";
import { Collider, Hinge, Mass } from "../../components/index.ts";
import { defineComponent } from "../../components/schema.ts";

export const Racer = defineComponent(
  "racer",
  {},
  { needs: [Mass], doc: "A car that races to the right. Its wheels are the `a` of each hinge whose `b` it is." },
);

/** A wheel spins when its rim outruns the car by this share of the top speed. */
const SLIP = 0.02;
/** A normal with more of an x than this is a wall's. */
const WALL = 0.7;
const SPIN_COLOR = 0xffd479;
const BRAKE_COLOR = 0xff8a7a;

interface Run {
  spin: { from: number; to: number; seconds: number };
  brake: { from: number; to: number; speed: number } | null;
  ground: number;
  crashed: boolean;
}

const axlesOf = (world: World, car: string) => [...world.query(Hinge)].filter((j) => world.read(Hinge).b[j] === car);

function hitsWall(world: World, car: string): boolean {
  const parts = [car, ...axlesOf(world, car).map((axle) => String(world.read(Hinge).a[axle]))];
  const touches = [...world.events("impact"), ...parts.flatMap((part) => world.contacts(part))];
  return touches.some(({ a, b, normalX }) => parts.includes(a) !== parts.includes(b) && Math.abs(normalX) > WALL);
}

function verdict({ brake, crashed }: Run): string {
  if (!brake) return "crashed before the line";
  const [metres, speed] = [(brake.to - brake.from).toFixed(2), brake.speed.toFixed(1)];
  return crashed ? `crashed: no room to stop from ${speed} m/s` : `braking ${metres} m from ${speed} m/s`;
}

export default definePlugin({
  name: "racer",
  doc: "Runs the wheels of racers at full speed, locks them at a line, and shows wheelspin and braking distance.",
  components: [Racer],
  params: {
    speed: { default: 3, above: 0, slider: [0.5, 5], unit: "m/s", doc: "Of the wheels' rims." },
    line: { default: 4, slider: [0, 8], unit: "m", doc: "The x at which a car brakes." },
    key: { default: "Space", keys: true, doc: "Keys that brake before the line." },
  },
  state: () => ({ runs: new Map<string, Run>() }),
  systems: [
    {
      phase: "input",
      run(world, { params, state, dt }) {
        const { a, motorSpeed } = world.columns(Hinge);
        for (const { body } of world.events("respawn")) state.runs.delete(String(body));
        for (const e of world.query(Racer)) {
          const car = world.nameOf(e);
          const { x, y, vx } = world.body(car);
          const run = state.runs.get(car) ?? {
            spin: { from: x, to: x, seconds: 0 },
            brake: null,
            ground: y,
            crashed: false,
          };
          state.runs.set(car, run);
          if (!run.crashed && (x >= params.line || held(world, params.key)))
            run.brake ??= { from: x, to: x, speed: vx };
          if (run.brake && !run.crashed) run.brake.to = Math.max(run.brake.to, x);

          let slip = 0;
          for (const axle of axlesOf(world, car)) {
            const wheel = world.body(String(a[axle]));
            const radius = world.get(String(a[axle]), Collider)?.radius;
            if (!radius) continue;
            motorSpeed[axle] = run.brake || run.crashed ? 0 : -params.speed / radius;
            slip = Math.max(slip, -wheel.spin * radius - vx);
            run.ground = wheel.y - radius;
          }
          if (run.brake || run.crashed || slip < SLIP * params.speed) continue;
          run.spin.to = x;
          run.spin.seconds += dt;
        }
      },
    },
    {
      phase: "react",
      run(world, { state }) {
        for (const [car, run] of state.runs) run.crashed ||= world.exists(car) && hitsWall(world, car);
      },
    },
    {
      phase: "draw",
      run(world, { params, state, pen }) {
        for (const e of world.query(Racer)) {
          const run = state.runs.get(world.nameOf(e));
          if (!run) continue;
          const { spin, brake, ground } = run;
          const mark = ({ from, to }: { from: number; to: number }, color: number, text: string, row: number) => {
            pen.line(from, ground, to, ground, { stroke: color, width: 4 });
            // The text runs towards the middle of the view, where there is room for it.
            const isRight = 2 * from > pen.bounds.left + pen.bounds.right;
            pen.text(isRight ? to : from, ground - (14 + 14 * row) * pen.pixel, text, {
              color,
              align: isRight ? "right" : "left",
            });
          };
          const post = { stroke: BRAKE_COLOR, width: 1, dashed: true };
          pen.line(params.line, ground, params.line, 2 * world.body(world.nameOf(e)).y - ground + 16 * pen.pixel, post);
          mark(spin, SPIN_COLOR, `wheelspin ${spin.seconds.toFixed(2)} s`, 0);
          if (brake || run.crashed) mark(brake ?? { from: spin.to, to: spin.to }, BRAKE_COLOR, verdict(run), 1);
        }
      },
    },
  ],
});
