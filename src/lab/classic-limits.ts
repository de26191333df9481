// What the classic pipeline leaves out of a world, for whoever offers the switch.
import { shapeOf } from "../../api/helpers/balls.ts";
import type { Host } from "../../api/host.ts";
import { Collider, Mass, Part } from "../../components/index.ts";
import { JOINTS } from "../../components/joints/index.ts";

function reasonFor(world: Host, e: number): string | undefined {
  const joint = JOINTS.find((kind) => world.has(e, kind));
  if (joint) return `a ${joint.name} holds nothing`;
  const shape = shapeOf(world, e);
  if (!shape) return undefined;
  if (world.has(e, Part)) return "a part is not joined to its body";
  if (world.read(Collider).sensor[e]) return undefined;
  if (world.has(e, Mass) && shape !== "circle") return `a ${shape} with a mass hits nothing`;
  if (shape === "polygon" || shape === "chain") return `balls pass through a ${shape}`;
  const hook = world.contactHooks.find(({ component }) => world.has(e, component));
  return hook && `its ${hook.component.name} does nothing`;
}

/** The entities that the classic stages cannot handle, each with what goes wrong. */
export function beyondClassic(world: Host): { name: string; reason: string }[] {
  return Array.from(world.query()).flatMap((e) => {
    const reason = reasonFor(world, e);
    return reason ? { name: world.nameOf(e), reason } : [];
  });
}
