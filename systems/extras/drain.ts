import { definePlugin } from "../../api/plugin.ts";
import { Collider, Mass, Position } from "../../components/index.ts";
import { defineComponent } from "../../components/schema.ts";
import { Respawn, sendBack } from "./respawn.ts";

export const Drain = defineComponent(
  "drain",
  {
    takes: {
      choices: ["touching", "outside", "leaving"],
      default: "touching",
      doc: "Bodies that touch it, those whose centre is not within it, or those that come out of a sensor.",
    },
  },
  { needs: [Collider], doc: "Removes bodies, or sends back those that respawn. Usually on a sensor." },
);

const [TOUCHING, OUTSIDE, LEAVING] = Drain.fields.takes.choices.keys();

export default definePlugin({
  name: "drain",
  doc: "Runs drains, and emits `drain` with `{ drain, body }`.",
  components: [Drain],
  systems: [
    {
      phase: "react",
      run(world) {
        const { takes } = world.read(Drain);
        const { layer, mask } = world.read(Collider);
        const { x, y } = world.read(Position);
        const taken = new Set<number>();
        const take = (d: number, e: number) => {
          if (taken.has(e) || !world.has(e, Mass)) return;
          taken.add(e);
          world.emit("drain", { drain: world.nameOf(d), body: world.nameOf(e) });
        };
        const meet = (drainName: string, body: string, way: number) => {
          const [d, e] = [world.indexOf(drainName), world.indexOf(body)];
          if (d >= 0 && e >= 0 && world.has(d, Drain) && takes[d] === way) take(d, e);
        };

        for (const { sensor, body } of world.events("enter")) meet(sensor, body, TOUCHING);
        for (const { sensor, body } of world.events("exit")) meet(sensor, body, LEAVING);
        for (const { a, b } of world.events("contactStart")) {
          meet(a, b, TOUCHING);
          meet(b, a, TOUCHING);
        }
        for (const d of world.query(Drain)) {
          if (takes[d] !== OUTSIDE) continue;
          for (const e of world.query(Mass, Collider)) {
            if (e === d || !(mask[d] & layer[e])) continue;
            if (!world.queryPoint([x[e], y[e]], { sensors: true }).includes(world.nameOf(d))) take(d, e);
          }
        }
      },
    },
    {
      // A step of its own, so that the rules in between can still see the body.
      name: "drain-removal",
      phase: "react",
      after: ["drain", "score", "checkpoint"],
      run(world) {
        for (const { body } of world.events("drain")) {
          const e = world.indexOf(String(body));
          if (e < 0) continue;
          if (world.has(e, Respawn) && world.settings("respawn")?.enabled) sendBack(world, e, true);
          else world.remove(world.nameOf(e));
        }
      },
    },
  ],
});
