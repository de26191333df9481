import { math } from "../../api/math.ts";
import { definePlugin } from "../../api/plugin.ts";
import { Force, Mass, Position } from "../../components/index.ts";

export default definePlugin({
  name: "gravitation",
  doc: "Newton's gravity between every pair of bodies, in place of the uniform kind.",
  replaces: "gravity",
  params: {
    constant: { default: 1, min: 0, slider: [0, 3], unit: "N m²/kg²", doc: "G in F = G m m' / r²." },
  },
  systems: [
    {
      // In this phase positions are half a tick ahead, which is all that it takes for orbits to stay closed.
      phase: "forces",
      run(world, { params }) {
        const { kg } = world.read(Mass);
        const { x, y } = world.read(Position);
        const force = world.columns(Force);
        const bodies = world.query(Mass);
        for (let i = 0; i < bodies.length; i++) {
          for (let j = i + 1; j < bodies.length; j++) {
            const a = bodies[i];
            const b = bodies[j];
            const dx = x[b] - x[a];
            const dy = y[b] - y[a];
            const distance = math.hypot(dx, dy);
            if (distance === 0) continue;
            const pull = (params.constant * kg[a] * kg[b]) / (distance * distance * distance);
            force.x[a] += pull * dx;
            force.y[a] += pull * dy;
            force.x[b] -= pull * dx;
            force.y[b] -= pull * dy;
          }
        }
      },
    },
  ],
});
