// Holds the bodies of a jointed impact to the energy that it left them, and to their momentum and angular momentum.
import { measure, poseJoint, spareRow } from "../hold/joint-rows.ts";
import { bodyOfMover, movers } from "../hold/mover.ts";
import { clamp } from "../scalar.ts";
import { Body, DYNAMIC, kineticEnergy } from "../state/body.ts";
import { endBody, Joint, JointKind, joints } from "../state/joint.ts";
import { NONE } from "../state/world.ts";
import { clear } from "../world/list.ts";
import { changeEndVelocity } from "./bounce.ts";

/** Of the batch's bodies at the ends of their paths: kinetic, in the applied forces, and in springs. */
export function energyAtEnd(): f64 {
  for (let index = 1; index < movers.length; index++)
    movers.at(index).dx = movers.at(index).dy = movers.at(index).turn = 0;
  let energy: f64 = 0;
  for (let index = 1; index < movers.length; index++) {
    const body = bodyOfMover(index);
    if (!body.is(DYNAMIC)) continue;
    energy +=
      kineticEnergy(body, body.vx, body.vy, body.spin) - (body.pullX * body.x + body.pullY * body.y) / body.invMass;
    if (body.invInertia > 0) energy -= (body.pullSpin * body.angle) / body.invInertia;
    for (let joint = body.firstJoint; joint !== NONE; joint = joints.at(joint).nextOf(body.index)) {
      energy += springShare(joints.at(joint));
    }
  }
  return energy;
}

/** A spring with both ends in the batch is met twice. */
function springShare(joint: Joint): f64 {
  if (joint.kind !== JointKind.Spring) return 0;
  poseJoint(joint, 0);
  const first = measure(joint, 0, spareRow);
  const second = joint.length > 0 ? 0 : measure(joint, 1, spareRow);
  const twice = isMember(endBody(joint.a)) && isMember(endBody(joint.b));
  return (twice ? 0.25 : 0.5) * joint.stiffness * (first * first + second * second);
}

function isMember(body: Body): bool {
  return body.mover !== 0 && body.is(DYNAMIC);
}

/** The batch as if it were one rigid body, at the ends of the paths. */
@unmanaged
class Whole {
  mass: f64;
  x: f64;
  y: f64;
  vx: f64;
  vy: f64;
  /** Infinite if some body cannot turn. */
  inertia: f64;
}

const whole = changetype<Whole>(memory.data(offsetof<Whole>()));

/** About the batch's centre of mass. Fills in `whole` on the way. */
export function angularMomentum(): f64 {
  clear<Whole>(whole);
  for (let index = 1; index < movers.length; index++) {
    const body = bodyOfMover(index);
    if (!body.is(DYNAMIC)) continue;
    whole.mass += 1 / body.invMass;
    const share = 1 / (body.invMass * whole.mass);
    whole.x += share * (body.x - whole.x);
    whole.y += share * (body.y - whole.y);
    whole.vx += share * (body.vx - whole.vx);
    whole.vy += share * (body.vy - whole.vy);
  }
  let momentum: f64 = 0;
  for (let index = 1; index < movers.length; index++) {
    const body = bodyOfMover(index);
    if (!body.is(DYNAMIC)) continue;
    const x = body.x - whole.x;
    const y = body.y - whole.y;
    whole.inertia += (x * x + y * y) / body.invMass + 1 / body.invInertia;
    momentum += (x * body.vy - y * body.vx) / body.invMass + (body.invInertia > 0 ? body.spin / body.invInertia : 0);
  }
  return momentum;
}

/** Restores the angular momentum, and takes any excess of energy from the motion of the parts against the whole. */
export function conserve(energy: f64, momentum: f64, anchored: bool, left: f64): void {
  const present = angularMomentum();
  if (anchored) whole.vx = whole.vy = 0;
  const spin = anchored ? 0 : present / whole.inertia;
  const wantedSpin = anchored ? 0 : momentum / whole.inertia;
  const excess = energyAtEnd() - energy + 0.5 * (momentum * wantedSpin - present * spin);
  let inner: f64 = 0;
  for (let index = 1; index < movers.length; index++) {
    const body = bodyOfMover(index);
    inner += kineticEnergy(body, innerVx(body, spin), innerVy(body, spin), body.spin - spin);
  }
  const change = inner > 0 ? sqrt(clamp(1 - excess / inner, 0, 1)) - 1 : 0;
  const turn = wantedSpin - spin;
  for (let index = 1; index < movers.length; index++) {
    const body = bodyOfMover(index);
    if (!body.is(DYNAMIC)) continue;
    const dvx = change * innerVx(body, spin) - turn * (body.y - whole.y);
    const dvy = change * innerVy(body, spin) + turn * (body.x - whole.x);
    changeEndVelocity(body, dvx, dvy, body.invInertia > 0 ? change * (body.spin - spin) + turn : 0, left);
  }
}

function innerVx(body: Body, spin: f64): f64 {
  return body.vx - whole.vx + spin * (body.y - whole.y);
}

function innerVy(body: Body, spin: f64): f64 {
  return body.vy - whole.vy - spin * (body.x - whole.x);
}
