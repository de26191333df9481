import { definePlugin } from "../../api/plugin.ts";
import { Mass, Material, Velocity } from "../../components/index.ts";
import { defineComponent } from "../../components/schema.ts";

export const Bounces = defineComponent(
  "bounces",
  { count: { default: 0, min: 0, integer: true, doc: "Landings so far. A respawn clears it." } },
  { needs: [Mass], doc: "Puts the body's restitution, bounce count and sideways speed in the readout." },
);

/** An impact is a landing when its normal is within 60° of straight down. */
const LANDING = 0.5;

export default definePlugin({
  name: "bounces",
  doc: "Counts and shows bounces.",
  components: [Bounces],
  systems: [
    {
      phase: "react",
      run(world) {
        const { count } = world.columns(Bounces);
        for (const e of world.query(Bounces)) {
          const name = world.nameOf(e);
          if (world.events("respawn").some(({ body }) => body === name)) count[e] = 0;
          for (const { a, b, normalY } of world.events("impact")) {
            if ((a === name && normalY < -LANDING) || (b === name && normalY > LANDING)) count[e]++;
          }
        }
      },
    },
    {
      phase: "draw",
      run(world, { pen }) {
        for (const e of world.query(Bounces)) {
          const count = world.read(Bounces).count[e];
          const material = world.get(world.nameOf(e), Material);
          const parts = [
            `e ${material?.restitution.toFixed(2) ?? "–"}`,
            `${count} ${count === 1 ? "bounce" : "bounces"}`,
            `vx ${world.read(Velocity).x[e].toFixed(2)}`,
          ];
          pen.readout(world.nameOf(e), parts.join(" · "), material?.color);
        }
      },
    },
  ],
});
