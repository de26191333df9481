import { definePlugin } from "../../api/plugin.ts";
import { Mass } from "../../components/index.ts";

export default definePlugin({
  name: "body-count",
  doc: "Puts the number of bodies with a mass in the readout.",
  params: { label: { default: "Bodies", doc: "What to call them." } },
  systems: [
    {
      phase: "draw",
      run(world, { params, pen }) {
        pen.readout(params.label, String(world.query(Mass).length));
      },
    },
  ],
});
