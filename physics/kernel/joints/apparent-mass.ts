// A contact is only as stiff as its bodies are heavy, so a light foot or wheel would sink under the body that it carries.
// To contacts it therefore appears to have a share of the mass that its tree holds rigidly behind it. The tree is then
// given the impulses that they have found, and spreads them over the true masses.
import { direction, greater, lesser } from "../scalar.ts";
import { LENT_SHARE, MAX_BORROWING, MIN_LENDER } from "../tolerances.ts";
import { add, both, dot, plus, rotated, sub } from "../vector.ts";
import { Body, bodies } from "../world/body.ts";
import { copy, LIST, List } from "../world/list.ts";
import { Articulation } from "./articulation.ts";
import { isLink, Joint, JointKind } from "./joint.ts";
import { links } from "./link.ts";

/** A body together with all that is rigidly welded to it. */
@unmanaged
class Composite {
  /** From the body's own centre, in its frame. */
  centre: v128;
  mass: f64;
  inertia: f64;
  /** The joints across which it may lend. */
  joints: f64;
  padding: f64;
}

/** By body, while its mechanism is built. */
export const composites = changetype<List<Composite>>(memory.data(LIST));

export function beginComposite(body: Body): void {
  const composite = composites.at(body.index);
  composite.centre = both(0);
  composite.mass = 1 / body.invMass;
  composite.inertia = 1 / body.invInertia;
  composite.joints = 0;
  body.massShare = body.inertiaShare = 1;
}

function isRigid(joint: Joint): bool {
  return joint.kind === JointKind.Weld && !(joint.frequency > 0);
}

export function canLend(joint: Joint): bool {
  return isLink(joint) && !joint.closesLoop && (joint.kind === JointKind.Weld || joint.kind === JointKind.Hinge);
}

/** From a joint's anchor to the centre of a's composite, or else b's. */
function armOf(joint: Joint, ofA: bool): v128 {
  return sub(composites.at(ofA ? joint.a : joint.b).centre, ofA ? joint.localA : joint.localB);
}

/** The centre of the composite at a weld's other end, as a sees it, or else b. */
function centreSeenBy(joint: Joint, a: bool): v128 {
  const arm = rotated(armOf(joint, !a), direction(a ? -joint.restAngle : joint.restAngle));
  return add(a ? joint.localA : joint.localB, arm);
}

/** For the joints of a tree from the leaves inwards. */
export function gatherComposite(joint: Joint): void {
  const parent = composites.at(joint.rootedAtA ? joint.a : joint.b);
  const child = composites.at(joint.rootedAtA ? joint.b : joint.a);
  child.joints++;
  parent.joints += isRigid(joint) ? child.joints : 1;
  if (!isRigid(joint)) return;
  const offset = sub(centreSeenBy(joint, joint.rootedAtA), parent.centre);
  const share = child.mass / (parent.mass + child.mass);
  parent.centre = plus(parent.centre, offset, share);
  parent.inertia += child.inertia + share * parent.mass * dot(offset, offset);
  parent.mass += child.mass;
}

/** For the same joints, back outwards. True if one of its bodies appears heavier than it is. */
export function lendMass(joint: Joint): bool {
  if (isRigid(joint)) {
    const child = composites.at(joint.rootedAtA ? joint.b : joint.a);
    const centre = centreSeenBy(joint, !joint.rootedAtA);
    copy<Composite>(child, composites.at(joint.rootedAtA ? joint.a : joint.b));
    child.centre = centre;
  }
  return (i32(borrow(joint, true)) | i32(borrow(joint, false))) !== 0;
}

function borrow(joint: Joint, forA: bool): bool {
  const body = bodies.at(forA ? joint.a : joint.b);
  const lender = composites.at(forA ? joint.b : joint.a);
  if (lender.mass * body.invMass < MIN_LENDER) return false;
  const divisor = lender.joints / LENT_SHARE;
  const arm = isRigid(joint) ? composites.at(body.index).centre : armOf(joint, !forA);
  let invMass = divisor * (1 / lender.mass + dot(arm, arm) / lender.inertia);
  if (isRigid(joint)) body.inertiaShare = shareOf(body.inertiaShare, divisor / lender.inertia, body.invInertia);
  else {
    // Pushed beside a hinge, a body gives way by turning.
    const ownArm = forA ? joint.localA : joint.localB;
    invMass += (body.invInertia * dot(ownArm, ownArm)) / LENT_SHARE;
  }
  body.massShare = shareOf(body.massShare, invMass, body.invMass);
  return body.massShare * body.inertiaShare < 1;
}

function shareOf(share: f32, apparent: f64, own: f64): f32 {
  return own > 0 ? <f32>greater(lesser(share, apparent / own), 1 / MAX_BORROWING) : 1;
}

export function takeApparentMasses(tree: Articulation): void {
  for (let index = tree.firstLink; index < tree.endTreeLinks; index++) {
    const link = links.at(index);
    const solved = link.body;
    if (solved.invMass === 0) continue;
    link.freeVelocity = solved.velocity;
    link.freeSpin = solved.spin;
    solved.invMass *= bodies.at(solved.body).massShare;
    solved.invInertia *= bodies.at(solved.body).inertiaShare;
  }
}

/** Each body gets the velocity that the impulses meanwhile would have given it alone. */
export function restoreMasses(tree: Articulation): void {
  for (let index = tree.firstLink; index < tree.endTreeLinks; index++) {
    const link = links.at(index);
    const solved = link.body;
    if (solved.invMass === 0) continue;
    const body = bodies.at(solved.body);
    solved.velocity = plus(solved.velocity, sub(solved.velocity, link.freeVelocity), 1 / <f64>body.massShare - 1);
    solved.spin += (solved.spin - link.freeSpin) * (1 / <f64>body.inertiaShare - 1);
    solved.invMass /= body.massShare;
    solved.invInertia /= body.inertiaShare;
  }
}
