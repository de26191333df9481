// Keeps the kernel in step with the world. Anyone may write to a column, so every row that has been written or edited since
// the last look is described again: nothing in the kernel outlives the values that it came from.
import type { Host } from "../../api/host.ts";
import { TICK } from "../../api/plugin.ts";
import type { World } from "../../api/world.ts";
import { Collider, Force, Mass, Material, Part, Position, Velocity } from "../../components/index.ts";
import type { Component } from "../../components/schema.ts";
import { type Callbacks, type Kernel, MotionField, SettingsField } from "../generated/bindings.ts";
import { kernelFor } from "../instance.ts";
import { Key } from "../key.ts";
import { bodyOf, partsByBody, placeParts } from "../parts.ts";
import { returnContactColumns } from "./contact-columns.ts";
import { customJointCallback } from "./custom-joints.ts";
import { type BodyColumns, bodyColumnsOf, checkMotion, describeBody } from "./describe.ts";
import { describeJoint, jointKindsOf } from "./describe-joint.ts";
import { readJournal } from "./events.ts";
import { throwLater, unusable } from "./faults.ts";
import { pairCallback } from "./hooks.ts";
import { type Link, linkOf } from "./link.ts";
import { recordOf, tableOf } from "./memory.ts";
import { isRunning } from "./stages.ts";

const MOTION = [Position, Velocity];
const BODY = [Mass, Collider, Material, Part];

export function writeVersionOf(world: Host, components: readonly Component[]): number {
  let sum = 0;
  for (const component of components) sum += world.writeVersion(component);
  return sum;
}

function ruleOf(rule: unknown, fallback: string): number {
  const choices: readonly unknown[] = Material.fields.frictionRule.choices;
  return choices.indexOf(choices.includes(rule) ? rule : fallback);
}

function configure(world: Host, kernel: Kernel): void {
  const [contacts, rest] = [world.settings("contacts"), world.settings("rest")];
  const sweeps = isRunning(world, "collision");
  const record = recordOf(kernel);
  record[SettingsField.RestitutionRule] = ruleOf(contacts?.restitutionRule, "min");
  record[SettingsField.FrictionRule] = ruleOf(contacts?.frictionRule, "geometric");
  record[SettingsField.ContactsOn] = Number(isRunning(world, "contacts"));
  record[SettingsField.SweepOn] = Number(sweeps);
  record[SettingsField.BounceOn] = Number(sweeps && isRunning(world, "impulse"));

  record[SettingsField.Dt] = world.dt;
  record[SettingsField.SleepKey] = new Key().addText(JSON.stringify(rest ?? null)).value;
  record[SettingsField.GainLimit] = Number(world.settings("impulse")?.gainLimit ?? Infinity) / TICK;
  kernel.configure();
}

const callbacksFor = (world: Host): Callbacks =>
  ({
    onPair: pairCallback(world),
    onCustomJoint: customJointCallback(world),
    onBadForce: (e) => throwLater(world, unusable(world, e, Force, ["x", "y", "torque"], "a finite force")),
  }) as Callbacks;

/** The kernel, holding the world as it is now. */
export function syncedKernel(anyWorld: World): Kernel {
  const world = anyWorld as Host;
  const link = linkOf(world);
  const kernel = kernelFor(link);
  returnContactColumns(world, link);
  if (world.settingsVersion !== link.settingsVersion) {
    link.callbacks ??= callbacksFor(world);
    configure(world, kernel);
    link.settingsVersion = world.settingsVersion;
    link.lends = -1;
  }
  if (world.lends !== link.lends || world.edits !== link.seen.edits) catchUp(world, link, kernel);
  return kernel;
}

/** Which components have hooks, as a number that a snapshot can keep. */
const hooksKeyOf = (world: Host): number =>
  world.contactHooks.reduce((key, { component }) => key.addText(component.name).add(0), new Key()).value;

/** The rows of these components that may have been written while their write versions went from `seen` to `now`. */
function writtenRows(world: Host, components: readonly Component[], seen: number, now: number): number[] {
  if (seen === now) return [];
  // A restored world goes through all its rows, and must wake the bodies in the same order.
  const rows = world.takeLentRows(components, seen)?.sort((one, other) => one - other);
  // Before the first look, every entity counts as edited.
  return rows ?? (linkOf(world).seen.edits < 0 ? [] : Array.from(world.query()));
}

function catchUp(world: Host, link: Link, kernel: Kernel): void {
  const { seen } = link;
  const motion = writeVersionOf(world, MOTION);
  const bodies = writeVersionOf(world, BODY);
  const joints = writeVersionOf(world, jointKindsOf(world));
  const hooks = link.hooks === world.contactHooks ? seen.hooks : hooksKeyOf(world);
  const isLent = motion !== seen.motion || bodies !== seen.bodies || joints !== seen.joints;
  if (world.edits !== seen.edits || hooks !== seen.hooks || isLent) {
    const edited = world.editedSince(seen.edits);
    const moved = writtenRows(world, MOTION, seen.motion, motion);
    const changed = writtenRows(world, BODY, hooks === seen.hooks ? seen.bodies : -1, bodies);
    const retuned = writtenRows(world, jointKindsOf(world), seen.joints, joints);
    const columns = bodyColumnsOf(world);
    makeRoom(world, link, kernel);
    try {
      updateBodies(world, link, kernel, edited, changed, columns);
      if (moved.length > 0) sendMotion(world, kernel, moved, columns);
      for (const e of edited) describeJoint(world, kernel, e, columns);
      for (const e of retuned) describeJoint(world, kernel, e, columns);
    } finally {
      kernel.finishEdits();
    }
    if (partsByBody(world).size > 0)
      placeParts(
        world,
        moved.concat(changed).map((e) => bodyOf(world, e)),
      );
    adoptSerials(world, link, kernel, edited);
    Object.assign(seen, { edits: world.edits, motion, bodies, joints, hooks });
  }
  link.hooks = world.contactHooks;
  link.lends = world.lends;
}

function makeRoom(world: Host, link: Link, kernel: Kernel): void {
  if (link.serials.length >= world.extent) return;
  const serials = new Float64Array(world.extent + (link.serials.length >> 3));
  serials.set(link.serials);
  link.serials = serials;
  link.sharesSerials = false;
  kernel.reserveEntities(serials.length);
  kernel.reserveBodies(world.query(Position).length);
}

function updateBody(world: Host, kernel: Kernel, e: number, columns: BodyColumns): void {
  const isBody = world.serials[e] !== 0 && !world.has(e, Part) && (world.has(e, Position) || kernel.isJointed(e) !== 0);
  if (isBody) describeBody(world, kernel, e, columns);
  else kernel.removeBody(e);
}

/** The edited entities and their bodies, whose forces are to be worked out again. */
export function reachOfEdits(world: Host, link: Link, kernel: Kernel, edited: Int32Array): Set<number> {
  const reached = new Set(edited);
  for (const e of edited) {
    // A collider may have left one body and joined another.
    const owner = kernel.ownerOf(e);
    if (owner >= 0) reached.add(owner);
    reached.add(bodyOf(world, e));
  }
  for (const e of reached) link.forces.edited.push(e);
  return reached;
}

function updateBodies(
  world: Host,
  link: Link,
  kernel: Kernel,
  edited: Int32Array,
  written: readonly number[],
  columns: BodyColumns,
): void {
  const changed = reachOfEdits(world, link, kernel, edited);
  for (const e of edited) if (link.serials[e] !== 0 && link.serials[e] !== world.serials[e]) kernel.removeBody(e);
  // New shapes take their places in this order, which must not depend on the rows to spare.
  const reached = written.flatMap((e) => [e, bodyOf(world, e), kernel.ownerOf(e)]);
  for (const e of Int32Array.from(reached).sort()) if (e >= 0) changed.add(e);
  for (const e of changed) updateBody(world, kernel, e, columns);
}

function sendMotion(world: Host, kernel: Kernel, rows: readonly number[], columns: BodyColumns): void {
  const { position, velocity } = columns;
  const count = rows.length;
  const table = tableOf(kernel, (MotionField.Count + 1) * count);
  [position.x, position.y, position.angle, velocity.x, velocity.y, velocity.spin].forEach((column, field) => {
    for (let i = 0; i < count; i++) table[field * count + i] = column[rows[i]];
  });
  table.set(rows, MotionField.Count * count);
  const faulty = kernel.setMotions(count);
  if (faulty >= 0) checkMotion(world, faulty, columns);
}

function adoptSerials(world: Host, link: Link, kernel: Kernel, edited: Int32Array): void {
  if (edited.every((e) => link.serials[e] === world.serials[e])) return;
  // The journal goes by index, so it must be read before an index changes hands.
  readJournal(world, link, kernel);
  if (link.sharesSerials) link.serials = link.serials.slice();
  link.sharesSerials = false;
  for (const e of edited) link.serials[e] = world.serials[e];
}
