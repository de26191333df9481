import { math } from "../../api/math.ts";
import { definePlugin } from "../../api/plugin.ts";
import { held } from "../../api/presses.ts";
import { Position } from "../../components/index.ts";
import { defineComponent } from "../../components/schema.ts";

export const Emitter = defineComponent(
  "emitter",
  {
    entity: { type: "template", doc: "What it makes. The emitter sets its name, position and velocity." },
    rate: { default: 5, min: 0, max: 6000, slider: [0, 60], unit: "1/s", doc: "Entities a second." },
    count: { type: "number", min: 0, integer: true, slider: [0, 1000], doc: "How many are left. Left out, no end." },
    more: { default: 0, min: 0, integer: true, doc: "Added to count in the next tick, and then cleared." },
    speed: { default: 0, slider: [0, 20], unit: "m/s", doc: "Along the emitter's x axis." },
    spread: { default: 0, min: 0, slider: [0, Math.PI], unit: "rad", doc: "The most that it aims off, either way." },
    width: { default: 0, min: 0, slider: [0, 5], unit: "m", doc: "Of the mouth, along the emitter's y axis." },
    key: { default: "", keys: true, doc: "Keys that run it while held. Left out, it always runs." },
    charge: { default: 1, min: 0, max: 1, doc: "Progress towards the next entity, which comes at 1." },
  },
  { needs: [Position], doc: "Makes entities at a steady rate." },
);

export default definePlugin({
  name: "emitter",
  doc: "Runs emitters.",
  components: [Emitter],
  systems: [
    {
      phase: "react",
      run(world, { dt }) {
        const { entity, rate, count, more, speed, spread, width, key, charge } = world.columns(Emitter);
        const { x, y, angle } = world.read(Position);
        for (const e of world.query(Emitter)) {
          count[e] += more[e];
          more[e] = 0;
          if (rate[e] === 0 || count[e] === 0 || (key[e] && !held(world, key[e]))) continue;
          // A count that was left out is NaN, which never reaches 0.
          for (charge[e] += rate[e] * dt; charge[e] >= 1 && count[e] !== 0; charge[e]--, count[e]--) {
            const aside = (world.random() - 0.5) * width[e];
            const aim = angle[e] + (2 * world.random() - 1) * spread[e];
            world.spawn({
              ...entity[e],
              name: undefined,
              position: { x: x[e] - aside * math.sin(angle[e]), y: y[e] + aside * math.cos(angle[e]) },
              velocity: { x: speed[e] * math.cos(aim), y: speed[e] * math.sin(aim) },
            });
          }
          charge[e] = Math.min(charge[e], 1);
        }
      },
    },
  ],
});
