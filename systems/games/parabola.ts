import { math } from "../../api/math.ts";
import { definePlugin } from "../../api/plugin.ts";
import { Position } from "../../components/index.ts";
import type { Point } from "../../components/schema.ts";
import { Launcher } from "../extras/launcher.ts";

const DEGREE = Math.PI / 180;
const COLOR = 0x7dd3fc;
const PIECES = 48;

export default definePlugin({
  name: "parabola",
  doc: "Lays the textbook path and range, v² sin 2θ / g, beside the first launcher's real shot.",
  state: () => ({ last: null as { x: number; y: number; vy: number } | null, range: null as number | null }),
  systems: [
    {
      phase: "react",
      run(world, { state }) {
        const [e] = world.query(Launcher);
        const name = world.read(Launcher).body[e];
        if (!name) return;
        const muzzle = world.body(world.nameOf(e));
        const { x, y, vy } = world.body(name);
        const { last } = state;
        state.last = { x, y, vy };
        if (world.events("launch").length > 0) state.range = null;
        else if (state.range === null && last && last.y > muzzle.y && y <= muzzle.y) {
          // It came back to the launch height within this tick. Under a steady force v² is linear in the height.
          const fallen = (last.y - muzzle.y) / (last.y - y);
          const vyThen = -Math.sqrt(last.vy * last.vy + fallen * (vy * vy - last.vy * last.vy));
          const share = (fallen * (last.vy + vy)) / (last.vy + vyThen);
          state.range = Math.abs(last.x + share * (x - last.x) - muzzle.x);
        }
      },
    },
    {
      phase: "draw",
      before: "render",
      run(world, { state, pen }) {
        const [e] = world.query(Launcher);
        const g = -Number(world.settings("gravity")?.y);
        if (e === undefined || !(g > 0)) return;
        const { degrees, speed } = world.read(Launcher);
        const [x, y] = [world.read(Position).x[e], world.read(Position).y[e]];
        const vx = speed[e] * math.cos(degrees[e] * DEGREE);
        const vy = speed[e] * math.sin(degrees[e] * DEGREE);
        const flight = Math.max(0, (2 * vy) / g);
        const at = (t: number): Point => [x + vx * t, y + vy * t - 0.5 * g * t * t];
        const path = Array.from({ length: PIECES + 1 }, (_, i) => at((flight * i) / PIECES));
        const range = vx * flight;
        const label = `${Math.abs(range).toFixed(3)} m`;
        pen.path(path, { stroke: COLOR, width: 5, opacity: 0.35 });
        pen.line(x, y, x + range, y, { stroke: COLOR, width: 1, dashed: true });
        pen.circle(x + range, y, 4 * pen.pixel, { fill: COLOR });
        pen.text(x + range / 2, y - 14 * pen.pixel, `v² sin 2θ / g = ${label}`, { color: COLOR });
        pen.readout("Textbook range", label, COLOR);
        pen.readout("Last shot", state.range === null ? "…" : `${state.range.toFixed(3)} m`);
      },
    },
  ],
});
