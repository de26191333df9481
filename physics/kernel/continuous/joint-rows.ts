// The joints' rows in an impact. All but stiff springs have finite forces, and pass nothing on. Motors are in motors.ts.

import { isRigidInImpact } from "../joints/distance.ts";
import { gearAngle } from "../joints/gear.ts";
import { isLink, Joint, JointKind } from "../joints/joint.ts";
import { addRows, measure } from "../joints/kinds.ts";
import { links, poseLinks } from "../joints/link.ts";
import { JointRow, lock } from "../joints/row.ts";
import { addSolverJoint, beginSolverJoints, SolverJoint, solverJoints } from "../joints/solver-joint.ts";
import { setWinchTime } from "../joints/winch.ts";
import { greater } from "../scalar.ts";
import { FLUSH, MIN_TIME_SHARE } from "../tolerances.ts";
import { LIST, List, Numbers } from "../world/list.ts";
import { world } from "../world/world.ts";
import { addMotor } from "./motors.ts";
import { addRow, aimAlong, rows } from "./rows.ts";

/** Ties a row of the impact to one side of a joint's row. */
@unmanaged
export class ImpactJointRow {
  /** It makes an angle a distance, so that one tolerance serves all rows in any unit. An upper limit's is negative. */
  scale: f64;
  /** The error that its path was going to end with. */
  oldError: f64;
  joint!: SolverJoint;
  source!: JointRow;
  row: i32;

  /** A limit is clear while this is above 0. */
  @inline error(): f64 {
    const source = this.source;
    return this.scale * (source.position - (source.isLocked() ? 0 : this.scale > 0 ? source.lower : source.upper));
  }
}

/** The addresses of the joints that share in the impact. */
export const impactJoints = changetype<Numbers<usize>>(memory.data(LIST));
export const jointRows = changetype<List<ImpactJointRow>>(memory.data(LIST));

export function addJointRows(remaining: f64): void {
  beginSolverJoints(impactJoints.length);
  for (let index = 0; index < impactJoints.length; index++) {
    const joint = addSolverJoint(changetype<Joint>(impactJoints.get(index)), false);
    addRows(joint, world.dt);
    for (let at = 0; at < joint.rowCount; at++) {
      const source = joint.row(at);
      if (source.stiffness > 0 && isRigidInImpact(joint.joint)) lock(source);
      if (source.isLocked() || source.lower > -Infinity) addSide(joint, source, 1);
      if (!source.isLocked() && source.upper < Infinity) addSide(joint, source, -1);
    }
  }
  setWinchTime(remaining);
  measureJointRows();
  setWinchTime(0);
  for (let index = 0; index < solverJoints.length; index++) {
    const joint = solverJoints.at(index);
    for (let at = 0; at < joint.rowCount; at++)
      if (!joint.row(at).isLocked() && joint.row(at).maxMotorImpulse > 0) addMotor(joint, at, remaining);
  }
  for (let index = 0; index < jointRows.length; index++) {
    const entry = jointRows.at(index);
    const joint = entry.joint;
    // A limit that is still some way off lets the joint come just that far in the rest of the tick.
    if (!entry.source.isLocked() && entry.error() > FLUSH * joint.span)
      rows.at(entry.row).target = -entry.error() / greater(remaining, MIN_TIME_SHARE * world.dt);
    // A spring to the ground holds only the position, in the projection. If it took the speed too, a trampoline would be dead.
    if (joint.kind === JointKind.Spring && !isLink(joint.joint)) rows.at(entry.row).mass = 0;
    if (joint.kind === JointKind.Gear)
      rows.at(entry.row).target = -entry.scale * gearAngle(joint.joint, 0, 0, joint.carrier.body.spin);
  }
}

function addSide(joint: SolverJoint, source: JointRow, sign: f64): void {
  const entry = jointRows.push();
  entry.scale = (sign * joint.span) / source.span;
  entry.joint = joint;
  entry.source = source;
  entry.row = rows.length;
  addRow(joint.a.body, joint.b.body).minImpulse = source.isLocked() ? -Infinity : 0;
}

/** At the solver bodies' present poses. */
export function measureJoints(): void {
  poseLinks(0, links.length, 0);
  for (let index = 0; index < solverJoints.length; index++) measure(solverJoints.at(index), 0);
}

/** Also aims the impact's rows along them. */
export function measureJointRows(): void {
  measureJoints();
  for (let index = 0; index < jointRows.length; index++) {
    const entry = jointRows.at(index);
    aimAlong(rows.at(entry.row), entry.source, entry.scale);
  }
}
