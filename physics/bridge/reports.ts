// What the kernel knows about bodies and contacts, by name. Asking changes nothing.
import type { Host } from "../../api/host.ts";
import type { BodyState, Contact, Pose } from "../../api/world.ts";
import { Part, Position, Velocity } from "../../components/index.ts";
import { ContactField, EndsField, MotionField, PathField } from "../generated/bindings.ts";
import { bodyOf } from "../parts.ts";
import { rotated } from "../shapes.ts";
import { kernelOf, linkOf } from "./link.ts";
import { recordOf, rowsOf } from "./memory.ts";
import { isRunning } from "./stages.ts";

export function body(world: Host, name: string): BodyState {
  const e = world.indexOf(name);
  const { x, y, angle } = world.read(Position);
  const velocity = world.read(Velocity);
  return { x: x[e], y: y[e], angle: angle[e], vx: velocity.x[e], vy: velocity.y[e], spin: velocity.spin[e] };
}

export function asleep(world: Host, name: string): boolean {
  const e = bodyOf(world, world.indexOf(name));
  return world.editedAt[e] <= linkOf(world).seen.edits && kernelOf(world).isAsleep(e) !== 0;
}

/** `back` is the share of the last tick to undo. */
function bodyPoseBefore(world: Host, e: number, back: number): Pose {
  const { x, y, angle, vx, vy, spin } = body(world, world.nameOf(e));
  if (!isRunning(world, "integrate")) {
    const time = world.tick > 0 ? back * world.dt : 0;
    return { x: x - time * vx, y: y - time * vy, angle: angle - time * spin };
  }
  const kernel = kernelOf(world);
  const isKnown = linkOf(world).serials[e] === world.serials[e] && kernel.readPath(e) !== 0;
  const path = recordOf(kernel);
  // A body that has been put somewhere since did not travel there.
  if (!isKnown || path[MotionField.X] !== x || path[MotionField.Y] !== y || path[MotionField.Angle] !== angle)
    return { x, y, angle };
  const earlier = angle - back * path[PathField.Turned];
  const [now, then] = [angle, earlier].map((turn) => rotated([path[PathField.CentreX], path[PathField.CentreY]], turn));
  return {
    x: x - back * path[PathField.MovedX] + (now[0] - then[0]),
    y: y - back * path[PathField.MovedY] + (now[1] - then[1]),
    angle: earlier,
  };
}

export function poseAt(world: Host, name: string, fraction: number): Pose {
  const e = world.indexOf(name);
  const pose = bodyPoseBefore(world, bodyOf(world, e), 1 - fraction);
  if (!world.has(e, Part)) return pose;
  const part = world.read(Part);
  const [x, y] = rotated([part.x[e], part.y[e]], pose.angle);
  return { x: pose.x + x, y: pose.y + y, angle: pose.angle + part.angle[e] };
}

const STATES = ["stuck", "sliding", "rolling"] as const;

function contactOf(world: Host, row: Float64Array, turned: number): Contact {
  const sign = turned ? -1 : 1;
  return {
    a: world.nameOf(row[EndsField.A + turned]),
    b: world.nameOf(row[EndsField.B - turned]),
    x: row[ContactField.X],
    y: row[ContactField.Y],
    // Adding 0 turns -0 into 0.
    normalX: sign * row[ContactField.NormalX] + 0,
    normalY: sign * row[ContactField.NormalY] + 0,
    depth: row[ContactField.Depth],
    normalForce: row[ContactField.NormalForce],
    state: STATES[row[ContactField.State]],
    restitution: row[ContactField.Restitution],
    staticFriction: row[ContactField.StaticFriction],
    kineticFriction: row[ContactField.KineticFriction],
    rollingFriction: row[ContactField.RollingFriction],
    colliderA: world.nameOf(row[EndsField.ColliderA + turned]),
    colliderB: world.nameOf(row[EndsField.ColliderB - turned]),
  };
}

/** A part has those of its own collider, and a body those of all its parts. */
export function contactsOf(world: Host, name?: string): Contact[] {
  const { serials } = linkOf(world);
  const kernel = kernelOf(world);
  const own = name === undefined ? -1 : world.indexOf(name);
  if (name !== undefined && own < 0) return [];
  const ownBody = own < 0 ? -1 : bodyOf(world, own);
  const found: Contact[] = [];
  for (const row of rowsOf(kernel, kernel.listContacts(ownBody), ContactField.Count)) {
    const ends = row.subarray(0, EndsField.Count);
    if (ends.some((e) => serials[e] !== world.serials[e]) || (own >= 0 && !ends.includes(own))) continue;
    found.push(contactOf(world, row, row[EndsField.B] === ownBody ? 1 : 0));
  }
  return found;
}
