// Run this, select a body, and add the component "attractor" to it in its panel.
import { defineComponent, definePlugin, Force, Mass, math, Position } from "carom";

export const Attractor = defineComponent(
  "attractor",
  { pull: { default: 15, slider: [-50, 50], unit: "m/s²", doc: "Below 0 it pushes." } },
  { needs: [Position] },
);

export default definePlugin({
  name: "attractor",
  components: [Attractor],
  params: { reach: { default: 2, min: 0, slider: [0, 10], unit: "m" } },
  systems: [
    {
      phase: "forces",
      run(world, { params }) {
        const { x, y } = world.columns(Position);
        const { kg } = world.columns(Mass);
        const { pull } = world.columns(Attractor);
        const force = world.columns(Force);
        for (const source of world.query(Attractor)) {
          for (const body of world.query(Mass)) {
            const dx = x[source] - x[body];
            const dy = y[source] - y[body];
            const distance = math.hypot(dx, dy);
            if (distance === 0 || distance > params.reach) continue;
            const newtons = pull[source] * kg[body];
            force.x[body] += (newtons * dx) / distance;
            force.y[body] += (newtons * dy) / distance;
          }
        }
      },
    },
    {
      phase: "draw",
      run(world, { params, pen }) {
        const { x, y } = world.read(Position);
        for (const source of world.query(Attractor)) {
          pen.circle(x[source], y[source], params.reach, { stroke: "#c4a7f5", dashed: true });
        }
      },
    },
  ],
});
