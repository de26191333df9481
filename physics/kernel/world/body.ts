// A rigid body, and its path through the tick: a parabola given by its end. `remaining` is always the time until that end.

import { direction, lesser } from "../scalar.ts";
import { add, dot, negated, norm, perpendicular, scaled, sub } from "../vector.ts";
import { note } from "./changes.ts";
import { LIST, List, Numbers } from "./list.ts";
import { POOL, Pool } from "./pool.ts";
import { NONE, world } from "./world.ts";

// What the body is. These last until an edit.
export const DYNAMIC: u32 = 1 << 0;
export const KINEMATIC: u32 = 1 << 1;
export const MOVABLE: u32 = DYNAMIC | KINEMATIC;
/** Its one shape is a circle about its centre. */
export const DISC: u32 = 1 << 2;
/** It has several shapes. */
export const COMPOUND: u32 = 1 << 3;
/** Its centre of mass is not its origin. */
export const OFF_CENTRE: u32 = 1 << 4;
export const JOINTED: u32 = 1 << 5;
export const DAMPED: u32 = 1 << 6;
/** It has no inertia and no fixed rotation, so it turns only as its joints make it. */
export const POINT: u32 = 1 << 20;
/** One of its colliders is a sensor, is watched by a hook, or has a filter that may leave something out. */
export const HAS_SENSOR: u32 = 1 << 7;
export const HAS_HOOK: u32 = 1 << 8;
export const HAS_FILTER: u32 = 1 << 9;

// How it is doing. These last until it next moves, which for a sleeper may be long.
/** Its island has too many links for an event at each impact, or it has spent its budget of impacts. */
export const CROWDED: u32 = 1 << 10;
/** Its island has more bodies than can share in one impact. */
export const HEAPED: u32 = 1 << 18;
/** Its path has an acceleration that its contacts do not account for, after an impact or a speculative contact. */
export const LEANING: u32 = 1 << 11;
/** It is being moved out of an overlap. */
export const DEPENETRATING: u32 = 1 << 15;
/** Its applied force has changed. */
export const NEW_FORCE: u32 = 1 << 17;

/** It is on its way out of a solid of pieces. This lasts until it moves with no WAY_OUT contact. */
export const BURIED: u32 = 1 << 19;
/** A kinematic body presses it into what cannot give way, and is let into it. */
export const CRUSHED: u32 = 1 << 21;

/** While it is in the impact being resolved. */
export const IN_IMPACT: u32 = 1 << 12;

// These last until the contacts are next updated.
export const EDITED: u32 = 1 << 13;
/** It was put somewhere new, or given a new shape. */
export const TELEPORTED: u32 = 1 << 14;
/** It has kept its shape, and was put less than a size from where it was. */
export const NUDGED: u32 = 1 << 22;

/** While islands are being put to sleep: the rule for rest has let it. */
export const SLEEPY: u32 = 1 << 16;

/** Fields are in order of use, a cache line to a group. Together they must fill whole lines. */
@unmanaged
export class Body {
  /** Of the centre of mass. */
  x: f64;
  y: f64;
  vx: f64;
  vy: f64;
  ax: f64;
  ay: f64;
  /** From the centre to the farthest point. */
  maxExtent: f64;
  flags: u32;
  /** Changes with the path, which outdates what was worked out from it. */
  version: u32;

  /** Motion along the path that carries no momentum, such as being pushed out of an overlap. */
  pseudoVx: f64;
  pseudoVy: f64;
  /** The inner radius, to which tolerances are relative. Infinite unless the body is dynamic. */
  minExtent: f64;
  invMass: f64;
  invInertia: f64;
  spin: f64;
  /** What its impacts in this tick have cost. */
  impactCost: f32;
  firstEvent: i32;
  firstEdge: i32;
  /** Its index among the solver bodies, or 0. */
  solverBody: i32;

  angle: f64;
  alpha: f64;
  pseudoSpin: f64;
  /** How far turning by a radian can move its surface. 0 for a disc. */
  sweepRadius: f64;
  /** The acceleration that the applied force gives. */
  externalX: f64;
  externalY: f64;
  externalAlpha: f64;
  /** Contacts that carried a force in the last solve. */
  loadedContacts: i32;
  firstShape: i32;

  /** The pose from which it last moved. */
  startX: f64;
  startY: f64;
  startAngle: f64;
  /** Seconds for which it has been nearly still. */
  quietTime: f32;
  /** How far its surface has moved since it was last marked MOVED. */
  unreportedTravel: f32;
  /** The joints that it is connected to, if it is dynamic. */
  mechanism: i32;
  /** Its island in the last solve, or NONE. */
  island: i32;
  /**
   * Its contacts take it to be this many times lighter than it is (mass splitting). A light body under several heavy ones
   * would flutter if each in turn could move all of it.
   */
  massSplit: f32;
  /** Its velocity and spin, averaged over the last few ticks. */
  meanSpin: f32;
  meanVx: f32;
  meanVy: f32;
  /** NONE while the record is vacant. */
  entity: i32;
  /** Its place in `awakeBodies`, or NONE. */
  awakeIndex: i32;
  contactCount: i32;
  /** The substep rate whose stiffness its contacts had in the last solve. */
  stiffnessRate: f32;

  /** The cosine and sine of `rotatedTo`. */
  rotatedTo: f64;
  cos: f64;
  sin: f64;
  /** The centre of mass in the entity's frame. */
  centreX: f64;
  centreY: f64;
  /** If OFF_CENTRE, the entity's position as the host has it. */
  originX: f64;
  originY: f64;
  linearDamping: f64;
  spinDamping: f64;
  firstJoint: i32;
  firstCollider: i32;

  /** The acceleration that its exact joints gave it in the last solve, and the stiffness against turning from their tension. */
  jointAx: f32;
  jointAy: f32;
  jointAlpha: f32;
  tension: f32;
  /** The recent spin towards which it was damped under that tension. */
  smoothSpin: f32;
  /** How far an edit has just moved another body into it. */
  shove: f32;
  /** With NEW_FORCE: the share of its last change of velocity that the change of force would take back in a tick. */
  feedback: f32;
  /** A sleeping island is a ring. */
  nextAsleep: i32;
  /** If it is jointed: its own share of the mass and of the inertia that it appears to have. */
  massShare: f32;
  inertiaShare: f32;

  /** Worked out, as reading it would fetch one more cache line. */
  @inline get index(): i32 {
    return <i32>((changetype<usize>(this) - bodies.base) / offsetof<Body>());
  }
  @inline is(flags: u32): bool {
    return (this.flags & flags) !== 0;
  }

  // Each x with its y, as a vector.
  @inline get position(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Body>("x"));
  }
  @inline set position(value: v128) {
    v128.store(changetype<usize>(this), value, offsetof<Body>("x"));
  }
  @inline get velocity(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Body>("vx"));
  }
  @inline set velocity(value: v128) {
    v128.store(changetype<usize>(this), value, offsetof<Body>("vx"));
  }
  @inline get acceleration(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Body>("ax"));
  }
  @inline set acceleration(value: v128) {
    v128.store(changetype<usize>(this), value, offsetof<Body>("ax"));
  }
  @inline get pseudoVelocity(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Body>("pseudoVx"));
  }
  @inline set pseudoVelocity(value: v128) {
    v128.store(changetype<usize>(this), value, offsetof<Body>("pseudoVx"));
  }
  @inline get external(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Body>("externalX"));
  }
  @inline get start(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Body>("startX"));
  }
  @inline set start(value: v128) {
    v128.store(changetype<usize>(this), value, offsetof<Body>("startX"));
  }
  /** At the end of the path. */
  @inline get pathVelocity(): v128 {
    return add(this.velocity, this.pseudoVelocity);
  }

  @inline positionAt(remaining: f64): v128 {
    return sub(this.position, scaled(sub(this.pathVelocity, scaled(this.acceleration, 0.5 * remaining)), remaining));
  }
  @inline velocityAt(remaining: f64): v128 {
    return sub(this.velocity, scaled(this.acceleration, remaining));
  }
  @inline angleAt(remaining: f64): f64 {
    return this.angle - (this.spin + this.pseudoSpin - 0.5 * this.alpha * remaining) * remaining;
  }
  @inline spinAt(remaining: f64): f64 {
    return this.spin - this.alpha * remaining;
  }
}

/** The first is the ground: a static body at the origin, to which joints without a second body are tied. */
export const bodies = changetype<Pool<Body>>(memory.data(POOL));
export const GROUND = 0;

/** The dynamic bodies that are not asleep, and the kinematic ones. A tick looks at no others. */
export const awakeBodies = changetype<Numbers<i32>>(memory.data(LIST));
/** Their entities, for the host, with NONE for a kinematic one. */
export const awakeEntities = changetype<Numbers<i32>>(memory.data(LIST));

/** What an entity is in the kernel. Each index may be NONE. */
@unmanaged
export class EntityRecord {
  body: i32;
  joint: i32;
  /** The entity of the body that last took in its collider. */
  owner: i32;
  /** Hashes of the values that its body was made from, to tell a change from a repeat. */
  layoutHash: u32;
  outlineHash: u64;
}

export const entities = changetype<List<EntityRecord>>(memory.data(LIST));

export function entityToEdit(entity: i32): EntityRecord {
  note(entities, entity);
  return entities.at(entity);
}

export function bodyOfEntity(entity: i32): i32 {
  return <u32>entity < <u32>entities.length ? entities.at(entity).body : NONE;
}

/** Sets `cos` and `sin`. */
export function rotateTo(body: Body, angle: f64): void {
  if (angle === body.rotatedTo) return;
  body.rotatedTo = angle;
  v128.store(changetype<usize>(body), direction(angle), offsetof<Body>("cos"));
}

/** The fastest that it turns in the time remaining, in radians a second. */
export function maxSpin(body: Body, remaining: f64): f64 {
  return abs(body.spin + body.pseudoSpin) + abs(body.alpha) * remaining;
}

/** What the body would have at these speeds. 0 unless it is dynamic. */
export function kineticEnergy(body: Body, velocity: v128, spin: f64): f64 {
  const turning = body.invInertia > 0 ? (spin * spin) / body.invInertia : 0;
  return body.invMass > 0 ? 0.5 * (dot(velocity, velocity) / body.invMass + turning) : 0;
}

/** Makes the path a point, whatever the velocity. */
export function clearPath(body: Body): void {
  body.ax = body.ay = body.alpha = 0;
  body.pseudoVelocity = negated(body.velocity);
  body.pseudoSpin = -body.spin;
  body.version = ++world.stamps;
}

/** They are the warm start of its tree, which an edit has made wrong. */
export function forgetJointForces(body: Body): void {
  body.jointAx = body.jointAy = body.jointAlpha = body.tension = 0;
}

export function sizeOf(a: Body, b: Body): f64 {
  return lesser(a.minExtent, b.minExtent);
}

/** How b's centre moves against a's at the end of their paths. */
// @inline
export function relativeVelocity(a: Body, b: Body): v128 {
  return sub(sub(b.pathVelocity, a.velocity), a.pseudoVelocity);
}

/**
 * The fastest that either surface moves against the other, given how b's centre moves against a's. It is taken in the
 * frame of the larger, so that a box that rides in a turning drum is still.
 */
// @inline
export function relativeSpeed(a: Body, b: Body, velocity: v128, spinA: f64, spinB: f64): f64 {
  if ((a.flags & b.flags & DISC) !== 0) return norm(velocity);
  const aIsLarger = a.sweepRadius > b.sweepRadius;
  const frameSpin = select(spinA, spinB, aIsLarger);
  const turning = abs(spinB - spinA) * lesser(a.sweepRadius, b.sweepRadius);
  return norm(sub(velocity, scaled(perpendicular(sub(b.position, a.position)), frameSpin))) + turning;
}
