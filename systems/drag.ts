import { definePlugin, TICK } from "../api/plugin.ts";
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
  },
  systems: [
    {
      phase: "forces",
      run(world, { params: { airDensity, linear } }) {
        if (airDensity === 0 && linear === 0) return;
        const [{ kg }, velocity] = [world.read(Mass), world.read(Velocity)];
        const [collider, { dragCoefficient }] = [world.read(Collider), world.read(Material)];
        const force = world.columns(Force);
        const linearMean = meanDecay(linear * TICK);
        const bodies = world.query(Mass);
        for (let i = 0; i < bodies.length; i++) {
          const e = bodies[i];
          if (airDensity === 0 || !world.has(e, Collider)) {
            force.x[e] = (force.x[e] - linear * kg[e] * velocity.x[e]) * linearMean;
            force.y[e] = (force.y[e] - linear * kg[e] * velocity.y[e]) * linearMean;
            continue;
          }
          const radius = reachOf(world, e, collider);
          const coefficient = world.has(e, Material) ? dragCoefficient[e] : Material.fields.dragCoefficient.default;
          const quadratic = (0.5 * airDensity * coefficient * Math.PI * radius * radius) / kg[e];
          const ax = force.x[e] / kg[e];
          const ay = force.y[e] / kg[e];
          // The rate of decay depends on the speed at mid-tick, which depends on the rate. Three rounds settle it.
          let dragX = 0;
          let dragY = 0;
          for (let round = 0; round < 3; round++) {
            const midX = velocity.x[e] + 0.5 * TICK * (ax + dragX);
            const midY = velocity.y[e] + 0.5 * TICK * (ay + dragY);
            const rate = linear + quadratic * Math.sqrt(midX * midX + midY * midY);
            const mean = meanDecay(rate * TICK);
            dragX = (ax - rate * velocity.x[e]) * mean - ax;
            dragY = (ay - rate * velocity.y[e]) * mean - ay;
          }
          force.x[e] += kg[e] * dragX;
          force.y[e] += kg[e] * dragY;
        }
      },
    },
  ],
});
