// A kinematic body cannot be stopped, and nor can a conveyor. Where one drives a body into what cannot give way, an impact has no
// solution, or one that fires the body out of the gap. The impact then goes on without it, and leaves it to the solver's soft contacts.
import { groundHingeOf } from "../joints/joint.ts";
import { kinematicSpeedOf } from "../joints/row.ts";
import { greater } from "../scalar.ts";
import { bodyAt, solverBodies } from "../solver/solver-body.ts";
import { MAX_KINEMATIC_LEVERAGE, STALL_LOAD } from "../tolerances.ts";
import { manhattan } from "../vector.ts";
import { bodies, CROWDED, CRUSHED, KINEMATIC } from "../world/body.ts";
import { ImpactRow, rows, shortfallOf } from "./rows.ts";

function drivenSpeedOf(row: ImpactRow): f64 {
  return (row.normals > 0 ? row.target : 0) - kinematicSpeedOf(row, row.a, row.b);
}

/** A lever may rightly be pushed near its hinge. */
function pushesLever(row: ImpactRow): bool {
  const hinge = groundHingeOf(bodies.at(row.a.body), bodies.at(row.b.body));
  return hinge !== null && ((bodies.at(hinge.a).flags | bodies.at(hinge.b).flags) & KINEMATIC) === 0;
}

/** After the first stage: whether the drives have done far more work than pushing the bodies along would take. */
export function isCrush(impactSpeed: f64): bool {
  let work: f64 = 0;
  let speed: f64 = 0;
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    const driven = drivenSpeedOf(row);
    if (driven === 0 || row.inPaths) continue;
    work += (row.impulse * driven) / (pushesLever(row) ? STALL_LOAD : 1);
    speed = greater(speed, greater(abs(driven), row.a.kinematicSpeed + row.b.kinematicSpeed));
  }
  if (speed === 0) return false;
  let pushes: f64 = 0;
  for (let index = 1; index < solverBodies.length; index++) {
    const solved = solverBodies.at(index);
    if (solved.invMass > 0) pushes += manhattan(solved.change) / solved.invMass;
    if (solved.invInertia > 0) pushes += abs(solved.spinChange) / (solved.invInertia * bodyAt(index).maxExtent);
  }
  // A jam may also keep the stage from converging, and leave its rows flying apart.
  let excess: f64 = 0;
  for (let index = 0; index < rows.length; index++) excess -= rows.at(index).impulse * shortfallOf(rows.at(index));
  const most = MAX_KINEMATIC_LEVERAGE * pushes;
  return work > most * speed || excess > most * (speed + impactSpeed);
}

/** Takes the stage back, and leaves out the rows that are driven. */
export function giveWay(): void {
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    row.impulse = 0;
    if (drivenSpeedOf(row) !== 0) row.minImpulse = row.maxImpulse = row.friction = 0;
  }
  for (let index = 1; index < solverBodies.length; index++) {
    const solved = solverBodies.at(index);
    solved.velocity = solved.lastVelocity;
    solved.spin = solved.lastSpin;
    if (solved.invMass > 0) bodyAt(index).flags |= CROWDED | CRUSHED;
  }
}
