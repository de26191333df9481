// A body, and its path through the tick: a parabola given by its end. `left` is always the time left until that end.
import { direction, lesser } from "../scalar.ts";
import { LIST, List, Numbers } from "../world/list.ts";
import { world } from "./world.ts";

// What the body is.
export const DYNAMIC: u32 = 1 << 0;
export const KINEMATIC: u32 = 1 << 1;
export const SENSOR: u32 = 1 << 2;
export const HOOKED: u32 = 1 << 3;
export const HAS_MATERIAL: u32 = 1 << 4;
/** Its one shape is a circle about its centre. */
export const DISC: u32 = 1 << 5;
/** It has several shapes. */
export const COMPOUND: u32 = 1 << 6;
/** Its centre of mass is not its origin. */
export const OFF_CENTRE: u32 = 1 << 7;
export const LAYERED: u32 = 1 << 8;
export const JOINTED: u32 = 1 << 9;
export const MOVABLE: u32 = DYNAMIC | KINEMATIC;

// How it is doing.
/** It rests on static ground, directly or not, or has just landed there. */
export const GROUNDED: u32 = 1 << 10;
export const CROWDED: u32 = 1 << 11;
/** It is being pushed deep into something, so its path is swept whatever holds it. */
export const SQUEEZED: u32 = 1 << 12;
/** One of its contacts has an allowance. */
export const EASING: u32 = 1 << 13;
/** It is in the impact being resolved, and has not yet looked for its next one. */
export const IN_BATCH: u32 = 1 << 14;
/** An earlier impact in this tick left it pressing on another dynamic body. */
export const LEANING: u32 = 1 << 15;

// What has happened to it since the contacts were listed.
export const EDITED: u32 = 1 << 16;
/** It was put somewhere new, or given a new shape. */
export const PLACED: u32 = 1 << 17;
/** The edits under way have voided its contacts. */
export const VOID_CONTACTS: u32 = 1 << 18;

/** Fields are in order of use, a cache line to a group. */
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
  reach: f64;
  flags: u32;
  /** Changes with the path, which outdates what was worked out from it. */
  stamp: u32;

  /** Motion along the path that carries no momentum, such as being pushed out of an overlap. */
  driftX: f64;
  driftY: f64;
  /** The inner radius, to which tolerances are relative. Infinite for a static body. */
  size: f64;
  invMass: f64;
  invInertia: f64;
  spin: f64;
  /** Impacts in this tick. */
  hits: f32;
  firstMeeting: i32;
  firstContact: i32;
  /** Its index among the solver's movers, or 0. */
  mover: i32;

  angle: f64;
  alpha: f64;
  driftSpin: f64;
  /** How far turning by a radian can move its surface. 0 for a disc. */
  swing: f64;
  /** The acceleration that the applied force gives. */
  pullX: f64;
  pullY: f64;
  pullSpin: f64;
  /** Contacts that carried a force in the last solve. */
  load: i32;
  firstShape: i32;

  /** The centre of mass in the entity's frame. */
  centreX: f64;
  centreY: f64;
  /** Seconds for which it has been nearly still. */
  quiet: f64;
  restitution: f64;
  staticFriction: f64;
  kineticFriction: f64;
  rollingFriction: f64;
  restitutionRule: i32;
  frictionRule: i32;

  /** Hashes of the values that it was made from, to tell a change from a repeat. */
  traitsHash: u64;
  shapeHash: u64;
  /** The cosine and sine of `turnedTo`. */
  turnedTo: f64;
  cos: f64;
  sin: f64;
  layer: u32;
  mask: u32;
  firstJoint: i32;
  /** The joint that this entity is, if any. */
  joint: i32;
  /** Rounds the record up to whole cache lines. */
  padding: i64;

  /** Worked out, as reading it would fetch one more cache line. */
  @inline get index(): i32 {
    return <i32>((changetype<usize>(this) - bodies.base) / offsetof<Body>());
  }
  @inline is(flags: u32): bool {
    return (this.flags & flags) !== 0;
  }
  @inline xAt(left: f64): f64 {
    return this.x - (this.vx + this.driftX - 0.5 * this.ax * left) * left;
  }
  @inline yAt(left: f64): f64 {
    return this.y - (this.vy + this.driftY - 0.5 * this.ay * left) * left;
  }
  @inline angleAt(left: f64): f64 {
    return this.angle - (this.spin + this.driftSpin - 0.5 * this.alpha * left) * left;
  }
  @inline vxAt(left: f64): f64 {
    return this.vx - this.ax * left;
  }
  @inline vyAt(left: f64): f64 {
    return this.vy - this.ay * left;
  }
  @inline spinAt(left: f64): f64 {
    return this.spin - this.alpha * left;
  }
}

/** One for each entity slot, whatever the entity is. */
export const bodies = changetype<List<Body>>(memory.data(LIST));

/** The bodies that are EDITED. */
export const edited = changetype<Numbers<i32>>(memory.data(LIST));

/** Sets `cos` and `sin`. */
export function turnTo(body: Body, angle: f64): void {
  if (angle === body.turnedTo) return;
  body.turnedTo = angle;
  v128.store(changetype<usize>(body), direction(angle), offsetof<Body>("cos"));
}

/** The fastest that it turns in the time left, in radians per second. */
export function fastestTurn(body: Body, left: f64): f64 {
  return abs(body.spin + body.driftSpin) + abs(body.alpha) * left;
}

/** What the body would have at these speeds. 0 unless it is dynamic. */
export function kineticEnergy(body: Body, vx: f64, vy: f64, spin: f64): f64 {
  const turning = body.invInertia > 0 ? (spin * spin) / body.invInertia : 0;
  return body.invMass > 0 ? 0.5 * ((vx * vx + vy * vy) / body.invMass + turning) : 0;
}

/** Makes the path a point, whatever the velocity. */
export function holdStill(body: Body): void {
  body.ax = 0;
  body.ay = 0;
  body.alpha = 0;
  body.driftX = -body.vx;
  body.driftY = -body.vy;
  body.driftSpin = -body.spin;
  body.stamp = ++world.stamps;
}

// A mirror of the world's Position, Velocity and Force columns, end to end. The first six hold what the kernel last
// saw or wrote, so a difference from the world's own is an edit.
export enum Column {
  X,
  Y,
  Angle,
  VelocityX,
  VelocityY,
  Spin,
  ForceX,
  ForceY,
  Torque,
  Count,
}

export const mirror = changetype<Numbers<f64>>(memory.data(LIST));

export function mirrored(column: Column, index: i32): f64 {
  return mirror.get(column * bodies.length + index);
}

/** Writes the end of the body's path to the mirror. */
export function publish(body: Body): void {
  let x = body.x;
  let y = body.y;
  if (body.is(OFF_CENTRE)) {
    turnTo(body, body.angle);
    x -= body.cos * body.centreX - body.sin * body.centreY;
    y -= body.sin * body.centreX + body.cos * body.centreY;
  }
  const cell = mirror.address(body.index);
  const column = <usize>bodies.length * sizeof<f64>();
  store<f64>(cell + Column.X * column, x);
  store<f64>(cell + Column.Y * column, y);
  store<f64>(cell + Column.Angle * column, body.angle);
  store<f64>(cell + Column.VelocityX * column, body.vx);
  store<f64>(cell + Column.VelocityY * column, body.vy);
  store<f64>(cell + Column.Spin * column, body.spin);
}

export function sizeOf(a: Body, b: Body): f64 {
  return lesser(a.size, b.size);
}
