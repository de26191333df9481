// The verbs that weigh and push bodies.

import type { Host } from "../api/host.ts";
import type { MassProperties } from "../api/world.ts";
import { massProperties } from "./mass.ts";
import { bodyOf } from "./parts.ts";
import { toWorld } from "./shapes.ts";

/** A part stands for its body. */
export function massOf(world: Host, name: string): MassProperties {
  const body = bodyOf(world, world.indexOf(name));
  const { kg, inertia, centreX, centreY } = massProperties(world, body);
  const [x, y] = toWorld(world, body, [centreX, centreY]);
  return { kg, inertia, x, y };
}
