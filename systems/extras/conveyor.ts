import { shapeOf } from "../../api/helpers/balls.ts";
import { frameOf } from "../../api/helpers/frames.ts";
import { math } from "../../api/math.ts";
import { definePlugin } from "../../api/plugin.ts";
import { Collider } from "../../components/index.ts";
import { defineComponent } from "../../components/schema.ts";

export const Conveyor = defineComponent(
  "conveyor",
  { speed: { default: 1, slider: [-5, 5], unit: "m/s", doc: "Positive carries a body on top to the right." } },
  { needs: [Collider], doc: "A surface that runs like a belt, and drags bodies along by friction." },
);

const MARKS = 8;

export default definePlugin({
  name: "conveyor",
  doc: "Runs the surfaces of conveyors, and draws the belt of one that is a capsule.",
  components: [Conveyor],
  contact: {
    component: Conveyor,
    run(world, pair) {
      pair.surfaceSpeed += world.read(Conveyor).speed[pair.self];
    },
  },
  systems: [
    {
      phase: "draw",
      run(world, { pen }) {
        const { from, to, radius } = world.read(Collider);
        for (const e of world.query(Conveyor)) {
          if (shapeOf(world, e) !== "segment" || radius[e] === 0) continue;
          const place = frameOf(world.body(world.nameOf(e)));
          const [dx, dy] = [to[e][0] - from[e][0], to[e][1] - from[e][1]];
          const length = math.hypot(dx, dy);
          const travel = (world.read(Conveyor).speed[e] * world.time) / length;
          for (let mark = 0; mark < 2 * MARKS && length > 0; mark++) {
            // Clockwise is forwards along the left side, and back along the right.
            const side = mark < MARKS ? 1 : -1;
            const turns = mark / MARKS + side * travel;
            const [along, out] = [turns - Math.floor(turns), (side * radius[e]) / length];
            const [u, v] = [from[e][0] + along * dx - out * dy, from[e][1] + along * dy + out * dx];
            pen.disc(...place([u, v]), 2 * pen.pixel, 0xdbe4f0);
          }
        }
      },
    },
  ],
});
