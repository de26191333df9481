// Factors the joints of narrow loops, by the frontal method. In a tree, a joint changes the inverse mass of one body. In a loop it
// couples all the bodies of the front, which have had some of their joints and not yet all. Those share one dense matrix.
import { greater } from "../scalar.ts";
import { StepContext } from "../solver/softness.ts";
import { LOOP_FREQUENCY, MAX_FRONT, TAUT_DRIFT_RATE } from "../tolerances.ts";
import { add, dot, dots, plus, scaled, times, xOf, yOf } from "../vector.ts";
import { clear, copy, LIST, List } from "../world/list.ts";
import { NONE } from "../world/world.ts";
import { Articulation } from "./articulation.ts";
import { MAX_ROWS } from "./joint.ts";
import { Link } from "./link.ts";
import { along, Gain, gains, JointRow, RowState, setPivot } from "./row.ts";
import { invMassAlong, SolverJoint, solverJoints } from "./solver-joint.ts";

/** The inverse mass between two slots: the later one's velocity and spin, for a unit of x, of y and of torque on the earlier. */
@unmanaged
class Block {
  byX: v128;
  byY: v128;
  byTorque: v128;
  spinByImpulse: v128;
  spinByTorque: f64;
  padding: f64;
}

/** Only their storage is used. The front has each slot's link, and its gain for the row in hand. */
const matrix = changetype<List<Block>>(memory.data(LIST));
const front = changetype<List<Gain>>(memory.data(LIST));
/** A bit for each slot that has a link. */
let taken = 0;

function blockOf(later: i32, earlier: i32): Block {
  return matrix.at(later * MAX_FRONT + earlier);
}

function blockBetween(slot: i32, other: i32): Block {
  return blockOf(max(slot, other), min(slot, other));
}

/** Once a tick. A joint is a spring, with a damper beside it that lets its stretch go back at TAUT_DRIFT_RATE. */
export function prepareLoops(tree: Articulation, islandMass: f64, step: StepContext): void {
  tree.loopCompliance = (TAUT_DRIFT_RATE * step.rate) / (islandMass * LOOP_FREQUENCY * LOOP_FREQUENCY);
  matrix.reserve(MAX_FRONT * MAX_FRONT);
  front.reserve(MAX_FRONT);
  tree.firstGain = gains.length;
  gains.resize(gains.length + MAX_ROWS * (MAX_FRONT - 2) * (tree.firstSoft - tree.firstLoop));
  for (let index = tree.firstLoop; index < tree.firstSoft; index++) {
    const joint = solverJoints.at(index);
    joint.a.slot = joint.b.slot = NONE;
    joint.a.lastLoopJoint = joint.b.lastLoopJoint = index;
  }
}

/** An angle gives as much as a distance would at the end of the joint's span. */
function complianceOf(row: JointRow, joint: SolverJoint, tree: Articulation): f64 {
  const scale = row.span / joint.span;
  return tree.loopCompliance * scale * scale;
}

/** Before each substep, while the rows have the last one's impulses. */
export function noteStretches(tree: Articulation): void {
  for (let index = tree.firstLoop; index < tree.firstSoft; index++) {
    const joint = solverJoints.at(index);
    for (let at = 0; at < joint.rowCount; at++) {
      const row = joint.row(at);
      row.fullStretch = (-row.impulse * complianceOf(row, joint, tree)) / TAUT_DRIFT_RATE;
    }
  }
}

/** Follows the factoring of the trees that hang from the loops. */
export function factorLoops(tree: Articulation, compliance: f64): void {
  let next = tree.firstGain;
  for (let index = tree.firstLoop; index < tree.firstSoft; index++) {
    const joint = solverJoints.at(index);
    if (joint.a.slot === NONE) enter(joint.a);
    if (joint.b.slot === NONE) enter(joint.b);
    for (let at = 0; at < joint.rowCount; at++) {
      const row = joint.row(at);
      if (row.idle) continue;
      row.firstGain = next;
      row.endGain = next = findGains(joint, row, next);
      // A motor that gave way would creep, as it has no position to go back to.
      const elastic = row.state === RowState.Driving ? 0 : complianceOf(row, joint, tree);
      const give = greater(elastic, compliance * invMassAlong(joint, row));
      setPivot(row, along(row, row.gainA, row.gainB, row.angularGain), give);
      eliminate(row.invPivot);
    }
    if (joint.a.lastLoopJoint === index) leave(joint.a);
    if (joint.b.lastLoopJoint === index) leave(joint.b);
  }
}

/** A body comes in with the inverse mass that its trees have left it, and coupled to no other. */
function enter(link: Link): void {
  const slot = ctz(~taken);
  assert(slot < MAX_FRONT, "the front is wider than its order said");
  link.slot = slot;
  front.at(slot).link = link;
  taken |= 1 << slot;
  for (let others = taken; others !== 0; others &= others - 1) clear<Block>(blockBetween(slot, ctz(others)));
  const own = blockOf(slot, slot);
  own.byX = link.byX;
  own.byY = link.byY;
  own.byTorque = own.spinByImpulse = link.byTorque;
  own.spinByTorque = link.spinByTorque;
}

function leave(link: Link): void {
  taken ^= 1 << link.slot;
  link.slot = NONE;
}

/** Adds what an impulse and a torque on the slot `pushed` give to the slot `moved`. */
// @inline
function addResponse(gain: Gain, moved: i32, pushed: i32, impulse: v128, torque: f64): void {
  const block = blockBetween(moved, pushed);
  const velocity =
    moved > pushed
      ? plus(times(block.byX, block.byY, impulse), block.byTorque, torque)
      : plus(dots(block.byX, block.byY, impulse), block.spinByImpulse, torque);
  gain.velocity = add(gain.velocity, velocity);
  gain.spin += dot(moved > pushed ? block.spinByImpulse : block.byTorque, impulse) + block.spinByTorque * torque;
}

/** The row keeps those of its own two bodies, and the others go into `gains` from `next` on. Returns their end. */
function findGains(joint: SolverJoint, row: JointRow, next: i32): i32 {
  for (let slots = taken; slots !== 0; slots &= slots - 1) {
    const gain = front.at(ctz(slots));
    gain.velocity = f64x2.splat(0);
    gain.spin = 0;
    addResponse(gain, ctz(slots), joint.a.slot, row.linearA, xOf(row.angular));
    addResponse(gain, ctz(slots), joint.b.slot, row.linearB, yOf(row.angular));
    if (gain.link !== joint.a && gain.link !== joint.b) copy<Gain>(gains.at(next++), gain);
  }
  const a = front.at(joint.a.slot);
  const b = front.at(joint.b.slot);
  row.gainA = a.velocity;
  row.gainB = b.velocity;
  row.angularGain = f64x2(a.spin, b.spin);
  return next;
}

/** Takes from the matrix what the row now holds. */
function eliminate(invPivot: f64): void {
  for (let slots = taken; slots !== 0; slots &= slots - 1) {
    const velocity = scaled(front.at(ctz(slots)).velocity, -invPivot);
    const spin = -invPivot * front.at(ctz(slots)).spin;
    for (let laterSlots = slots; laterSlots !== 0; laterSlots &= laterSlots - 1) {
      const later = front.at(ctz(laterSlots));
      const block = blockOf(ctz(laterSlots), ctz(slots));
      block.byX = plus(block.byX, later.velocity, xOf(velocity));
      block.byY = plus(block.byY, later.velocity, yOf(velocity));
      block.byTorque = plus(block.byTorque, later.velocity, spin);
      block.spinByImpulse = plus(block.spinByImpulse, velocity, later.spin);
      block.spinByTorque += later.spin * spin;
    }
  }
}
