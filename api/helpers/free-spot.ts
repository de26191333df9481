import { Collider, Mass, Position } from "../../components/index.ts";
import type { Point } from "../../components/schema.ts";
import { math } from "../math.ts";
import type { World } from "../world.ts";
import { shapeOf } from "./balls.ts";

/** Balls that are set down keep this share of a radius between them, so that nothing has to push them apart. */
const CLEARANCE = 0.02;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const TRIES = 2000;

/**
 * The place nearest to x, y where a ball overlaps no other ball and which `allowed` accepts, or undefined if there is
 * none within about 9 radii. `self` is the ball being moved, or -1 for a new one.
 */
export function freeSpot(
  world: World,
  self: number,
  [x, y]: Point,
  radius: number,
  allowed: (spot: Point) => boolean = () => true,
): Point | undefined {
  const position = world.read(Position);
  const collider = world.read(Collider);
  const meets = (e: number) => self < 0 || (collider.mask[self] & collider.layer[e]) !== 0;
  const balls = [...world.query(Mass, Collider)].filter(
    (e) => e !== self && shapeOf(world, e) === "circle" && meets(e),
  );
  // The seeds of a sunflower cover the ground evenly, from the middle outwards.
  for (let seed = 0; seed < TRIES; seed++) {
    const spotX = x + 0.2 * radius * Math.sqrt(seed) * math.cos(seed * GOLDEN_ANGLE);
    const spotY = y + 0.2 * radius * Math.sqrt(seed) * math.sin(seed * GOLDEN_ANGLE);
    const gap = (e: number) => math.hypot(position.x[e] - spotX, position.y[e] - spotY) - collider.radius[e] - radius;
    if (balls.every((e) => gap(e) >= CLEARANCE * radius) && allowed([spotX, spotY])) return [spotX, spotY];
  }
  return undefined;
}
