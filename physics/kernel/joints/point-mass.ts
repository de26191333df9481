// Tolerances are in sizes, so a jointed body with no shape takes a size from its joints. If they turn it, it also takes a little
// inertia, as with none it would stop them turning.
import { lesser } from "../scalar.ts";
import { POINT_GYRATION, POINT_SIZE } from "../tolerances.ts";
import { Body, bodies, POINT } from "../world/body.ts";
import { Numbers } from "../world/list.ts";
import { NONE } from "../world/world.ts";
import { deriveJoint, JointKind, jointOfEdge, nextJointEdge } from "./joint.ts";

/** For the bodies of one mechanism. The sizes from its last build must not count. */
export function sizePointMasses(found: Numbers<i32>): void {
  for (let index = 0; index < found.length; index++) {
    const body = bodies.at(found.get(index));
    if (body.firstShape === NONE) body.minExtent = Infinity;
  }
  for (let index = 0; index < found.length; index++) {
    const body = bodies.at(found.get(index));
    if (body.firstShape === NONE) takeSize(body);
  }
}

function takeSize(body: Body): void {
  let shortest = Infinity;
  let isTurned = false;
  for (let edge = body.firstJoint; edge !== NONE; edge = nextJointEdge(edge)) {
    const joint = jointOfEdge(edge);
    const span = deriveJoint(joint);
    if (span > 0) shortest = lesser(shortest, span);
    const hasArm = joint.a === body.index ? joint.hasArmA : joint.hasArmB;
    if (hasArm || joint.kind === JointKind.Weld || joint.kind === JointKind.Slider) isTurned = true;
  }
  const size = POINT_SIZE * (shortest < Infinity ? shortest : 1);
  body.minExtent = body.maxExtent = size;
  body.invInertia = isTurned && body.is(POINT) ? body.invMass / (POINT_GYRATION * size * size) : 0;
}
