// What the classic stages hand on to each other within a tick. It travels as an event, so any stage can be replaced.
import { Force, Position, Velocity } from "../../components/index.ts";
import { math } from "../math.ts";
import type { World } from "../world.ts";
import { inverseMass } from "./balls.ts";
import { mixMaterials, type Surface } from "./mixing.ts";

/** Two bodies that touch, as they were found. */
export interface Touch {
  /** Entity indices. */
  readonly a: number;
  readonly b: number;
  /** A number that no other two entities have, whichever of them is a. */
  readonly pair: number;
  readonly x: number;
  readonly y: number;
  /** The unit normal, from a to b. */
  readonly normalX: number;
  readonly normalY: number;
  /** 1 / m of each, and 0 for what cannot be moved. */
  readonly inverseA: number;
  readonly inverseB: number;
  readonly surface: Surface;
  /** How fast the two surfaces close along the normal. Negative when they are already parting. */
  readonly speed: number;
  /** The part of `speed` that comes from a wall's turning. */
  readonly sweep: number;
  /** From a's origin to b's, along the normal. */
  readonly distance: number;
  /** The speed that the applied forces add in one tick: g dt. */
  readonly pull: number;
  /** The part of it that drives one body into the other: g cos θ dt on a slope. */
  readonly pressing: number;
  /** They close no faster than `pull` explains, so this is no impact. */
  readonly resting: boolean;
}

/** In units of `pull`. A ball on a floor closes at 1, and one that rests on another ball at up to 2. */
const MAX_RESTING_SPEED = 2.5;
const EVENT = "classic-touch";

/** Describes the touch of a and b at the point x, y. */
export function touchAt(
  world: World,
  a: number,
  b: number,
  x: number,
  y: number,
  normalX: number,
  normalY: number,
): Touch {
  const position = world.read(Position);
  const velocity = world.read(Velocity);
  const force = world.read(Force);
  const inverseA = inverseMass(world, a);
  const inverseB = inverseMass(world, b);
  const sweep =
    velocity.spin[a] * ((x - position.x[a]) * normalY - (y - position.y[a]) * normalX) -
    velocity.spin[b] * ((x - position.x[b]) * normalY - (y - position.y[b]) * normalX);
  const speed = (velocity.x[a] - velocity.x[b]) * normalX + (velocity.y[a] - velocity.y[b]) * normalY + sweep;
  const distance = (position.x[b] - position.x[a]) * normalX + (position.y[b] - position.y[a]) * normalY;
  const pull =
    world.dt * Math.max(math.hypot(force.x[a], force.y[a]) * inverseA, math.hypot(force.x[b], force.y[b]) * inverseB);
  const ofA = (force.x[a] * normalX + force.y[a] * normalY) * inverseA;
  const ofB = -(force.x[b] * normalX + force.y[b] * normalY) * inverseB;
  const pressing = world.dt * Math.max(0, ofA, ofB);
  const resting = speed <= MAX_RESTING_SPEED * pull;
  const surface = mixMaterials(world, a, b);
  const pair = ((a + b) * (a + b + 1)) / 2 + Math.min(a, b);
  return {
    a,
    b,
    pair,
    x,
    y,
    normalX,
    normalY,
    inverseA,
    inverseB,
    surface,
    speed,
    sweep,
    distance,
    pull,
    pressing,
    resting,
  };
}

/** Hands on a touch with the normal impulse that it got, in N s, and emits `impact` if it was one. */
export function reportTouch(world: World, touch: Touch, impulse: number): void {
  world.emit(EVENT, { touch, impulse });
  if (touch.resting) return;
  const { a, b, x, y, normalX, normalY, inverseA, inverseB, surface, speed } = touch;
  world.emit("impact", {
    a: world.nameOf(a),
    b: world.nameOf(b),
    speed,
    impulse,
    energyLost: impulse * (speed - 0.5 * impulse * (inverseA + inverseB)),
    x,
    y,
    normalX,
    normalY,
    restitution: surface.restitution,
    friction: surface.kineticFriction,
  });
}

/** Those reported so far in this tick. */
export function touchesOf(world: World): readonly { readonly touch: Touch; readonly impulse: number }[] {
  return world.events(EVENT) as readonly { touch: Touch; impulse: number }[];
}
