// An example. Every file in this folder is a plugin, and saving one swaps its code while the scene runs.
// To try this one, select a ball and add the component "buoyant" to it. Then change something here and save.
import { Collider, defineComponent, definePlugin, Force, Mass, Position, Velocity } from "carom";

export const Buoyant = defineComponent(
  "buoyant",
  {
    lift: { default: 2, min: 0, slider: [0, 5], doc: "Upthrust over weight when it is all under. Above 1 it floats." },
  },
  { needs: [Mass], doc: "Lets the water hold a body up." },
);

export default definePlugin({
  name: "water",
  doc: "Floats the bodies that are buoyant.",
  components: [Buoyant],
  params: {
    level: { default: 1, slider: [0, 5], unit: "m", doc: "The height of the surface." },
    thickness: { default: 3, min: 0, max: 50, slider: [0, 10], unit: "1/s", doc: "How fast it slows a body." },
  },
  systems: [
    {
      phase: "forces",
      run(world, { params }) {
        const gravity = Number(world.settings("gravity")?.y ?? 0);
        const { y } = world.read(Position);
        const { kg } = world.read(Mass);
        const { radius } = world.read(Collider);
        const { lift } = world.read(Buoyant);
        const velocity = world.read(Velocity);
        const force = world.columns(Force);
        for (const e of world.query(Buoyant, Collider)) {
          // The share that is under water, roughly. A shape with no radius counts as 20 cm tall.
          const under = Math.min(1, Math.max(0, 0.5 + (params.level - y[e]) / (2 * radius[e] || 0.2)));
          force.x[e] -= under * kg[e] * params.thickness * velocity.x[e];
          force.y[e] -= under * kg[e] * (params.thickness * velocity.y[e] + lift[e] * gravity);
        }
      },
    },
    {
      phase: "draw",
      run(world, { params: { level }, pen }) {
        const { left, right, bottom } = pen.bounds;
        if (world.query(Buoyant).length === 0 || level < bottom) return;
        const corners = [
          [left, bottom],
          [right, bottom],
          [right, level],
          [left, level],
        ] as const;
        pen.polygon(corners, { fill: "#3b9ddd", opacity: 0.2 });
      },
    },
  ],
});
