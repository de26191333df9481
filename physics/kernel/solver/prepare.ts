// Moves a contact into its lane of a wide constraint.
import { greater, lesser } from "../scalar.ts";
import {
  CONTACT_DAMPING_RATIO,
  CONTACT_PHASE,
  DEAD_ZONE,
  MAX_PUSH_SPEED,
  MAX_SPIN_MISMATCH,
  MIN_ROCKING_SPIN,
  MIN_TURNING_SPIN,
  SLOP,
} from "../tolerances.ts";
import { add, scaled, sub, xOf, yOf } from "../vector.ts";
import { Body, bodies, DYNAMIC, HEAPED, JOINTED, KINEMATIC, sizeOf } from "../world/body.ts";
import { ACTIVE, Contact, FaceOwner, Form, INERT, SOLVES_FIRST, SPECULATIVE } from "../world/contact.ts";
import { world } from "../world/world.ts";
import { watchForLedge } from "./ledges.ts";
import { biasRateOf, impulseScaleOf, StepContext } from "./softness.ts";
import { SolverBody, solverBodies, solverBodyOf } from "./solver-body.ts";
import { addTurningContact, change, coreOffsetsOf, faceOwnerOf, predictChange, radiusOf } from "./turning.ts";
import { setLane, WideFace } from "./wide.ts";

/** The solver body has the mass that the body appears to have. */
// @inline
function responseOf(body: Body, levers: f64): f64 {
  const solved = solverBodies.at(body.solverBody);
  return body.massSplit * (solved.invMass + solved.invInertia * levers);
}

// @inline
function couplingOf(a: Body, b: Body, leversA: f64, leversB: f64): f64 {
  return responseOf(a, leversA) + responseOf(b, leversB);
}

// @inline
function responseAt(a: Body, b: Body, leverA: f64, leverB: f64): f64 {
  return couplingOf(a, b, leverA * leverA, leverB * leverB);
}

/** The separation, less the overlap that is not to be pushed out. */
function withoutIgnored(separation: f64, ignored: f64): f64 {
  return lesser(separation + ignored, greater(separation, 0));
}

/** That of the smaller rounded body that can roll, or of rounded ground on which a face rolls. */
function rollingRadius(contact: Contact, a: Body, b: Body): f64 {
  const owner = contact.count === 1 ? faceOwnerOf(contact, a, b) : FaceOwner.Neither;
  const ofA = a.is(DYNAMIC) || owner === FaceOwner.B ? radiusOf(contact.shapeA, a) : 0;
  const ofB = b.is(DYNAMIC) || owner === FaceOwner.A ? radiusOf(contact.shapeB, b) : 0;
  return ofA > 0 && ofB > 0 ? lesser(ofA, ofB) : ofA + ofB;
}

/** A heap can afford new geometry in each substep only where it is carried round, and would otherwise creep. */
// @inline
function mayFollow(a: Body, b: Body): bool {
  const either = a.flags | b.flags;
  if ((either & (HEAPED | KINEMATIC)) !== HEAPED) return true;
  return abs(a.spin - b.spin) < MAX_SPIN_MISMATCH * abs(a.spin) - MIN_ROCKING_SPIN;
}

/** Whether its normal or its levers will change in the tick. Between discs, only the normal can. */
// @inline
function turns(contact: Contact, a: Body, b: Body, form: Form): bool {
  if (form !== Form.Round && abs(a.spin) + abs(b.spin) >= MIN_TURNING_SPIN) return true;
  return faceOwnerOf(contact, a, b) === FaceOwner.Neither;
}

/** In a heap, discs that roll on each other cannot rock. On a joint they can swing, as a rope of beads does round a peg. */
// @inline
function mayRock(contact: Contact, a: Body, b: Body, form: Form): bool {
  if (contact.is(SPECULATIVE)) return false;
  if (form === Form.Round) return ((a.flags | b.flags) & JOINTED) !== 0;
  if (abs(a.spin) + abs(b.spin) < MIN_ROCKING_SPIN) return false;
  if (contact.totalForce() === 0) return false;
  // Faces that lie flat can only slide to and fro, which a heap soon damps.
  return contact.count === 1 || greater(contact.separation, contact.secondSeparation) > SLOP * sizeOf(a, b);
}

function predictMidTick(contact: Contact, a: Body, b: Body): void {
  predictChange(
    contact.normal,
    contact.levers,
    contact.arms,
    coreOffsetsOf(contact, a, b),
    faceOwnerOf(contact, a, b),
    contact.separation,
    scaled(sub(b.velocity, a.velocity), 0.5 * world.dt),
    scaled(f64x2(a.spin, b.spin), 0.5 * world.dt),
  );
}

// @inline
export function prepareContact(contact: Contact, lane: usize, form: Form, step: StepContext): void {
  assert(contact.is(ACTIVE) && !contact.is(INERT), "the solver was given a contact that stops nothing");
  assert(abs(contact.nx * contact.nx + contact.ny * contact.ny - 1) < 1e-6, "a normal is not a unit vector");
  assert(contact.normalForce >= 0 && contact.secondForce >= 0, "a contact pulls");
  const bodyA = bodies.at(contact.a);
  const bodyB = bodies.at(contact.b);
  const a = solverBodyOf(bodyA);
  const b = solverBodyOf(bodyB);
  const size = sizeOf(bodyA, bodyB);
  const ignored = DEAD_ZONE * size + contact.ignoredPenetration;
  const solvesFirst = contact.is(SOLVES_FIRST);
  const onGround = (bodyA.flags & bodyB.flags & DYNAMIC) === 0;
  const biasRate = biasRateOf(CONTACT_PHASE, CONTACT_DAMPING_RATIO, greater(a.stiffnessRate, b.stiffnessRate), step);
  store<SolverBody>(lane, a, offsetof<WideFace>("a0"));
  store<SolverBody>(lane, b, offsetof<WideFace>("b0"));
  const follows = mayFollow(bodyA, bodyB);
  const turning = follows && turns(contact, bodyA, bodyB, form);
  const invInertias = f64x2(bodyA.massSplit * a.invInertia, bodyB.massSplit * b.invInertia);
  if (turning) addTurningContact(contact, bodyA, bodyB, invInertias, lane, form);
  const rocks = !follows && mayRock(contact, bodyA, bodyB, form);
  if (rocks) predictMidTick(contact, bodyA, bodyB);
  const normal = rocks ? add(contact.normal, change.normal) : contact.normal;
  const leverA = contact.leverA + (rocks ? xOf(change.levers) : 0);
  const leverB = contact.leverB + (rocks ? yOf(change.levers) : 0);
  const secondLeverA = contact.secondLeverA + (rocks ? xOf(change.levers) : 0);
  const secondLeverB = contact.secondLeverB + (rocks ? yOf(change.levers) : 0);
  setLane(lane, offsetof<WideFace>("nx"), xOf(normal));
  setLane(lane, offsetof<WideFace>("ny"), yOf(normal));
  setLane(lane, offsetof<WideFace>("armA"), contact.armA);
  setLane(lane, offsetof<WideFace>("armB"), contact.armB);
  setLane(lane, offsetof<WideFace>("startSeparation"), withoutIgnored(contact.separation, ignored));
  const response = responseAt(bodyA, bodyB, leverA, leverB);
  const secondResponse = form === Form.Face ? responseAt(bodyA, bodyB, secondLeverA, secondLeverB) : 0;
  setLane(lane, offsetof<WideFace>("normalMass"), solvesFirst ? 1 / response : 0);
  setLane(lane, offsetof<WideFace>("normalImpulse"), solvesFirst ? contact.normalForce * step.substep : 0);
  setLane(lane, offsetof<WideFace>("totalImpulse"), 0);
  setLane(lane, offsetof<WideFace>("curveSpeed"), 0);
  setLane(lane, offsetof<WideFace>("biasRate"), biasRate);
  // A soft contact needs some bias just to keep the force that it has.
  const holding = contact.is(SPECULATIVE) ? 0 : contact.totalForce() * step.substep * greater(response, secondResponse);
  setLane(
    lane,
    offsetof<WideFace>("minBias"),
    -MAX_PUSH_SPEED * size - 2 * impulseScaleOf(CONTACT_PHASE, CONTACT_DAMPING_RATIO) * holding,
  );
  setLane(lane, offsetof<WideFace>("tangentMass"), 1 / responseAt(bodyA, bodyB, contact.armA, contact.armB));
  setLane(lane, offsetof<WideFace>("tangentImpulse"), contact.frictionForce * step.substep);
  // A wedge that slides may yet be squeezed out.
  setLane(lane, offsetof<WideFace>("friction"), contact.isWedged() ? 0 : contact.friction);
  setLane(lane, offsetof<WideFace>("surfaceSpeed"), contact.surfaceSpeed);
  const rolls = contact.rollingFriction > 0 && world.frictionOn && a.invInertia + b.invInertia > 0;
  setLane(lane, offsetof<WideFace>("rollingMass"), rolls ? 1 / (a.invInertia + b.invInertia) : 0);
  setLane(
    lane,
    offsetof<WideFace>("rollingFriction"),
    rolls ? contact.rollingFriction * rollingRadius(contact, bodyA, bodyB) : 0,
  );
  setLane(lane, offsetof<WideFace>("rollingImpulse"), rolls ? contact.rollingTorque * step.substep : 0);
  if (onGround) watchForLedge(contact, bodyA, bodyB, lane, form);
  if (form === Form.Round) return;

  setLane(lane, offsetof<WideFace>("leverA"), leverA);
  setLane(lane, offsetof<WideFace>("leverB"), leverB);
  // Over a whole tick, the levers of its middle already give the curve.
  const bend = rocks || turning ? 0 : 0.5;
  setLane(lane, offsetof<WideFace>("bendA"), bend * (contact.armA - radiusOf(contact.shapeA, bodyA)));
  setLane(lane, offsetof<WideFace>("bendB"), bend * (contact.armB + radiusOf(contact.shapeB, bodyB)));
  if (form === Form.Point) return;

  const coupling = couplingOf(bodyA, bodyB, leverA * secondLeverA, leverB * secondLeverB);
  setLane(lane, offsetof<WideFace>("secondLeverA"), secondLeverA);
  setLane(lane, offsetof<WideFace>("secondLeverB"), secondLeverB);
  setLane(lane, offsetof<WideFace>("secondStartSeparation"), withoutIgnored(contact.secondSeparation, ignored));
  setLane(lane, offsetof<WideFace>("secondMass"), 1 / secondResponse);
  setLane(lane, offsetof<WideFace>("secondImpulse"), contact.secondForce * step.substep);
  setLane(lane, offsetof<WideFace>("coupling"), coupling);
}
