import { definePlugin } from "../../api/plugin.ts";
import { Appearance, Position } from "../../components/index.ts";
import { defineComponent, type Point } from "../../components/schema.ts";

export const Arrival = defineComponent(
  "arrival",
  {
    x: { default: 0, unit: "m", doc: "The upright line that it has to cross." },
    heat: { default: "Arrivals", doc: "The row of the readout that gives the first and last of its kind." },
  },
  { needs: [Position], doc: "Times the body from its start or respawn to a line, and writes that where it started." },
);

interface Run {
  start: Point;
  /** How far it was from the line a tick ago. */
  offset: number;
  seconds: number;
  arrived: boolean;
}

export default definePlugin({
  name: "arrival",
  doc: "Times and shows arrivals.",
  components: [Arrival],
  state: () => ({ runs: new Map<string, Run>() }),
  systems: [
    {
      phase: "input",
      after: "respawn",
      run(world, { state }) {
        for (const { body } of world.events("respawn")) state.runs.delete(String(body));
        const { x, y } = world.read(Position);
        for (const e of world.query(Arrival, Position)) {
          const offset = x[e] - world.read(Arrival).x[e];
          if (state.runs.has(world.nameOf(e))) continue;
          state.runs.set(world.nameOf(e), { start: [x[e], y[e]], offset, seconds: 0, arrived: false });
        }
      },
    },
    {
      phase: "react",
      run(world, { state, dt }) {
        for (const e of world.query(Arrival, Position)) {
          const run = state.runs.get(world.nameOf(e));
          if (!run || run.arrived) continue;
          const offset = world.read(Position).x[e] - world.read(Arrival).x[e];
          run.arrived = offset * run.offset <= 0;
          run.seconds += run.arrived ? (dt * run.offset) / (run.offset - offset) || 0 : dt;
          run.offset = offset;
        }
      },
    },
    {
      phase: "draw",
      run(world, { state, pen }) {
        const heats = new Map<string, Run[]>();
        for (const e of world.query(Arrival)) {
          const [run, heat] = [state.runs.get(world.nameOf(e)), world.read(Arrival).heat[e]];
          if (!run) continue;
          heats.set(heat, [...(heats.get(heat) ?? []), run]);
          const [[x, y], color] = [run.start, world.get(world.nameOf(e), Appearance)?.color ?? 0xdbe4f0];
          pen.circle(x, y, 4 * pen.pixel, { stroke: color, width: 1.5 });
          if (run.arrived)
            pen.text(x - 12 * pen.pixel, y - 14 * pen.pixel, `${run.seconds.toFixed(3)} s`, { color, align: "right" });
        }
        for (const [heat, runs] of heats) {
          const times = runs.map(({ seconds }) => seconds);
          const range = `${Math.min(...times).toFixed(3)} to ${Math.max(...times).toFixed(3)} s`;
          pen.readout(heat, runs.every(({ arrived }) => arrived) ? range : "on the way");
        }
      },
    },
  ],
});
