// Takes the Force column to the kernel. A sleeper wakes when its force changes, so that has to be worked out too, unless
// only the built-in gravity and drag are at work and no column has been lent. Then a tick costs what is awake or edited.
// Without drag only an edit can change a force, and the kernel keeps the others.

import type { Host } from "../../api/host.ts";
import type { World } from "../../api/world.ts";
import { Collider, Force, Mass, Material, Part, Position, Velocity } from "../../components/index.ts";
import type { Columns } from "../../components/schema.ts";
import { ForceField, type Kernel, ListField } from "../generated/bindings.ts";
import { kernelFor } from "../instance.ts";
import { type Link, linkOf } from "./link.ts";
import { viewsOf } from "./memory.ts";
import { isRunning } from "./stages.ts";
import { reachOfEdits, writeVersionOf } from "./sync.ts";

const STEADY_INPUTS = [Force, Mass, Material, Collider, Part];
const INPUTS = [...STEADY_INPUTS, Position, Velocity];

function stampOf(world: Host, forces: Link["forces"]): number {
  if (forces.lends !== world.lends)
    forces.writeVersion = writeVersionOf(world, forces.isSteady ? STEADY_INPUTS : INPUTS);
  forces.lends = world.lends;
  return forces.writeVersion;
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

/** Adds the bodies that were edited before this tick or the last, as an edit may have given a push that has now ended. */
function withEdited(world: Host, link: Link, awake: Int32Array): Int32Array {
  const { forces, seen } = link;
  const kernel = kernelFor(link);
  if (world.edits !== seen.edits) reachOfEdits(world, link, kernel, world.editedSince(seen.edits));
  if (forces.edited.length + forces.editedBefore.length === 0) return awake;
  const all = new Int32Array(forces.edited.concat(forces.editedBefore, Array.from(awake))).sort();
  let count = 0;
  for (const e of all) if ((count === 0 || e !== all[count - 1]) && world.has(e, Mass)) all[count++] = e;
  return all.subarray(0, count);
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
  if (!isQuiet) {
    forces.isSteady = !hasDrag(world);
    forces.lends = -1;
  }
  if (forces.quietTicks <= 1) forces.active = undefined;
  else forces.active = withEdited(world, link, forces.isSteady && !world.isProbed ? NO_BODIES : awakeBodiesOf(link));
  const spent = forces.editedBefore;
  if (spent.length > 0) spent.length = 0;
  forces.editedBefore = forces.edited;
  forces.edited = spent;
}

/** The columns, for a write to this body's force alone. It counts as an edit, unless this tick's forces are being used up. */
export function forceOn(world: Host, body: number): Columns<typeof Force.fields> {
  const { phase, forces } = linkOf(world);
  if (phase === "motion") return world.columns(Force);
  forces.edited.push(body);
  world.markWritten(Force, [body], 1);
  return world.read(Force);
}

export function activeBodies(world: Host): ArrayLike<number> & Iterable<number> {
  const { phase, forces } = linkOf(world);
  return (phase === "forces" ? forces.active : undefined) ?? world.query(Mass);
}

export function sendForces(world: World, kernel: Kernel): void {
  const bodies = linkOf(world).forces.active ?? world.query(Mass);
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
  forces.edits = world.edits;
}

function clearRows(world: Host, rows: ArrayLike<number>): void {
  if (rows.length === 0) return;
  const { x, y, torque } = world.read(Force);
  for (let i = 0; i < rows.length; i++) x[rows[i]] = y[rows[i]] = torque[rows[i]] = 0;
  world.markWritten(Force, rows, rows.length);
}

/** Once the bodies have moved. */
export function clearForces(world: Host, { forces }: Link): void {
  const { active } = forces;
  const isUntouched = forces.stamp === stampOf(world, forces) && forces.edits === world.edits;
  forces.active = undefined;
  if (active && isUntouched) {
    clearRows(world, active);
    // An edit may give a force to what has no mass.
    clearRows(world, forces.editedBefore);
    return;
  }
  for (const column of Object.values(world.columns(Force))) column.fill(0);
  if (isUntouched) forces.stamp = stampOf(world, forces);
}
