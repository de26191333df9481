import { definePlugin } from "../../api/plugin.ts";
import { Collider } from "../../components/index.ts";
import { defineComponent } from "../../components/schema.ts";

export const Explosive = defineComponent(
  "explosive",
  {
    trigger: { default: 3, min: 0, slider: [0, 10], unit: "m/s", doc: "A hit as fast as this sets it off." },
    radius: { default: 3, above: 0, slider: [0.5, 8], unit: "m", doc: "How far the blast reaches." },
    impulse: { default: 100, slider: [0, 1000], unit: "N s/m", doc: "For each metre that a body shows to it." },
    spent: { default: false, doc: "It has gone off. A restart arms it again." },
  },
  { needs: [Collider], doc: "Explodes once, when it is hit hard." },
);

/** In seconds. */
const FLASH = 0.45;

export default definePlugin({
  name: "explosive",
  doc: "Sets explosives off, and draws their blasts.",
  components: [Explosive],
  state: () => ({ blasts: [] as { x: number; y: number; radius: number; time: number }[] }),
  systems: [
    {
      phase: "react",
      run(world, { state }) {
        const { trigger, radius, impulse, spent } = world.columns(Explosive);
        state.blasts = state.blasts.filter(({ time }) => world.time - time < FLASH);
        for (const e of world.query(Explosive)) {
          const name = world.nameOf(e);
          if (world.events("restart").length > 0) spent[e] = 0;
          const isHit = world.events("impact").some(({ a, b, speed }) => [a, b].includes(name) && speed >= trigger[e]);
          if (spent[e] || !isHit) continue;
          spent[e] = 1;
          const { x, y } = world.body(name);
          world.explode([x, y], { radius: radius[e], impulse: impulse[e], ignore: [name] });
          state.blasts.push({ x, y, radius: radius[e], time: world.time });
        }
      },
    },
    {
      phase: "draw",
      run(world, { state, pen }) {
        for (const { x, y, radius, time } of state.blasts) {
          const left = Math.max(0, 1 - (world.time - time) / FLASH);
          const reach = radius * (1 - left * left * left);
          pen.disc(x, y, reach, 0xffb454, 0.5 * left);
          pen.circle(x, y, reach, { stroke: 0xffe9b8, width: 3, opacity: left });
        }
      },
    },
  ],
});
