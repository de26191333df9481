// Brings the results of the kernel's moves back to the world.
import type { Host } from "../../api/host.ts";
import type { World } from "../../api/world.ts";
import { Position, Velocity } from "../../components/index.ts";
import { type Kernel, ListField, LoadField, MotionField } from "../generated/bindings.ts";
import { placeParts } from "../parts.ts";
import { jointKindOf } from "./describe-joint.ts";
import { throwWaiting } from "./faults.ts";
import { kernelOf } from "./link.ts";
import { rowsOf, viewsOf } from "./memory.ts";
import { isRunning } from "./stages.ts";

/** It is the loop alone. V8 compiles it during its first long run, and would bail out at anything around it in every tick. */
function copyMotion(
  entities: Int32Array,
  table: Float64Array,
  { x, y, angle }: Record<"x" | "y" | "angle", Float64Array>,
  { x: vx, y: vy, spin }: Record<"x" | "y" | "spin", Float64Array>,
): void {
  // V8 would otherwise convert the length from a float in every round.
  for (let i = 0, row = 0, count = entities.length | 0; i < count; i++, row += MotionField.Count) {
    const e = entities[i];
    x[e] = table[row + MotionField.X];
    y[e] = table[row + MotionField.Y];
    angle[e] = table[row + MotionField.Angle];
    vx[e] = table[row + MotionField.VelocityX];
    vy[e] = table[row + MotionField.VelocityY];
    spin[e] = table[row + MotionField.Spin];
  }
}

/** Writes the ends of the new paths to Position and Velocity, and returns their number. */
export function fetchMotion(world: Host, kernel: Kernel): number {
  const count = kernel.takeMotion();
  if (count === 0) return 0;
  const { numbers, integers, record } = viewsOf(kernel);
  const first = record[ListField.Entities] >>> 2;
  const moved = integers.subarray(first, first + count);
  copyMotion(moved, numbers.subarray(record[ListField.Values] >>> 3), world.read(Position), world.read(Velocity));
  world.markWritten(Position, moved, count);
  world.markWritten(Velocity, moved, count);
  placeParts(world, moved, count);
  return count;
}

/** Removes the joints that carried more than their breakForce or breakTorque in this tick. */
function breakJoints(world: Host, kernel: Kernel): void {
  const count = kernel.listBrokenJoints();
  if (count === 0) return;
  const rows = rowsOf(kernel, count, LoadField.Count).sort(
    (one, other) => one[LoadField.Entity] - other[LoadField.Entity],
  );
  for (const row of rows) {
    const e = row[LoadField.Entity];
    const kind = jointKindOf(world, e);
    if (!kind) continue;
    const { a, b } = world.read(kind);
    const joint = world.nameOf(e);
    world.emit("jointBreak", { joint, a: a[e], b: b[e], force: row[LoadField.Force], torque: row[LoadField.Torque] });
    // A joint may ride on a body's own entity, which must outlive it.
    world.remove(joint, world.has(e, Position) ? kind : undefined);
  }
}

/** Ends a system of the motion phase. The last of them knows the joints' whole loads. */
export function finishMotion(anyWorld: World, stage: "integrate" | "collision" | "impulse"): void {
  const world = anyWorld as Host;
  const kernel = kernelOf(world);
  fetchMotion(world, kernel);
  const isLast =
    stage === "impulse" || !(isRunning(world, "impulse") || (stage === "integrate" && isRunning(world, "collision")));
  if (isLast) breakJoints(world, kernel);
  throwWaiting(world);
}
