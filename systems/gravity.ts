import { definePlugin } from "../api/plugin.ts";
import { Force, Mass } from "../components/index.ts";

export const gravity = definePlugin({
  name: "gravity",
  doc: "Pulls every dynamic body with the same acceleration, times its gravityScale.",
  params: {
    x: { default: 0, slider: [-20, 20], unit: "m/s²", doc: "Positive pulls right." },
    y: { default: -9.8, slider: [-20, 20], unit: "m/s²", doc: "Negative pulls down." },
  },
  systems: [
    {
      phase: "forces",
      run(world, { params: { x, y } }) {
        const bodies = world.activeBodies();
        if (bodies.length === 0 || (x === 0 && y === 0)) return;
        const { kg, gravityScale } = world.read(Mass);
        const { x: forceX, y: forceY } = world.columns(Force);
        for (let i = 0; i < bodies.length; i++) {
          const e = bodies[i];
          forceX[e] += kg[e] * gravityScale[e] * x;
          forceY[e] += kg[e] * gravityScale[e] * y;
        }
      },
    },
  ],
});
