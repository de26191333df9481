// A joint's position and speed, from the columns, and its load, from the kernel.
import type { Host } from "../../api/host.ts";
import { math } from "../../api/math.ts";
import type { JointState } from "../../api/world.ts";
import { Gear, Hinge, Mass, Position, Pulley, Slider, Velocity, Weld, Wheel } from "../../components/index.ts";
import type { Point } from "../../components/schema.ts";
import { LoadField } from "../generated/bindings.ts";
import { massProperties } from "../mass.ts";
import { rotated, toWorld } from "../shapes.ts";
import { type JointComponent, jointKindOf } from "./describe-joint.ts";
import { kernelOf, linkOf } from "./link.ts";
import { recordOf } from "./memory.ts";

/** A point that moves with a body. */
interface Anchor {
  readonly x: number;
  readonly y: number;
  readonly vx: number;
  readonly vy: number;
  readonly angle: number;
  readonly spin: number;
}

type Reading = [position: number, speed: number];

function anchorOf(world: Host, name: string | null, local: Point): Anchor {
  const e = world.indexOf(name ?? "");
  if (e < 0) return { x: local[0], y: local[1], vx: 0, vy: 0, angle: 0, spin: 0 };
  const [velocity, angle] = [world.read(Velocity), world.read(Position).angle[e]];
  const { centreX, centreY } = world.has(e, Mass) ? massProperties(world, e) : { centreX: 0, centreY: 0 };
  const arm = rotated([local[0] - centreX, local[1] - centreY], angle);
  const [x, y] = toWorld(world, e, local);
  const spin = velocity.spin[e];
  return { x, y, vx: velocity.x[e] - spin * arm[1], vy: velocity.y[e] + spin * arm[0], angle, spin };
}

function distance(a: Anchor, b: Anchor): Reading {
  const length = math.hypot(a.x - b.x, a.y - b.y);
  return [length, length > 0 ? ((a.x - b.x) * (a.vx - b.vx) + (a.y - b.y) * (a.vy - b.vy)) / length : 0];
}

function travel(a: Anchor, b: Anchor, axis: Point): Reading {
  const [x, y] = rotated(axis, b.angle).map((value) => value / math.hypot(...axis));
  const [dx, dy] = [a.x - b.x, a.y - b.y];
  return [x * dx + y * dy, x * (a.vx - b.vx + b.spin * dy) + y * (a.vy - b.vy - b.spin * dx)];
}

const turn = (a: Anchor, b: Anchor, rest: number): Reading => [a.angle - b.angle - rest, a.spin - b.spin];

function readingOf(world: Host, e: number, kind: JointComponent): Reading {
  const ends = world.read(kind);
  const [a, b] = [anchorOf(world, ends.a[e], ends.anchorA[e]), anchorOf(world, ends.b[e], ends.anchorB[e])];
  for (const turning of [Hinge, Weld])
    if (world.has(e, turning)) return turn(a, b, world.read(turning as typeof Weld).restAngle[e]);
  for (const sliding of [Slider, Wheel])
    if (world.has(e, sliding)) return travel(a, b, world.read(sliding as typeof Wheel).axis[e]);
  if (world.has(e, Gear)) return turn(a, anchorOf(world, world.read(Gear).carrier[e], [0, 0]), 0);
  if (!world.has(e, Pulley)) return distance(a, b);
  const { groundA, groundB, ratio } = world.read(Pulley);
  const [sideA, sideB] = [
    distance(a, anchorOf(world, null, groundA[e])),
    distance(b, anchorOf(world, null, groundB[e])),
  ];
  return [sideA[0] + ratio[e] * sideB[0], sideA[1] + ratio[e] * sideB[1]];
}

export function joint(world: Host, name: string): JointState | undefined {
  const e = world.indexOf(name);
  const kind = jointKindOf(world, e);
  if (!kind) return undefined;
  const [position, speed] = readingOf(world, e, kind);
  const kernel = kernelOf(world);
  const isKnown = linkOf(world).serials[e] === world.serials[e] && kernel.readLoad(e) !== 0;
  const load = recordOf(kernel);
  return { position, speed, force: isKnown ? load[LoadField.Force] : 0, torque: isKnown ? load[LoadField.Torque] : 0 };
}
