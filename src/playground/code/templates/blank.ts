import { definePlugin, Force, Mass } from "carom";

export default definePlugin({
  name: "blank",
  params: { push: { default: 0, slider: [-10, 10], unit: "N" } },
  systems: [
    {
      // In order: input, forces, motion, contact, react, draw.
      phase: "forces",
      run(world, { params }) {
        const force = world.columns(Force);
        for (const e of world.query(Mass)) force.x[e] += params.push;
      },
    },
  ],
});
