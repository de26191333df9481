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

let moved = new Int32Array(0);

/** Nothing may follow the loop. V8 compiles it during its first long run, and would bail out at that in every tick. */
function copyMotion(world: Host, kernel: Kernel, list: Int32Array, count: number): void {
  const { numbers, integers, record } = viewsOf(kernel);
  const entities = record[ListField.Entities] >>> 2;
  const { x, y, angle } = world.read(Position);
  const { x: vx, y: vy, spin } = world.read(Velocity);
  for (let i = 0, row = record[ListField.Values] >>> 3; i < count; i++, row += MotionField.Count) {
    const e = integers[entities + i];
    list[i] = e;
    x[e] = numbers[row + MotionField.X];
    y[e] = numbers[row + MotionField.Y];
    angle[e] = numbers[row + MotionField.Angle];
    vx[e] = numbers[row + MotionField.VelocityX];
    vy[e] = numbers[row + MotionField.VelocityY];
    spin[e] = numbers[row + MotionField.Spin];
  }
}

/** Writes the ends of the new paths to Position and Velocity, and returns their number. */
export function fetchMotion(world: Host, kernel: Kernel): number {
  const count = kernel.takeMotion();
  if (count === 0) return 0;
  if (moved.length < count) moved = new Int32Array(2 * count);
  copyMotion(world, kernel, moved, count);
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
