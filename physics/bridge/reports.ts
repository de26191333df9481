// What the kernel knows about bodies, contacts and joints, by name. Asking changes nothing.

import type { Host } from "../../api/host.ts";
import type { BodyState, Contact } from "../../api/world.ts";
import { Position, Velocity } from "../../components/index.ts";
import { JOINTS } from "../../components/joints/index.ts";
import type { Kernel } from "../generated/bindings.ts";
import { kernelOf, linkOf } from "./link.ts";

export function body(world: Host, name: string): BodyState {
  const e = world.indexOf(name);
  const [{ x, y, angle }, velocity] = [world.read(Position), world.read(Velocity)];
  return { x: x[e], y: y[e], angle: angle[e], vx: velocity.x[e], vy: velocity.y[e], spin: velocity.spin[e] };
}

export function asleep(world: Host, name: string): boolean {
  const e = world.indexOf(name);
  return world.editedAt[e] <= linkOf(world).seen.edits && kernelOf(world).isAsleep(e) !== 0;
}

const STATES = ["stuck", "sliding", "rolling"] as const;

export function contactsOf(world: Host, name?: string): Contact[] {
  const { serials } = linkOf(world);
  const own = name === undefined ? -1 : world.indexOf(name);
  const found: Contact[] = [];
  linkOf(world).callbacks.onContact = (
    a,
    b,
    x,
    y,
    nx,
    ny,
    depth,
    normalForce,
    state,
    restitution,
    grip,
    kinetic,
    rolling,
  ) => {
    if (serials[a] !== world.serials[a] || serials[b] !== world.serials[b]) return;
    const turned = b === own;
    found.push({
      a: world.nameOf(turned ? b : a),
      b: world.nameOf(turned ? a : b),
      x,
      y,
      normalX: turned ? 0 - nx : nx + 0,
      normalY: turned ? 0 - ny : ny + 0,
      depth,
      normalForce,
      state: STATES[state],
      restitution,
      staticFriction: grip,
      kineticFriction: kinetic,
      rollingFriction: rolling,
    });
  };
  if (name === undefined || own >= 0) kernelOf(world).reportContacts(own);
  return found;
}

/** Removes the joints that carried more than their breakForce in this tick. */
export function breakJoints(world: Host, kernel: Kernel): void {
  const broken: [number, number][] = [];
  linkOf(world).callbacks.onBreak = (e, force) => broken.push([e, force]);
  kernel.reportBrokenJoints();
  for (const [e, force] of broken) {
    const component = JOINTS.find((kind) => world.has(e, kind));
    if (!component) continue;
    const { a, b } = world.read<(typeof component)["fields"]>(component);
    const joint = world.nameOf(e);
    world.emit("jointBreak", { joint, a: a[e], b: b[e], force });
    // A joint may ride on a body's own entity, which must outlive it.
    world.remove(joint, world.has(e, Position) ? component : undefined);
  }
}
