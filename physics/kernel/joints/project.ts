// Moves a tree's links towards joints that are far from met, and leaves their velocities alone (Levenberg-Marquardt).
import { greater, lesser } from "../scalar.ts";
import { StepContext } from "../solver/softness.ts";
import { FAR_HEAVIER, MAX_CORRECTION_RATE, MAX_CORRECTION_SPEED, MAX_STRAIN_COMPLIANCE } from "../tolerances.ts";
import { plus, scaled } from "../vector.ts";
import { Articulation } from "./articulation.ts";
import { factor, substitute } from "./factor.ts";
import { links } from "./link.ts";
import { RowState } from "./row.ts";
import { SolverJoint, solverJoints } from "./solver-joint.ts";

/** `error` is the largest, in spans. */
export function project(tree: Articulation, error: f64, step: StepContext): void {
  // One rate serves all the joints. Where they cannot all be met, they then agree on where to stop.
  const rate = lesser(MAX_CORRECTION_RATE + MAX_CORRECTION_SPEED / error, step.rate);
  // Brakes hold as limits do, except in a loop, which may have to slip in order to close.
  const firstHeld = tree.mayBeTaut || tree.firstLoop < tree.firstSoft ? RowState.AtLower : RowState.Driving;
  for (let index = tree.first; index < tree.firstSoft; index++) {
    const joint = solverJoints.at(index);
    const pin = joint.pin;
    if (pin) pin.target = scaled(pin.error, -rate);
    for (let at = 0; at < joint.rowCount; at++) {
      const row = joint.row(at);
      row.idle = !row.isLocked() && row.error() === 0 && <i32>row.nextState < firstHeld;
      if (!row.isLocked()) row.state = <u8>RowState.AtLower;
      row.target = rate * (row.stretch() - row.error());
    }
  }
  for (let index = tree.firstLink; index < tree.endTreeLinks; index++) {
    links.at(index).freeVelocity = f64x2.splat(0);
    links.at(index).freeSpin = 0;
  }
  lightenLoads(tree);
  factor(tree, lesser(error, MAX_STRAIN_COMPLIANCE));
  substitute(tree);
  for (let index = tree.firstLink; index < tree.endTreeLinks; index++) {
    const link = links.at(index);
    link.body.invMass = link.trueInvMass;
    link.body.shift = plus(link.body.shift, link.velocity, step.substep);
    link.body.turn += step.substep * link.spin;
  }
}

/** Light links would only fold, and never pull a far heavier body back to the ground. So what hangs from them counts as lighter. */
function lightenLoads(tree: Articulation): void {
  // Tied twice, a body has several ways to the ground, and any link may be on one.
  let onAnyWay: f64 = 0;
  for (let index = tree.firstLink; index < tree.endTreeLinks; index++) {
    const link = links.at(index);
    link.trueInvMass = link.body.invMass;
    link.lightest = link.trueInvMass > 0 ? -1 : 0;
    if (tree.mayBeTaut) onAnyWay = greater(onAnyWay, link.trueInvMass);
  }
  // From the leaves inwards, and back.
  for (let index = tree.first; index < tree.firstSoft; index++) lightenAcross(solverJoints.at(index), onAnyWay);
  for (let index = tree.firstSoft - 1; index >= tree.first; index--) lightenAcross(solverJoints.at(index), onAnyWay);
}

/** If just one of its ends has a known way to the ground, the other hangs from that. */
function lightenAcross(joint: SolverJoint, onAnyWay: f64): void {
  const below = joint.a.lightest < 0 ? joint.a : joint.b;
  const above = greater(joint.a.lightest, joint.b.lightest);
  if (below.lightest >= 0 || above < 0) return;
  below.lightest = greater(greater(above, onAnyWay), below.trueInvMass);
  below.body.invMass = greater(below.trueInvMass, below.lightest / FAR_HEAVIER);
}
