import { math } from "../../api/math.ts";
import { definePlugin } from "../../api/plugin.ts";
import { Position } from "../../components/index.ts";
import type { Point } from "../../components/schema.ts";
import { Launcher } from "../extras/launcher.ts";

const DEGREE = Math.PI / 180;
const COLOR = 0x7dd3fc;
const PIECES = 48;
const IN_FLIGHT = "…";

export default definePlugin({
  name: "parabola",
  doc: "Lays the textbook path and range, v² sin 2θ / g, beside the first launcher's real shot.",
  state: () => ({ last: null as { x: number; y: number; vy: number } | null, shot: IN_FLIGHT }),
  systems: [
    {
      phase: "react",
      run(world, { state }) {
        const [e] = world.query(Launcher);
        const name = world.read(Launcher).body[e];
        if (!name) return;
        const muzzle = world.body(world.nameOf(e));
        const { x, y, vy } = world.body(name);
        const launched = world.events("launch").length > 0;
        const { degrees, speed } = world.read(Launcher);
        const last = launched ? { x: muzzle.x, y: muzzle.y, vy: speed[e] * math.sin(degrees[e] * DEGREE) } : state.last;
        state.last = { x, y, vy };
        if (launched) state.shot = last && last.vy > 0 ? IN_FLIGHT : "not aimed upwards";
        if (state.shot !== IN_FLIGHT || !last || y > muzzle.y) return;
        // It came back to the launch height within this tick, under a force that was steady through it.
        const pull = (last.vy - vy) / world.dt;
        const time = (last.vy + Math.sqrt(last.vy * last.vy + 2 * pull * (last.y - muzzle.y))) / pull;
        const share = time >= 0 && time < world.dt ? time / world.dt : 1;
        state.shot = `${Math.abs(last.x + share * (x - last.x) - muzzle.x).toFixed(3)} m`;
      },
    },
    {
      phase: "draw",
      before: "render",
      run(world, { state, pen }) {
        const [e] = world.query(Launcher);
        if (e === undefined) return;
        const gravity = world.settings("gravity");
        const g = gravity?.enabled ? -Number(gravity.y) : 0;
        const { degrees, speed } = world.read(Launcher);
        const [x, y] = [world.read(Position).x[e], world.read(Position).y[e]];
        const vx = speed[e] * math.cos(degrees[e] * DEGREE);
        const vy = speed[e] * math.sin(degrees[e] * DEGREE);
        const flight = (2 * vy) / g;
        const range = vx * flight;
        const label = `${Math.abs(range).toFixed(3)} m`;
        pen.readout("Textbook range", g <= 0 ? "never comes down" : vy <= 0 ? "not aimed upwards" : label, COLOR);
        pen.readout("Last shot", state.shot);
        if (g <= 0 || vy <= 0) return;
        const at = (t: number): Point => [x + vx * t, y + vy * t - 0.5 * g * t * t];
        const path = Array.from({ length: PIECES + 1 }, (_, i) => at((flight * i) / PIECES));
        pen.path(path, { stroke: COLOR, width: 5, opacity: 0.35 });
        pen.line(x, y, x + range, y, { stroke: COLOR, width: 1, dashed: true });
        pen.circle(x + range, y, 4 * pen.pixel, { fill: COLOR });
        pen.text(x + range / 2, y - 14 * pen.pixel, `v² sin 2θ / g = ${label}`, { color: COLOR });
      },
    },
  ],
});
