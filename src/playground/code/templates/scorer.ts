// Scores every hard impact.
import { definePlugin } from "carom";

export default definePlugin({
  name: "scorer",
  params: { leastSpeed: { default: 1, min: 0, slider: [0, 10], unit: "m/s" } },
  // What is kept here rewinds with the timeline. A variable outside would not.
  state: () => ({ hits: 0 }),
  systems: [
    {
      phase: "react",
      run(world, { params, state }) {
        for (const impact of world.events("impact")) {
          if (impact.speed >= params.leastSpeed) state.hits++;
        }
      },
    },
    {
      phase: "draw",
      run(_world, { state, pen }) {
        pen.readout("Hits", `${state.hits}`);
      },
    },
  ],
});
