// Stage 1 of 5: move everything as if nothing were in the way.
//
//   v += (F / m) dt    and then    x += v dt
//
// This is semi-implicit Euler. Swap the two loops for explicit Euler, under which a bouncing ball gains height.

import { inverseBallInertia } from "../../api/helpers/balls.ts";
import { math } from "../../api/math.ts";
import { definePlugin } from "../../api/plugin.ts";
import { Force, Mass, Position, Velocity } from "../../components/index.ts";

export default definePlugin({
  name: "classic-integrate",
  doc: "Forces change velocities, and velocities change positions: semi-implicit Euler.",
  systems: [
    {
      phase: "motion",
      run(world, { dt }) {
        const position = world.columns(Position);
        const velocity = world.columns(Velocity);
        const force = world.read(Force);
        const { kg, linearDamping, spinDamping } = world.read(Mass);

        for (const e of world.query(Mass)) {
          velocity.x[e] += (force.x[e] / kg[e]) * dt;
          velocity.y[e] += (force.y[e] / kg[e]) * dt;
          velocity.spin[e] += force.torque[e] * inverseBallInertia(world, e) * dt;
          velocity.x[e] *= math.exp(-linearDamping[e] * dt);
          velocity.y[e] *= math.exp(-linearDamping[e] * dt);
          velocity.spin[e] *= math.exp(-spinDamping[e] * dt);
        }
        for (const e of world.query(Velocity)) {
          position.x[e] += velocity.x[e] * dt;
          position.y[e] += velocity.y[e] * dt;
          position.angle[e] += velocity.spin[e] * dt;
        }
      },
    },
  ],
});
