// Takes the Force column to the kernel. A sleeper wakes when its force changes, so that has to be worked out too, unless
// only the built-in gravity and drag are at work and nothing has been touched. Then a tick costs what is awake.
// Without drag no force can change at all, and the kernel keeps those that it has.

import type { Host } from "../../api/host.ts";
import type { World } from "../../api/world.ts";
import { Collider, Force, Mass, Material, Part, Position, Velocity } from "../../components/index.ts";
import { ForceField, type Kernel, ListField } from "../generated/bindings.ts";
import { kernelFor } from "../instance.ts";
import { type Link, linkOf } from "./link.ts";
import { viewsOf } from "./memory.ts";
import { isRunning } from "./stages.ts";
import { writeVersionOf } from "./sync.ts";

const INPUTS = [Force, Mass, Material, Collider, Part, Position, Velocity];

function stampOf(world: Host, forces: Link["forces"]): number {
  if (forces.lends !== world.lends) forces.writeVersion = writeVersionOf(world, INPUTS);
  forces.lends = world.lends;
  return world.edits + forces.writeVersion;
}

const NO_BODIES = new Int32Array(0);

function hasDrag(world: Host): boolean {
  const drag = world.settings("drag");
  return isRunning(world, "drag") && (drag?.airDensity !== 0 || drag.linear !== 0);
}

function awakeBodiesOf(link: Link): Int32Array {
  const kernel = kernelFor(link);
  const most = kernel.listAwake();
  const { integers, record } = viewsOf(kernel);
  const first = record[ListField.Entities] >>> 2;
  const { forces } = link;
  if (forces.list.length < most) forces.list = new Int32Array(most);
  const { list } = forces;
  let count = 0;
  for (let i = 0; i < most; i++) if (integers[first + i] >= 0) list[count++] = integers[first + i];
  if (count < list.length) forces.list = list.subarray(0, count);
  return forces.list;
}

/** `isPlain`: the phase has no other systems than the built-in gravity and drag. */
export function beginForces(world: Host, link: Link, isPlain: boolean): void {
  const { forces } = link;
  const isQuiet =
    isPlain &&
    forces.integratesFirst &&
    forces.settingsVersion === world.settingsVersion &&
    forces.stamp === stampOf(world, forces);
  // The first quiet tick must still tell the sleepers that a push has ended.
  forces.quietTicks = isQuiet ? forces.quietTicks + 1 : 0;
  forces.settingsVersion = world.settingsVersion;
  if (!isQuiet) forces.isSteady = !hasDrag(world);
  if (forces.quietTicks <= 1) forces.awake = undefined;
  else forces.awake = forces.isSteady && !world.isProbed ? NO_BODIES : awakeBodiesOf(link);
}

export function activeBodies(world: Host): ArrayLike<number> & Iterable<number> {
  const { phase, forces } = linkOf(world);
  return (phase === "forces" ? forces.awake : undefined) ?? world.query(Mass);
}

export function sendForces(world: World, kernel: Kernel): void {
  const bodies = linkOf(world).forces.awake ?? world.query(Mass);
  if (bodies.length === 0) return;
  const { x, y, torque } = world.read(Force);
  const start = kernel.reserveTable(ForceField.Count * bodies.length) >>> 3;
  const { numbers } = viewsOf(kernel);
  for (let i = 0, row = start; i < bodies.length; i++, row += ForceField.Count) {
    const e = bodies[i];
    numbers[row + ForceField.Entity] = e;
    numbers[row + ForceField.X] = x[e];
    numbers[row + ForceField.Y] = y[e];
    numbers[row + ForceField.Torque] = torque[e];
  }
  kernel.applyForces(bodies.length);
}

export function endForces(world: Host, { forces }: Link): void {
  forces.stamp = stampOf(world, forces);
}

/** Once the bodies have moved. */
export function clearForces(world: Host, { forces }: Link): void {
  const { awake } = forces;
  const isUntouched = forces.stamp === stampOf(world, forces);
  forces.awake = undefined;
  if (awake === NO_BODIES && isUntouched) return;
  if (awake && isUntouched) {
    const { x, y, torque } = world.read(Force);
    for (let i = 0; i < awake.length; i++) x[awake[i]] = y[awake[i]] = torque[awake[i]] = 0;
    world.markWritten(Force, awake, awake.length);
    return;
  }
  for (const column of Object.values(world.columns(Force))) column.fill(0);
  if (isUntouched) forces.stamp = stampOf(world, forces);
}
