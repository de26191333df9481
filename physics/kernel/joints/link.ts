// A link is a body as the joints' solvers see it.
import { clamp, direction } from "../scalar.ts";
import { SolverBody, solverBodyOf } from "../solver/solver-body.ts";
import { SLIGHT_TURN } from "../tolerances.ts";
import { add, firsts, mul, plus, rotated, scaled, seconds, slightDirection, sub } from "../vector.ts";
import { Body, DYNAMIC } from "../world/body.ts";
import { LIST, List } from "../world/list.ts";
import { NONE } from "../world/world.ts";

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
  startRotation: v128;
  startAngle: f64;
  body!: SolverBody;
  /** A joint's arm or axis turns with it. Otherwise its rotations are not kept up to date. */
  swings: bool;
  /** The greatest of its body's and its neighbours'. */
  feedback: f32;
  /** In a projection: the greatest inverse mass on its way to the ground, or -1 if no way is known. */
  lightest: f64;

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
  /** Its recent spin, and the share of that in its free spin once it is steadied. */
  smoothSpin: f64;
  smoothShare: f64;
  /** The free spin before it was steadied. */
  undampedSpin: f64;

  /** In an exact loop: its place in the front, or NONE, and the last of the solver joints that need it there. */
  slot: i32;
  lastLoopJoint: i32;
  /** While a projection takes its body to be lighter. */
  trueInvMass: f64;
}

export const links = changetype<List<Link>>(memory.data(LIST));

/** A body that is not dynamic gets a link for each of its joints. */
// @inline
export function linkOf(body: Body): Link {
  const solverBody = solverBodyOf(body);
  return body.is(DYNAMIC) && solverBody.link !== NONE ? links.at(solverBody.link) : addLink(body, solverBody);
}

// @inline
function addLink(body: Body, solverBody: SolverBody): Link {
  solverBody.link = links.length;
  const link = links.push();
  link.body = solverBody;
  link.start = body.position;
  link.startAngle = body.angle;
  link.swings = false;
  link.feedback = 0;
  // Not `rotateTo`, which would write to a body that may be at rest.
  link.startRotation = body.rotatedTo === body.angle ? f64x2(body.cos, body.sin) : direction(body.angle);
  link.rotation = link.rotationAhead = link.startRotation;
  return link;
}

export function poseLinks(first: i32, end: i32, lead: f64): void {
  for (let index = first; index < end; index++) poseLink(links.at(index), lead);
}

/** Takes the solver body's pose, and the one `lead` seconds on. */
// @inline
function poseLink(link: Link, lead: f64): void {
  const body = link.body;
  const turn = lead * body.spin;
  link.centre = add(link.start, body.shift);
  link.angle = link.startAngle + body.turn;
  link.move = scaled(body.velocity, lead);
  link.turn = turn;
  if (!link.swings) return;
  link.rotation =
    abs(body.turn) < SLIGHT_TURN ? rotated(link.startRotation, slightDirection(body.turn)) : direction(link.angle);
  link.rotationAhead = rotated(link.rotation, slightDirection(clamp(turn, -1, 1)));
}

/** Takes from its articulated inverse mass what a row now holds. The gains are its velocities for a unit impulse there. */
// @inline
export function stiffen(link: Link, gain: v128, spinGain: f64, invPivot: f64): void {
  const weighted = scaled(gain, invPivot);
  link.byX = sub(link.byX, mul(weighted, firsts(gain, gain)));
  link.byY = sub(link.byY, mul(weighted, seconds(gain, gain)));
  link.byTorque = plus(link.byTorque, weighted, -spinGain);
  link.spinByTorque -= invPivot * spinGain * spinGain;
}
