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
import { add, both, dot, mul, scaled, sub, xOf, yOf } from "../vector.ts";
import { Body, bodies, DYNAMIC, HEAPED, JOINTED, KINEMATIC, sizeOf } from "../world/body.ts";
import { ACTIVE, Contact, FaceOwner, Form, INERT, SOLVES_FIRST, SPECULATIVE } from "../world/contact.ts";
import { world } from "../world/world.ts";
import { watchForLedge } from "./ledges.ts";
import { biasRateOf, impulseScaleOf, StepContext } from "./softness.ts";
import { SolverBody, solverBodyOf } from "./solver-body.ts";
import { addTurningContact, change, coreOffsetsOf, faceOwnerOf, predictChange, radiusOf } from "./turning.ts";
import { setLane, setPair, WideFace } from "./wide.ts";

/** The speed that a unit impulse at one pair of levers gives at another. Each vector is a's and b's. */
// @inline
function responseOf(splits: v128, invMasses: v128, invInertias: v128, levers: v128, others: v128): f64 {
  return dot(splits, add(invMasses, mul(invInertias, mul(levers, others))));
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

/** With its first normal, a corner that is still some way off would be a wall across the way of what only grazes it. */
function meetsCorner(contact: Contact, form: Form): bool {
  return form === Form.Point && contact.faceOwner === FaceOwner.Neither && contact.is(SPECULATIVE);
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
  store<SolverBody>(lane, a, offsetof<WideFace>("a0"));
  store<SolverBody>(lane, b, offsetof<WideFace>("b0"));
  let normal = contact.normal;
  let leverChange = both(0);
  let bend: f64 = 0.5;
  if (!mayFollow(bodyA, bodyB) && !meetsCorner(contact, form)) {
    if (mayRock(contact, bodyA, bodyB, form)) {
      predictMidTick(contact, bodyA, bodyB);
      normal = add(normal, change.normal);
      leverChange = change.levers;
      // Over a whole tick, the levers of its middle already give the curve.
      bend = 0;
    }
  } else if (turns(contact, bodyA, bodyB, form)) {
    const turning = f64x2(bodyA.massSplit * a.invInertia, bodyB.massSplit * b.invInertia);
    addTurningContact(contact, bodyA, bodyB, turning, lane, form);
    bend = 0;
  }

  // The solver bodies have the masses that the bodies appear to have.
  const splits = f64x2(bodyA.massSplit, bodyB.massSplit);
  const invMasses = f64x2(a.invMass, b.invMass);
  const invInertias = f64x2(a.invInertia, b.invInertia);
  const levers = add(contact.levers, leverChange);
  const arms = contact.arms;
  let response = responseOf(splits, invMasses, invInertias, levers, levers);
  const masses = f64x2.div(both(1), f64x2(response, responseOf(splits, invMasses, invInertias, arms, arms)));
  const size = sizeOf(bodyA, bodyB);
  const ignored = DEAD_ZONE * size + contact.ignoredPenetration;
  const substep = step.substep;
  const solvesFirst = contact.is(SOLVES_FIRST);
  setPair(lane, offsetof<WideFace>("nx"), normal);
  setPair(lane, offsetof<WideFace>("armA"), arms);
  setLane(lane, offsetof<WideFace>("startSeparation"), withoutIgnored(contact.separation, ignored));
  setLane(lane, offsetof<WideFace>("normalMass"), solvesFirst ? xOf(masses) : 0);
  setLane(lane, offsetof<WideFace>("normalImpulse"), solvesFirst ? contact.normalForce * substep : 0);
  setLane(lane, offsetof<WideFace>("totalImpulse"), 0);
  setLane(lane, offsetof<WideFace>("curveSpeed"), 0);
  const biasRate = biasRateOf(CONTACT_PHASE, CONTACT_DAMPING_RATIO, greater(a.stiffnessRate, b.stiffnessRate), step);
  setLane(lane, offsetof<WideFace>("biasRate"), biasRate);
  setLane(lane, offsetof<WideFace>("tangentMass"), yOf(masses));
  setLane(lane, offsetof<WideFace>("tangentImpulse"), contact.frictionForce * substep);
  // A wedge that slides may yet be squeezed out.
  setLane(lane, offsetof<WideFace>("friction"), contact.isWedged() ? 0 : contact.friction);
  setLane(lane, offsetof<WideFace>("surfaceSpeed"), contact.surfaceSpeed);
  setPair(lane, offsetof<WideFace>("rollingMass"), both(0));
  setLane(lane, offsetof<WideFace>("rollingImpulse"), 0);
  if (form === Form.Face) {
    const second = add(contact.secondLevers, leverChange);
    const secondResponse = responseOf(splits, invMasses, invInertias, second, second);
    setPair(lane, offsetof<WideFace>("secondLeverA"), second);
    setLane(lane, offsetof<WideFace>("secondStartSeparation"), withoutIgnored(contact.secondSeparation, ignored));
    setLane(lane, offsetof<WideFace>("secondMass"), 1 / secondResponse);
    setLane(lane, offsetof<WideFace>("secondImpulse"), contact.secondForce * substep);
    setLane(lane, offsetof<WideFace>("coupling"), responseOf(splits, invMasses, invInertias, levers, second));
    response = greater(response, secondResponse);
  }
  // A soft contact needs some bias just to keep the force that it has.
  const holding = contact.is(SPECULATIVE) ? 0 : contact.totalForce() * substep * response;
  const minBias = -MAX_PUSH_SPEED * size - 2 * impulseScaleOf(CONTACT_PHASE, CONTACT_DAMPING_RATIO) * holding;
  setLane(lane, offsetof<WideFace>("minBias"), minBias);
  if (form !== Form.Round) {
    setPair(lane, offsetof<WideFace>("leverA"), levers);
    setPair(lane, offsetof<WideFace>("bendA"), scaled(add(arms, coreOffsetsOf(contact, bodyA, bodyB)), bend));
  }
  if (contact.rollingFriction > 0) prepareRolling(contact, lane, a.invInertia + b.invInertia, substep);
  if ((bodyA.flags & bodyB.flags & DYNAMIC) === 0) watchForLedge(contact, bodyA, bodyB, lane, form);
}

function prepareRolling(contact: Contact, lane: usize, invInertia: f64, substep: f64): void {
  if (!world.frictionOn || invInertia === 0) return;
  const radius = rollingRadius(contact, bodies.at(contact.a), bodies.at(contact.b));
  setLane(lane, offsetof<WideFace>("rollingMass"), 1 / invInertia);
  setLane(lane, offsetof<WideFace>("rollingFriction"), contact.rollingFriction * radius);
  setLane(lane, offsetof<WideFace>("rollingImpulse"), contact.rollingTorque * substep);
}
