// Stage 4 of 5: Coulomb friction, at every touch that the two stages before have found. With J its normal impulse:
//
//   stick    if the impulse that stops the slip is at most  μs J
//   slide    otherwise, against an impulse of               μk J
//   roll     while it sticks, against an angular impulse of μr J r
//
// Friction acts at the rim, so it also turns a ball: that is where spin comes from.

import { inverseBallInertia, inverseMass } from "../../api/helpers/balls.ts";
import { type Touch, touchesOf } from "../../api/helpers/touches.ts";
import { definePlugin } from "../../api/plugin.ts";
import type { World } from "../../api/world.ts";
import { Position, Velocity } from "../../components/index.ts";

const clamp = (value: number, limit: number) => Math.max(-limit, Math.min(limit, value));

/** One of the two bodies, as seen along the tangent at the point where they touch. */
function sideOf(world: World, e: number, { x, y, normalX, normalY }: Touch, dt: number) {
  const position = world.columns(Position);
  const velocity = world.columns(Velocity);
  const lever = (x - position.x[e]) * normalX + (y - position.y[e]) * normalY;
  const perMass = inverseMass(world, e);
  const perInertia = inverseBallInertia(world, e);
  return {
    lever,
    perInertia,
    spin: velocity.spin[e],
    /** Of its surface. */
    speed: velocity.y[e] * normalX - velocity.x[e] * normalY + velocity.spin[e] * lever,
    /** The change in that speed for each unit of impulse. */
    mobility: perMass + lever * lever * perInertia,
    push(impulse: number, angularImpulse: number) {
      const along = impulse * perMass;
      const spin = (impulse * lever + angularImpulse) * perInertia;
      velocity.x[e] -= along * normalY;
      velocity.y[e] += along * normalX;
      velocity.spin[e] += spin;
      // This tick's move was made without friction. Left uncorrected, a stuck body would creep down a slope.
      position.x[e] -= along * normalY * dt;
      position.y[e] += along * normalX * dt;
      position.angle[e] += spin * dt;
    },
  };
}

function rub(world: World, touch: Touch, load: number, dt: number): void {
  const { staticFriction, kineticFriction, rollingFriction } = touch.surface;
  const a = sideOf(world, touch.a, touch, dt);
  const b = sideOf(world, touch.b, touch, dt);
  const slip = b.speed - a.speed;
  const mobility = a.mobility + b.mobility;

  // Slip and spin are coupled through the levers, so the brake on rolling is sized for bodies that keep their grip.
  const coupling = a.lever * a.perInertia + b.lever * b.perInertia;
  const rollMobility = a.perInertia + b.perInertia - (coupling * coupling) / mobility;
  const roll = b.spin - a.spin - (coupling * slip) / mobility;
  const radius = Math.max(a.perInertia && Math.abs(a.lever), b.perInertia && Math.abs(b.lever));
  const brake = radius > 0 ? clamp(-roll / rollMobility, rollingFriction * load * radius) : 0;

  const grip = -(slip + coupling * brake) / mobility;
  const sticks = touch.resting && Math.abs(grip) <= staticFriction * load;
  const impulse = sticks ? grip : clamp(-slip / mobility, kineticFriction * load);
  a.push(-impulse, sticks ? -brake : 0);
  b.push(impulse, sticks ? brake : 0);
}

export default definePlugin({
  name: "classic-friction",
  doc: "Static, kinetic and rolling friction, and the spin that they give.",
  systems: [
    {
      phase: "motion",
      run(world, { dt }) {
        for (const { touch, impulse } of touchesOf(world)) {
          // At rest J is the weight that it bears, N dt, without the rebound that the next stage takes back.
          const weight = Math.max(touch.speed, touch.pressing) / (touch.inverseA + touch.inverseB);
          if (impulse > 0) rub(world, touch, touch.resting ? weight : impulse, dt);
        }
      },
    },
  ],
});
