// A joint as it is kept between ticks. Each kind has a file that turns it into rows.
import { lesser } from "../scalar.ts";
import { MAX_SPAN } from "../tolerances.ts";
import { norm } from "../vector.ts";
import { Body, bodies, DYNAMIC, MOVABLE, sizeOf } from "../world/body.ts";
import { CACHE_LINE } from "../world/list.ts";
import { POOL, Pool } from "../world/pool.ts";
import { NONE } from "../world/world.ts";

/** In the order of JOINTS in components/joints/index.ts, and then a user's own. */
export enum JointKind {
  Rod,
  Rope,
  Spring,
  Hinge,
  Slider,
  Weld,
  Wheel,
  Pulley,
  Gear,
  Target,
  Custom,
}

/** Two bodies of the plane have three freedoms between them. */
export const MAX_ROWS = 3;
/** a, b and a gear's carrier. */
export const JOINT_ENDS = 3;

/** It fills whole cache lines, and a free hinge is solved from the first two alone. */
@unmanaged
export class Joint {
  /** What each row carried in the last solve. */
  force0: f64;
  force1: f64;
  force2: f64;
  /** The impulse on a in the last tick, and its moment about the anchor. */
  loadX: f64;
  loadY: f64;
  loadTorque: f64;
  /** Its ends, each GROUND if it has none. */
  a: i32;
  b: i32;
  carrier: i32;
  kind: JointKind;

  /** From each centre of mass to its anchor, in the body's frame. */
  localA: v128;
  localB: v128;
  /** What its errors are measured against: its length, its arms and its smaller body together, up to MAX_SPAN. */
  span: f32;
  /** The distance over which a velocity between its bodies makes it swing. */
  swingRadius: f32;
  /** How fast its length grows in this tick. */
  winchSpeed: f32;
  /** As for a contact: how hard its load stretches it, if it is soft. */
  strain: f32;
  /** If it is soft: the share of the usual stiffness that it can have and be stable. */
  firmness: f32;
  /** If it is soft: it takes its bodies to be this many times lighter than they are. */
  massSplit: f32;
  /** The `RowState` of each row in the last solve. */
  state0: u8;
  state1: u8;
  state2: u8;
  /** In a tree: a is the end nearer the root. */
  rootedAtA: bool;
  /** Its anchor is off the centre of a body that can move. */
  hasArmA: bool;
  hasArmB: bool;
  /** A hinge with no limit, spring or motor. */
  isFreeHinge: bool;
  canBreak: bool;

  /** The next edge of each end. */
  nextA: i32;
  nextB: i32;
  nextCarrier: i32;
  /** NONE while the record is vacant. */
  entity: i32;
  /** The last search that came to it. */
  stamp: u32;
  /** The most joints that either of its dynamic bodies has. */
  degree: u16;
  /** Of a custom joint. */
  rowCount: u8;
  collide: bool;
  /** It is where a loop has been cut, and so is soft. */
  cut: bool;
  /** It is in a loop that is solved exactly. */
  isFrontal: bool;
  /** Its bodies are connected without it, so they borrow no mass across it. */
  closesLoop: bool;
  /** What edits have added to its length for the coming tick. */
  lengthChange: f32;

  // From here on, in the order of `JointField`. Anchors are in the entities' frames.
  anchorAX: f64;
  anchorAY: f64;
  anchorBX: f64;
  anchorBY: f64;
  length: f64;
  restAngle: f64;
  lower: f64;
  upper: f64;
  /** Each is NaN where the stiffness or the damping is given. */
  frequency: f64;
  dampingRatio: f64;
  maxForce: f64;
  maxTorque: f64;
  breakForce: f64;
  breakTorque: f64;
  motorSpeed: f64;
  stiffness: f64;
  damping: f64;
  axisX: f64;
  axisY: f64;
  ratio: f64;
  groundAX: f64;
  groundAY: f64;
  groundBX: f64;
  groundBY: f64;

  /** Of a gear: the sum of angles that it keeps. */
  phase: f64;
  /** Of a rod or rope: its recent speed across its length. */
  smoothSpeed: f32;
  /** Its `lengthChange` in the last solve. */
  lastLengthChange: f32;
  /** Hashes of what it ties, and of how it is tuned. */
  identityHash: u64;
  tuningHash: u64;

  /** How far it can swing, and at least its span. */
  @inline get reach(): f64 {
    return max(this.span, this.swingRadius);
  }
  @inline body(end: i32): i32 {
    return load<i32>(changetype<usize>(this) + 4 * end, offsetof<Joint>("a"));
  }
  @inline force(row: i32): f64 {
    return load<f64>(changetype<usize>(this) + 8 * row, offsetof<Joint>("force0"));
  }
  @inline tuning(index: i32): f64 {
    return load<f64>(changetype<usize>(this) + 8 * index, offsetof<Joint>("anchorAX"));
  }
  @inline state(row: i32): u8 {
    return load<u8>(changetype<usize>(this) + row, offsetof<Joint>("state0"));
  }
  @inline keep(row: i32, force: f64, state: u8): void {
    store<f64>(changetype<usize>(this) + 8 * row, force, offsetof<Joint>("force0"));
    store<u8>(changetype<usize>(this) + row, state, offsetof<Joint>("state0"));
  }
  /** Its force is finite, so it passes on nothing in an instant. */
  @inline isElastic(): bool {
    return this.kind === JointKind.Spring || this.kind === JointKind.Target;
  }
}

export const joints = changetype<Pool<Joint>>(memory.data(POOL));

/** An edge is a joint as one of its bodies lists it: four times its index, plus the end. */
export function jointOfEdge(edge: i32): Joint {
  return joints.at(edge >> 2);
}

export function nextEdgeAddress(edge: i32): usize {
  return changetype<usize>(jointOfEdge(edge)) + offsetof<Joint>("nextA") + 4 * (edge & 3);
}

export function nextJointEdge(edge: i32): i32 {
  return load<i32>(nextEdgeAddress(edge));
}

/** Whether both its ends are dynamic. */
export function isLink(joint: Joint): bool {
  return (bodies.at(joint.a).flags & bodies.at(joint.b).flags & DYNAMIC) !== 0;
}

export function isJointedApart(a: Body, b: Body): bool {
  // The smaller body has the fewer joints.
  for (let edge = (a.maxExtent <= b.maxExtent ? a : b).firstJoint; edge !== NONE; edge = nextJointEdge(edge)) {
    const joint = jointOfEdge(edge);
    if (!joint.collide && (edge & 3) < 2 && joint.a + joint.b === a.index + b.index) return true;
  }
  return false;
}

/**
 * Of a pair of which one is ground: the hinge on which the other can turn about a point of the ground. It gives way by
 * turning, and a shift would only open the hinge.
 */
export function groundHingeOf(a: Body, b: Body): Joint | null {
  if ((a.flags & b.flags & DYNAMIC) !== 0) return null;
  const body = a.is(DYNAMIC) ? a : b;
  for (let edge = body.firstJoint; body.invInertia > 0 && edge !== NONE; edge = nextJointEdge(edge)) {
    const joint = jointOfEdge(edge);
    if (joint.kind === JointKind.Hinge && !bodies.at(joint.a + joint.b - body.index).is(DYNAMIC)) return joint;
  }
  return null;
}

/** Works out what follows from its tuning and its bodies' shapes. Returns its span with no limit, which is 0 between two points. */
export function deriveJoint(joint: Joint): f64 {
  assert(offsetof<Joint>() % CACHE_LINE === 0, "joints straddle cache lines");
  const a = bodies.at(joint.a);
  const b = bodies.at(joint.b);
  joint.localA = f64x2(joint.anchorAX - a.centreX, joint.anchorAY - a.centreY);
  joint.localB = f64x2(joint.anchorBX - b.centreX, joint.anchorBY - b.centreY);
  const armA = a.is(MOVABLE) ? norm(joint.localA) : 0;
  const armB = b.is(MOVABLE) ? norm(joint.localB) : 0;
  const size = sizeOf(a, b) < Infinity ? sizeOf(a, b) : 0;
  const whole = joint.length + armA + armB + size;
  const extent = a.minExtent < b.minExtent ? a.maxExtent : b.maxExtent;
  // Two points pinned together have no size of their own.
  joint.span = <f32>(size > 0 ? lesser(whole, MAX_SPAN * extent) : whole > 0 ? whole : 1);
  const arms = (a.is(DYNAMIC) ? armA : 0) + (b.is(DYNAMIC) ? armB : 0);
  joint.swingRadius = <f32>((joint.length > 0 ? joint.length : size) + arms);
  joint.hasArmA = armA > 0;
  joint.hasArmB = armB > 0;
  const isUnlimited = joint.lower === -Infinity && joint.upper === Infinity;
  joint.isFreeHinge = joint.kind === JointKind.Hinge && isUnlimited && joint.maxTorque === 0 && !(joint.frequency > 0);
  joint.canBreak = joint.breakForce < Infinity || joint.breakTorque < Infinity;
  return whole;
}

export function mayBeExact(joint: Joint): bool {
  return !joint.cut && !joint.isElastic() && !bodies.at(joint.carrier).is(DYNAMIC);
}
