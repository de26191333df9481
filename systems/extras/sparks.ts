import { math } from "../../api/math.ts";
import { definePlugin } from "../../api/plugin.ts";
import { Collider } from "../../components/index.ts";
import { defineComponent } from "../../components/schema.ts";

export const Sparks = defineComponent(
  "sparks",
  { color: { type: "color", default: "#ffd479", doc: "Of the sparks." } },
  { needs: [Collider], doc: "Throws sparks when hit. They are only drawn, and touch nothing." },
);

const LIFE = 0.45;
const RAYS = 9;
const MAX_BURSTS = 30;

interface Burst {
  x: number;
  y: number;
  angle: number;
  speed: number;
  color: number;
  time: number;
}

export default definePlugin({
  name: "sparks",
  doc: "Draws sparks.",
  components: [Sparks],
  state: () => ({ bursts: [] as Burst[] }),
  systems: [
    {
      phase: "react",
      run(world, { state }) {
        const { color } = world.read(Sparks);
        for (const { a, b, x, y, normalX, normalY, speed } of world.events("impact")) {
          for (const [name, outward] of [[a, 1] as const, [b, -1] as const]) {
            const e = world.indexOf(name);
            if (e < 0 || !world.has(e, Sparks)) continue;
            const angle = math.atan2(outward * normalY, outward * normalX);
            state.bursts.push({ x, y, angle, speed, color: color[e], time: world.time });
          }
        }
        state.bursts = state.bursts.filter(({ time }) => world.time - time < LIFE).slice(-MAX_BURSTS);
      },
    },
    {
      phase: "draw",
      run(world, { state, pen }) {
        for (const { x, y, angle, speed, color, time } of state.bursts) {
          const left = Math.max(0, 1 - (world.time - time) / LIFE);
          for (let ray = 0; ray < RAYS; ray++) {
            const aim = angle + 2.4 * (ray / (RAYS - 1) - 0.5);
            const reach = Math.min(70 * pen.pixel, 0.12 * speed) * (1 - left * left) * (ray % 2 ? 0.65 : 1);
            const [dx, dy] = [reach * math.cos(aim), reach * math.sin(aim)];
            pen.line(x + 0.7 * dx, y + 0.7 * dy, x + dx, y + dy, { stroke: color, width: 2, opacity: left });
          }
        }
      },
    },
  ],
});
