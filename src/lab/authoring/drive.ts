// Giving a joint keys. With its defaults alone, `drive` runs a motor that has no strength, and counter-clockwise.
import type { EntityInput } from "../../../components/schema.ts";
import { inspect } from "../../core/inspect.ts";
import type { Simulation } from "../../index.ts";
import { isMoving, type Joint, jointNamed, jointsOn, radiusOf, upOf } from "./joints.ts";
import { sizeOf } from "./parts.ts";

/** The field that holds each kind's motor strength. */
export const MOTORS: Readonly<Record<string, string | undefined>> = {
  hinge: "maxTorque",
  wheel: "maxTorque",
  slider: "maxForce",
};

const REVERSE = "KeyA ArrowLeft";
const twoFigures = (value: number) => Number(value.toPrecision(2));

/** The kg of the joint's moving bodies, and of those that are joined to them. */
function loadOf(sim: Simulation, { a, b }: Joint): number {
  const ends = [a, b].filter((body) => isMoving(sim, body));
  const bodies = new Set(jointsOn(sim, ends).flatMap((joint) => [joint.a, joint.b]));
  return [...bodies].reduce((kg, body) => kg + (isMoving(sim, body) ? sim.massOf(body).kg : 0), 0);
}

/** The patch that adds `drive`, such that the right arrow rolls a wheel to the right, or runs a slider along its axis. */
export function drivePatch(sim: Simulation, name: string): EntityInput {
  const joint = jointNamed(sim, name);
  const strength = joint && MOTORS[joint.kind];
  if (!joint || !strength) return { drive: {} };
  const { a, b, kind } = joint;
  const { x = 0, y = 0 } = inspect(sim).world.settings("gravity") ?? {};
  const weight = loadOf(sim, joint) * (Math.hypot(Number(x), Number(y)) || 9.8);
  const isReversed = kind === "hinge" && isMoving(sim, b) && radiusOf(sim, b) && !radiusOf(sim, a);
  const driven = isReversed ? b : a;
  const size = sizeOf(sim, driven) || 1;
  // A wheel gets enough to climb 30°, which does not tip a car over. An arm or a slider gets enough to lift its load.
  const needed = kind === "slider" ? 3 * weight : radiusOf(sim, driven) ? (weight * size) / 4 : 2 * weight * size;
  const speed = kind === "slider" ? twoFigures(2 * size) : (isReversed ? 10 : -10) * upOf(sim);
  const isWeak = !Reflect.get(joint, strength);
  return { drive: { speed, reverse: REVERSE }, ...(isWeak && { [kind]: { [strength]: twoFigures(needed) } }) };
}
