// After the substeps: takes a contact's forces back out of its lane, and notes what became of it.

import { groundHingeOf } from "../joints/joint.ts";
import { greater, lesser } from "../scalar.ts";
import { DEEP, MAX_CORNER_TURN, MAX_GROUND_DEPTH, MAX_JOINTED_LIFT } from "../tolerances.ts";
import { cross } from "../vector.ts";
import { bodies, JOINTED } from "../world/body.ts";
import { Contact, FaceOwner, Form, GUARDED, PENETRATING, SPECULATIVE } from "../world/contact.ts";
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
  if (pushed && contact.is(SPECULATIVE) && land(contact, lane, a, b, separation, secondSeparation, step))
    contact.clearForces();
  else {
    contact.normalForce = getLane(lane, offsetof<WideFace>("normalImpulse")) * step.rate;
    contact.secondForce = form === Form.Face ? getLane(lane, offsetof<WideFace>("secondImpulse")) * step.rate : 0;
    contact.frictionForce = getLane(lane, offsetof<WideFace>("tangentImpulse")) * step.rate;
    contact.rollingTorque = getLane(lane, offsetof<WideFace>("rollingImpulse")) * step.rate;
  }
  // The solver's poses run half a substep past the end of the tick (leapfrog), so that much is taken back.
  const lag = 0.5 * step.substep;
  const opening = (b.vx - a.vx) * contact.nx + (b.vy - a.vy) * contact.ny;
  contact.separation +=
    separation -
    getLane(lane, offsetof<WideFace>("startSeparation")) -
    lag * (opening + contact.leverB * b.spin - contact.leverA * a.spin);
  if (form === Form.Face) {
    const turning = contact.secondLeverB * b.spin - contact.secondLeverA * a.spin;
    contact.secondSeparation +=
      secondSeparation - getLane(lane, offsetof<WideFace>("secondStartSeparation")) - lag * (opening + turning);
  }
  a.loadedContacts += u16(contact.totalForce() > 0);
  b.loadedContacts += u16(contact.totalForce() > 0);
  // A touch that comes and goes counts throughout, or the split would change with it and keep a vibration going.
  if (pushed || !contact.is(SPECULATIVE)) {
    const share = <f32>a.invMass / <f32>(a.invMass + b.invMass);
    a.sharing += share * share;
    b.sharing += (1 - share) * (1 - share);
  }
  if (pushed && contact.totalForce() === 0) a.released = b.released = true;

  // A flat wall with two points no longer tells the whole story once a corner has swung far.
  const size = lesser(a.minExtent, b.minExtent);
  const swung = form !== Form.Round && abs(a.turn - b.turn) * lesser(a.sweepRadius, b.sweepRadius) > DEEP * size;
  const depth = -lesser(separation, secondSeparation);
  // Nor does a contact that is halfway to letting one body through the other, as when a light door meets its limit.
  const failed = swung || hasRoundedCorner(contact, lane) || depth > 0.5 * (a.minExtent + b.minExtent);
  contact.flags =
    (contact.flags & ~(PENETRATING | (failed ? GUARDED : 0))) |
    (depth + contact.ignoredPenetration > DEEP * size ? PENETRATING : 0);
  if (depth <= MAX_GROUND_DEPTH * size || (a.invMass > 0 && b.invMass > 0)) return;
  if (groundHingeOf(bodies.at(contact.a), bodies.at(contact.b))) return;
  const excess = depth - MAX_GROUND_DEPTH * size;
  // So long a shift would open a joint. An event moves the whole mechanism.
  if (excess > MAX_JOINTED_LIFT * size && bodies.at(a.invMass > 0 ? contact.a : contact.b).is(JOINTED))
    contact.flags &= ~GUARDED;
  else if (a.invMass === 0) liftOut(b, a, contact.nx, contact.ny, excess);
  else liftOut(a, b, -contact.nx, -contact.ny, excess);
}

/** The solver follows a normal all the way round a corner, as if no face began behind it. */
// @inline
function hasRoundedCorner(contact: Contact, lane: usize): bool {
  const turn = cross(getPair(lane, offsetof<WideFace>("nx")), f64x2(contact.nx, contact.ny));
  return (
    abs(turn) > MAX_CORNER_TURN &&
    faceOwnerOf(contact, bodies.at(contact.a), bodies.at(contact.b)) === FaceOwner.Neither
  );
}

/** A contact is only as stiff as its bodies are heavy, so a great load could press a light body through the ground. */
function liftOut(body: SolverBody, ground: SolverBody, nx: f64, ny: f64, distance: f64): void {
  body.dx += distance * nx;
  body.dy += distance * ny;
  const closing = greater((ground.vx - body.vx) * nx + (ground.vy - body.vy) * ny, 0);
  if (ground.spin !== 0) return;
  body.vx += closing * nx;
  body.vy += closing * ny;
}
