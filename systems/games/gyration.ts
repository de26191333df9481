import { shapeOf } from "../../api/helpers/balls.ts";
import { definePlugin } from "../../api/plugin.ts";
import { Collider, Mass, Position } from "../../components/index.ts";

export default definePlugin({
  name: "gyration",
  doc: "Shows where a ball's mass sits, as the thin ring that would be as hard to spin: radius r √k.",
  systems: [
    {
      phase: "draw",
      run(world, { pen }) {
        const { radius } = world.read(Collider);
        const { inertiaFactor } = world.read(Mass);
        const { x, y } = world.read(Position);
        for (const e of world.query(Mass, Collider)) {
          if (shapeOf(world, e) !== "circle") continue;
          const k = Number.isNaN(inertiaFactor[e]) ? 0.5 : inertiaFactor[e];
          pen.circle(x[e], y[e], radius[e] * Math.sqrt(k), { stroke: 0xffffff, width: 2 });
        }
      },
    },
  ],
});
