import { inverseBallInertia, inverseMass } from "../../api/helpers/balls.ts";
import { mixMaterials } from "../../api/helpers/mixing.ts";
import { math } from "../../api/math.ts";
import { definePlugin } from "../../api/plugin.ts";
import type { World } from "../../api/world.ts";
import { Appearance, Collider, Position } from "../../components/index.ts";
import { defineComponent } from "../../components/schema.ts";

export const Incline = defineComponent(
  "incline",
  {
    ball: { type: "entity", doc: "What goes down the ramp, from rest." },
    ramp: { type: "entity", doc: "Its x axis is the slope." },
    distance: { default: 1, above: 0, slider: [0.1, 20], unit: "m", doc: "Along the slope." },
  },
  { needs: [Position], doc: "A label with the textbook's time for a ball on a ramp, from the values as they are now." },
);

const short = (value: number) => Number(value.toFixed(2));

/** The ball's acceleration along the ramp, and the reason for it. */
function theory(world: World, ball: number, ramp: number): [acceleration: number, reason: string] {
  const gravity = world.settings("gravity");
  const g = gravity?.enabled ? -Number(gravity.y) : 0;
  const slope = world.read(Position).angle[ramp];
  const [along, into] = [g * Math.abs(math.sin(slope)), g * math.cos(slope)];
  if (!world.settings("friction")?.enabled) return [along, "no friction"];

  const { staticFriction, kineticFriction, rollingFriction } = mixMaterials(world, ball, ramp);
  const radius = world.read(Collider).radius[ball];
  const k = inverseMass(world, ball) / (inverseBallInertia(world, ball) * radius * radius);
  const rolling = Math.max(0, along - rollingFriction * into) / (1 + k);
  if (along - rolling <= staticFriction * into) return [rolling, k < Infinity ? `k = ${short(k)}` : "not turning"];
  return [along - kineticFriction * into, `slipping at μ = ${short(kineticFriction)}`];
}

export default definePlugin({
  name: "incline",
  doc: "Draws the textbook times of balls on ramps.",
  components: [Incline],
  systems: [
    {
      phase: "draw",
      run(world, { pen }) {
        const { ball, ramp, distance } = world.read(Incline);
        const { x, y } = world.read(Position);
        for (const e of world.query(Incline)) {
          const [name, ground] = [ball[e], ramp[e]];
          if (name === null || ground === null) continue;
          const [acceleration, reason] = theory(world, world.indexOf(name), world.indexOf(ground));
          const time = acceleration > 0 ? `${Math.sqrt((2 * distance[e]) / acceleration).toFixed(3)} s` : "no finish";
          pen.text(x[e], y[e], `${name}: ${reason} gives ${time}`, { color: world.get(name, Appearance)?.color });
        }
      },
    },
  ],
});
