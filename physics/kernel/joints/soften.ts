// Soft joints are solved one after another, each as if it alone acted on its bodies. Where that is far from true, their forces
// lag behind their stretch and would drive a vibration, so they are softened by just enough to be stable.
import { greater, lesser } from "../scalar.ts";
import { MAX_LAG, MAX_MEETING, MAX_MESH_SHARING } from "../tolerances.ts";
import { both, dot, within } from "../vector.ts";
import { Body, bodies, DYNAMIC } from "../world/body.ts";
import { LIST, List } from "../world/list.ts";
import { NONE } from "../world/world.ts";
import { Joint, JointKind, jointOfEdge, mayBeExact, nextJointEdge } from "./joint.ts";

@unmanaged
class SoftPulls {
  /** How many soft joints pull at the body, or 0 unless a tree holds it too. */
  againstTree: f64;
  /** The sum of its shares in their corrections. */
  sharing: f64;
}

/** By body. */
const pulls = changetype<List<SoftPulls>>(memory.data(LIST));

/** For each body of a mechanism whose loops have been cut. */
export function countSoftPulls(body: Body): void {
  let count = 0;
  let sharing: f64 = 0;
  let held = false;
  for (let edge = body.firstJoint; edge !== NONE; edge = nextJointEdge(edge)) {
    const joint = jointOfEdge(edge);
    if (mayBeExact(joint)) held = true;
    else if (!joint.isElastic()) {
      count++;
      sharing += shareIn(joint, body);
    }
  }
  pulls.reserve(bodies.length);
  pulls.at(body.index).againstTree = held ? count : 0;
  pulls.at(body.index).sharing = sharing;
}

/** Then for each of its soft joints. */
export function soften(joint: Joint): void {
  const a = bodies.at(joint.a);
  const b = bodies.at(joint.b);
  joint.firmness = <f32>lesser(1, MAX_LAG / (1 + lagOf(a, b) + lagOf(b, a)));
  joint.massSplit = joint.isElastic() ? 1 : <f32>greater(greater(sharingOf(a), sharingOf(b)) / MAX_MESH_SHARING, 1);
}

/** The most of the joint's correction, in any direction, that falls to this body. */
function shareIn(joint: Joint, body: Body): f64 {
  const isA = joint.a === body.index;
  const other = bodies.at(isA ? joint.b : joint.a);
  const arm = isA ? joint.localA : joint.localB;
  const response = body.invMass + body.invInertia * dot(arm, arm);
  const actsOnTurn = joint.kind > JointKind.Spring && !joint.isFreeHinge;
  return greater(response / (response + other.invMass), actsOnTurn ? shareOfTurn(body, other) : 0);
}

function shareOfTurn(body: Body, other: Body): f64 {
  return body.invInertia > 0 ? body.invInertia / (body.invInertia + other.invInertia) : 0;
}

/** A hub with many spokes is moved by each in turn, and so goes round in circles unless its mass is split between them. */
function sharingOf(body: Body): f64 {
  return body.is(DYNAMIC) ? pulls.at(body.index).sharing : 0;
}

/** A body that a tree holds is heavier than a soft joint takes it to be. */
function lagOf(body: Body, other: Body): f64 {
  if (!body.is(DYNAMIC)) return 0;
  const share = greater(body.invMass / (body.invMass + other.invMass), shareOfTurn(body, other));
  return pulls.at(body.index).againstTree * share;
}

/**
 * A stretched pin pushes both bodies at one point, this share of the way from a's anchor to b's. Two points would make a couple,
 * which drives a loop that turns. Its force leans away from its stretch because a body gives by turning, so that body takes the torque.
 */
// @inline
export function meetingOf(joint: Joint, a: Body, b: Body): f64 {
  const ofA = a.invInertia * dot(joint.localA, joint.localA);
  const ofB = b.invInertia * dot(joint.localB, joint.localB);
  return ofA > 0 ? ofA / (ofA + ofB) : ofB > 0 ? 0 : 0.5;
}

/** Anchors that have been put far apart would make levers of any length. */
// @inline
export function gapToMeet(error: v128, span: f64): v128 {
  return within(error, both(MAX_MEETING * span));
}
