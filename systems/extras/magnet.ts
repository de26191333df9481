import { math } from "../../api/math.ts";
import { definePlugin } from "../../api/plugin.ts";
import { Collider, Force, Mass, Position } from "../../components/index.ts";
import { defineComponent } from "../../components/schema.ts";

export const Magnet = defineComponent(
  "magnet",
  {
    strength: { default: 5, slider: [-50, 50], unit: "N m²", doc: "The pull at 1 m. Negative repels." },
    core: { default: 0.2, above: 0, slider: [0.01, 1], unit: "m", doc: "Within it the pull fades to nothing." },
    mask: { ...Collider.fields.mask, doc: "The layers it pulls, as bits." },
  },
  { needs: [Position], doc: "Pulls bodies with an inverse-square force, and is pulled back if it has a mass." },
);

export default definePlugin({
  name: "magnet",
  doc: "Pulls bodies towards magnets.",
  components: [Magnet],
  systems: [
    {
      phase: "forces",
      run(world) {
        const { strength, core, mask } = world.read(Magnet);
        const { layer } = world.read(Collider);
        const { x, y } = world.read(Position);
        const force = world.columns(Force);
        for (const m of world.query(Magnet)) {
          const recoils = world.has(m, Mass);
          for (const e of world.query(Mass, Collider)) {
            if (e === m || !(mask[m] & layer[e])) continue;
            const dx = x[m] - x[e];
            const dy = y[m] - y[e];
            const distance = Math.max(math.hypot(dx, dy), core[m]);
            const pull = strength[m] / (distance * distance * distance);
            force.x[e] += pull * dx;
            force.y[e] += pull * dy;
            if (!recoils) continue;
            force.x[m] -= pull * dx;
            force.y[m] -= pull * dy;
          }
        }
      },
    },
  ],
});
