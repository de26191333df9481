// Shows the kernel's hooked pairs to the plugins' contact hooks.

import type { Host } from "../../api/host.ts";
import type { Pair } from "../../api/plugin.ts";
import type { Callbacks, Kernel } from "../generated/bindings.ts";
import { throwLater } from "./faults.ts";
import { linkOf } from "./link.ts";

const pair: { -readonly [Key in keyof Pair]: Pair[Key] } = {
  self: 0,
  other: 0,
  normalX: 0,
  normalY: 0,
  speed: 0,
  impact: false,
  passing: false,
  enabled: true,
  restitution: 0,
  staticFriction: 0,
  kineticFriction: 0,
  rollingFriction: 0,
  surfaceSpeed: 0,
  kick: 0,
};

let world: Host;
let kernel: Kernel;

/** Returns the speed that the hooks gave self's surface. */
function show(self: number, other: number, nx: number, ny: number): number {
  pair.self = self;
  pair.other = other;
  pair.normalX = nx;
  pair.normalY = ny;
  pair.surfaceSpeed = 0;
  for (const hook of world.contactHooks) if (world.has(self, hook.component)) hook.run(pair);
  if (!Number.isFinite(pair.surfaceSpeed)) refuse("surfaceSpeed", "a finite number");
  for (const field of AMOUNTS) if (!(pair[field] >= 0 && pair[field] < Infinity)) refuse(field, "a number, 0 or more");
  return pair.surfaceSpeed;
}

const AMOUNTS = ["restitution", "staticFriction", "kineticFriction", "rollingFriction", "kick"] as const;

function refuse(field: keyof Pair, expected: string): never {
  throw new Error(
    `A contact hook on "${world.nameOf(pair.self)}" set ${field} to ${pair[field]}; expected ${expected}.`,
  );
}

const onPair: Callbacks["onPair"] = (a, b, nx, ny, speed, impact, passing, restitution, grip, kinetic, rolling) => {
  pair.speed = speed;
  pair.impact = impact !== 0;
  pair.passing = passing !== 0;
  pair.enabled = true;
  pair.restitution = restitution;
  pair.staticFriction = grip;
  pair.kineticFriction = kinetic;
  pair.rollingFriction = rolling;
  pair.kick = 0;
  try {
    // Either surface, running clockwise, carries b against the tangent.
    const slip = 0 - show(a, b, nx, ny) - show(b, a, -nx, -ny);
    const { enabled, staticFriction, kineticFriction, rollingFriction, kick } = pair;
    kernel.adjustPair(enabled, pair.restitution, staticFriction, kineticFriction, rollingFriction, slip, kick);
  } catch (error) {
    throwLater(error);
  }
};

export function answerPairsFor(host: Host, hostKernel: Kernel): void {
  world = host;
  kernel = hostKernel;
  linkOf(world).callbacks.onPair = onPair;
}
