// Run this, select a floor or a wall, and add the component "booster" to it in its panel.
import { defineComponent, definePlugin } from "carom";

export const Booster = defineComponent("booster", {
  kick: { default: 2, min: 0, slider: [0, 10], unit: "m/s", doc: "Speed added to each rebound." },
  slippery: { default: false },
});

export default definePlugin({
  name: "booster",
  components: [Booster],
  // Sees every impact and resting contact of an entity that has the component.
  contact: {
    component: Booster,
    run(world, pair) {
      const { kick, slippery } = world.read(Booster);
      if (pair.impact) pair.kick = kick[pair.self];
      if (slippery[pair.self]) pair.staticFriction = pair.kineticFriction = 0;
    },
  },
});
