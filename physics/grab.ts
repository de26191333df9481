// The pointer holds a body with a force, never by moving it, so a held body still meets walls.

import { math } from "../api/math.ts";
import type { World } from "../api/world.ts";
import { Collider, Force, Mass, Velocity } from "../components/index.ts";
import type { Point } from "../components/schema.ts";
import { massProperties } from "./mass.ts";
import { toLocal, toWorld } from "./shapes.ts";

export interface Grab {
  readonly body: string;
  /** In the body's frame. */
  readonly anchor: Point;
  /** The tick in which it last bounced away from the pointer. */
  bouncedAt?: number;
}

/** A nearly critically damped spring, per unit of mass: in 1/s² and 1/s. */
const STIFFNESS = 700;
const DAMPING = 45;
/** In seconds. Over a longer tick that spring would overshoot, so it is slowed down in proportion. */
const LONGEST_TICK = 1 / 60;
/** The pull grows no further once the pointer is this many radii of gyration away, so a wall can always hold it. */
const LONGEST_PULL = 12;
/** In 1/s. It calms a body that dangles from the pointer. */
const SPIN_DAMPING = 3;
/** In seconds: longer than the spring takes to bring a body back from a bounce. */
const SETTLING_TIME = 0.15;

/** The topmost dynamic body under the pointer. A disc is held by its centre. */
export function grabAt(world: World, point: Point): Grab | undefined {
  const body = world.queryPoint(point).findLast((name) => world.has(world.indexOf(name), Mass));
  if (body === undefined) return undefined;
  const round = world.get(body, Collider)?.shape === "circle";
  return { body, anchor: round ? [0, 0] : toLocal(world, world.indexOf(body), point) };
}

/** Whether the last tick turned the body away from this direction, which the pull would not have done. */
function hasBounced(world: World, name: string, [towardsX, towardsY]: Point): boolean {
  const [before, { x, y, vx, vy }] = [world.poseAt(name, 0), world.body(name)];
  const gained = (x - before.x) * towardsX + (y - before.y) * towardsY;
  return (vx * towardsX + vy * towardsY) * world.dt < Math.min(gained, 0);
}

export function pull(world: World, grab: Grab, [targetX, targetY]: Point): void {
  const { body, anchor } = grab;
  const e = world.indexOf(body);
  if (e < 0 || !world.has(e, Mass)) return;
  const [mass, velocity, force] = [world.read(Mass), world.read(Velocity), world.columns(Force)];
  const { inertia, centreX, centreY } = massProperties(world, e);
  if (inertia === 0) return;
  const [x, y] = toWorld(world, e, anchor);
  const centre = toWorld(world, e, [centreX, centreY]);
  const [armX, armY] = [x - centre[0], y - centre[1]];
  const longest = LONGEST_PULL * Math.sqrt(inertia / mass.kg[e]);
  const pace = Math.min(1, LONGEST_TICK / world.dt);
  const stiffness = pace * pace * STIFFNESS * Math.min(1, longest / math.hypot(targetX - x, targetY - y));
  if (hasBounced(world, body, [targetX - x, targetY - y])) grab.bouncedAt = world.tick;
  // A damping force from before a bounce would speed the rebound, so a body that rattles is damped by an impulse.
  if (world.tick - (grab.bouncedAt ?? -Infinity) < SETTLING_TIME / (pace * world.dt)) {
    const taken = -mass.kg[e] * pace * DAMPING * world.dt;
    world.applyImpulse(body, [taken * velocity.x[e], taken * velocity.y[e]]);
  }
  const ax = stiffness * (targetX - x) - pace * DAMPING * (velocity.x[e] - velocity.spin[e] * armY);
  const ay = stiffness * (targetY - y) - pace * DAMPING * (velocity.y[e] + velocity.spin[e] * armX);

  // Across its arm the anchor gives way by turning too, so less force moves it as far.
  const turning = mass.fixedRotation[e] ? 0 : mass.kg[e] / inertia;
  const eased = (turning * (armX * ay - armY * ax)) / (1 + turning * (armX * armX + armY * armY));
  const [fx, fy] = [mass.kg[e] * (ax + eased * armY), mass.kg[e] * (ay - eased * armX)];
  force.x[e] += fx;
  force.y[e] += fy;
  force.torque[e] += armX * fy - armY * fx - SPIN_DAMPING * inertia * velocity.spin[e];
}
