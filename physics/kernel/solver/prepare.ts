// Moves a contact into its lane of a wide constraint.
import { clamp, direction, greater, lesser } from "../scalar.ts";
import { CONTACT_DAMPING_RATIO, CONTACT_PHASE, DEAD_ZONE, MAX_PUSH_SPEED, MAX_SUBSTEP_TURN } from "../tolerances.ts";
import { cross, rotated, xOf, yOf } from "../vector.ts";
import { Body, bodies, DISC, DYNAMIC, JOINTED, sizeOf } from "../world/body.ts";
import { ACTIVE, Contact, Form, INERT, SOLVES_FIRST, SPECULATIVE } from "../world/contact.ts";
import { ShapeKind, shapes } from "../world/shape.ts";
import { world } from "../world/world.ts";
import { watchForLedge } from "./ledges.ts";
import { biasRateOf, impulseScaleOf, StepContext } from "./softness.ts";
import { SolverBody, solverBodies, solverBodyOf } from "./solver-body.ts";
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

function radiusOf(slot: i32, body: Body): f64 {
  return body.is(DISC) ? body.maxExtent : shapes.at(slot).radius;
}

/** That of the smaller rounded body that can roll. */
function rollingRadius(contact: Contact, a: Body, b: Body): f64 {
  const ofA = a.is(DYNAMIC) ? radiusOf(contact.shapeA, a) : 0;
  const ofB = b.is(DYNAMIC) ? radiusOf(contact.shapeB, b) : 0;
  return ofA > 0 && ofB > 0 ? lesser(ofA, ofB) : ofA + ofB;
}

/**
 * The normal halfway through the tick, where one circle slides round another. Along the first tangent, a rope's pull on
 * a peg would work against the slide, however smooth.
 */
function chordNormal(contact: Contact, a: Body, b: Body): v128 {
  const normal = f64x2(contact.nx, contact.ny);
  const round =
    shapes.at(contact.shapeA).kind === ShapeKind.Circle && shapes.at(contact.shapeB).kind === ShapeKind.Circle;
  if (!round || contact.is(SPECULATIVE)) return normal;
  const travel = world.dt * cross(normal, f64x2(b.vx - a.vx, b.vy - a.vy));
  const turn = (0.5 * travel) / (radiusOf(contact.shapeA, a) + radiusOf(contact.shapeB, b));
  return rotated(normal, direction(clamp(turn, -MAX_SUBSTEP_TURN, MAX_SUBSTEP_TURN)));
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
  const normal =
    ((bodyA.flags | bodyB.flags) & JOINTED) !== 0 && form === Form.Round
      ? chordNormal(contact, bodyA, bodyB)
      : f64x2(contact.nx, contact.ny);
  setLane(lane, offsetof<WideFace>("nx"), xOf(normal));
  setLane(lane, offsetof<WideFace>("ny"), yOf(normal));
  setLane(lane, offsetof<WideFace>("armA"), contact.armA);
  setLane(lane, offsetof<WideFace>("armB"), contact.armB);
  setLane(lane, offsetof<WideFace>("startSeparation"), withoutIgnored(contact.separation, ignored));
  const response = responseAt(bodyA, bodyB, contact.leverA, contact.leverB);
  const secondResponse = form === Form.Face ? responseAt(bodyA, bodyB, contact.secondLeverA, contact.secondLeverB) : 0;
  setLane(lane, offsetof<WideFace>("normalMass"), solvesFirst ? 1 / response : 0);
  setLane(lane, offsetof<WideFace>("normalImpulse"), solvesFirst ? contact.normalForce * step.substep : 0);
  setLane(lane, offsetof<WideFace>("totalImpulse"), 0);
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

  setLane(lane, offsetof<WideFace>("leverA"), contact.leverA);
  setLane(lane, offsetof<WideFace>("leverB"), contact.leverB);
  setLane(lane, offsetof<WideFace>("bendA"), 0.5 * (contact.armA - radiusOf(contact.shapeA, bodyA)));
  setLane(lane, offsetof<WideFace>("bendB"), 0.5 * (contact.armB + radiusOf(contact.shapeB, bodyB)));
  if (form === Form.Point) return;

  const coupling = couplingOf(
    bodyA,
    bodyB,
    contact.leverA * contact.secondLeverA,
    contact.leverB * contact.secondLeverB,
  );
  setLane(lane, offsetof<WideFace>("secondLeverA"), contact.secondLeverA);
  setLane(lane, offsetof<WideFace>("secondLeverB"), contact.secondLeverB);
  setLane(lane, offsetof<WideFace>("secondStartSeparation"), withoutIgnored(contact.secondSeparation, ignored));
  setLane(lane, offsetof<WideFace>("secondMass"), 1 / secondResponse);
  setLane(lane, offsetof<WideFace>("secondImpulse"), contact.secondForce * step.substep);
  setLane(lane, offsetof<WideFace>("coupling"), coupling);
}
