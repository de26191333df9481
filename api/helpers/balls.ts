// The shape of an entity, and the mass properties of a ball.
import { SHAPES } from "../../components/collider.ts";
import { Collider, Mass } from "../../components/index.ts";
import type { World } from "../world.ts";

/** Undefined for an entity with no collider. */
export const shapeOf = (world: World, e: number): (typeof SHAPES)[number] | undefined =>
  world.has(e, Collider) ? SHAPES[world.read(Collider).shape[e]] : undefined;

/** 1 / m, and 0 for what no push can move. */
export const inverseMass = (world: World, e: number): number => (world.has(e, Mass) ? 1 / world.read(Mass).kg[e] : 0);

/** 1 / I of a ball, with I = k m r² and k = ½ for a uniform disc. 0 for what is no ball, or cannot be turned. */
export function inverseBallInertia(world: World, e: number): number {
  const { kg, inertiaFactor, fixedRotation } = world.read(Mass);
  if (!world.has(e, Mass) || fixedRotation[e] || shapeOf(world, e) !== "circle") return 0;
  const radius = world.read(Collider).radius[e];
  return 1 / ((inertiaFactor[e] || 0.5) * kg[e] * radius * radius);
}
