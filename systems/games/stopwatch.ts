import { math } from "../../api/math.ts";
import { definePlugin } from "../../api/plugin.ts";
import { Appearance, Mass, Velocity } from "../../components/index.ts";
import { defineComponent } from "../../components/schema.ts";

export const Stopwatch = defineComponent(
  "stopwatch",
  {
    distance: { default: 1, above: 0, slider: [0.1, 20], unit: "m", doc: "The length of path to time." },
    covered: { default: 0, min: 0, unit: "m", doc: "So far. A respawn clears it." },
    time: { default: 0, min: 0, unit: "s", doc: "So far. A respawn clears it." },
  },
  { needs: [Mass], doc: "Times the body over a distance, to a fraction of a tick, and puts that in the readout." },
);

export default definePlugin({
  name: "stopwatch",
  doc: "Runs and shows stopwatches.",
  components: [Stopwatch],
  state: () => ({ startSpeeds: [] as number[] }),
  systems: [
    {
      phase: "forces",
      run(world, { state }) {
        const { x, y } = world.read(Velocity);
        state.startSpeeds = Array.from(world.query(Stopwatch), (e) => math.hypot(x[e], y[e]));
      },
    },
    {
      phase: "react",
      run(world, { state, dt }) {
        const { distance, covered, time } = world.columns(Stopwatch);
        const { x, y } = world.read(Velocity);
        for (const [i, e] of [...world.query(Stopwatch)].entries()) {
          if (world.events("respawn").some(({ body }) => body === world.nameOf(e))) covered[e] = time[e] = 0;
          if (covered[e] >= distance[e]) continue;
          const step = 0.5 * ((state.startSpeeds[i] ?? 0) + math.hypot(x[e], y[e])) * dt;
          time[e] += dt * Math.min(1, (distance[e] - covered[e]) / step);
          covered[e] = Math.min(distance[e], covered[e] + step);
        }
      },
    },
    {
      phase: "draw",
      run(world, { pen }) {
        const { distance, covered, time } = world.read(Stopwatch);
        for (const e of world.query(Stopwatch)) {
          const name = world.nameOf(e);
          const finished = covered[e] >= distance[e] ? " ✓" : "";
          pen.readout(name, `${time[e].toFixed(3)} s${finished}`, world.get(name, Appearance)?.color);
        }
      },
    },
  ],
});
