// Keeps the kernel and the world's columns in step. Anyone may write to a column, so whatever has been lent out or
// edited since the last look is compared again: nothing in the kernel outlives the values that it came from.

import type { Host } from "../../api/host.ts";
import type { World } from "../../api/world.ts";
import { Collider, Force, Mass, Material, Position, Velocity } from "../../components/index.ts";
import { JOINTS } from "../../components/joints/index.ts";
import type { Kernel } from "../generated/bindings.ts";
import { kernelFor } from "../instance.ts";
import { describeBody, describeJoint } from "./describe.ts";
import { readJournal } from "./events.ts";
import { throwLater, unusable } from "./faults.ts";
import { answerPairsFor } from "./hooks.ts";
import { type Link, linkOf, mirrorOf } from "./link.ts";

const motionLent = (world: Host): number => world.writeVersion(Position) + world.writeVersion(Velocity);
const bodiesLent = (world: Host): number =>
  world.writeVersion(Mass) + world.writeVersion(Collider) + world.writeVersion(Material);

function jointsLent(world: Host): number {
  let count = 0;
  for (const component of JOINTS) count += world.writeVersion(component);
  return count;
}

const ruleIndex = (rule: unknown): number => (Material.fields.frictionRule.choices as readonly unknown[]).indexOf(rule);

function configure(world: Host, kernel: Kernel): void {
  const contacts = world.settings("contacts");
  const rest = world.isRunning("rest") ? world.settings("rest") : undefined;
  kernel.configure(
    ruleIndex(contacts?.restitutionRule ?? "min"),
    ruleIndex(contacts?.frictionRule ?? "geometric"),
    Number(world.settings("impulse")?.gainLimit ?? Infinity),
    world.isRunning("friction"),
    world.isRunning("contacts"),
    world.isRunning("collision") && world.isRunning("impulse"),
    rest?.sleep ? Number(rest.threshold) : -1,
    rest?.sleep ? Number(rest.delay) : -1,
  );
}

/** The kernel, holding the world as it is now. */
export function syncedKernel(anyWorld: World): Kernel {
  const world = anyWorld as Host;
  const link = linkOf(world);
  const kernel = kernelFor(link);
  const { seen } = link;
  if (link.serials.length < world.extent) {
    const serials = new Float64Array(world.extent + (link.serials.length >> 3));
    serials.set(link.serials);
    link.serials = serials;
    kernel.setCapacity(serials.length);
  }
  const motion = motionLent(world) !== seen.motion;
  const bodies = bodiesLent(world) !== seen.bodies || link.hooks !== world.contactHooks;
  const joints = jointsLent(world) !== seen.joints;
  if (motion || bodies || joints || world.edits !== seen.edits) catchUp(world, link, kernel, motion, bodies, joints);
  configure(world, kernel);
  answerPairsFor(world, kernel);
  return kernel;
}

/** Scratch lists of entities. A count says how much of each is in use. */
const suspects: number[] = [];
const moved: number[] = [];

function listSuspects({ extent, editedAt }: Host, since: number): number {
  let count = 0;
  for (let e = 0; e < extent; e++) if (editedAt[e] > since) suspects[count++] = e;
  return count;
}

function catchUp(world: Host, link: Link, kernel: Kernel, motion: boolean, bodies: boolean, joints: boolean): void {
  const { editedAt, serials } = world;
  const since = link.seen.edits;
  const count = listSuspects(world, motion || bodies ? -Infinity : since);
  copyMotion(world, link, kernel, count);
  const columns = { collider: world.read(Collider), mass: world.read(Mass), material: world.read(Material) };
  let replaced = false;
  for (let i = 0; i < count; i++) {
    const e = suspects[i];
    const edited = editedAt[e] > since;
    if (edited || bodies) describeBody(world, kernel, e, columns);
    if (edited) describeJoint(world, kernel, e);
    if (edited && serials[e] !== link.serials[e]) replaced = true;
  }
  if (joints) for (const component of JOINTS) for (const e of world.query(component)) describeJoint(world, kernel, e);
  kernel.finishEdits();
  if (replaced) {
    // The journal goes by index, so it must be read before an index changes hands.
    readJournal(world, link, kernel);
    for (let i = 0; i < count; i++) link.serials[suspects[i]] = serials[suspects[i]];
  }
  link.hooks = world.contactHooks;
  link.seen = { edits: world.edits, motion: motionLent(world), bodies: bodiesLent(world), joints: jointsLent(world) };
}

/** Takes over the suspects' poses and velocities where they differ from the mirror. */
function copyMotion(world: Host, link: Link, kernel: Kernel, suspectCount: number): void {
  const [position, velocity] = [world.read(Position), world.read(Velocity)];
  const [x, y, angle, vx, vy, spin] = mirrorOf(world, link, kernel);
  let count = 0;
  let fault: Error | undefined;
  for (let i = 0; i < suspectCount; i++) {
    const e = suspects[i];
    const placed = x[e] !== position.x[e] || y[e] !== position.y[e] || angle[e] !== position.angle[e];
    if (!placed && vx[e] === velocity.x[e] && vy[e] === velocity.y[e] && spin[e] === velocity.spin[e]) continue;
    if (!Number.isFinite(position.x[e] + position.y[e] + position.angle[e])) {
      fault = unusable(world, e, Position, ["x", "y", "angle"], "finite numbers");
    } else if (!Number.isFinite(velocity.x[e] + velocity.y[e] + velocity.spin[e])) {
      fault = unusable(world, e, Velocity, ["x", "y", "spin"], "finite numbers");
    }
    if (fault) break;
    x[e] = position.x[e];
    y[e] = position.y[e];
    angle[e] = position.angle[e];
    vx[e] = velocity.x[e];
    vy[e] = velocity.y[e];
    spin[e] = velocity.spin[e];
    moved[count++] = placed ? e : ~e;
  }
  // Only now, as these calls may grow the kernel's memory, which voids the mirror.
  for (let i = 0; i < count; i++) {
    if (moved[i] >= 0) kernel.place(moved[i]);
    else kernel.launch(~moved[i]);
  }
  if (fault) throw fault;
}

export function sendForces(anyWorld: World, kernel: Kernel): void {
  const world = anyWorld as Host;
  const [, , , , , , x, y, torque] = mirrorOf(world, linkOf(world), kernel);
  const force = world.read(Force);
  linkOf(world).callbacks.onBadForce = (e) =>
    throwLater(unusable(world, e, Force, ["x", "y", "torque"], "a finite force"));
  x.set(force.x.subarray(0, world.extent));
  y.set(force.y.subarray(0, world.extent));
  torque.set(force.torque.subarray(0, world.extent));
}

/** Writes the ends of the kernel's paths to Position and Velocity. */
export function fetchMotion(anyWorld: World, kernel: Kernel): void {
  const world = anyWorld as Host;
  const link = linkOf(world);
  const [x, y, angle, vx, vy, spin] = mirrorOf(world, link, kernel);
  const [position, velocity] = [world.columns(Position), world.columns(Velocity)];
  position.x.set(x);
  position.y.set(y);
  position.angle.set(angle);
  velocity.x.set(vx);
  velocity.y.set(vy);
  velocity.spin.set(spin);
  link.seen.motion = motionLent(world);
}
