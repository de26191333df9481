// A user's joint. The host gives each of its errors, with the gradients by the poses of the two anchors.
import { onCustomJoint } from "../host.ts";
import { greater } from "../scalar.ts";
import { add, norm, scaled, xOf, yOf } from "../vector.ts";
import { field, setField } from "../world/exchange.ts";
import { aim, anchors, setPosition } from "./axes.ts";
import { lock } from "./row.ts";
import { addRow, SolverJoint } from "./solver-joint.ts";

/** A pose is x, y and an angle. */
export enum CustomField {
  /** a's pose and b's, now and a substep ahead. */
  Poses = 0,
  PosesAhead = 6,
  Span = 12,
  /** The host's answer: a row of `CustomRowField` for each error. */
  Rows = 13,
}

export enum CustomRowField {
  /** By each of the six numbers of the poses. */
  Gradient = 0,
  Error = 6,
  ErrorAhead = 7,
  Count = 8,
}

export function addCustomRows(joint: SolverJoint): void {
  for (let index = 0; index < <i32>joint.joint.rowCount; index++) lock(addRow(joint, joint.span));
}

function setPose(first: i32, point: v128, angle: f64): void {
  setField(first, xOf(point));
  setField(first + 1, yOf(point));
  setField(first + 2, angle);
}

export function measureCustom(joint: SolverJoint): void {
  setPose(CustomField.Poses, anchors.a, joint.a.angle);
  setPose(CustomField.Poses + 3, anchors.b, joint.b.angle);
  setPose(CustomField.PosesAhead, anchors.aheadA, joint.a.angle + joint.a.turn);
  setPose(CustomField.PosesAhead + 3, anchors.aheadB, joint.b.angle + joint.b.turn);
  setField(CustomField.Span, joint.span);
  onCustomJoint(joint.joint.entity);
  for (let index = 0; index < joint.rowCount; index++) {
    const row = joint.row(index);
    const at = CustomField.Rows + index * CustomRowField.Count;
    const onA = f64x2(field(at), field(at + 1));
    const onB = f64x2(field(at + 3), field(at + 4));
    const turning = f64x2(field(at + 2), field(at + 5));
    // An error may have any unit. Scaled by its gradient, it is a distance like any other row's.
    const gradient = greater(greater(norm(onA), norm(onB)), norm(turning) / joint.span);
    const scale = gradient > 0 ? 1 / gradient : 0;
    aim(row, joint, scaled(onA, scale), scaled(onB, scale));
    row.angular = add(row.angular, scaled(turning, scale));
    setPosition(row, joint, scale * field(at + CustomRowField.Error), scale * field(at + CustomRowField.ErrorAhead));
  }
}
