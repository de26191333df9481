// Each kind of joint says which rows it has, once a tick, and measures them, once a substep.

import { placeAnchors } from "./axes.ts";
import { addCustomRows, measureCustom } from "./custom.ts";
import { addRodRows, addSpringRows, measureDistance } from "./distance.ts";
import { addGearRows, measureGear } from "./gear.ts";
import { addHingeRows, measureHinge } from "./hinge.ts";
import { JointKind } from "./joint.ts";
import { addPulleyRows, measurePulley } from "./pulley.ts";
import { addSliderRows, measureSlider } from "./slider.ts";
import { SolverJoint } from "./solver-joint.ts";
import { addTargetRows, measureTarget } from "./target.ts";
import { addWeldRows } from "./weld.ts";
import { addWheelRows, measureWheel } from "./wheel.ts";
import { wind } from "./winch.ts";

export function addRows(joint: SolverJoint, substep: f64): void {
  const kind = joint.kind;
  if (kind === JointKind.Hinge) addHingeRows(joint, substep);
  else if (kind === JointKind.Rod || kind === JointKind.Rope) addRodRows(joint);
  else if (kind === JointKind.Spring) addSpringRows(joint);
  else if (kind === JointKind.Slider) addSliderRows(joint, substep);
  else if (kind === JointKind.Weld) addWeldRows(joint);
  else if (kind === JointKind.Wheel) addWheelRows(joint, substep);
  else if (kind === JointKind.Pulley) addPulleyRows(joint);
  else if (kind === JointKind.Gear) addGearRows(joint);
  else if (kind === JointKind.Target) addTargetRows(joint);
  else addCustomRows(joint);
}

/** Its links have been posed with this `lead`. */
export function measure(joint: SolverJoint, lead: f64): void {
  const kind = joint.kind;
  placeAnchors(joint);
  if (kind === JointKind.Hinge || kind === JointKind.Weld) measureHinge(joint);
  else if (kind <= JointKind.Spring) measureDistance(joint);
  else if (kind === JointKind.Slider) measureSlider(joint);
  else if (kind === JointKind.Wheel) measureWheel(joint);
  else if (kind === JointKind.Pulley) measurePulley(joint);
  else if (kind === JointKind.Gear) measureGear(joint);
  else if (kind === JointKind.Target) measureTarget(joint, lead);
  else measureCustom(joint);
  if (joint.joint.winchSpeed !== 0) wind(joint, lead);
}
