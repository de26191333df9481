// Builds the rows of an impact that is more than a plain bounce: its own contacts, and then, spreading outwards, the joints
// and loaded contacts of the bodies involved. So a flipper hits like a flipper, and a ball bounces on a resting box.
import { isRigidInImpact } from "../joints/distance.ts";
import { Joint, jointOfEdge, nextJointEdge } from "../joints/joint.ts";
import { beginSolverJoints } from "../joints/solver-joint.ts";
import { collide, setEnds } from "../narrowphase/collide.ts";
import { bearsWeight } from "../narrowphase/roles.ts";
import { greater } from "../scalar.ts";
import { addSolverBody, bodyAt, SolverBody, solverBodies } from "../solver/solver-body.ts";
import {
  DEAD_ZONE,
  FLUSH,
  MAX_IMPACT_BODIES,
  MAX_IMPACT_COST,
  MAX_IMPACT_LINKS,
  MAX_IMPACT_SPRUNG,
  MAX_LIMB_COST,
  MAX_RATTLING_BODIES,
  MAX_SPECULATIVE_TRAVEL,
  MIN_TIME_SHARE,
  SLOP,
} from "../tolerances.ts";
import { negated, perpendicular, plus, rotated, scaled, sub } from "../vector.ts";
import { Body, bodies, DISC, DYNAMIC, HEAPED, JOINTED, LEANING, MOVABLE, sizeOf } from "../world/body.ts";
import { Contact, contactOfEdge, INERT, nextEdge } from "../world/contact.ts";
import { NONE, world } from "../world/world.ts";
import { forgetFactors } from "./direct.ts";
import { closingSpeed, impactContacts, isGhost } from "./impact-contact.ts";
import { addJointRows, impactJoints, jointRows } from "./joint-rows.ts";
import { motors } from "./motors.ts";
import { addRow, aim, rows } from "./rows.ts";
import { firstStruck, nextStruck, rattles, struck, wasStruck } from "./struck.ts";

const support = changetype<Contact>(memory.data(offsetof<Contact>(), 8));

/** A body as it is at this moment. */
function enlist(body: Body, remaining: f64): SolverBody {
  if (body.solverBody !== 0 || !body.is(MOVABLE)) return solverBodies.at(body.solverBody);
  const added = addSolverBody(body);
  added.velocity = body.velocityAt(remaining);
  added.lastVelocity = added.velocity;
  added.spin = added.lastSpin = body.spinAt(remaining);
  added.shift = sub(body.positionAt(remaining), body.position);
  added.turn = body.angleAt(remaining) - body.angle;
  return added;
}

/** True if the rows hold all that acts on the bodies, apart from the applied forces. */
export function gatherRows(remaining: f64, withSupports: bool): bool {
  for (let index = 0; index < impactContacts.length; index++) {
    const contact = impactContacts.at(index);
    contact.firstRow = rows.length;
    addContactRows(contact, contact.rebound, FLUSH, remaining);
    contact.endRow = rows.length;
  }
  const stamp = ++world.stamps;
  let complete = true;
  for (let index = 1; index < solverBodies.length; index++) {
    const body = bodyAt(index);
    if (!body.is(DYNAMIC)) continue;
    for (let edge = body.firstJoint; edge !== NONE; edge = nextJointEdge(edge)) {
      if (jointOfEdge(edge).stamp !== stamp) enlistJoint(jointOfEdge(edge), remaining);
      jointOfEdge(edge).stamp = stamp;
    }
    if (rattles(body)) addStruck(body, stamp, remaining);
    const supported = withSupports ? addSupports(body, remaining) : body.loadedContacts === 0;
    if (!supported || body.is(JOINTED | LEANING)) complete = false;
  }
  if (impactJoints.length > 0) addJointRows(remaining);
  return complete;
}

export function clearRows(): void {
  rows.length = impactJoints.length = jointRows.length = motors.length = 0;
  forgetFactors();
  beginSolverJoints(0);
}

/** A new path has to be swept, which it is not for a body that has had its last impact. */
function mayJoin(body: Body, most: i32, maxCost: f32): bool {
  if (body.solverBody !== 0 || !body.is(DYNAMIC)) return true;
  return solverBodies.length <= most && body.impactCost <= maxCost;
}

function enlistJoint(joint: Joint, remaining: f64): void {
  const carrier = bodies.at(joint.carrier);
  const most = joint.isElastic() ? MAX_IMPACT_SPRUNG : MAX_IMPACT_LINKS;
  if (carrier.is(DYNAMIC) || (joint.isElastic() && !isRigidInImpact(joint))) return;
  const maxCost = joint.isElastic() ? MAX_IMPACT_COST : MAX_LIMB_COST;
  if (!mayJoin(bodies.at(joint.a), most, maxCost) || !mayJoin(bodies.at(joint.b), most, maxCost)) return;
  enlist(bodies.at(joint.a), remaining);
  enlist(bodies.at(joint.b), remaining);
  enlist(carrier, remaining);
  impactJoints.push(changetype<usize>(joint));
}

/** False if a loaded contact with a dynamic body had to be left out. */
function addSupports(body: Body, remaining: f64): bool {
  let complete = true;
  for (let edge = body.firstEdge; edge !== NONE; edge = nextEdge(edge)) {
    const contact = contactOfEdge(edge);
    // A kick needs an impact of its own.
    if (contact.is(INERT) || contact.kick > 0) continue;
    const a = bodies.at(contact.a);
    const b = bodies.at(contact.b);
    const other = a === body ? b : a;
    if (other.is(DYNAMIC) && other.solverBody !== 0 && other.solverBody < body.solverBody) continue;
    if (isHit(contact.shapeA, contact.shapeB)) {
      addPathForce(contact, a, b);
      continue;
    }
    if ((rattles(a) || rattles(b)) && wasStruck(contact)) continue;
    // Unloaded neighbours wait their turn, as in a cradle. With restitution 0 that does not converge, so those join.
    const bears = bearsWeight(contact, a, b);
    if (!(bears || contact.restitution === 0) || !mayJoin(other, MAX_IMPACT_BODIES, MAX_IMPACT_COST)) {
      if (contact.totalForce() > 0) complete = false;
      continue;
    }
    setEnds(support, contact.shapeA, contact.shapeB, contact.a, contact.b);
    const isNear = addSupport(contact.friction, contact.surfaceSpeed, bears ? SLOP : DEAD_ZONE, remaining);
    if (isNear) addPathForce(contact, a, b);
    if (!isNear && other.is(DYNAMIC) && contact.totalForce() > 0) complete = false;
  }
  return complete;
}

/** Jointed bodies keep their paths through an impact, and those have the contact's force in them. */
function addPathForce(contact: Contact, a: Body, b: Body): void {
  if (((a.flags | b.flags) & (JOINTED | LEANING)) !== JOINTED || contact.totalForce() === 0) return;
  const row = addRow(solverBodies.at(a.solverBody), solverBodies.at(b.solverBody));
  row.linearB = rotated(f64x2(contact.totalForce(), contact.frictionForce), contact.normal);
  row.linearA = negated(row.linearB);
  row.angular = scaled(f64x2(-contact.armA, contact.armB), contact.frictionForce);
  row.angular = plus(row.angular, f64x2(-contact.leverA, contact.leverB), contact.normalForce);
  if (contact.count === 2)
    row.angular = plus(row.angular, f64x2(-contact.secondLeverA, contact.secondLeverB), contact.secondForce);
  row.mass = 0;
  row.inPaths = true;
}

/** What the body has hit before in this tick, and is still near, lets it come just that far in the rest of it. */
function addStruck(body: Body, stamp: u32, remaining: f64): void {
  const most = body.is(DISC | HEAPED) ? MAX_RATTLING_BODIES : MAX_IMPACT_BODIES;
  for (let index = firstStruck(body); index !== NONE; index = nextStruck(index, body)) {
    const pair = struck.at(index);
    const a = bodies.at(pair.a);
    const b = bodies.at(pair.b);
    if (pair.stamp === stamp || isHit(pair.shapeA, pair.shapeB) || !mayJoin(a === body ? b : a, most, MAX_IMPACT_COST))
      continue;
    pair.stamp = stamp;
    setEnds(support, pair.shapeA, pair.shapeB, pair.a, pair.b);
    const first = rows.length;
    addSupport(pair.friction, pair.surfaceSpeed, MAX_SPECULATIVE_TRAVEL, remaining);
    for (let at = first; at < rows.length; at++)
      rows.at(at).target -= rows.at(at).separation / greater(remaining, MIN_TIME_SHARE * world.dt);
  }
}

/** Adds the rows of `support`, whose ends are set. False if its shapes are over `margin` sizes apart, or it is a ghost. */
function addSupport(friction: f64, surfaceSpeed: f64, margin: f64, remaining: f64): bool {
  const a = bodies.at(support.a);
  const b = bodies.at(support.b);
  if (!collide(support, a, b, remaining, margin * sizeOf(a, b)) || isGhost(support, a, b, remaining)) return false;
  support.friction = friction;
  support.surfaceSpeed = surfaceSpeed;
  addContactRows(support, 0, margin, remaining);
  return true;
}

function isHit(shapeA: i32, shapeB: i32): bool {
  for (let index = 0; index < impactContacts.length; index++) {
    if (impactContacts.at(index).joins(shapeA, shapeB)) return true;
  }
  return false;
}

/** A row for each point within `margin` sizes, and one for friction. */
function addContactRows(contact: Contact, restitution: f64, margin: f64, remaining: f64): void {
  const bodyA = bodies.at(contact.a);
  const bodyB = bodies.at(contact.b);
  const a = enlist(bodyA, remaining);
  const b = enlist(bodyB, remaining);
  const first = rows.length;
  const normal = contact.normal;
  for (let point = 0; point < <i32>contact.count; point++) {
    const second = point === 1;
    const separation = second ? contact.secondSeparation : contact.separation;
    if (separation > margin * sizeOf(bodyA, bodyB)) continue;
    const row = addRow(a, b);
    aim(
      row,
      negated(normal),
      normal,
      second ? f64x2(-contact.secondLeverA, contact.secondLeverB) : f64x2(-contact.leverA, contact.leverB),
    );
    row.minImpulse = 0;
    row.separation = greater(separation, 0);
    row.restitution = restitution > 0 && closingSpeed(contact, bodyA, bodyB, second, remaining) > 0 ? restitution : 0;
  }
  if (contact.friction === 0 || rows.length === first) return;
  const row = addRow(a, b);
  const tangent = perpendicular(normal);
  aim(row, negated(tangent), tangent, f64x2(-contact.armA, contact.armB));
  row.normals = rows.length - 1 - first;
  row.friction = contact.friction;
  row.target = contact.surfaceSpeed;
}
