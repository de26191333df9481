import { math } from "../../api/math.ts";
import { definePlugin } from "../../api/plugin.ts";
import { Force, Mass, Position, Velocity } from "../../components/index.ts";

export default definePlugin({
  name: "stir",
  doc: "A pressed pointer drags the bodies around it along, like a spoon.",
  params: {
    radius: { default: 1, above: 0, slider: [0.1, 5], unit: "m", doc: "How far it reaches." },
    grip: { default: 10, min: 0, max: 60, slider: [0, 30], unit: "1/s", doc: "How fast bodies take on its velocity." },
    maxSpeed: { default: 5, min: 0, slider: [0, 20], unit: "m/s", doc: "A faster pointer counts as this." },
  },
  systems: [
    {
      phase: "forces",
      before: "table",
      run(world, { params, dt }) {
        const now = world.input.pointer;
        const before = world.previousInput.pointer;
        const moved = math.hypot(now.x - before.x, now.y - before.y);
        if (!now.down || !before.down || moved === 0) return;
        const pace = Math.min(1 / dt, params.maxSpeed / moved);
        const { x, y } = world.read(Position);
        const { kg } = world.read(Mass);
        const velocity = world.read(Velocity);
        const force = world.columns(Force);
        for (const e of world.query(Mass)) {
          const out = math.hypot(x[e] - now.x, y[e] - now.y) / params.radius;
          if (out >= 1) continue;
          const grip = kg[e] * params.grip * (1 - out * out);
          force.x[e] += grip * (pace * (now.x - before.x) - velocity.x[e]);
          force.y[e] += grip * (pace * (now.y - before.y) - velocity.y[e]);
        }
      },
    },
    {
      phase: "draw",
      run(world, { params, pen }) {
        const { x, y, down } = world.input.pointer;
        if (down) pen.circle(x, y, params.radius, { stroke: 0xffffff, width: 2, opacity: 0.8 });
      },
    },
  ],
});
