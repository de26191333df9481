import { definePlugin } from "../../api/plugin.ts";
import { Collider } from "../../components/index.ts";
import { defineComponent } from "../../components/schema.ts";

export const Bumper = defineComponent(
  "bumper",
  {
    kick: { default: 3, min: 0, slider: [0, 10], unit: "m/s", doc: "Speed added to every rebound." },
    threshold: { default: 0, min: 0, slider: [0, 3], unit: "m/s", doc: "A slower hit gets no kick." },
  },
  { needs: [Collider], doc: "Kicks away whatever hits it." },
);

export default definePlugin({
  name: "bumper",
  doc: "Adds speed to rebounds from bumpers.",
  components: [Bumper],
  contact: {
    component: Bumper,
    run(world, pair) {
      const { kick, threshold } = world.read(Bumper);
      if (pair.impact && pair.speed >= threshold[pair.self]) pair.kick += kick[pair.self];
    },
  },
});
