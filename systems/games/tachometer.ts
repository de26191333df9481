import { definePlugin } from "../../api/plugin.ts";
import { Appearance, Velocity } from "../../components/index.ts";
import { defineComponent } from "../../components/schema.ts";

export const Tachometer = defineComponent(
  "tachometer",
  {},
  { needs: [Velocity], doc: "Puts the body's turns a minute in the readout." },
);

export default definePlugin({
  name: "tachometer",
  doc: "Shows tachometers.",
  components: [Tachometer],
  systems: [
    {
      phase: "draw",
      run(world, { pen }) {
        for (const e of world.query(Tachometer, Velocity)) {
          const name = world.nameOf(e);
          const rpm = (30 / Math.PI) * Math.abs(world.read(Velocity).spin[e]);
          pen.readout(name, `${rpm.toFixed(2)} rpm`, world.get(name, Appearance)?.color);
        }
      },
    },
  ],
});
