// Moves a contact into its lane of the solver, and its forces back out.
import { greater, lesser } from "../scalar.ts";
import { Body, bodies, DISC, DYNAMIC, SQUEEZED, sizeOf } from "../state/body.ts";
import { Contact, GRIPPED, HOLDS_FIRST, HOLDS_SECOND, SETTLED } from "../state/contact.ts";
import { shapes } from "../state/shape.ts";
import { DEAD_ZONE, DEEPEST, LOADED_SPEED, PUSH_OUT, TICK } from "../tolerances.ts";
import { FaceLanes, Form } from "./lanes.ts";
import { Mover, moverOf, movers } from "./mover.ts";

function put(contact: Contact, offset: usize, value: f64): void {
  store<f64>(<usize>contact.lane + offset, value);
}

function take(contact: Contact, offset: usize): f64 {
  return load<f64>(<usize>contact.lane + offset);
}

// @inline
function massAt(a: Mover, b: Mover, leverA: f64, leverB: f64): f64 {
  return 1 / (a.invMass + b.invMass + a.invInertia * leverA * leverA + b.invInertia * leverB * leverB);
}

/** The gap with the overlap that is not to be pushed out left off. */
function forgiven(gap: f64, overlooked: f64): f64 {
  return lesser(gap + overlooked, greater(gap, 0));
}

function radiusOf(slot: i32, body: Body): f64 {
  return body.is(DISC) ? body.reach : shapes.at(slot).radius;
}

/** That of the smaller rounded body that can roll. */
function rollingRadius(contact: Contact, a: Body, b: Body): f64 {
  const ofA = a.is(DYNAMIC) ? radiusOf(contact.shapeA, a) : 0;
  const ofB = b.is(DYNAMIC) ? radiusOf(contact.shapeB, b) : 0;
  return ofA > 0 && ofB > 0 ? lesser(ofA, ofB) : ofA + ofB;
}

// @inline
export function fillLane(contact: Contact, form: Form, substep: f64): void {
  const bodyA = bodies.at(contact.a);
  const bodyB = bodies.at(contact.b);
  const a = moverOf(bodyA);
  const b = moverOf(bodyB);
  const size = sizeOf(bodyA, bodyB);
  const overlooked = DEAD_ZONE * size + contact.allowance;
  const holdsFirst = contact.is(HOLDS_FIRST);
  store<Mover>(<usize>contact.lane, a, offsetof<FaceLanes>("a0"));
  store<Mover>(<usize>contact.lane, b, offsetof<FaceLanes>("b0"));
  put(contact, offsetof<FaceLanes>("nx"), contact.nx);
  put(contact, offsetof<FaceLanes>("ny"), contact.ny);
  put(contact, offsetof<FaceLanes>("armA"), contact.armA);
  put(contact, offsetof<FaceLanes>("armB"), contact.armB);
  put(contact, offsetof<FaceLanes>("startGap"), forgiven(contact.gap, overlooked));
  put(contact, offsetof<FaceLanes>("mass"), holdsFirst ? massAt(a, b, contact.leverA, contact.leverB) : 0);
  put(contact, offsetof<FaceLanes>("impulse"), holdsFirst ? contact.force * substep : 0);
  put(contact, offsetof<FaceLanes>("gripMass"), massAt(a, b, contact.armA, contact.armB));
  put(contact, offsetof<FaceLanes>("grip"), contact.grip * substep);
  put(contact, offsetof<FaceLanes>("friction"), contact.friction);
  put(contact, offsetof<FaceLanes>("surfaceSpeed"), contact.surfaceSpeed);
  put(contact, offsetof<FaceLanes>("pushLimit"), (-PUSH_OUT / TICK) * size);
  const rolls = contact.rollingFriction > 0 && a.invInertia + b.invInertia > 0;
  put(contact, offsetof<FaceLanes>("rollMass"), rolls ? 1 / (a.invInertia + b.invInertia) : 0);
  put(
    contact,
    offsetof<FaceLanes>("rollFriction"),
    rolls ? contact.rollingFriction * rollingRadius(contact, bodyA, bodyB) : 0,
  );
  put(contact, offsetof<FaceLanes>("roll"), rolls ? contact.rollingTorque * substep : 0);
  if (form === Form.Round) return;

  put(contact, offsetof<FaceLanes>("leverA"), contact.leverA);
  put(contact, offsetof<FaceLanes>("leverB"), contact.leverB);
  put(contact, offsetof<FaceLanes>("bendA"), 0.5 * (contact.armA - radiusOf(contact.shapeA, bodyA)));
  put(contact, offsetof<FaceLanes>("bendB"), 0.5 * (contact.armB + radiusOf(contact.shapeB, bodyB)));
  if (form === Form.Point) return;

  const turning =
    a.invInertia * contact.leverA * contact.secondLeverA + b.invInertia * contact.leverB * contact.secondLeverB;
  put(contact, offsetof<FaceLanes>("secondLeverA"), contact.secondLeverA);
  put(contact, offsetof<FaceLanes>("secondLeverB"), contact.secondLeverB);
  put(contact, offsetof<FaceLanes>("secondStartGap"), forgiven(contact.secondGap, overlooked));
  put(contact, offsetof<FaceLanes>("secondMass"), massAt(a, b, contact.secondLeverA, contact.secondLeverB));
  put(contact, offsetof<FaceLanes>("secondImpulse"), contact.secondForce * substep);
  put(contact, offsetof<FaceLanes>("coupling"), a.invMass + b.invMass + turning);
}

/** `rate` is substeps per second. */
// @inline
export function emptyLane(contact: Contact, rate: f64): void {
  const a = load<Mover>(<usize>contact.lane, offsetof<FaceLanes>("a0"));
  const b = load<Mover>(<usize>contact.lane, offsetof<FaceLanes>("b0"));
  const face = contact.is(HOLDS_SECOND);
  const grip = take(contact, offsetof<FaceLanes>("grip")) * rate;
  const first = take(contact, offsetof<FaceLanes>("impulse")) * rate;
  const second = face ? take(contact, offsetof<FaceLanes>("secondImpulse")) * rate : 0;
  const gripped = i32(abs(grip) < 0.999999 * contact.friction * (first + second)) | i32(grip * contact.grip < 0);
  contact.force = first;
  if (contact.count === 2) contact.secondForce = second;
  contact.grip = grip;
  contact.rollingTorque = take(contact, offsetof<FaceLanes>("roll")) * rate;
  a.load += i32(first + second > 0);
  b.load += i32(first + second > 0);

  // The solver sees a contact as a flat wall. That is no longer the whole story once a corner has swung far.
  const size = lesser(a.size, b.size);
  const swung = abs(a.turn) * a.swing + abs(b.turn) * b.swing > LOADED_SPEED * size;
  const settled = contact.is(HOLDS_FIRST) && face === (contact.count === 2) && !swung;
  contact.flags = (contact.flags & ~GRIPPED) | (<u16>gripped * GRIPPED) | (settled ? SETTLED : 0);
  if (a !== movers.at(0) && b !== movers.at(0)) return;
  const gap = take(contact, offsetof<FaceLanes>("gap"));
  const deepest = face ? lesser(gap, take(contact, offsetof<FaceLanes>("secondGap"))) : gap;
  if (deepest - contact.allowance < -0.8 * DEEPEST * size) bodies.at(a.body + b.body).flags |= SQUEEZED;
}
