import { math } from "../../api/math.ts";
import { definePlugin } from "../../api/plugin.ts";
import { Position, Velocity } from "../../components/index.ts";
import { defineComponent } from "../../components/schema.ts";

export const Shuttle = defineComponent(
  "shuttle",
  {
    travel: { type: "point", default: [2, 0], unit: "m", doc: "From where it starts to the far end." },
    period: { default: 4, above: 0, slider: [1, 12], unit: "s", doc: "There and back." },
    phase: { default: 0, min: 0, max: 1, doc: "How much of the round trip it has made." },
  },
  { needs: [Position, Velocity], doc: "Moves a platform to and fro, easing at both ends." },
);

const shareAt = (phase: number) => (1 - math.cos(2 * Math.PI * phase)) / 2;

export default definePlugin({
  name: "shuttle",
  doc: "Moves shuttles by their velocity, so that they carry what stands on them.",
  components: [Shuttle],
  systems: [
    {
      phase: "input",
      run(world, { dt }) {
        const { travel, period, phase } = world.columns(Shuttle);
        const velocity = world.columns(Velocity);
        for (const e of world.query(Shuttle, Velocity)) {
          const next = (phase[e] + dt / period[e]) % 1;
          const rate = (shareAt(next) - shareAt(phase[e])) / dt;
          velocity.x[e] = rate * travel[e][0];
          velocity.y[e] = rate * travel[e][1];
          phase[e] = next;
        }
      },
    },
  ],
});
