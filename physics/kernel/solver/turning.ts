// A contact's normal and levers change as its bodies roll, slide and turn. Those of the tick's start would lag behind, and
// drive a rocking or brake a roll. So a contact gets new ones in each substep, and is solved against where the substep will
// take it, as a joint is. Most of a heap makes do with those of the tick's middle, which neither add energy nor take it.
import { isPiece } from "../narrowphase/ghosts.ts";
import { clamp, greater } from "../scalar.ts";
import { MAX_CORNER_TURN, MAX_SUBSTEP_TURN } from "../tolerances.ts";
import {
  add,
  both,
  cross,
  dot,
  mul,
  negated,
  perpendicular,
  plus,
  rotated,
  scaled,
  slightDirection,
  sub,
  within,
  xOf,
  yOf,
} from "../vector.ts";
import { Body, DISC } from "../world/body.ts";
import { Contact, FaceOwner, Form } from "../world/contact.ts";
import { LIST, List } from "../world/list.ts";
import { shapes } from "../world/shape.ts";
import { world } from "../world/world.ts";
import { SolverBody } from "./solver-body.ts";
import { addToLane, getLane, getPair, openLane, setLane, setPair, WideFace } from "./wide.ts";

/** What is added to a contact's geometry. Each pair is a's and b's. */
@unmanaged
class Change {
  normal: v128;
  levers: v128;
  arms: v128;
}

/** The result of the last `predictChange`. */
export const change = changetype<Change>(memory.data(offsetof<Change>(), 16));

@unmanaged
class TurningContact {
  /** From `coreOffsetsOf`. */
  offsets: v128;
  /** As the contact's masses count them. */
  invInertias: v128;
  surfaceSpeed: f64;
  /** What has been added to its start separations so far. */
  rebased: f64;
  lane: usize;
  form: Form;
  owner: FaceOwner;
  padding: i32;
}

export const turningContacts = changetype<List<TurningContact>>(memory.data(LIST));

export function radiusOf(slot: i32, body: Body): f64 {
  return body.is(DISC) ? body.maxExtent : shapes.at(slot).radius;
}

/** Along the normal, from each surface to its core: the point that the shape's radius surrounds. */
// @inline
export function coreOffsetsOf(contact: Contact, a: Body, b: Body): v128 {
  return f64x2(-radiusOf(contact.shapeA, a), radiusOf(contact.shapeB, b));
}

/** The next face may start after the slightest turn, so a corner of the ground counts as a face to what passes it fast. */
export function faceOwnerOf(contact: Contact, a: Body, b: Body): FaceOwner {
  if ((a.flags & b.flags & DISC) !== 0) return FaceOwner.Neither;
  if (contact.faceOwner !== FaceOwner.Neither) return contact.faceOwner;
  const passing = abs(cross(contact.normal, sub(b.velocity, a.velocity))) * world.dt;
  if (passing < MAX_CORNER_TURN * against(coreOffsetsOf(contact, a, b))) return FaceOwner.Neither;
  return isPiece(contact.shapeA, a) ? FaceOwner.A : isPiece(contact.shapeB, b) ? FaceOwner.B : FaceOwner.Neither;
}

/** If b moves by `move` against a, and both make their `turns`. */
// @inline
export function predictChange(
  normal: v128,
  levers: v128,
  arms: v128,
  offsets: v128,
  owner: FaceOwner,
  separation: f64,
  move: v128,
  turns: v128,
): void {
  const cores = add(arms, offsets);
  const spun = within(turns, both(MAX_SUBSTEP_TURN));
  const slide = cross(normal, move) + against(mul(spun, cores));
  // The normal turns with a face, and otherwise follows the line between the cores.
  const reach = against(offsets);
  const round = reach > 0 ? clamp(slide / (reach + greater(separation, 0)), -MAX_SUBSTEP_TURN, MAX_SUBSTEP_TURN) : 0;
  const turn = owner === FaceOwner.A ? xOf(spun) : owner === FaceOwner.B ? yOf(spun) : round;
  const alongFace = turn * reach - slide;
  const lags = sub(both(turn), spun);
  const ofFace = f64x2(owner === FaceOwner.A ? alongFace : 0, owner === FaceOwner.B ? -alongFace : 0);
  change.normal = sub(rotated(normal, slightDirection(turn)), normal);
  change.levers = add(mul(lags, cores), ofFace);
  change.arms = negated(mul(lags, levers));
}

/** B's less a's. */
function against(pair: v128): f64 {
  return yOf(pair) - xOf(pair);
}

export function addTurningContact(
  contact: Contact,
  a: Body,
  b: Body,
  invInertias: v128,
  lane: usize,
  form: Form,
): void {
  const added = turningContacts.push();
  added.offsets = coreOffsetsOf(contact, a, b);
  added.invInertias = invInertias;
  added.surfaceSpeed = contact.surfaceSpeed;
  added.rebased = 0;
  added.lane = lane;
  added.form = form;
  added.owner = faceOwnerOf(contact, a, b);
}

/** Follows the warm start of a substep. The bodies have moved for `time` since the contact was last turned. */
export function turnContact(contact: TurningContact, time: f64, substep: f64): void {
  const lane = contact.lane;
  const form = contact.form;
  const a = load<SolverBody>(lane, offsetof<WideFace>("a0"));
  const b = load<SolverBody>(lane, offsetof<WideFace>("b0"));
  const velocity = sub(b.lastVelocity, a.lastVelocity);
  const spins = f64x2(a.lastSpin, b.lastSpin);
  const normal = getPair(lane, offsetof<WideFace>("nx"));
  const arms = getPair(lane, offsetof<WideFace>("armA"));
  const levers = form === Form.Round ? both(0) : getPair(lane, offsetof<WideFace>("leverA"));
  const secondLevers = form === Form.Face ? getPair(lane, offsetof<WideFace>("secondLeverA")) : levers;
  const first = getLane(lane, offsetof<WideFace>("normalImpulse"));
  const second = form === Form.Face ? getLane(lane, offsetof<WideFace>("secondImpulse")) : 0;
  const separation = getLane(lane, offsetof<WideFace>("separation"));
  // The arms are those of the deeper point.
  const secondIsDeeper = form === Form.Face && getLane(lane, offsetof<WideFace>("secondSeparation")) < separation;
  const deeper = secondIsDeeper ? secondLevers : levers;
  predictChange(
    normal,
    deeper,
    arms,
    contact.offsets,
    contact.owner,
    separation,
    scaled(velocity, time),
    scaled(spins, time),
  );
  setPair(lane, offsetof<WideFace>("nx"), add(normal, change.normal));
  setPair(lane, offsetof<WideFace>("armA"), add(arms, change.arms));
  if (form !== Form.Round) moveLevers(contact, levers, secondLevers);

  // The warm start acted along the old directions.
  const friction = getLane(lane, offsetof<WideFace>("tangentImpulse"));
  const impulse = plus(scaled(change.normal, first + second), perpendicular(change.normal), friction);
  const torques = plus(scaled(change.levers, first + second), change.arms, friction);
  a.velocity = plus(a.velocity, impulse, -a.invMass);
  b.velocity = plus(b.velocity, impulse, b.invMass);
  a.spin -= a.invInertia * xOf(torques);
  b.spin += b.invInertia * yOf(torques);

  // The geometry goes on changing, and the speeds that count are those of the middle of the coming move.
  const ahead = (0.5 * substep) / time;
  const curveSpeed = ahead * (dot(change.normal, velocity) + against(mul(change.levers, spins)));
  const curveSlip = ahead * (cross(change.normal, velocity) + against(mul(change.arms, spins)));
  setLane(lane, offsetof<WideFace>("curveSpeed"), curveSpeed);
  setLane(lane, offsetof<WideFace>("surfaceSpeed"), contact.surfaceSpeed - curveSlip);

  // Separations are measured along the present directions from the tick's start, so the change must not count as a move.
  const jump = dot(change.normal, sub(b.shift, a.shift)) + against(mul(change.levers, f64x2(a.turn, b.turn)));
  // The first half substep was measured along the tangent.
  const missed = time < substep ? 0.25 * substep * curveSpeed : 0;
  addToLane(lane, offsetof<WideFace>("separation"), missed);
  if (form === Form.Face) addToLane(lane, offsetof<WideFace>("secondSeparation"), missed);
  rebase(contact, substep * curveSpeed + missed - jump);
}

/** The masses depend on the levers, and one that is far too great would make the solver overshoot. */
function moveLevers(contact: TurningContact, levers: v128, secondLevers: v128): void {
  const lane = contact.lane;
  const moved = add(levers, change.levers);
  const weighted = mul(contact.invInertias, change.levers);
  setPair(lane, offsetof<WideFace>("leverA"), moved);
  addResponse(lane, offsetof<WideFace>("normalMass"), dot(weighted, add(levers, moved)));
  if (contact.form !== Form.Face) return;
  const secondMoved = add(secondLevers, change.levers);
  setPair(lane, offsetof<WideFace>("secondLeverA"), secondMoved);
  addResponse(lane, offsetof<WideFace>("secondMass"), dot(weighted, add(secondLevers, secondMoved)));
  addToLane(lane, offsetof<WideFace>("coupling"), dot(weighted, add(levers, secondMoved)));
}

function addResponse(lane: usize, massField: usize, response: f64): void {
  const mass = getLane(lane, massField);
  setLane(lane, massField, mass / (1 + mass * response));
}

// @inline
function rebase(contact: TurningContact, amount: f64): void {
  contact.rebased += amount;
  openLane(contact.lane, contact.form, amount);
}

/** After the last substep, its start separations are those of the tick's start again. */
export function endTurning(contact: TurningContact): void {
  rebase(contact, -contact.rebased);
}
