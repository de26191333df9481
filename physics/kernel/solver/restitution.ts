// What a speculative contact did to an approach is an impact. It is reported, and given its rebound after the substeps.
import { pressing, reboundOf, restingSpeed } from "../narrowphase/roles.ts";
import { greater, lesser } from "../scalar.ts";
import { RESTITUTION_PASSES, SLOP } from "../tolerances.ts";
import { add, both, dot, mul, sub } from "../vector.ts";
import { bodies, forgetJointForces, sizeOf } from "../world/body.ts";
import { BOUNCES, Contact, Form, LANDED, openingSpeed } from "../world/contact.ts";
import { mergeImpact, noteImpact } from "../world/journal.ts";
import { world } from "../world/world.ts";
import { islands } from "./island.ts";
import { StepContext } from "./softness.ts";
import { SolverBody } from "./solver-body.ts";
import { getLane, getPair, setLane, WideFace } from "./wide.ts";

/** How much less a unit impulse opens a corner by, as friction holds back the turn that it gives. */
function heldByFriction(lane: usize, levers: v128, a: SolverBody, b: SolverBody): f64 {
  const arms = getPair(lane, offsetof<WideFace>("armA"));
  const slip = abs(dot(mul(levers, arms), f64x2(a.invInertia, b.invInertia)));
  const toStick = slip * getLane(lane, offsetof<WideFace>("tangentMass"));
  return slip * lesser(toStick, getLane(lane, offsetof<WideFace>("friction")));
}

/** The separations are those after the last substep. The bodies still have the tick's start. True if it will rebound. */
export function land(
  contact: Contact,
  lane: usize,
  form: Form,
  a: SolverBody,
  b: SolverBody,
  separation: f64,
  secondSeparation: f64,
  step: StepContext,
): bool {
  const bodyA = bodies.at(contact.a);
  const bodyB = bodies.at(contact.b);
  const acceleration = pressing(contact, bodyA, bodyB);
  const total = getLane(lane, offsetof<WideFace>("totalImpulse"));
  const resting = restingSpeed(contact, bodyA, bodyB);
  const maxSeparation = greater(lesser(separation, secondSeparation), 0) + SLOP * sizeOf(bodyA, bodyB);
  let fastest: f64 = 0;
  let impulse: f64 = 0;
  let rebound: f64 = 0;
  for (let point = 0; point < <i32>contact.count; point++) {
    const second = point === 1;
    const startSpeed = -openingSpeed(contact, bodyA, bodyB, second);
    if (startSpeed <= resting || (second ? secondSeparation : separation) > maxSeparation) continue;
    // The lane's geometry has turned with the bodies, and the rebound acts along that.
    const leversAt = second ? offsetof<WideFace>("secondLeverA") : offsetof<WideFace>("leverA");
    const levers = form === Form.Round ? both(0) : getPair(lane, leversAt);
    const linear = dot(sub(a.velocity, b.velocity), getPair(lane, offsetof<WideFace>("nx")));
    const closing = greater(linear + dot(levers, f64x2(a.spin, -b.spin)), 0);
    // The clock is half a substep behind the solver's poses.
    const endGap = greater((second ? secondSeparation : separation) + 0.5 * step.substep * closing, 0);
    const fall = greater((second ? contact.secondSeparation : contact.separation) - endGap, 0);
    const mass = getLane(lane, second ? offsetof<WideFace>("secondMass") : offsetof<WideFace>("normalMass"));
    const free = sqrt(startSpeed * startSpeed + 2 * acceleration * fall);
    // If something else slowed the bodies first, this contact gives back only what it took.
    const speed = lesser(free, total * (1 / mass - heldByFriction(lane, levers, a, b)) + closing);
    const restitution = contact.is(BOUNCES) ? reboundOf(contact, bodyA, bodyB, speed) : 0;
    if (restitution > 0) {
      const field = second ? offsetof<WideFace>("secondSeparation") : offsetof<WideFace>("separation");
      setLane(lane, field, -restitution * speed * step.substep);
      rebound = restitution;
    }
    // A point that already carried a force transmits or ends an earlier impact, and is not a new one.
    if (speed <= fastest || (second ? contact.secondForce : contact.normalForce) > 0) continue;
    fastest = speed;
    const weight = mass * acceleration * greater(world.dt - (2 * fall) / (startSpeed + free), 0);
    impulse = greater(total + mass * closing - weight, mass * speed);
  }
  if (fastest > 0 && world.bounceOn) {
    const note = noteImpact(contact, add(bodyA.position, a.shift));
    note.speed = fastest;
    note.impulse = (1 + rebound) * impulse;
    note.energyLost = 0.5 * impulse * fastest * (1 - rebound * rebound);
    mergeImpact(0);
  }
  if (rebound === 0) {
    contact.flags |= LANDED;
    return false;
  }
  const island = islands.at((a.invMass > 0 ? bodyA : bodyB).island);
  island.restitution = greater(island.restitution, rebound);
  step.lastReboundTile = step.tile + RESTITUTION_PASSES;
  // The contact drops its force. If the joints kept their answer to that, their warm start would throw the link back at it.
  if (a.invMass > 0) forgetJointForces(bodyA);
  if (b.invMass > 0) forgetJointForces(bodyB);
  return true;
}
