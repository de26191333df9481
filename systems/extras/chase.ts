import { steer } from "../../api/helpers/steer.ts";
import { math } from "../../api/math.ts";
import { definePlugin } from "../../api/plugin.ts";
import { Mass, Position } from "../../components/index.ts";
import { defineComponent } from "../../components/schema.ts";

export const Chase = defineComponent(
  "chase",
  {
    target: { type: "entity", doc: "What it goes for. Left out, the pointer while that is pressed." },
    acceleration: { default: 3, min: 0, slider: [0, 20], unit: "m/s²", doc: "The most that it can steer with." },
    maxSpeed: { default: 2, min: 0, slider: [0, 10], unit: "m/s", doc: "The speed that it tries for." },
  },
  { needs: [Mass], doc: "Steers a body at a target, by force alone." },
);

export default definePlugin({
  name: "chase",
  doc: "Steers chasers.",
  components: [Chase],
  systems: [
    {
      phase: "input",
      run(world, { dt }) {
        const { target, acceleration, maxSpeed } = world.read(Chase);
        const { x, y } = world.read(Position);
        const { pointer } = world.input;
        for (const e of world.query(Chase)) {
          const name = target[e];
          const goal = name === null ? pointer.down && pointer : world.get(name, Position);
          if (!goal) continue;
          const distance = math.hypot(goal.x - x[e], goal.y - y[e]);
          // It rams a body, but brakes in time to stop at the pointer.
          const braking =
            name === null ? Math.min(Math.sqrt(acceleration[e] * distance), distance / (4 * dt)) : Infinity;
          const pace = distance > 0 ? Math.min(maxSpeed[e], braking) / distance : 0;
          // Steering at the velocity it wants, and not at the target, keeps it from circling.
          steer(world, e, pace * (goal.x - x[e]), pace * (goal.y - y[e]), acceleration[e]);
        }
      },
    },
  ],
});
