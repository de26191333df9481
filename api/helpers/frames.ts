import type { Point } from "../../components/schema.ts";
import { math } from "../math.ts";
import type { Pose } from "../world.ts";

/** A function that turns points in a pose's frame into world points. */
export function frameOf({ x, y, angle }: Readonly<Pose>): (point: Point) => Point {
  const cos = math.cos(angle);
  const sin = math.sin(angle);
  return (point) => [x + cos * point[0] - sin * point[1], y + sin * point[0] + cos * point[1]];
}
