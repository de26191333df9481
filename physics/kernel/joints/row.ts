// One general row. It measures a position between two bodies, which may be locked, limited, sprung and driven, all at once.
import { clamp, greater, lesser } from "../scalar.ts";
import { SolverBody } from "../solver/solver-body.ts";
import { add, both, dot, mul, plus, sum, xOf, yOf } from "../vector.ts";
import { LIST, List } from "../world/list.ts";
import { Link } from "./link.ts";

@unmanaged
export class Row {
  /** The Jacobian: the speed along the row for a unit of each body's velocity, and of a's spin and b's. */
  linearA: v128;
  linearB: v128;
  angular: v128;
  impulse: f64;
  /** The speed that it asks for. */
  target: f64;
}

/** Which part of its rule decides a row. The first three prescribe its impulse, and the others its speed. */
export enum RowState {
  Free,
  /** The motor is at its full strength. */
  PushingUp,
  PushingDown,
  Driving,
  AtLower,
  AtUpper,
  Locked,
}

export function isMotorActing(state: u8): bool {
  return state !== RowState.Free && <i32>state < RowState.AtLower;
}

@unmanaged
export class JointRow extends Row {
  position: f64;
  /** What the coming substep will add to the position beyond the row's own speed, because the way is curved. */
  curve: f64;
  /** What its errors are measured against: the joint's span, or a radian. */
  span: f64;
  /** The speed that a unit impulse gives along it, with no other row acting. */
  response: f64;
  /** Over the substeps so far. */
  totalImpulse: f64;
  state: u8;
  /** What the last solve showed that it should be. */
  nextState: u8;
  /** It is free and has no force, so the solve can pass it over. */
  idle: bool;

  // The factors of a tree. The gains are the velocities that a unit impulse gives, with the earlier rows holding.
  invPivot: f64;
  targetScale: f64;
  gainA: v128;
  gainB: v128;
  angularGain: v128;

  /** Of a soft, locked row: the impulses on the joint's earlier rows that go with a unit one here, and leave them undisturbed. */
  relief: v128;
  /** What it needs to add to its impulse, with that relief. */
  change: f64;

  // Only if it is not locked.
  lower: f64;
  upper: f64;
  stiffness: f64;
  damping: f64;
  motorSpeed: f64;
  maxMotorImpulse: f64;
  /** In the coming substep: the speeds that the limits leave, and the spring's impulse, which is bias - viscosity x speed. */
  minSpeed: f64;
  maxSpeed: f64;
  bias: f64;
  viscosity: f64;

  /** In an exact loop: its run of `gains`, for the other bodies that it moves. */
  firstGain: i32;
  endGain: i32;
  /** The stretch that its last impulse would give it in the end, or 0 if it is not in such a loop. */
  fullStretch: f64;
  padding: f64;

  @inline isLocked(): bool {
    return this.state === RowState.Locked;
  }
  /** How far it is past a limit. */
  @inline error(): f64 {
    return this.isLocked() ? this.position : this.position - clamp(this.position, this.lower, this.upper);
  }
  /** The part of that which its load accounts for. */
  @inline stretch(): f64 {
    return clamp(this.error(), lesser(this.fullStretch, 0), greater(this.fullStretch, 0));
  }
}

/** The velocity that a unit impulse along a row gives to one link, with the earlier rows holding. */
@unmanaged
export class Gain {
  velocity: v128;
  spin: f64;
  link!: Link;
  padding: i32;
}

export const gains = changetype<List<Gain>>(memory.data(LIST));

export function lock(row: JointRow): void {
  row.state = <u8>RowState.Locked;
}

/** Leaves the row free between two positions. A spring or a motor may follow. `solveRow` enforces the limit. */
// @inline
export function limit(row: JointRow, lower: f64, upper: f64): void {
  row.state = <u8>RowState.Free;
  row.lower = lower;
  row.upper = upper;
  row.stiffness = row.damping = row.motorSpeed = row.maxMotorImpulse = row.bias = row.viscosity = 0;
}

/** A spring towards position 0, on which `mass` would swing at this frequency. */
export function springBy(row: JointRow, mass: f64, frequency: f64, dampingRatio: f64): void {
  if (!(frequency > 0 && mass < Infinity)) return;
  const omega = 2 * Math.PI * frequency;
  row.stiffness = mass * omega * omega;
  row.damping = 2 * mass * dampingRatio * omega;
}

export function drive(row: JointRow, speed: f64, maxImpulse: f64): void {
  row.motorSpeed = speed;
  row.maxMotorImpulse = maxImpulse;
}

// @inline
export function along(row: Row, velocityA: v128, velocityB: v128, spins: v128): f64 {
  return sum(add(add(mul(row.linearA, velocityA), mul(row.linearB, velocityB)), mul(row.angular, spins)));
}

// @inline
export function speedOf(row: Row, a: SolverBody, b: SolverBody): f64 {
  return along(row, a.velocity, b.velocity, f64x2(a.spin, b.spin));
}

/** The part of that which no impulse can change: a kinematic end's, and the spin of a body with a fixed rotation. */
export function kinematicSpeedOf(row: Row, a: SolverBody, b: SolverBody): f64 {
  const spins = f64x2(a.invInertia > 0 ? 0 : a.spin, b.invInertia > 0 ? 0 : b.spin);
  return along(row, a.invMass > 0 ? both(0) : a.velocity, b.invMass > 0 ? both(0) : b.velocity, spins);
}

/** The speed that a unit impulse along one row gives along another of the same two bodies. */
// @inline
export function couplingOf(row: Row, other: Row, a: SolverBody, b: SolverBody): f64 {
  const turning = dot(mul(row.angular, other.angular), f64x2(a.invInertia, b.invInertia));
  return a.invMass * dot(row.linearA, other.linearA) + b.invMass * dot(row.linearB, other.linearB) + turning;
}

/** Changes the velocities, but not the row's own impulse. */
// @inline
export function applyImpulse(row: Row, a: SolverBody, b: SolverBody, impulse: f64): void {
  a.velocity = plus(a.velocity, row.linearA, a.invMass * impulse);
  a.spin += a.invInertia * impulse * xOf(row.angular);
  b.velocity = plus(b.velocity, row.linearB, b.invMass * impulse);
  b.spin += b.invInertia * impulse * yOf(row.angular);
}

/** A tree's factors for a row with this `response`. If the row sets a speed, it gives by `compliance`. */
// @inline
export function setPivot(row: JointRow, response: f64, compliance: f64): void {
  if (<i32>row.state >= RowState.Driving) {
    const pivot = greater(response, 0) + compliance;
    row.targetScale = row.invPivot = pivot > 0 ? 1 / pivot : 0;
  } else {
    row.targetScale = row.viscosity === 0 ? 1 : 1 / (1 + row.viscosity * greater(response, 0));
    row.invPivot = row.viscosity * row.targetScale;
  }
}

/**
 * This is where a joint's limit and its motor are solved: the speed that the row ends with, if it would have `freeSpeed`
 * with no impulse at all. It sets `nextState`. The limit gives way by the share `softness`.
 */
// @inline
export function solveRow(row: JointRow, freeSpeed: f64, softness: f64): f64 {
  const share = row.viscosity === 0 ? 1 : 1 / (1 + row.response * row.viscosity);
  const sprung = (freeSpeed + row.response * row.bias) * share;
  const maxMotorChange = row.maxMotorImpulse * row.response * share;
  const short = row.motorSpeed - sprung;
  const driven = sprung + clamp(short, -maxMotorChange, maxMotorChange);
  let state =
    maxMotorChange === 0
      ? RowState.Free
      : short > maxMotorChange
        ? RowState.PushingUp
        : short < -maxMotorChange
          ? RowState.PushingDown
          : RowState.Driving;
  if (driven < row.minSpeed) state = RowState.AtLower;
  if (driven > row.maxSpeed) state = RowState.AtUpper;
  row.nextState = <u8>state;
  const limited = lesser(greater(driven, row.minSpeed), row.maxSpeed);
  return limited + softness * (driven - limited);
}
