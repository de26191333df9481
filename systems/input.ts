import { math } from "../api/math.ts";
import { definePlugin } from "../api/plugin.ts";
import { axis } from "../api/presses.ts";
import type { World } from "../api/world.ts";
import { Drive, Hinge, Mass, Slider, Thrust, Velocity, Wheel } from "../components/index.ts";
import type { Component } from "../components/schema.ts";
import { type Grab, grabAt, pull } from "../physics/grab.ts";

function thrust(world: World, e: number): void {
  const keys = world.read(Thrust);
  const x = axis(world, keys.left[e], keys.right[e]);
  const y = axis(world, keys.down[e], keys.up[e]);
  if (x === 0 && y === 0) return;
  const [{ kg }, velocity] = [world.read(Mass), world.read(Velocity)];
  const gain = (keys.acceleration[e] * world.dt) / math.hypot(x, y);
  const [vx, vy] = [velocity.x[e] + gain * x, velocity.y[e] + gain * y];
  // At the cap the keys still steer. A body that was knocked beyond it keeps its speed.
  const cap = Math.max(keys.maxSpeed[e], math.hypot(velocity.x[e], velocity.y[e]));
  const share = math.hypot(vx, vy) > cap ? cap / math.hypot(vx, vy) : 1;
  const push = (change: number) => (kg[e] * change) / world.dt;
  world.applyForce(world.nameOf(e), [push(share * vx - velocity.x[e]), push(share * vy - velocity.y[e])]);
}

const MOTORS: readonly Component<{ motorSpeed: { default: number } }>[] = [Hinge, Slider, Wheel];

function drive(world: World, e: number): void {
  const keys = world.read(Drive);
  const direction = axis(world, keys.reverse[e], keys.forward[e]);
  const motorSpeed = direction === 0 ? keys.idleSpeed[e] : direction * keys.speed[e];
  for (const joint of MOTORS) {
    if (world.has(e, joint) && world.read(joint).motorSpeed[e] !== motorSpeed)
      world.columns(joint).motorSpeed[e] = motorSpeed;
  }
}

export const input = definePlugin({
  name: "input",
  doc: "Turns keys and the pointer into forces, grabs and motor speeds.",
  params: { grab: { default: true, doc: "A press picks up the body under the pointer." } },
  state: (): { grab: Grab | null } => ({ grab: null }),
  systems: [
    {
      phase: "input",
      run(world, { params, state }) {
        for (const e of world.query(Thrust)) thrust(world, e);
        for (const e of world.query(Drive)) drive(world, e);
        const { x, y, down } = world.input.pointer;
        if (!down || !params.grab) state.grab = null;
        else if (!world.previousInput.pointer.down) state.grab = grabAt(world, [x, y]) ?? null;
        if (state.grab) pull(world, state.grab, [x, y]);
      },
    },
  ],
});
