import { definePlugin } from "../../api/plugin.ts";
import { axis } from "../../api/presses.ts";
import type { World } from "../../api/world.ts";
import { Wheel } from "../../components/index.ts";

const RED = 0xff8a7a;

/** With no pedal the motors are off, so that the car coasts. */
function setMotors(world: World, speed: number, torque: number): void {
  const { motorSpeed, maxTorque } = world.columns(Wheel);
  for (const e of world.query(Wheel)) {
    motorSpeed[e] = speed;
    maxTorque[e] = speed === 0 ? 0 : torque;
  }
}

export default definePlugin({
  name: "rally",
  doc: "Drives every `wheel` from two pedals, shows the car's progress, and ends the run when the driver's head hits.",
  params: {
    car: { type: "entity", doc: "The chassis." },
    head: { type: "entity", doc: "The body that must touch nothing." },
    torque: { default: 330, min: 0, slider: [0, 900], unit: "N m", doc: "On each wheel." },
    speed: { default: 21, min: 0, slider: [0, 60], unit: "rad/s", doc: "The wheels' top speed." },
    forward: { default: "KeyD ArrowRight", keys: true, doc: "Keys that drive to the right." },
    reverse: { default: "KeyA ArrowLeft", keys: true, doc: "Keys that brake, and then reverse." },
  },
  state: () => ({ crashed: false, best: 0 }),
  systems: [
    {
      phase: "input",
      after: "respawn",
      run(world, { params: { forward, reverse, speed, torque }, state }) {
        if (world.events("restart").length > 0) state.crashed = false;
        // Clockwise is forwards.
        setMotors(world, state.crashed ? 0 : speed * axis(world, forward, reverse), torque);
      },
    },
    {
      phase: "react",
      run(world, { params: { car, head }, state }) {
        const isHead = ({ a, b }: { a: string; b: string }) => a === head || b === head;
        if (world.events("impact").some(isHead) || world.events("contactStart").some(isHead)) state.crashed = true;
        if (car !== null && !state.crashed) state.best = Math.max(state.best, world.body(car).x);
      },
    },
    {
      phase: "draw",
      run(world, { params: { car }, state, pen }) {
        if (car === null) return;
        const { x, y, vx } = world.body(car);
        pen.readout("Distance", `${Math.max(0, x).toFixed(0)} m`);
        pen.readout("Best", `${state.best.toFixed(0)} m`);
        pen.readout("Speed", `${Math.abs(3.6 * vx).toFixed(0)} km/h`);
        if (state.crashed) pen.text(x, y + 110 * pen.pixel, "Crashed", { color: RED, size: 24 });
      },
    },
  ],
});
