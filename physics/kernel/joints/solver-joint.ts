// Joints as the solvers see them, and their bodies, which are called links.
import { clamp, direction } from "../scalar.ts";
import { SolverBody, solverBodyOf } from "../solver/solver-body.ts";
import { add, both, mul, norm, plus, rotated, scaled } from "../vector.ts";
import { Body, bodies, DYNAMIC, MOVABLE, sizeOf } from "../world/body.ts";
import { LIST, List } from "../world/list.ts";
import { NONE } from "../world/world.ts";
import { Joint, JointKind, localAnchorA, localAnchorB, MAX_ROWS } from "./joint.ts";
import { JointRow } from "./row.ts";

@unmanaged
export class Link {
  /** Its pose now, and a substep ahead at its present velocity. A rotation is a cosine and a sine. */
  centre: v128;
  rotation: v128;
  move: v128;
  rotationAhead: v128;
  angle: f64;
  turn: f64;
  /** The body's own pose, from which the solver body is displaced. */
  start: v128;
  startAngle: f64;
  body!: SolverBody;
  /** A joint's arm or axis turns with it. Otherwise its rotations are not kept up to date. */
  swings: bool;

  // The rest is for trees. A velocity without the tree's impulses, the one being solved, and those impulses.
  freeVelocity: v128;
  velocity: v128;
  impulse: v128;
  freeSpin: f64;
  spin: f64;
  torque: f64;
  /** With what steadies it under tension. */
  invInertia: f64;
  /** The articulated inverse mass, a symmetric 3 x 3 matrix: its columns for x, y and turning, and its corner. */
  byX: v128;
  byY: v128;
  byTorque: v128;
  spinByTorque: f64;
  /** What the tree has added to the solver body's velocity in this substep. */
  spinChange: f64;
  change: v128;
  /** The sum of arm . impulse over its joints, which pulls it straight as a spring would. */
  tension: f64;
  smoothSpin: f64;
  /** The free spin before it was steadied. */
  undampedSpin: f64;
  padding: f64;
}

@unmanaged
export class SolverJoint {
  /** From each centre of mass to its anchor, in the body's frame and in the world's. */
  localA: v128;
  localB: v128;
  armA: v128;
  armB: v128;
  /** Its length, its arms and its smaller body together. */
  span: f64;
  /** Of a distance: the angle by which it was expected to swing in the substep. */
  swing: f64;
  joint!: Joint;
  kind: JointKind;
  a!: Link;
  b!: Link;
  carrier!: Link;
  firstRow: usize;
  rowCount: i32;
  /** It is part of a tree. */
  exact: bool;
  rootedAtA: bool;

  @inline row(index: i32): JointRow {
    return changetype<JointRow>(this.firstRow + <usize>index * offsetof<JointRow>());
  }
}

export const links = changetype<List<Link>>(memory.data(LIST));
export const solverJoints = changetype<List<SolverJoint>>(memory.data(LIST));
const jointRows = changetype<List<JointRow>>(memory.data(LIST));

/** Empties the lists, and makes room, as their records hold each other's addresses. */
export function beginSolverJoints(count: i32): void {
  links.length = solverJoints.length = jointRows.length = 0;
  links.reserve(3 * count);
  solverJoints.reserve(count);
  jointRows.reserve(MAX_ROWS * count);
}

/** A body that is not dynamic gets a link for each of its joints. */
// @inline
export function linkOf(body: Body): Link {
  const solverBody = solverBodyOf(body);
  return body.is(DYNAMIC) && solverBody.link !== NONE ? links.at(solverBody.link) : addLink(body, solverBody);
}

function addLink(body: Body, solverBody: SolverBody): Link {
  solverBody.link = links.length;
  const link = links.push();
  link.body = solverBody;
  link.start = f64x2(body.x, body.y);
  link.startAngle = body.angle;
  link.swings = false;
  link.rotation = link.rotationAhead = body.is(MOVABLE) ? f64x2(1, 0) : direction(body.angle);
  return link;
}

/** `reach` is a joint's length and its arms. Two points pinned together have no size of their own. */
export function spanOf(reach: f64, size: f64): f64 {
  const span = reach + (size < Infinity ? size : 0);
  return span === 0 ? 1 : span;
}

/** Its kind has yet to add the rows. */
export function addSolverJoint(joint: Joint, exact: bool): SolverJoint {
  const a = bodies.at(joint.a);
  const b = bodies.at(joint.b);
  const added = solverJoints.push();
  added.joint = joint;
  added.kind = joint.kind;
  added.exact = exact;
  added.rootedAtA = joint.rootedAtA;
  added.a = linkOf(a);
  added.b = linkOf(b);
  if (joint.kind === JointKind.Gear) added.carrier = linkOf(bodies.at(joint.carrier));
  added.localA = localAnchorA(joint);
  added.localB = localAnchorB(joint);
  const armA = a.is(MOVABLE) ? norm(added.localA) : 0;
  const armB = b.is(MOVABLE) ? norm(added.localB) : 0;
  if (armA > 0) added.a.swings = true;
  if (armB > 0) added.b.swings = true;
  added.span = spanOf(joint.length + armA + armB, sizeOf(a, b));
  added.firstRow = changetype<usize>(jointRows.at(jointRows.length));
  added.rowCount = 0;
  return added;
}

/** `span` is the joint's for a distance, and 1 for an angle. */
// @inline
export function addRow(joint: SolverJoint, span: f64): JointRow {
  assert(joint.rowCount < MAX_ROWS);
  joint.rowCount++;
  const row = jointRows.push();
  row.span = span;
  row.totalImpulse = 0;
  return row;
}

/** Takes the solver body's pose, and the one `lead` seconds on. */
export function poseLink(link: Link, lead: f64): void {
  poseLinkMoving(link, scaled(link.body.velocity, lead), lead * link.body.spin);
}

// @inline
export function poseLinkMoving(link: Link, move: v128, turn: f64): void {
  const body = link.body;
  link.centre = add(link.start, body.shift);
  link.angle = link.startAngle + body.turn;
  link.move = move;
  link.turn = turn;
  if (!link.swings) return;
  link.rotation = direction(link.angle);
  link.rotationAhead = rotated(link.rotation, slightDirection(clamp(turn, -1, 1)));
}

/** The cosine and the sine of a substep's turn, for which a short series is enough. */
// @inline
function slightDirection(angle: f64): v128 {
  const square = angle * angle;
  const high = plus(f64x2(1.0 / 24, 1.0 / 120), f64x2(-1.0 / 720, -1.0 / 5040), square);
  return mul(plus(both(1), plus(f64x2(-1.0 / 2, -1.0 / 6), high, square), square), f64x2(1, angle));
}

export function reducedMass(joint: SolverJoint): f64 {
  return 1 / (joint.a.body.invMass + joint.b.body.invMass);
}

function invInertiaAbout(body: SolverBody, arm: v128, mass: f64): f64 {
  return body.invInertia / (1 + body.invInertia * mass * norm(arm) * norm(arm));
}

/** The pair's inertia against bending at the anchors. */
export function reducedInertia(joint: SolverJoint): f64 {
  const mass = reducedMass(joint);
  return 1 / (invInertiaAbout(joint.a.body, joint.localA, mass) + invInertiaAbout(joint.b.body, joint.localB, mass));
}
