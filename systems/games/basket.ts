import { definePlugin } from "../../api/plugin.ts";
import { Collider } from "../../components/index.ts";
import { defineComponent } from "../../components/schema.ts";

export const Basket = defineComponent(
  "basket",
  {},
  { needs: [Collider], doc: "On a sensor: counts the bodies that come in above its position and leave below it." },
);

const CHEER_SECONDS = 1.2;
const COLOR = 0xffd479;

export default definePlugin({
  name: "basket",
  doc: "Counts and shows baskets, and emits `basket` with `{ sensor, body }`.",
  components: [Basket],
  state: () => ({
    made: 0,
    shots: 0,
    /** The bodies that are in a basket, and came from above. */
    falling: new Set<string>(),
    last: null as { x: number; y: number; time: number } | null,
  }),
  systems: [
    {
      phase: "react",
      run(world, { state }) {
        state.shots += world.events("launch").length;
        // A body that is fetched for the next shot leaves the sensor without having gone through.
        for (const { body } of world.events("launch")) state.falling.delete(String(body));
        for (const e of world.query(Basket)) {
          const sensor = world.nameOf(e);
          const { x, y } = world.body(sensor);
          const bodies = (type: "enter" | "exit") =>
            world.events(type).flatMap((event) => (event.sensor === sensor ? [event.body] : []));
          for (const body of bodies("enter")) {
            // Where it was a tick ago, since a fast one is already through.
            if (world.indexOf(body) >= 0 && world.body(body).y - world.body(body).vy * world.dt > y)
              state.falling.add(body);
          }
          for (const body of bodies("exit")) {
            if (!state.falling.delete(body) || world.indexOf(body) < 0 || world.body(body).y > y) continue;
            state.made++;
            state.last = { x, y, time: world.time };
            world.emit("basket", { sensor, body });
          }
        }
      },
    },
    {
      phase: "draw",
      run(world, { state: { made, shots, last }, pen }) {
        pen.readout("Baskets", shots > 0 ? `${made} of ${shots}` : String(made), COLOR);
        const age = last ? (world.time - last.time) / CHEER_SECONDS : 1;
        if (!last || age >= 1) return;
        pen.text(last.x, last.y + (25 + 40 * age) * pen.pixel, "+1", {
          color: COLOR,
          size: 24,
          opacity: 1 - age * age,
        });
      },
    },
  ],
});
