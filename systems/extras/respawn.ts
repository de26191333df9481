import { shapeOf } from "../../api/helpers/balls.ts";
import { freeSpot } from "../../api/helpers/free-spot.ts";
import { definePlugin } from "../../api/plugin.ts";
import { pressed } from "../../api/presses.ts";
import type { World } from "../../api/world.ts";
import { Collider, Mass, Material, Position, Velocity } from "../../components/index.ts";
import { type Component, defineComponent } from "../../components/schema.ts";

const start = (unit: string) => ({ type: "number", unit, doc: "Left out, as the body starts." }) as const;

export const Respawn = defineComponent(
  "respawn",
  { x: start("m"), y: start("m"), angle: start("rad"), vx: start("m/s"), vy: start("m/s"), spin: start("rad/s") },
  { needs: [Mass], doc: "The state that a body goes back to, on a key or in place of being drained." },
);

const FIELDS = ["x", "y", "angle", "vx", "vy", "spin"] as const;

/** The columns, with whatever this body has left out filled in from how it is now. */
function homeOf(world: World, e: number) {
  const home = world.columns(Respawn);
  for (const field of FIELDS) {
    if (Number.isNaN(home[field][e])) home[field][e] = world.body(world.nameOf(e))[field];
  }
  return home;
}

/** With `makeRoom`, a ball whose place is taken lands beside it. */
export function sendBack(world: World, e: number, makeRoom: boolean): void {
  const home = homeOf(world, e);
  const { radius } = world.read(Collider);
  const place = [home.x[e], home.y[e]] as const;
  const isBall = shapeOf(world, e) === "circle";
  const [x, y] = (makeRoom && isBall && freeSpot(world, e, place, radius[e])) || place;
  world.set(world.nameOf(e), {
    position: { x, y, angle: home.angle[e] },
    velocity: { x: home.vx[e], y: home.vy[e], spin: home.spin[e] },
  });
  world.emit("respawn", { body: world.nameOf(e) });
}

/** All the values that `watch` looks at, as text. */
function tuningOf(world: World, plugins: string): string {
  const values = (component: Component) =>
    Array.from(world.query(component), (e) => world.get(world.nameOf(e), component));
  return JSON.stringify([plugins.split(" ").map((name) => world.settings(name)), [Mass, Material].map(values)]);
}

export default definePlugin({
  name: "respawn",
  doc: "Starts bodies again and keeps everything that was tuned. Emits `respawn` for each, and `restart` on the key.",
  components: [Respawn],
  params: {
    key: { default: "KeyR", keys: true, doc: "Keys that send every such body back." },
    watch: {
      default: "",
      doc: "Plugins, separated by spaces. With any, a change to them or to a mass or material restarts too.",
    },
  },
  state: () => ({ tuning: "" }),
  systems: [
    {
      phase: "input",
      before: "input",
      run(world, { params, state }) {
        const tuning = params.watch && tuningOf(world, params.watch);
        const restart = pressed(world, params.key) || (state.tuning !== "" && tuning !== "" && tuning !== state.tuning);
        state.tuning = tuning;
        if (restart) world.emit("restart");
        for (const e of world.query(Respawn, Position, Velocity)) {
          homeOf(world, e);
          if (restart) sendBack(world, e, false);
        }
      },
    },
  ],
});
