// A pulley: a limit on a's distance from one world point, plus the ratio times b's from another.
import { norm, scaled, sub, unit } from "../vector.ts";
import { aim, anchors, setPosition } from "./axes.ts";
import { limit } from "./row.ts";
import { addRow, SolverJoint } from "./solver-joint.ts";

export function addPulleyRows(joint: SolverJoint): void {
  limit(addRow(joint, joint.span), -Infinity, 0);
}

export function measurePulley(joint: SolverJoint): void {
  const pulley = joint.joint;
  const groundA = f64x2(pulley.groundAX, pulley.groundAY);
  const groundB = f64x2(pulley.groundBX, pulley.groundBY);
  const sideA = sub(anchors.a, groundA);
  const sideB = sub(anchors.b, groundB);
  aim(joint.row(0), joint, unit(sideA, norm(sideA)), scaled(unit(sideB, norm(sideB)), pulley.ratio));
  const now = norm(sideA) + pulley.ratio * norm(sideB);
  const ahead = norm(sub(anchors.aheadA, groundA)) + pulley.ratio * norm(sub(anchors.aheadB, groundB));
  setPosition(joint.row(0), joint, now - pulley.length, ahead - pulley.length);
}
