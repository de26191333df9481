// What a mechanism asks of its island's substeps.

import { closingOf, lookAhead } from "../narrowphase/roles.ts";
import { direction, greater, lesser } from "../scalar.ts";
import {
  FIRST_SWING_FACTOR,
  MAX_EVENT_SPRING_PHASE,
  MAX_MESH_TENSION_PHASE,
  MAX_SPRING_PHASE,
  MAX_TENSION_PHASE,
  MIN_SUBSTEP_RATE,
  MIN_WELD_RATE,
  SWING_LEAD,
} from "../tolerances.ts";
import { cross, norm, rotated, sub } from "../vector.ts";
import { Body, bodies, DYNAMIC } from "../world/body.ts";
import { Contact, SPECULATIVE } from "../world/contact.ts";
import { NONE, world } from "../world/world.ts";
import { dampingOf, stiffnessOf } from "./distance.ts";
import { Joint, JointKind, jointOfEdge, joints, nextJointEdge } from "./joint.ts";
import { jointOrder, Mechanism } from "./mechanism.ts";
import { swingOfPulley } from "./pulley.ts";
import { isMotorActing } from "./row.ts";

@unmanaged
class Demand {
  /** In substeps a second, for its springs and its tension. */
  rate: f64;
  /** The least stiffness that its soft joints may have, as a substep rate. 0 if it has none. */
  stiffnessRate: f64;
  /** In radians a second: the fastest that one of its arms, axes or lengths turns. */
  swing: f64;
  /** The same in a tree, without the hinges that have a motor or friction. The rest should keep their energy. */
  freeSwing: f64;
  /** The sum of the soft joints' strains, and how many have one. */
  strain: f64;
  /** The sum of their forces times their strains and spans, which goes with the energy that they hold. */
  energy: f64;
  loaded: i32;
  /** Events cannot follow it, so it makes its island a crowd. */
  isCrowd: bool;
  /** One of its motors is running. */
  driven: bool;
}

/** The result of the last `measureDemand`. */
export const demand = changetype<Demand>(memory.data(offsetof<Demand>()));

export function measureDemand(mechanism: Mechanism): void {
  demand.rate = demand.stiffnessRate = demand.swing = demand.freeSwing = demand.strain = demand.energy = 0;
  demand.loaded = 0;
  demand.isCrowd = mechanism.isCrowd();
  demand.driven = false;
  const isTree = mechanism.firstSoft === mechanism.end;
  let tension: f64 = 0;
  let meshTension: f64 = 0;
  for (let index = mechanism.first; index < mechanism.end; index++) {
    const joint = joints.at(jointOrder.get(index));
    const a = bodies.at(joint.a);
    const b = bodies.at(joint.b);
    if (!joint.isFreeHinge && (joint.isElastic() || joint.frequency > 0)) demandForSpring(joint, a, b);
    // An event could not tell whether it stalls a winch.
    if (joint.lengthChange !== 0) demand.isCrowd = true;
    if (abs(joint.motorSpeed) > 0 && isMotorActing(joint.state2)) demand.driven = true;
    const swing = joint.isElastic() ? 0 : swingOf(joint, a, b);
    demand.swing = greater(demand.swing, swing);
    if (isTree && swing > 0 && (joint.isFreeHinge || joint.kind !== JointKind.Hinge || joint.maxTorque === 0))
      demand.freeSwing = greater(demand.freeSwing, greater(swing, greater(comingSpin(a), comingSpin(b))));
    if (index < mechanism.firstSoft) tension = greater(tension, tensionOf(joint, a, b));
    else
      demand.stiffnessRate = greater(
        demand.stiffnessRate,
        joint.kind === JointKind.Weld ? MIN_WELD_RATE : MIN_SUBSTEP_RATE,
      );
    if (index >= mechanism.firstSoft && !joint.isElastic())
      meshTension = greater(meshTension, meshTensionOf(joint, a, b));
    demand.strain += joint.strain;
    demand.energy += (abs(joint.force0) + abs(joint.force1)) * joint.strain * joint.span;
    demand.loaded += i32(joint.strain > 0);
  }
  if (bodies.at(mechanism.firstBody).stiffnessRate === 0) demand.swing *= FIRST_SWING_FACTOR;
  // Beyond the usual rate, a tree's links under tension are steadied instead.
  const ofTrees = lesser(sqrt(tension) / MAX_TENSION_PHASE, MIN_SUBSTEP_RATE);
  demand.rate = greater(demand.rate, greater(ofTrees, sqrt(meshTension) / MAX_MESH_TENSION_PHASE));
}

/** The tip of a whip spins up many times over within a tick, and only its acceleration gives warning. */
// @inline
function comingSpin(body: Body): f64 {
  return abs(body.jointAlpha) * SWING_LEAD * world.dt;
}

/** How fast a contact will swing its bodies' joints, if it stops an approach in the coming tick. */
export function swingOfBlow(contact: Contact): f64 {
  if (!contact.is(SPECULATIVE)) return 0;
  const a = bodies.at(contact.a);
  const b = bodies.at(contact.b);
  const speed = closingOf(contact, a, b);
  if (speed * lookAhead() < contact.minSeparation()) return 0;
  // A radius spans the arms of both a joint's bodies, and the one that is struck turns on its own.
  return (2 * speed * greater(swingByImpulse(a), swingByImpulse(b))) / (a.invMass + b.invMass);
}

function swingByImpulse(body: Body): f64 {
  let radius = Infinity;
  for (let edge = body.firstJoint; edge !== NONE && body.is(DYNAMIC); edge = nextJointEdge(edge)) {
    if (!jointOfEdge(edge).isElastic()) radius = lesser(radius, jointOfEdge(edge).swingRadius);
  }
  return body.invMass / radius;
}

function demandForSpring(joint: Joint, a: Body, b: Body): void {
  const invMass = a.invMass + b.invMass;
  const sprungMass = joint.kind === JointKind.Wheel && b.invMass > 0 ? 1 / b.invMass : 1 / invMass;
  const omega = sqrt(stiffnessOf(joint, sprungMass) * invMass);
  // A tree solves its springs exactly. The others take turns, so a body's springs add up.
  const rate = joint.isElastic() ? (omega * sqrt(<f64>joint.degree)) / MAX_SPRING_PHASE : 0;
  demand.rate = greater(demand.rate, greater(rate, MIN_SUBSTEP_RATE));
  // An event would move a body against its spring and its damper at no cost. In a crowd, the solver takes its impacts.
  if (greater(omega, dampingOf(joint, sprungMass) * invMass) * world.dt > MAX_EVENT_SPRING_PHASE) demand.isCrowd = true;
}

/** The square of the angular frequency at which its tension would shake its bodies. */
// @inline
function tensionOf(joint: Joint, a: Body, b: Body): f64 {
  const ofLinks = greater(a.tension * a.invInertia, b.tension * b.invInertia);
  return joint.length > 0
    ? greater(ofLinks, (2 * abs(joint.force0) * (a.invMass + b.invMass)) / joint.length)
    : ofLinks;
}

/** The same for a soft joint, if each of its bodies has one more like it. */
// @inline
function meshTensionOf(joint: Joint, a: Body, b: Body): f64 {
  const ofArms = greater(norm(joint.localA) * a.invInertia, norm(joint.localB) * b.invInertia);
  const ofLength = joint.length > 0 ? (a.invMass + b.invMass) / joint.length : 0;
  return 2 * norm(f64x2(joint.force0, joint.force1)) * (ofArms + ofLength);
}

/** Velocities that have been set against the joint count too, as it will turn them into spin. */
// @inline
function swingOf(joint: Joint, a: Body, b: Body): f64 {
  if (joint.kind === JointKind.Gear) return 0;
  if (joint.kind === JointKind.Pulley) return swingOfPulley(joint, a, b);
  const hasAxis = joint.kind === JointKind.Slider || joint.kind === JointKind.Wheel;
  const spin = greater(joint.hasArmA ? abs(a.spin) : 0, hasAxis || joint.hasArmB ? abs(b.spin) : 0);
  const velocity = sub(a.velocity, b.velocity);
  const speed = hasAxis
    ? abs(cross(rotated(f64x2(joint.axisX, joint.axisY), direction(b.angle)), velocity))
    : norm(velocity);
  return greater(spin, speed / joint.swingRadius);
}
