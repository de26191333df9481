// Planes have no box. There are few of them, and each is tested against every box.

import { length } from "../scalar.ts";
import { F32_ROUNDING } from "../tolerances.ts";
import { bodies } from "../world/body.ts";
import { LIST, List, Numbers } from "../world/list.ts";
import { pose, Shape } from "../world/shape.ts";
import { world } from "../world/world.ts";
import { bottomOf, leftOf, rightOf, topOf } from "./box.ts";

@unmanaged
export class Plane {
  shape: i32;
  body: i32;
  nx: f32;
  ny: f32;
  /** The furthest that its surface comes along its normal in this tick and the next. */
  level: f32;
}

/** Every plane's shape, and the planes as the pairs were last found. */
export const planeShapes = changetype<Numbers<i32>>(memory.data(LIST));
export const planes = changetype<List<Plane>>(memory.data(LIST));

export function addPlane(slot: i32, shape: Shape): void {
  const body = bodies.at(shape.body);
  pose(shape, body, 0);
  const surface = shape.corner(0);
  const level = surface.nx * surface.x + surface.ny * surface.y + length(body.vx, body.vy) * 2 * world.dt;
  const plane = planes.push();
  plane.shape = slot;
  plane.body = shape.body;
  plane.nx = <f32>surface.nx;
  plane.ny = <f32>surface.ny;
  plane.level = body.spin === 0 ? <f32>(level + abs(level) * F32_ROUNDING) : Infinity;
}

// @inline
export function reaches(plane: Plane, box: v128): bool {
  const x = plane.nx > 0 ? leftOf(box) : rightOf(box);
  const y = plane.ny > 0 ? bottomOf(box) : topOf(box);
  return x * plane.nx + y * plane.ny <= plane.level;
}
