import { Collider } from "../../components/index.ts";
import { defineComponent } from "../../components/schema.ts";
import { definePlugin } from "../plugin.ts";

export const Conveyor = defineComponent(
  "conveyor",
  { speed: { default: 1, slider: [-5, 5], unit: "m/s", doc: "Positive carries a body on top to the right." } },
  { needs: [Collider], doc: "A surface that runs like a belt, and drags bodies along by friction." },
);

export const conveyor = definePlugin({
  name: "conveyor",
  doc: "Runs the surfaces of conveyors.",
  components: [Conveyor],
  contact: {
    component: Conveyor,
    run(world, pair) {
      pair.surfaceSpeed += world.read(Conveyor).speed[pair.self];
    },
  },
});
