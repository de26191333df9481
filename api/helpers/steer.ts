import { Force, Mass, Velocity } from "../../components/index.ts";
import { math } from "../math.ts";
import type { World } from "../world.ts";

/** Adds the force that brings a body to this velocity, or as near as the acceleration allows in one tick. */
export function steer(world: World, e: number, vx: number, vy: number, acceleration: number): void {
  const [{ kg }, velocity, force] = [world.read(Mass), world.read(Velocity), world.columns(Force)];
  const [lackX, lackY] = [vx - velocity.x[e], vy - velocity.y[e]];
  const lack = math.hypot(lackX, lackY);
  const gain = lack > acceleration * world.dt ? acceleration / lack : 1 / world.dt;
  force.x[e] += kg[e] * gain * lackX;
  force.y[e] += kg[e] * gain * lackY;
}
