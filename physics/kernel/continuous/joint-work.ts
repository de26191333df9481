// After an impact, the paths keep the accelerations that the joints gave them before it. Those would do work on what the
// impact has changed, and move the bodies against their springs at no cost.
import { stiffnessOf } from "../joints/distance.ts";
import { Joint, jointOfEdge, nextJointEdge } from "../joints/joint.ts";
import { along } from "../joints/row.ts";
import { solverJoints } from "../joints/solver-joint.ts";
import { direction, lesser } from "../scalar.ts";
import { bodyAt, solverBodies } from "../solver/solver-body.ts";
import { add, dot, norm, plus, rotated, sub } from "../vector.ts";
import { Body, bodies, DYNAMIC, JOINTED, kineticEnergy } from "../world/body.ts";
import { NONE } from "../world/world.ts";

/**
 * The share of the impact's change that must fade by the end of the tick, for it to add no energy that way. After a rebound
 * the bodies move at only a part of the change, which is half if it is elastic, so fading takes that much less. The joints'
 * rows have been measured at the ends of the old paths.
 */
export function excessOfJoints(remaining: f64, restitution: f64): f64 {
  let gained = storedInRows(remaining);
  for (let index = 1; index < solverBodies.length; index++) {
    const solved = solverBodies.at(index);
    const body = bodyAt(index);
    if ((body.flags & (DYNAMIC | JOINTED)) !== (DYNAMIC | JOINTED)) continue;
    const acceleration = sub(body.acceleration, body.external);
    gained += (remaining * dot(acceleration, solved.change)) / body.invMass;
    if (body.invInertia > 0)
      gained += (remaining * (body.alpha - body.externalAlpha) * solved.spinChange) / body.invInertia;
    for (let edge = body.firstJoint; edge !== NONE; edge = nextJointEdge(edge)) {
      const joint = jointOfEdge(edge);
      if (!joint.isElastic()) continue;
      // With both its ends in the impact, it counts at the later.
      const other = bodies.at(joint.a + joint.b - body.index);
      if (!other.is(DYNAMIC) || other.solverBody < index) gained += storedInSpring(joint, remaining);
    }
  }
  return gained > 0 ? lesser((0.5 * (1 + restitution) * gained) / energyOfChange(), 1) : 0;
}

function energyOfChange(): f64 {
  let energy: f64 = 0;
  for (let index = 1; index < solverBodies.length; index++) {
    const solved = solverBodies.at(index);
    if (solved.invMass > 0) energy += kineticEnergy(bodyAt(index), solved.change, solved.spinChange);
  }
  return energy;
}

/** What a spring gains between two stretches. */
function stored(stiffness: f64, before: f64, after: f64): f64 {
  return 0.5 * stiffness * (after * after - before * before);
}

/** In the springs of hinges, sliders and wheels. */
function storedInRows(remaining: f64): f64 {
  let energy: f64 = 0;
  for (let index = 0; index < solverJoints.length; index++) {
    const joint = solverJoints.at(index);
    const a = joint.a.body;
    const b = joint.b.body;
    for (let at = 0; at < joint.rowCount; at++) {
      const row = joint.row(at);
      const speed = along(row, a.change, b.change, f64x2(a.spinChange, b.spinChange));
      if (!row.isLocked()) energy += stored(row.stiffness, row.position, row.position + remaining * speed);
    }
  }
  return energy;
}

function storedInSpring(spring: Joint, remaining: f64): f64 {
  const stiffness = stiffnessOf(spring, 1 / (bodies.at(spring.a).invMass + bodies.at(spring.b).invMass));
  const before = stretchAfter(spring, 0);
  // A target at its greatest force is that much softer.
  return stored(lesser(stiffness, spring.maxForce / abs(before)), before, stretchAfter(spring, remaining));
}

/** At the ends of the paths, once the change has acted for this time. */
function stretchAfter(spring: Joint, time: f64): f64 {
  const a = anchorAfter(bodies.at(spring.a), spring.localA, time);
  return norm(sub(a, anchorAfter(bodies.at(spring.b), spring.localB, time))) - spring.length;
}

/** A body that has no share in the impact has the first solver body, which is still. */
function anchorAfter(body: Body, local: v128, time: f64): v128 {
  const solved = solverBodies.at(body.solverBody);
  const arm = rotated(local, direction(body.angle + time * solved.spinChange));
  return plus(add(body.position, arm), solved.change, time);
}
