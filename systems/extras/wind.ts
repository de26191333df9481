import { definePlugin } from "../../api/plugin.ts";
import { Force, Mass, Velocity } from "../../components/index.ts";

export default definePlugin({
  name: "wind",
  doc: "Pushes every body towards the air's velocity, so light ones blow away first.",
  params: {
    x: { default: 3, slider: [-20, 20], unit: "m/s", doc: "Positive blows right." },
    y: { default: 0, slider: [-20, 20], unit: "m/s", doc: "Positive blows up." },
    grip: { default: 0.2, min: 0, slider: [0, 2], unit: "kg/s", doc: "Force per unit of airspeed." },
  },
  systems: [
    {
      phase: "forces",
      run(world, { params, dt }) {
        const mass = world.read(Mass);
        const velocity = world.read(Velocity);
        const force = world.columns(Force);
        for (const e of world.query(Mass)) {
          // A firmer grip than this would carry a light body past the air's speed within the tick.
          const grip = Math.min(params.grip, mass.kg[e] / dt);
          force.x[e] += grip * (params.x - velocity.x[e]);
          force.y[e] += grip * (params.y - velocity.y[e]);
        }
      },
    },
  ],
});
