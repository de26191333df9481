import { math } from "../../api/math.ts";
import { definePlugin } from "../../api/plugin.ts";
import { Collider, Position } from "../../components/index.ts";
import { defineComponent } from "../../components/schema.ts";

export const Coin = defineComponent(
  "coin",
  { taken: { type: "number", unit: "s", doc: "When it was collected. Left out, it is still there." } },
  { needs: [Collider], doc: "On a round sensor: the first body to enter collects it. A restart puts it back." },
);

const GOLD = 0xffd479;
const RIM = 0xc9922e;
/** In seconds: how long a collected coin takes to fade. */
const FADE = 0.5;

export default definePlugin({
  name: "coins",
  doc: "Draws and counts coins, and times the run from the first key to the last coin.",
  components: [Coin],
  state: () => ({ seconds: 0 }),
  systems: [
    {
      phase: "react",
      run(world, { state, dt }) {
        const { taken } = world.columns(Coin);
        const coins = [...world.query(Coin)];
        const isOver = coins.every((e) => !Number.isNaN(taken[e]));
        const hasStarted = state.seconds > 0 || (world.input.keys.length > 0 && world.previousInput.keys.length === 0);
        if (hasStarted && !isOver) state.seconds += dt;
        for (const { sensor } of world.events("enter")) {
          const e = world.indexOf(sensor);
          if (coins.includes(e) && Number.isNaN(taken[e])) taken[e] = world.time;
        }
        if (world.events("restart").length === 0) return;
        for (const e of coins) taken[e] = Number.NaN;
        state.seconds = 0;
      },
    },
    {
      phase: "draw",
      run(world, { state, pen }) {
        const [{ taken }, { x, y }, { radius }] = [world.read(Coin), world.read(Position), world.read(Collider)];
        const coins = [...world.query(Coin, Collider)];
        for (const e of coins) {
          const age = Math.abs(world.time - taken[e]) / FADE;
          if (age < 1) pen.circle(x[e], y[e], radius[e] * (1 + 2 * age), { stroke: GOLD, width: 2, opacity: 1 - age });
          if (!Number.isNaN(age)) continue;
          const height = y[e] + 0.15 * radius[e] * math.sin(3 * world.time + x[e]);
          pen.circle(x[e], height, radius[e], { fill: GOLD });
          pen.circle(x[e], height, 0.6 * radius[e], { stroke: RIM, width: 1.5 });
        }
        const count = coins.filter((e) => !Number.isNaN(taken[e])).length;
        pen.readout("Coins", `${count} of ${coins.length}`, GOLD);
        pen.readout("Time", `${state.seconds.toFixed(1)} s${count === coins.length ? " ✓" : ""}`);
      },
    },
  ],
});
