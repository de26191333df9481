import { math } from "../../api/math.ts";
import { definePlugin } from "../../api/plugin.ts";
import { Collider, Position } from "../../components/index.ts";
import { defineComponent } from "../../components/schema.ts";

export const OneWay = defineComponent(
  "one-way",
  {},
  { needs: [Collider], doc: "Solid only from above, in the entity's frame. Turn the entity to make a gate." },
);

/** The cosine of the steepest approach that still counts as coming from above. */
const FROM_ABOVE = 0.5;

export default definePlugin({
  name: "one-way",
  doc: "Lets bodies pass through platforms from below.",
  components: [OneWay],
  contact: {
    component: OneWay,
    run(world, pair) {
      const angle = world.read(Position).angle[pair.self];
      const upward = pair.normalY * math.cos(angle) - pair.normalX * math.sin(angle);
      // A body that is halfway through must be let finish, or it would be thrown out of the top.
      if (pair.passing || upward < FROM_ABOVE) pair.enabled = false;
    },
  },
});
