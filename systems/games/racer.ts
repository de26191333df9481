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
const SPIN_COLOR = 0xffd479;
const BRAKE_COLOR = 0xff8a7a;

interface Run {
  spin: { from: number; to: number; seconds: number };
  brake: { from: number; to: number; speed: number } | null;
  ground: number;
}

const axlesOf = (world: World, car: string) => [...world.query(Hinge)].filter((j) => world.read(Hinge).b[j] === car);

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
          const run = state.runs.get(car) ?? { spin: { from: x, to: x, seconds: 0 }, brake: null, ground: y };
          state.runs.set(car, run);
          if (x >= params.line || held(world, params.key)) run.brake ??= { from: x, to: x, speed: vx };
          if (run.brake) run.brake.to = x;

          let slip = 0;
          for (const axle of axlesOf(world, car)) {
            const wheel = world.body(String(a[axle]));
            const radius = world.get(String(a[axle]), Collider)?.radius;
            if (!radius) continue;
            motorSpeed[axle] = run.brake ? 0 : -params.speed / radius;
            slip = Math.max(slip, -wheel.spin * radius - vx);
            run.ground = wheel.y - radius;
          }
          if (run.brake || slip < SLIP * params.speed) continue;
          run.spin.to = x;
          run.spin.seconds += dt;
        }
      },
    },
    {
      phase: "draw",
      run(world, { params, state, pen }) {
        for (const e of world.query(Racer)) {
          const run = state.runs.get(world.nameOf(e));
          if (!run) continue;
          const { spin, brake, ground } = run;
          const mark = ({ from, to }: { from: number; to: number }, color: number, text: string) => {
            pen.line(from, ground, to, ground, { stroke: color, width: 4 });
            pen.text(from, ground - 18 * pen.pixel, text, { color, align: "left" });
          };
          const post = { stroke: BRAKE_COLOR, width: 1, dashed: true };
          pen.line(params.line, ground, params.line, 2 * world.body(world.nameOf(e)).y - ground + 16 * pen.pixel, post);
          mark(spin, SPIN_COLOR, `wheelspin ${spin.seconds.toFixed(2)} s`);
          if (!brake) continue;
          mark(
            brake,
            BRAKE_COLOR,
            `braking ${(brake.to - brake.from).toFixed(2)} m from ${brake.speed.toFixed(1)} m/s`,
          );
        }
      },
    },
  ],
});
