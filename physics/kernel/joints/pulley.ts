// A pulley: a limit on a's distance from one world point, plus the ratio times b's from another. Each end stops short of
// its point, where the rope would have no direction.
import { greater, length, lesser } from "../scalar.ts";
import { MAX_PULLEY_CLEARANCE } from "../tolerances.ts";
import { both, norm, scaled, sub, unit } from "../vector.ts";
import { Body, bodies, DYNAMIC } from "../world/body.ts";
import { world } from "../world/world.ts";
import { anchors, measureRow } from "./axes.ts";
import { Joint } from "./joint.ts";
import { limit } from "./row.ts";
import { addRow, SolverJoint } from "./solver-joint.ts";

/** A body stops at its own size from the pulley, unless that is much of the rope. */
function clearanceOf(end: Body, pulley: Joint): f64 {
  const most = end.is(DYNAMIC) ? MAX_PULLEY_CLEARANCE * pulley.length : 0;
  return lesser(end.minExtent, most);
}

export function addPulleyRows(joint: SolverJoint): void {
  limit(addRow(joint, joint.span), -Infinity, 0);
  for (let end = 0; end < 2; end++)
    limit(addRow(joint, joint.span), clearanceOf(bodies.at(joint.joint.body(end)), joint.joint), Infinity);
}

export function measurePulley(joint: SolverJoint): void {
  const pulley = joint.joint;
  const groundA = f64x2(pulley.groundAX, pulley.groundAY);
  const groundB = f64x2(pulley.groundBX, pulley.groundBY);
  const sideA = sub(anchors.a, groundA);
  const sideB = sub(anchors.b, groundB);
  const nowA = norm(sideA);
  const nowB = norm(sideB);
  const aheadA = norm(sub(anchors.aheadA, groundA));
  const aheadB = norm(sub(anchors.aheadB, groundB));
  const alongA = unit(sideA, nowA);
  const alongB = unit(sideB, nowB);
  const length = pulley.length;
  const ratio = pulley.ratio;
  measureRow(joint, 0, alongA, scaled(alongB, ratio), nowA + ratio * nowB - length, aheadA + ratio * aheadB - length);
  measureRow(joint, 1, alongA, both(0), nowA, aheadA);
  measureRow(joint, 2, both(0), alongB, nowB, aheadB);
}

/** In radians a second: the fastest that an arm or a side of the rope may turn in the coming tick. */
export function swingOfPulley(pulley: Joint, a: Body, b: Body): f64 {
  return greater(
    swingOfSide(pulley, a, norm(pulley.localA), pulley.groundAX, pulley.groundAY),
    swingOfSide(pulley, b, norm(pulley.localB), pulley.groundBX, pulley.groundBY),
  );
}

function swingOfSide(pulley: Joint, end: Body, arm: f64, x: f64, y: f64): f64 {
  const speed = length(end.vx, end.vy);
  const shortest = greater(length(end.x - x, end.y - y) - arm - speed * world.dt, clearanceOf(end, pulley));
  return greater(arm > 0 ? abs(end.spin) : 0, shortest > 0 ? speed / shortest : 0);
}
