import { math } from "../../api/math.ts";
import { definePlugin } from "../../api/plugin.ts";
import { Mass, Velocity } from "../../components/index.ts";

/** A contact is ground when its normal is within 60° of straight down. */
const GROUND = -0.5;

export default definePlugin({
  name: "arcade-friction",
  doc: "Friction as many games fake it: on the ground, speed decays whatever the materials.",
  replaces: "friction",
  params: {
    decay: { default: 1.5, min: 0, slider: [0, 10], unit: "1/s", doc: "How fast ground speed and spin die away." },
    stopSpeed: { default: 0.01, min: 0, slider: [0, 0.5], unit: "m/s", doc: "A slower body stops dead." },
  },
  systems: [
    {
      phase: "contact",
      after: "contacts",
      before: "rest",
      run(world, { params, dt }) {
        if (dt === 0) return;
        const velocity = world.columns(Velocity);
        const kept = math.exp(-params.decay * dt);
        for (const e of world.query(Mass)) {
          const ground = world.contacts(world.nameOf(e)).find((contact) => contact.normalY < GROUND);
          if (!ground) continue;
          const along = velocity.y[e] * ground.normalX - velocity.x[e] * ground.normalY;
          const share = Math.abs(along) * kept < params.stopSpeed ? 0 : kept;
          velocity.x[e] += (1 - share) * along * ground.normalY;
          velocity.y[e] -= (1 - share) * along * ground.normalX;
          velocity.spin[e] *= share;
        }
      },
    },
  ],
});
