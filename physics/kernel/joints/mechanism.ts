// A mechanism is the joints that dynamic bodies connect. Those that form trees are solved exactly, from the leaves
// inwards. So are those of narrow loops, with a little give. The loops of a wide mesh would cost too much, and are soft.
// What is not dynamic closes no loop, so a bridge between two banks is a tree.

import { MAX_CLUSTER_LINKS, MAX_IMPACT_LINKS } from "../tolerances.ts";
import { findRoot } from "../union-find.ts";
import { Body, bodies, CROWDED, DYNAMIC, JOINTED } from "../world/body.ts";
import { note } from "../world/changes.ts";
import { LIST, List, Numbers } from "../world/list.ts";
import { isMarked, mark, unmark, VISITED } from "../world/marks.ts";
import { NONE, world } from "../world/world.ts";
import { beginComposite, canLend, composites, gatherComposite, lendMass } from "./apparent-mass.ts";
import { orderLoops } from "./frontal-order.ts";
import {
  deriveJoint,
  isLink,
  JOINT_ENDS,
  Joint,
  JointKind,
  jointOfEdge,
  joints,
  mayBeExact,
  nextJointEdge,
} from "./joint.ts";
import { sizePointMasses } from "./point-mass.ts";
import { countSoftPulls, soften } from "./soften.ts";

@unmanaged
export class Mechanism {
  /** Its run of `jointOrder`: the trees, leaves first, then the exact loops, and then the soft joints. */
  first: i32;
  firstLoop: i32;
  firstSoft: i32;
  end: i32;
  /** Its body of lowest index. */
  firstBody: i32;
  /** Its joints between two dynamic bodies. */
  links: i32;
  /** The bodies that follow its joints in `jointOrder`. Only a _free_ one has any: it is small, firm and not tied to the ground. */
  members: i32;
  /** Of all its bodies, and of one on average. */
  mass: f32;
  meanMass: f32;
  /** One of its bodies appears heavier than it is. */
  lends: bool;
  /** One of its soft joints is no spring. */
  hasMesh: bool;

  /** Its joints with the ground. */
  @inline get ties(): i32 {
    return this.end - this.first - this.links;
  }
  /** It is tied to the ground twice, so it may be pulled straight. */
  @inline mayBeTaut(): bool {
    return this.ties > 1;
  }
  /** The straight paths after an event cannot follow the shortest bridge as it snaps taut. */
  @inline isCrowd(): bool {
    return this.links > (this.mayBeTaut() ? 0 : MAX_CLUSTER_LINKS);
  }
}

/** Both keep what has been replaced, until that is at least half of them. */
export const mechanisms = changetype<List<Mechanism>>(memory.data(LIST));
export const jointOrder = changetype<Numbers<i32>>(memory.data(LIST));

/** Bodies whose mechanisms are to be built anew, with repeats. */
const outdated = changetype<Numbers<i32>>(memory.data(LIST));
/** The bodies and joints of the mechanism being built. */
const found = changetype<Numbers<i32>>(memory.data(LIST));
const foundJoints = changetype<Numbers<i32>>(memory.data(LIST));
/** By body: how many joints it has that are still to be placed, and could be exact. */
const degrees = changetype<Numbers<i32>>(memory.data(LIST));
/** By body, for union-find. */
const parents = changetype<Numbers<i32>>(memory.data(LIST));
const leaves = changetype<Numbers<i32>>(memory.data(LIST));

/** A body that an edit has just jointed has none yet. Its contacts are seen again once it has. */
export function mechanismOf(body: Body): Mechanism | null {
  const isJointed = (body.flags & (DYNAMIC | JOINTED)) === (DYNAMIC | JOINTED);
  return isJointed && <u32>body.mechanism < <u32>mechanisms.length ? mechanisms.at(body.mechanism) : null;
}

/** Whether it is part of a cloth or a jelly: a mechanism with enough soft joints to be a crowd. */
export function isInSoftBody(body: Body): bool {
  const mechanism = mechanismOf(body);
  return mechanism ? mechanism.end - mechanism.firstSoft > MAX_CLUSTER_LINKS : false;
}

/** The mechanisms at its ends are built anew when the edits end. */
export function outdateMechanisms(joint: Joint): void {
  for (let end = 0; end < JOINT_ENDS; end++) {
    note(bodies, joint.body(end));
    bodies.at(joint.body(end)).mechanism = NONE;
    outdated.push(joint.body(end));
  }
}

export function buildMechanisms(): void {
  if (outdated.length === 0) return;
  degrees.reserve(bodies.length);
  parents.reserve(bodies.length);
  composites.reserve(bodies.length);
  if (jointOrder.length > 6 * joints.length) {
    mechanisms.length = jointOrder.length = 0;
    for (let index = 0; index < joints.length; index++)
      if (joints.at(index).entity !== NONE) outdateMechanisms(joints.at(index));
  }
  for (let index = 0; index < outdated.length; index++) {
    const body = bodies.at(outdated.get(index));
    if (body.is(DYNAMIC) && body.is(JOINTED) && body.mechanism === NONE) build(body);
  }
  outdated.length = 0;
}

/** Fills `found` and `foundJoints`, breadth first. Returns the lowest of the bodies. */
function findMechanism(start: i32): i32 {
  const seen = ++world.stamps;
  let lowest = start;
  found.length = foundJoints.length = 0;
  found.push(start);
  mark(start, VISITED);
  for (let index = 0; index < found.length; index++) {
    lowest = min(lowest, found.get(index));
    note(bodies, found.get(index));
    for (let edge = bodies.at(found.get(index)).firstJoint; edge !== NONE; edge = nextJointEdge(edge)) {
      const joint = jointOfEdge(edge);
      if (joint.stamp === seen) continue;
      note(joints, edge >> 2);
      joint.stamp = seen;
      joint.degree = 0;
      joint.cut = joint.isFrontal = false;
      foundJoints.push(edge >> 2);
      for (let end = 0; end < JOINT_ENDS; end++) {
        if (!bodies.at(joint.body(end)).is(DYNAMIC) || isMarked(joint.body(end), VISITED)) continue;
        mark(joint.body(end), VISITED);
        found.push(joint.body(end));
      }
    }
  }
  for (let index = 0; index < found.length; index++) unmark(found.get(index), VISITED);
  return lowest;
}

function build(start: Body): void {
  const mechanism = mechanisms.push();
  mechanism.first = jointOrder.length;
  // It is found again from a body that does not depend on where it was edited.
  mechanism.firstBody = findMechanism(findMechanism(start.index));
  mechanism.links = 0;
  mechanism.hasMesh = false;
  sizePointMasses(found);
  for (let index = 0; index < found.length; index++) enlist(bodies.at(found.get(index)));
  let mass: f64 = 0;
  for (let index = 0; index < found.length; index++) mass += 1 / bodies.at(found.get(index)).invMass;
  mechanism.mass = <f32>mass;
  mechanism.meanMass = <f32>(mass / <f64>found.length);

  const placed = ++world.stamps;
  let firm = 0;
  for (let index = 0; index < foundJoints.length; index++) {
    const joint = joints.at(foundJoints.get(index));
    deriveJoint(joint);
    firm += i32(!joint.isElastic() && joint.kind !== JointKind.Rope);
    if (isLink(joint)) mechanism.links++;
    else if (mayBeExact(joint)) place(joint, bodies.at(joint.a).is(DYNAMIC), placed);
  }
  removeLeaves(placed);
  mechanism.firstLoop = jointOrder.length;
  if (!orderLoops(found, jointOrder, placed)) {
    cutLoops(placed);
    removeLeaves(placed);
    mechanism.firstLoop = jointOrder.length;
  }
  mechanism.firstSoft = jointOrder.length;
  for (let index = 0; index < foundJoints.length; index++) {
    const joint = joints.at(foundJoints.get(index));
    if (joint.stamp === placed) continue;
    jointOrder.push(foundJoints.get(index));
    if (!joint.isElastic()) mechanism.hasMesh = true;
  }
  mechanism.end = jointOrder.length;
  // Its first contacts are sized up before it has an island.
  for (let index = 0; mechanism.isCrowd() && index < found.length; index++)
    bodies.at(found.get(index)).flags |= CROWDED;
  // Bodies on a spring or a rope can each go their own way.
  const isFree = mechanism.links === foundJoints.length && firm >= found.length - 1 && firm <= MAX_IMPACT_LINKS;
  mechanism.members = isFree ? found.length : 0;
  for (let index = 0; index < mechanism.members; index++) jointOrder.push(found.get(index));
  for (let index = 0; index < found.length; index++) countSoftPulls(bodies.at(found.get(index)));
  for (let index = mechanism.firstSoft; index < mechanism.end; index++) soften(joints.at(jointOrder.get(index)));
  lendMasses(mechanism);
  found.length = foundJoints.length = 0;
}

function enlist(body: Body): void {
  body.mechanism = mechanisms.length - 1;
  beginComposite(body);
  let all = 0;
  let degree = 0;
  for (let edge = body.firstJoint; edge !== NONE; edge = nextJointEdge(edge)) all++;
  for (let edge = body.firstJoint; edge !== NONE; edge = nextJointEdge(edge)) {
    const joint = jointOfEdge(edge);
    joint.degree = <u16>min(max(<i32>joint.degree, all), u16.MAX_VALUE);
    degree += i32(isLink(joint) && mayBeExact(joint));
  }
  degrees.set(body.index, degree);
  if (degree === 1) leaves.push(body.index);
}

function place(joint: Joint, rootedAtA: bool, placed: u32): void {
  joint.stamp = placed;
  joint.rootedAtA = rootedAtA;
  joint.closesLoop = false;
  jointOrder.push(joints.indexOf(joint));
}

function removeLeaves(placed: u32): void {
  for (let index = 0; index < leaves.length; index++) removeLeaf(bodies.at(leaves.get(index)), placed);
  leaves.length = 0;
}

/**
 * For a wide mesh. Soft welds would shake each other apart. So where there is one, a spanning forest of the loops stays exact, and
 * only the rest is soft. An exact joint would take the load of the soft ones beside it, so one that can break is always cut.
 */
function cutLoops(placed: u32): void {
  for (let index = 0; index < found.length; index++) parents.set(found.get(index), found.get(index));
  let welded = false;
  // Welds come first.
  for (let pass = 0; pass < 2; pass++) {
    for (let index = 0; index < foundJoints.length; index++) {
      const joint = joints.at(foundJoints.get(index));
      if (joint.stamp === placed || !mayBeExact(joint) || i32(joint.kind !== JointKind.Weld) !== pass) continue;
      if (pass === 0 && !joint.canBreak) welded = true;
      const rootA = findRoot(parents, joint.a);
      const rootB = findRoot(parents, joint.b);
      joint.cut = !welded || joint.canBreak || rootA === rootB;
      if (joint.cut) {
        loseJoint(joint.a);
        loseJoint(joint.b);
      } else parents.set(rootA, rootB);
    }
  }
}

function lendMasses(mechanism: Mechanism): void {
  mechanism.lends = false;
  for (let index = mechanism.first; index < mechanism.firstSoft; index++) {
    const joint = joints.at(jointOrder.get(index));
    if (canLend(joint)) gatherComposite(joint);
  }
  for (let index = mechanism.firstSoft - 1; index >= mechanism.first; index--) {
    const joint = joints.at(jointOrder.get(index));
    if (canLend(joint) && lendMass(joint)) mechanism.lends = true;
  }
}

function loseJoint(body: i32): void {
  degrees.set(body, degrees.get(body) - 1);
  if (degrees.get(body) === 1) leaves.push(body);
}

/** Places the one joint that the body has left, which may make a leaf of its other end. */
function removeLeaf(body: Body, placed: u32): void {
  assert(degrees.get(body.index) <= 1, "a leaf has several joints left");
  for (let edge = body.firstJoint; edge !== NONE; edge = nextJointEdge(edge)) {
    const joint = jointOfEdge(edge);
    if (joint.stamp === placed || !mayBeExact(joint)) continue;
    const parent = joint.a + joint.b - body.index;
    place(joint, parent === joint.a, placed);
    loseJoint(parent);
  }
}
