// After the substeps: takes a contact's forces back out of its lane, and notes what became of it.

import { groundHingeOf } from "../joints/joint.ts";
import { greater, lesser } from "../scalar.ts";
import { DEEP, MAX_CORNER_TURN, MAX_GROUND_DEPTH, MIN_DECK, SLOP, STALL_LOAD } from "../tolerances.ts";
import { dot, sub } from "../vector.ts";
import { bodies, GROUND, JOINTED } from "../world/body.ts";
import {
  Contact,
  contactOfEdge,
  FaceOwner,
  Form,
  GUARDED,
  nextEdge,
  PENETRATING,
  SPECULATIVE,
} from "../world/contact.ts";
import { NONE, world } from "../world/world.ts";
import { islands } from "./island.ts";
import { land } from "./restitution.ts";
import { StepContext } from "./softness.ts";
import { SolverBody } from "./solver-body.ts";
import { faceOwnerOf } from "./turning.ts";
import { getLane, getPair, setLane, WideFace } from "./wide.ts";

// @inline
export function storeContact(contact: Contact, lane: usize, form: Form, step: StepContext): void {
  const a = load<SolverBody>(lane, offsetof<WideFace>("a0"));
  const b = load<SolverBody>(lane, offsetof<WideFace>("b0"));
  const separation = getLane(lane, offsetof<WideFace>("separation"));
  const secondSeparation = form === Form.Face ? getLane(lane, offsetof<WideFace>("secondSeparation")) : separation;
  if (step.bounces) {
    setLane(lane, offsetof<WideFace>("separation"), greater(separation, 0));
    if (form === Form.Face) setLane(lane, offsetof<WideFace>("secondSeparation"), greater(secondSeparation, 0));
  }
  const pushed = getLane(lane, offsetof<WideFace>("totalImpulse")) > 0;
  if (pushed && contact.is(SPECULATIVE) && land(contact, lane, form, a, b, separation, secondSeparation, step))
    contact.clearForces();
  else {
    contact.normalForce = getLane(lane, offsetof<WideFace>("normalImpulse")) * step.rate;
    contact.secondForce = form === Form.Face ? getLane(lane, offsetof<WideFace>("secondImpulse")) * step.rate : 0;
    contact.frictionForce = getLane(lane, offsetof<WideFace>("tangentImpulse")) * step.rate;
    contact.rollingTorque = getLane(lane, offsetof<WideFace>("rollingImpulse")) * step.rate;
  }
  // The solver's poses run half a substep past the end of the tick (leapfrog), so that much is taken back.
  const lag = 0.5 * step.substep;
  const opening = dot(sub(b.velocity, a.velocity), contact.normal);
  contact.separation +=
    separation -
    getLane(lane, offsetof<WideFace>("startSeparation")) -
    lag * (opening + contact.leverB * b.spin - contact.leverA * a.spin);
  if (form === Form.Face) {
    const turning = contact.secondLeverB * b.spin - contact.secondLeverA * a.spin;
    contact.secondSeparation +=
      secondSeparation - getLane(lane, offsetof<WideFace>("secondStartSeparation")) - lag * (opening + turning);
  }
  const loaded = contact.totalForce() > 0;
  a.loadedContacts += u16(loaded);
  b.loadedContacts += u16(loaded);
  // A resting touch counts whether or not it pushed in this tick, which keeps the split steady.
  if (pushed || !contact.is(SPECULATIVE)) {
    const share = <f32>a.invMass / <f32>(a.invMass + b.invMass);
    a.sharing += share * share;
    b.sharing += (1 - share) * (1 - share);
  }
  if (pushed && !loaded) a.released = b.released = true;

  // A flat wall with two points no longer tells the whole story once a corner has swung far.
  const size = lesser(a.minExtent, b.minExtent);
  const swung = form !== Form.Round && abs(a.turn - b.turn) * lesser(a.sweepRadius, b.sweepRadius) > DEEP * size;
  // A body that was turned aside in the last substep is taken back along its new way, which may lead into the wall.
  const depth = -lesser(lesser(separation, secondSeparation), contact.minSeparation() + contact.ignoredPenetration);
  contact.flags =
    (contact.flags & ~(PENETRATING | (swung || hasRoundedCorner(contact, lane) ? GUARDED : 0))) |
    (depth + contact.ignoredPenetration > DEEP * size ? PENETRATING : 0);
  const ground = select(b, a, a.invMass > 0);
  const isKinematic = ground.invMass === 0 && ground.body !== GROUND;
  if (isKinematic && depth > SLOP * size && crushes(ground, select(a, b, a.invMass > 0), lane)) return;
  if (depth <= MAX_GROUND_DEPTH * size) return;
  const excess = depth - MAX_GROUND_DEPTH * (a.invMass > 0 && b.invMass > 0 ? a.minExtent + b.minExtent : size);
  if (excess > 0) limitDepth(contact, a, b, excess);
}

/**
 * Notes whether a kinematic body has pushed far harder than it takes to bear the island and to turn all its motion round. One
 * that stands still begins no crush, and so bears any load.
 */
function crushes(kinematic: SolverBody, pressed: SolverBody, lane: usize): bool {
  const body = bodies.at(pressed.body);
  if (groundHingeOf(body, bodies.at(GROUND))) return false;
  const island = islands.at(body.island);
  const speed = kinematic.kinematicSpeed;
  const most = STALL_LOAD * island.weight * world.dt + 2 * (island.momentum + island.mass * speed);
  const isCrush = (speed > 0 || island.crushed) && getLane(lane, offsetof<WideFace>("totalImpulse")) > most;
  if (isCrush) pressed.crushed = true;
  return isCrush;
}

/** For a contact that is halfway to letting a body through. */
function limitDepth(contact: Contact, a: SolverBody, b: SolverBody, excess: f64): void {
  const bodyA = bodies.at(contact.a);
  const bodyB = bodies.at(contact.b);
  if (groundHingeOf(bodyA, bodyB)) return;
  const loose = a.invMass > 0 && b.invMass > 0;
  const liftsB = loose ? bodyA.maxExtent > bodyB.maxExtent : a.invMass === 0;
  const lifted = liftsB ? bodyB : bodyA;
  // A far larger body is ground to a small one, as a crate is to its grain. A shift would open a joint.
  const isGround = !loose || (liftsB ? bodyA : bodyB).maxExtent > MIN_DECK * lifted.maxExtent;
  const mayLift = isGround && !lifted.is(JOINTED);
  // An event moves a whole mechanism, and stops what a light door at its limit has failed to.
  if (loose || !mayLift) contact.flags &= ~GUARDED;
  if (!mayLift) return;
  // Its other contacts know nothing of the lift, and it may lead through one of them.
  for (let edge = lifted.firstEdge; edge !== NONE; edge = nextEdge(edge)) {
    if (contactOfEdge(edge) !== contact) contactOfEdge(edge).flags &= ~GUARDED;
  }
  if (liftsB) liftOut(b, a, contact.nx, contact.ny, excess);
  else liftOut(a, b, -contact.nx, -contact.ny, excess);
}

/** The solver follows a normal all the way round a corner, as if no face began behind it. */
// @inline
function hasRoundedCorner(contact: Contact, lane: usize): bool {
  const cosine = dot(getPair(lane, offsetof<WideFace>("nx")), contact.normal);
  return (
    cosine < 1 - 0.5 * MAX_CORNER_TURN * MAX_CORNER_TURN &&
    faceOwnerOf(contact, bodies.at(contact.a), bodies.at(contact.b)) === FaceOwner.Neither
  );
}

/** A contact is only as stiff as its bodies are heavy, so a great load could press a light body through the ground. */
function liftOut(body: SolverBody, ground: SolverBody, nx: f64, ny: f64, distance: f64): void {
  body.dx += distance * nx;
  body.dy += distance * ny;
  const closing = greater((ground.vx - body.vx) * nx + (ground.vy - body.vy) * ny, 0);
  if (ground.spin !== 0 || ground.invMass > 0) return;
  body.vx += closing * nx;
  body.vy += closing * ny;
}
