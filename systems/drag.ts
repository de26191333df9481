import { definePlugin } from "../api/plugin.ts";
import { Collider, Force, Mass, Material, Velocity } from "../components/index.ts";
import { reachOf } from "../physics/shapes.ts";

/** (1 - e^-x) / x, the mean of an exponential decay. This rational form never overshoots, however strong the drag. */
function meanDecay(x: number): number {
  const series = 1 + x / 2 + (x * x) / 6;
  return series / (1 + x * series);
}

export const drag = definePlugin({
  name: "drag",
  doc: "Linear and quadratic air drag. A shape's radius is that of the circle around it.",
  params: {
    airDensity: { default: 0, min: 0, slider: [0, 5], unit: "kg/m³", doc: "rho in F = ½ rho Cd pi r² v². Air is 1.2." },
    linear: { default: 0, min: 0, slider: [0, 5], unit: "1/s", doc: "k in v = v0 exp(-k t)." },
    windX: { default: 0, slider: [-20, 20], unit: "m/s", doc: "The air's velocity to the right." },
    windY: { default: 0, slider: [-20, 20], unit: "m/s", doc: "The air's velocity upwards." },
  },
  systems: [
    {
      phase: "forces",
      run(world, { params: { airDensity, linear, windX, windY } }) {
        if (airDensity === 0 && linear === 0) return;
        const [{ kg, linearDamping }, velocity] = [world.read(Mass), world.read(Velocity)];
        const [collider, { dragCoefficient }] = [world.read(Collider), world.read(Material)];
        const force = world.columns(Force);
        const bodies = world.activeBodies();
        for (let i = 0; i < bodies.length; i++) {
          const e = bodies[i];
          const vx = velocity.x[e] - windX;
          const vy = velocity.y[e] - windY;
          // The motion system adds the body's own damping. The two are one decay, of which this force is the rest.
          const damping = linearDamping[e];
          const ax = force.x[e] / kg[e] - damping * velocity.x[e];
          const ay = force.y[e] / kg[e] - damping * velocity.y[e];
          let rate = linear;
          if (airDensity > 0 && world.has(e, Collider)) {
            const radius = reachOf(world, e, collider);
            const coefficient = world.has(e, Material) ? dragCoefficient[e] : Material.fields.dragCoefficient.default;
            const quadratic = (0.5 * airDensity * coefficient * Math.PI * radius * radius) / kg[e];
            // The rate of decay depends on the speed at mid-tick, which depends on the rate. Three rounds settle it.
            for (let round = 0; round < 3; round++) {
              const time = 0.5 * world.dt * meanDecay((rate + damping) * world.dt);
              const midX = vx + time * (ax - rate * vx);
              const midY = vy + time * (ay - rate * vy);
              rate = linear + quadratic * Math.sqrt(midX * midX + midY * midY);
            }
          }
          const share = meanDecay((rate + damping) * world.dt) / meanDecay(damping * world.dt);
          force.x[e] = kg[e] * ((ax - rate * vx) * share + damping * velocity.x[e]);
          force.y[e] = kg[e] * ((ay - rate * vy) * share + damping * velocity.y[e]);
        }
      },
    },
  ],
});
