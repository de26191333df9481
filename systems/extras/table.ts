import { math } from "../../api/math.ts";
import { definePlugin } from "../../api/plugin.ts";
import { Force, Mass, Velocity } from "../../components/index.ts";

/** What rounding leaves of a speed after its last tick, as a share of one tick's loss. */
const ROUNDING = 1e-9;

export default definePlugin({
  name: "table",
  doc: "Friction with the table in a top-down scene: a body stops after exactly v² / 2a.",
  params: {
    deceleration: { default: 0.5, min: 0, slider: [0, 3], unit: "m/s²", doc: "The same at any speed." },
    spinDeceleration: { default: 20, min: 0, slider: [0, 100], unit: "rad/s²", doc: "The same at any spin." },
  },
  systems: [
    {
      phase: "forces",
      run(world, { params, dt }) {
        const mass = world.read(Mass);
        const velocity = world.columns(Velocity);
        const force = world.columns(Force);
        const loss = params.deceleration * dt;
        for (const e of world.query(Mass)) {
          const spin = velocity.spin[e];
          const spinLeft = Math.abs(spin) - params.spinDeceleration * dt;
          if (!mass.fixedRotation[e]) velocity.spin[e] = spinLeft > 0 ? Math.sign(spin) * spinLeft : 0;

          // Friction opposes the velocity that the tick would end with, so it also holds against a weak push.
          const kg = mass.kg[e];
          const endX = velocity.x[e] + (force.x[e] / kg) * dt;
          const endY = velocity.y[e] + (force.y[e] / kg) * dt;
          const speed = math.hypot(endX, endY);
          if (speed > loss) {
            force.x[e] -= (kg * params.deceleration * endX) / speed;
            force.y[e] -= (kg * params.deceleration * endY) / speed;
            continue;
          }
          // It stops partway through this tick. A force lasts a whole one, so start slower and cover the same ground.
          const share = speed > ROUNDING * loss ? speed / loss : 0;
          velocity.x[e] *= share;
          velocity.y[e] *= share;
          force.x[e] = 0 - (kg * velocity.x[e]) / dt;
          force.y[e] = 0 - (kg * velocity.y[e]) / dt;
        }
      },
    },
  ],
});
